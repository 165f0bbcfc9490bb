// Walls, fences and gates; and the names of places, and borders.
#include "core/base/text.h"
#include "core/gis/features.h"
#include "core/scenario/check.h"

#include <fmt/format.h>

namespace defilade::gis {
namespace {

/// Metres within which a point counts as on a line.
constexpr double onTheLine = 0.3;

/// Where ways go through a barrier. One that only ends at it does not.
std::vector<Opening> gapsForWays(const Graphic& barrier, const WayNetwork& network) {
    std::vector<Opening> gaps;
    for (std::size_t i = 1; i < barrier.points.size(); ++i) {
        const Point a = barrier.points[i - 1];
        const Point b = barrier.points[i];
        network.forEachPieceNear(between(a, b, 0.5), distance(a, b) / 2, [&](const WayPiece& piece) {
            const std::optional<double> share =
                crossingOf(a, b, network.placeOf(piece.from), network.placeOf(piece.to));
            if (!share || network.wayOf(piece).level != WayLevel::Ground) {
                return;
            }
            const Point place = between(a, b, *share);
            const auto endsThere = [&](WayNetwork::Index node) {
                return network.nodes()[node].deadEnd && distance(network.placeOf(node), place) < onTheLine;
            };
            if (!endsThere(piece.from) && !endsThere(piece.to)) {
                gaps.push_back({{}, barrier.id, place, network.wayOf(piece).verge()});
            }
        });
    }
    return gaps;
}

class BarrierBuilder {
public:
    BarrierBuilder(const std::vector<Feature>& features, Scenario& scenario, NameGiver& names)
        : scenario_(&scenario), names_(&names) {
        for (const Feature& feature : features) {
            if (feature.form == Feature::Form::Point &&
                (feature.landmark == Landmark::Gate || feature.landmark == Landmark::LockedGate)) {
                gates_.push_back(&feature);
            }
        }
    }

    void add(const Feature& feature, Polyline line) {
        constexpr double usualHeight = 2;
        const bool wall = feature.landmark == Landmark::Wall;
        Graphic barrier{.kind = wall ? GraphicKind::Wall : GraphicKind::Fence, .points = std::move(line)};
        if (wall) {
            // The height of a building is not that of the wall round it.
            barrier.height =
                feature.height > 0 && feature.role != FeatureRole::Building ? feature.height : usualHeight;
        }
        std::vector<Opening> gaps = gapsForWays(barrier, scenario_->terrain.ways());
        for (const Feature* gate : gates_) {
            addGate(*gate, barrier, gaps);
        }
        const Scenario bare{.terrain = {.grid = scenario_->terrain.grid}};
        for (const Polyline& part : bare.remainsOf(barrier, gaps)) {
            for (Polyline& points : linesOnMap(part, bare.terrain.grid)) {
                Graphic& piece = scenario_->graphics.emplace_back(barrier);
                piece.id.text = names_->nameFor("", wall ? "wall" : "fence");
                piece.points = std::move(points);
            }
        }
    }

private:
    /// One that can be opened is a gap. One that is locked is drawn over the barrier, and must be breached.
    void addGate(const Feature& gate, const Graphic& barrier, std::vector<Opening>& gaps) {
        const Point place = gate.parts.front().front();
        const Grid& grid = scenario_->terrain.grid;
        const auto stretch = std::ranges::adjacent_find(barrier.points, [&](Point a, Point b) {
            return distance(place, nearestOnSegment(place, a, b)) < onTheLine;
        });
        if (stretch == barrier.points.end()) {
            return;
        }
        const auto isHere = [&](const Opening& gap) { return distance(gap.place, place) < gap.radius; };
        if (gate.landmark == Landmark::LockedGate) {
            std::erase_if(gaps, isHere);
            const Point half = (*(stretch + 1) - *stretch) * (2 / distance(*stretch, *(stretch + 1)));
            for (Polyline& points : linesOnMap({place - half, place + half}, grid)) {
                scenario_->graphics.push_back({.id = {names_->nameFor(gate.name, "gate")},
                                               .kind = GraphicKind::Gate,
                                               .points = std::move(points),
                                               .height = 0});
            }
        } else if (std::ranges::none_of(gaps, isHere)) {
            // With no way through it, it must be wide enough to open the side of a cell.
            gaps.push_back({{}, barrier.id, place, std::max(1.5, 1.1 * grid.cellSize)});
        }
    }

