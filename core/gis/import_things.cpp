// Features as units, patrols and danger areas.
#include "core/base/text.h"
#include "core/files/csv.h"
#include "core/gis/features.h"
#include "core/gis/gps_error.h"
#include "core/gis/side_names.h"
#include "core/scenario/parameters.h"

#include <fmt/format.h>

namespace defilade::gis {
namespace {

constexpr std::size_t mostThingsFromAFile = 500;

template <class Item>
std::string nameFor(const Feature& feature, const char* otherwise, const std::vector<Item>& others) {
    const std::string own = asName(feature.name);
    return freshName(own.empty() ? otherwise : own, namesOf(others));
}

/// Leaves out points until no more than a scenario's lists can hold are left.
Polyline thinned(Polyline points, double closest) {
    const auto near = [&](Point a, Point b) { return distance(a, b) < closest; };
    const Point last = points.back();
    points.erase(std::ranges::unique(points, near).begin(), points.end());
    if (points.size() > 1) {
        points.back() = last;
    }
    return points.size() > 2000 ? thinned(std::move(points), closest * 2) : points;
}

/// Where the line from a place on the map to one off it comes within half a cell of the edge.
Point edgeBetween(const Grid& grid, Point on, Point off) {
    const Box inner = grid.bounds().grown(-grid.cellSize / 2);
    for (int halving = 0; halving < 40; ++halving) {
        const Point middle = between(on, off, 0.5);
        (inner.overlaps({middle, middle}) ? on : off) = middle;
    }
    return toCentimetres(on);
}

/// The line, with each stretch that is off the map cut out at the edge.
Polyline keptToMap(const Polyline& line, const Grid& grid) {
    Polyline kept;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const bool on = grid.contains(line[i]);
        if (i > 0 && on != grid.contains(line[i - 1])) {
            kept.push_back(on ? edgeBetween(grid, line[i], line[i - 1])
                              : edgeBetween(grid, line[i - 1], line[i]));
        }
        if (on) {
            kept.push_back(line[i]);
        }
    }
    return kept;
}

void warnOfPointsOffMap(const Polyline& line, const Unit& unit, const Path& file, ImportJob& job) {
    const Grid& grid = job.plan.grid;
    const auto isOff = [&](Point place) { return !grid.contains(place); };
    if (const auto off = std::ranges::count_if(line, isOff); off > 0) {
        job.warn(
            file,
            fmt::format("{} of the {} points of {} are off the map, such as {}. It goes only as far as the "
                        "map's edge there. For all of it, import more terrain.",
                        off, line.size(), inQuotes(unit.id.text),
                        formatPoint(*std::ranges::find_if(line, isOff))));
    }
}

bool addUnit(const Feature& feature, const Path& file, ImportJob& job) {
    Scenario& scenario = job.result.scenario;
    const Polyline& line = feature.parts.front();
    const bool travels = feature.role == FeatureRole::Unit;
    const bool loops = !travels && line.size() > 2 && line.front() == line.back();
    Polyline places = keptToMap({line.begin(), line.end() - (loops ? 1 : 0)}, scenario.terrain.grid);
    if (places.empty()) {
        return false;
    }
    places = thinned(std::move(places), scenario.terrain.grid.cellSize / 2);
    Unit unit{.id = {nameFor(feature, travels ? "unit" : "opponent", scenario.units)},
              .side = travels ? sideCalled(feature.side).value_or(Side::Blue) : Side::Red,
              .position = places.front()};
    if (places.size() > 1 && travels) {
        unit.goal = places.back();
        std::transform(places.begin() + 1, places.end() - 1, std::back_inserter(unit.waypoints),
                       [](Point place) { return Waypoint{place}; });
    } else if (places.size() > 1) {
        unit.patrol = places;
        unit.patrolMode = loops ? PatrolMode::Loop : PatrolMode::BackAndForth;
    }
    warnOfPointsOffMap(line, unit, file, job);
    if (const std::string mended = mendGpsError(unit, scenario); !mended.empty()) {
        job.warn(file, mended);
    }
    scenario.units.push_back(std::move(unit));
    return true;
}

/// Metres, as in 400 or 400 m. Throws Failure.
double radiusOf(const Feature& feature, const Hazard& hazard) {
    std::string_view text = trimmed(feature.radius);
    if (text.ends_with('m')) {
        text.remove_suffix(1);
    }
    const std::vector<double> readings = readingsOf(trimmed(text), false);
    const Value value = readings.size() == 1 ? Value(readings.front()) : Value(feature.radius);
    if (const std::optional<std::string> fault =
            findParameter(parametersOf<Hazard>(), "radius")->fault(value)) {
        throw Failure(fmt::format("The radius of {}: {}", inQuotes(hazard.id.text), *fault));
    }
    return readings.front();
}

bool addHazard(const Feature& feature, const Path& file, ImportJob& job) {
    Scenario& scenario = job.result.scenario;
    Hazard hazard{.id = {nameFor(feature, "danger area", scenario.hazards)}};
    const Polyline& outline = feature.parts.front();
    if (feature.form == Feature::Form::Point) {
        hazard.position = outline.front();
        if (!trimmed(feature.radius).empty()) {
            hazard.radius = about(file, [&] { return radiusOf(feature, hazard); });
        }
    } else {
        if (outline.size() < 4 || outline.front() != outline.back()) {
            return false;
        }
        hazard.polygon = thinned({outline.begin(), outline.end() - 1}, 0.01);
        if (polygonFault(hazard.polygon)) {
            return false;
        }
    }
    scenario.hazards.push_back(std::move(hazard));
    return true;
}

} // namespace

bool makesThings(FeatureRole role) {
    return role == FeatureRole::Unit || role == FeatureRole::Opponent || role == FeatureRole::Patrol ||
           role == FeatureRole::Danger;
}

void addThings(const std::vector<Feature>& features, const Path& file, ImportJob& job) {
    if (features.size() > mostThingsFromAFile) {
        throw Failure(fmt::format(
            "{}: It has {} features on the map, and at most {} can become units or danger areas. Export only "
            "those that you want.",
            file.string(), features.size(), mostThingsFromAFile));
    }
    std::size_t failed = 0;
    for (const Feature& feature : features) {
        if (!(feature.role == FeatureRole::Danger ? addHazard : addUnit)(feature, file, job)) {
            ++failed;
        }
    }
    if (failed > 0) {
        job.warn(
            file,
            fmt::format("{} of its features are left out: they are off the map, or are open or tangled lines "
                        "where an outline is needed.",
                        failed));
    }
}

} // namespace defilade::gis
