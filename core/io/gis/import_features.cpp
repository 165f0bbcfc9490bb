#include "core/base/cancel.h"
#include "core/base/text.h"
#include "core/io/gis/features.h"
#include "core/scenario/parameters.h"
#include "core/terrain/drawing.h"

#include <fmt/format.h>

namespace defilade::gis {
namespace {

using Form = Feature::Form;

constexpr std::size_t mostThingsFromAFile = 500;

/// From the bottom up. Roads come last so that nothing cuts them.
constexpr std::array<std::pair<FeatureRole, Ground>, 6> drawingOrder{
    {{FeatureRole::Forest, Ground::Forest},
     {FeatureRole::Scrub, Ground::Scrub},
     {FeatureRole::Marsh, Ground::Marsh},
     {FeatureRole::Building, Ground::Building},
     {FeatureRole::Water, Ground::Water},
     {FeatureRole::Road, Ground::Road}}};

void drawFeature(Terrain& terrain, const Feature& feature, Ground ground) {
    const Polyline& outline = feature.parts.front();
    if (feature.form == Form::Line) {
        drawLine(terrain, outline, feature.width, ground);
        return;
    }
    const bool filled = feature.form == Form::Area && fillArea(terrain, feature.parts, ground) > 0;
    const Point middle = boundsOf(outline).centre();
    // A house is often smaller than a cell, and is still there.
    if (!filled && ground == Ground::Building && terrain.grid.contains(middle)) {
        terrain.ground.set(terrain.grid.cellAt(middle), ground);
    }
}

/// The feature's own name, if it will do as one.
template <class Item>
std::string nameFor(const Feature& feature, const char* otherwise, const std::vector<Item>& others) {
    const std::string own(trimmed(feature.name));
    const bool usable = own.size() < 90 && !findParameter(parametersOf<Item>(), "id")->fault(own);
    return freshName(usable ? own : otherwise, namesOf(others));
}

/// Leaves out points until no more than a scenario's lists can hold are left.
Polyline thinned(Polyline points, double closest) {
    const auto near = [&](Point a, Point b) { return distance(a, b) < closest; };
    const Point last = points.back();
    points.erase(std::ranges::unique(points, near).begin(), points.end());
    points.back() = points.size() > 1 ? last : points.back();
    return points.size() > 2000 ? thinned(std::move(points), closest * 2) : points;
}

bool addUnit(Scenario& scenario, const Feature& feature) {
    const Grid& grid = scenario.terrain.grid;
    Polyline places = feature.parts.front();
    const bool ring = places.size() > 2 && places.front() == places.back();
    places.resize(places.size() - (ring ? 1 : 0));
    std::erase_if(places, [&](Point place) { return !grid.contains(place); });
    if (places.empty()) {
        return false;
    }
    places = thinned(std::move(places), grid.cellSize / 2);
    const bool blue = feature.role == FeatureRole::Unit;
    Unit unit{.id = {nameFor(feature, blue ? "unit" : "opponent", scenario.units)},
              .side = blue ? Side::Blue : Side::Red,
              .position = places.front()};
    if (places.size() > 1 && blue) {
        unit.goal = places.back();
        std::transform(places.begin() + 1, places.end() - 1, std::back_inserter(unit.waypoints),
                       [](Point place) { return Waypoint{place}; });
    } else if (places.size() > 1) {
        unit.patrol = places;
        unit.patrolMode = ring ? PatrolMode::Loop : PatrolMode::BackAndForth;
    }
    scenario.units.push_back(std::move(unit));
    return true;
}

bool addHazard(Scenario& scenario, const Feature& feature) {
    Hazard hazard{.id = {nameFor(feature, "danger area", scenario.hazards)}};
    const Polyline& outline = feature.parts.front();
    if (feature.form == Form::Point) {
        hazard.position = outline.front();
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

void addThings(const std::vector<Feature>& features, const Path& file, ImportJob& job) {
    if (features.size() > mostThingsFromAFile) {
        throw Failure(fmt::format(
            "{}: It has {} features on the map, and at most {} can become units or danger areas. Export only "
            "those that you want.",
            file.string(), features.size(), mostThingsFromAFile));
    }
    std::size_t failed = 0;
    for (const Feature& feature : features) {
        failed +=
            (feature.role == FeatureRole::Danger ? addHazard : addUnit)(job.result.scenario, feature) ? 0 : 1;
    }
    if (failed > 0) {
        job.warn(file, fmt::format("{} of its features are left out: they are off the map, or are open or "
                                   "tangled lines where an "
                                   "outline is needed.",
                                   failed));
    }
}

} // namespace

void importFeatures(ImportJob& job) {
    std::vector<Feature> ground;
    for (const FeatureSource& source : job.request->features) {
        std::vector<Feature> features = readFeatures(source, job);
        if (source.role >= FeatureRole::Unit) {
            addThings(features, source.file, job);
        } else {
            std::ranges::move(features, std::back_inserter(ground));
        }
    }
    Terrain& terrain = job.result.scenario.terrain;
    const Raster<Ground> before = terrain.ground;
    for (const auto& [role, kind] : drawingOrder) {
        // Areas first, so that a paved square cannot wipe out a bridge.
        for (const bool lines : {false, true}) {
            for (const Feature& feature : ground) {
                throwIfCancelled(job.stop);
                if (feature.role == role && (feature.form == Form::Line) == lines) {
                    drawFeature(terrain, feature, kind);
                }
            }
        }
    }
    // Where there are no heights, only a road is worth trusting, and a river stops nobody who is not stopped
    // already.
    Raster<Ground>(terrain.ground).forEachDifference(before, [&](Cell cell) {
        const Ground drawn = terrain.ground.at(cell);
        if (before.at(cell) == Ground::Unknown && drawn != Ground::Road && drawn != Ground::Bridge &&
            drawn != Ground::Water) {
            terrain.ground.set(cell, Ground::Unknown);
        }
    });
}

} // namespace defilade::gis
