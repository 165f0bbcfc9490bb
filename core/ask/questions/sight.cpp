#include "core/analysis/infiltration.h"
#include "core/analysis/visibility.h"
#include "core/ask/question.h"
#include "core/base/text.h"
#include "core/plans/command_kind.h"
#include "core/sight/detection.h"
#include "core/sim/world.h"

#include <fmt/format.h>

namespace defilade {
namespace {

double rangeOf(const Query& query) {
    return query.range.value_or(Sensor().range);
}

std::string lineOfSightAssumed(const Query& query) {
    return fmt::format("A line of sight of up to {}, from an eye {} m high to something {} m high. Woods, "
                       "buildings and walls block it. Light and weather do not count.",
                       formatDistance(rangeOf(query)), formatNumber(query.eye), formatNumber(query.target));
}

/// The cell with the greatest value; the first of equals.
std::pair<Cell, float> peakOf(const Raster<float>& values) {
    std::pair<Cell, float> best{{}, 0};
    values.cells().forEach([&](Cell cell) {
        if (values.at(cell) > best.second) {
            best = {cell, values.at(cell)};
        }
    });
    return best;
}

template <bool OfExposure>
Answer askAreaSeen(const Asking& asking) {
    const Scenario& scenario = *asking.scenario;
    const Query& query = asking.query;
    Raster<float> areas = areaSeenFromEachCell(scenario.terrain, scenario.grounds, rangeOf(query),
                                               OfExposure ? query.target : query.eye,
                                               OfExposure ? query.eye : query.target, asking.stop);
    const auto [peak, most] = peakOf(areas);
    std::vector<float> all = areas.read(areas.cells());
    const auto rankedAt = [&](std::size_t percent) {
        const auto place = all.begin() + static_cast<std::ptrdiff_t>(all.size() * percent / 100);
        std::ranges::nth_element(all, place);
        return double{*place};
    };
    const double median = rankedAt(50);
    const double high = rankedAt(99);
    const bool large = high >= 1e6;
    return {.sentence = fmt::format("The {} {}, and an ordinary one {}.",
                                    OfExposure ? "most exposed place can be seen from" : "best place sees",
                                    formatArea(most), (OfExposure ? "from " : "") + formatArea(median)),
            .assumes = lineOfSightAssumed(query),
            .views = {{.name = "area",
                       .title = OfExposure ? "Ground that sees it" : "Ground in view",
                       .unit = large ? "km²" : "hectares",
                       .field = {.values = std::move(areas),
                                 .high = high,
                                 .overflows = most > high,
                                 .note = "Within " + formatDistance(rangeOf(query))},
                       .colours = OfExposure ? Answer::Colours::Danger : Answer::Colours::Amount,
                       .shownPerValue = large ? 1e-6 : 1e-4,
                       .labels = {{scenario.terrain.grid.centreOf(peak),
                                   OfExposure ? "Most exposed" : "Best view"}}}},
            .figures = {{"most_m2", most}, {"median_m2", median}}};
}

Answer askDeadGround(const Asking& asking) {
    const Scenario& scenario = *asking.scenario;
    const Grid& grid = scenario.terrain.grid;
    const Unit& unit = asking.unit();
    const std::vector<const Unit*> posts = postsAgainst(scenario, unit);
    if (posts.empty()) {
        throw Failure("No opponent of " + unit.id.text +
                      " stays in one place. Add a post, or ask what ground gets searched.");
    }
    Raster<std::uint8_t> inRange(grid, 0);
    Raster<std::uint8_t> watched(grid, 0);
    for (const Unit* post : posts) {
        const Viewpoint view = viewpointOf(scenario, *post, unit, asking.query.seconds);
        grid.cellsUnder(Box{view.position, view.position}.grown(view.sensor.range)).forEach([&](Cell cell) {
            if (distance(grid.centreOf(cell), view.position) < view.sensor.range) {
                inRange.set(cell, 1);
            }
        });
        forEachWatchedCell(
            scenario.terrain, scenario.grounds, view, unit.height,
            [&](Cell cell, double /*rate*/) { watched.set(cell, 1); }, asking.stop);
    }
    Field field{.values = {grid, noValue}, .note = "Within range of any post"};
    double covered = 0;
    double dead = 0;
    inRange.forEachDifference({grid, 0}, [&](Cell cell) {
        field.values.set(cell, watched.at(cell) == 0 ? 1 : 0);
        covered += grid.cellSize * grid.cellSize;
        dead += field.values.at(cell) * grid.cellSize * grid.cellSize;
    });
    return {.sentence = fmt::format("Of the {} within range of the posts, {} is dead ground to all of them.",
                                    formatArea(covered), formatPercent(dead / std::max(covered, 1.0))),
            .assumes =
                fmt::format("The posts are the opponents of {} who stay where they are, with their own "
                            "sensors and facings, in the "
                            "light of {}. They look for it upright. Uncoloured ground is out of their range.",
                            unit.id.text, formatMoment(scenario.start, asking.query.seconds)),
            .views = {{.name = "dead",
                       .title = "Dead ground",
                       .field = std::move(field),
                       .ends = {"In view", "Dead"}}},
            .figures = {{"in_range_m2", covered}, {"dead_m2", dead}}};
}

constexpr int placesWatched = 150;

Polyline placesWithin(const Shape& shape) {
    const Box& box = shape.bounds();
    const double step = std::max(std::sqrt(box.width() * box.height() / (2 * placesWatched)),
                                 length(box.high - box.low) / 1000);
    Polyline places;
    for (int row = 0; (row + 0.5) * step < box.height(); ++row) {
        for (int column = 0; (column + 0.5) * step < box.width(); ++column) {
            if (const Point place = box.low + Point{column + 0.5, row + 0.5} * step; shape.contains(place)) {
                places.push_back(place);
            }
        }
    }
    return places.empty() ? shape.core() : places;
}

/// As planned at the start; or, if an order sends it elsewhere, as it went until then and was planned next.
Polyline routeToWatch(const Asking& asking) {
    constexpr double apart = 50; // Metres.
    const Unit& unit = asking.unit();
    World world(asking.scenario, asking.stop);
    Polyline line{unit.position};
    const Command* order = redirectionOf(*asking.scenario, unit);
    while (order != nullptr && world.seconds() < order->after + 2 && !world.finished()) {
        throwIfCancelled(asking.stop);
        world.step(nullptr, asking.stop);
        if (const Point here = world.find(unit.id)->body.position; distance(here, line.back()) > apart) {
            line.push_back(here);
        }
    }
    if (const std::shared_ptr<const Route>& route = world.find(unit.id)->navigation.main.route()) {
        if (order == nullptr) {
            line.clear();
        }
        std::ranges::copy(route->points, std::back_inserter(line));
    } else if (line.size() < 2) {
        throw Failure(unit.id.text + " has no route to watch.");
    }
    return line;
}

Answer askOverwatch(const Asking& asking) {
    const Scenario& scenario = *asking.scenario;
    const Query& query = asking.query;
    const Graphic* graphic = asking.area();
    const Polyline line = graphic != nullptr ? graphic->edge() : routeToWatch(asking);
    const std::optional<Shape> outline = graphic != nullptr ? outlineOf(*graphic) : std::nullopt;
    const Polyline places = outline ? placesWithin(*outline) : evenlyAlong(line, placesWatched);
    Raster<float> shares = shareSeenOf(places, scenario.terrain, scenario.grounds, rangeOf(query), query.eye,
                                       query.target, asking.stop);
    const auto [peak, most] = peakOf(shares);
    const std::string what =
        graphic != nullptr ? graphic->caption() : "the route of " + asking.unit().id.text;
    return {.sentence = fmt::format("The best place sees {} of {}.", formatPercent(most), what),
            .assumes = lineOfSightAssumed(query),
            .views = {{.name = "share",
                       .title = "Share of it in view",
                       .unit = "%",
                       .field = {.values = std::move(shares), .high = std::max(most, 0.01F), .note = what},
                       .shownPerValue = 100,
                       .labels = {{scenario.terrain.grid.centreOf(peak), "Best view"}}}},
            .lines = {{line}},
            .lineKeys = {{Answer::Line::Style::Main, "What is watched"}},
            .figures = {{"best_share", most}}};
}

} // namespace

Question visibilityQuestion() {
    return {.name = "visibility",
            .title = "How much does each place see?",
            .keys = {"range", "eye", "target"},
            .ask = askAreaSeen<false>};
}

Question exposureQuestion() {
    return {.name = "exposure",
            .title = "How exposed is each place?",
            .keys = {"range", "eye", "target"},
            .ask = askAreaSeen<true>};
}

Question deadGroundQuestion() {
    return {.name = "dead-ground",
            .title = "Where is the dead ground?",
            .keys = {"unit", "moment"},
            .ask = askDeadGround};
}

Question overwatchQuestion() {
    return {.name = "overwatch",
            .title = "Where is it best watched from?",
            .keys = {"unit", "watched", "range", "eye", "target"},
            .ask = askOverwatch};
}

} // namespace defilade