    Scenario* scenario_;
    NameGiver* names_;
    std::vector<const Feature*> gates_;
};

/// Adds a line, as one with any that it meets end to end. A border comes in many pieces, and is one goal.
void joinOn(std::vector<Polyline>& lines, Polyline line) {
    for (int end = 0; end < 2; ++end) {
        const auto meets = [&](Point place) { return distance(place, line.back()) < onTheLine; };
        const auto next = std::ranges::find_if(
            lines, [&](const Polyline& other) { return meets(other.front()) || meets(other.back()); });
        if (next != lines.end()) {
            if (!meets(next->front())) {
                std::ranges::reverse(*next);
            }
            line.insert(line.end(), next->begin() + 1, next->end());
            lines.erase(next);
        }
        std::ranges::reverse(line);
    }
    lines.push_back(std::move(line));
}

/// Towns come first, so that they are the last to be crowded off the map.
void addPlaceNames(const std::vector<Feature>& features, Scenario& scenario, NameGiver& names) {
    for (const Landmark size : {Landmark::Town, Landmark::Village, Landmark::Hamlet}) {
        for (const Feature& feature : features) {
            if (feature.landmark != size || feature.form != Feature::Form::Point || feature.name.empty()) {
                continue;
            }
            const Point place = feature.parts.front().front();
            scenario.graphics.push_back({.id = {names.nameFor(feature.name, "place")},
                                         .kind = GraphicKind::Place,
                                         .points = {{std::round(place.x), std::round(place.y)}},
                                         .text = asName(feature.name),
                                         .handling = {.locked = true}});
        }
    }
}

} // namespace

void addBarriersAndNames(const std::vector<Feature>& features, ImportJob& job) {
    Scenario& scenario = job.result.scenario;
    const Grid& grid = scenario.terrain.grid;
    NameGiver names;
    BarrierBuilder barriers(features, scenario, names);
    std::vector<Polyline> borders;
    // A border may be there both as lines and as the outline of a country.
    const bool borderLines = std::ranges::any_of(features, [](const Feature& feature) {
        return feature.landmark == Landmark::Border && feature.form == Feature::Form::Line;
    });
    for (const Feature& feature : features) {
        const Polyline& line = feature.parts.front();
        if (feature.landmark == Landmark::Wall || feature.landmark == Landmark::Fence) {
            for (Polyline& part : linesOnMap(line, grid)) {
                barriers.add(feature, std::move(part));
            }
        } else if (feature.landmark == Landmark::Border &&
                   (feature.form == Feature::Form::Line) == borderLines) {
            for (Polyline& part : linesOnMap(line, grid)) {
                joinOn(borders, std::move(part));
            }
        }
    }
    for (const Polyline& border : borders) {
        // Once joined, it may have more points than a line can hold.
        for (Polyline& line : linesOnMap(border, grid)) {
            scenario.graphics.push_back({.id = {names.nameFor("", "border")},
                                         .points = std::move(line),
                                         .text = " ",
                                         .handling = {.locked = true},
                                         .style = LineStyle::Border});
        }
    }
    addPlaceNames(features, scenario, names);
    if (scenario.graphics.size() > mostOfAKind) {
        throw Failure(fmt::format(
            "The features make {} walls, fences and names, and a map can have at most {}. Crop it (--crop).",
            scenario.graphics.size(), mostOfAKind));
    }
}

} // namespace defilade::gis
