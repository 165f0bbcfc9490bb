#include "core/gis/place_names.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <set>
#include <unordered_set>

namespace defilade {

Names namesOfWays(const Scenario& scenario) {
    std::unordered_set<std::string_view> taken;
    for (const Way& way : scenario.ways) {
        taken.insert(way.id.text);
    }
    const auto isKind = [](std::string_view word) { return std::ranges::count(wayKindNames(), word) > 0; };
    Names names;
    for (const Way& way : scenario.ways) {
        std::string_view name = way.id.text;
        if (const std::size_t last = name.find_last_not_of("0123456789");
            last != std::string_view::npos && name[last] == ' ' &&
            (taken.contains(name.substr(0, last)) || isKind(name.substr(0, last)))) {
            name = name.substr(0, last);
        }
        names.emplace_back(isKind(name) ? "" : name);
    }
    return names;
}

std::vector<std::pair<std::string, Point>> gazetteerOf(const Scenario& scenario) {
    std::vector<std::pair<std::string, Point>> entries;
    std::set<std::string> listed;
    const auto add = [&](const std::string& name, const Polyline& line) {
        if (!name.empty() && listed.insert(name).second) {
            entries.emplace_back(name, scenario.terrain.grid.clamp(placeAlong(line, length(line) / 2)));
        }
    };
    for (const Graphic& graphic : scenario.graphics) {
        add(isBarrier(graphic.kind) && graphic.text.empty() ? "" : asName(graphic.caption()), graphic.points);
    }
    for (const Unit& unit : scenario.units) {
        add(unit.id.text, {unit.position});
    }
    for (const Hazard& hazard : scenario.hazards) {
        add(hazard.id.text, {hazard.centre()});
    }
    const Names ways = namesOfWays(scenario);
    for (std::size_t i = 0; i < ways.size(); ++i) {
        add(ways[i], scenario.ways[i].points);
    }
    return entries;
}

std::string nearestPlaceTo(Point place, const Scenario& scenario) {
    constexpr std::array points{"north", "north-east", "east", "south-east",
                                "south", "south-west", "west", "north-west"};
    constexpr double within = 200;
    double least = 5000;
    std::string words;
    for (const Graphic& graphic : scenario.graphics) {
        if (const Point offset = place - graphic.points.front();
            graphic.kind == GraphicKind::Place && length(offset) < least) {
            least = length(offset);
            const std::string name = asName(graphic.caption());
            words = least < within ? "at " + name
                                   : fmt::format("{} {} of {}", formatDistance(100 * std::round(least / 100)),
                                                 points.at(std::lround(bearingOf(offset) / 45) % 8), name);
        }
    }
    return words;
}

std::string formatPlace(Point place, const Locator& locator, PlaceForm form) {
    const std::optional<Degrees> degrees = locator.degreesOf(place);
    if (!degrees || form == PlaceForm::Metres) {
        return formatNumber(std::round(place.x * 100) / 100) + ", " +
               formatNumber(std::round(place.y * 100) / 100);
    }
    if (form == PlaceForm::Mgrs) {
        return locator.mgrsOf(place);
    }
    return fmt::format("{:.5f}°{}, {:.5f}°{}", std::abs(degrees->latitude), degrees->latitude < 0 ? 'S' : 'N',
                       std::abs(degrees->longitude), degrees->longitude < 0 ? 'W' : 'E');
}

std::string describePlace(Point place, const Scenario& scenario, const Locator& locator, PlaceForm form) {
    const std::string near = nearestPlaceTo(place, scenario);
    return formatPlace({std::round(place.x), std::round(place.y)}, locator, form) +
           (near.empty() ? "" : ", " + near);
}

} // namespace defilade
