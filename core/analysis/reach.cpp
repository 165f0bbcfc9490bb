#include "core/analysis/reach.h"

#include "core/analysis/fields.h"
#include "core/route/bands.h"
#include "core/route/enclosure.h"
#include "core/route/priced_graph.h"
#include "core/unit/beliefs.h"
#include "core/unit/body.h"

namespace defilade {
namespace {

constexpr float never = std::numeric_limits<float>::infinity();

/// Bands hold whole numbers.
constexpr double ticksPerSecond = 1e4;

/// One figure for each side of a cell, or for the corner that follows it clockwise.
using Sides = float __attribute__((vector_size(16)));

Sides clockwiseOf(Sides sides) {
    return Sides{sides[1], sides[2], sides[3], sides[0]};
}
Sides anticlockwiseOf(Sides sides) {
    return Sides{sides[3], sides[0], sides[1], sides[2]};
}

/// The seconds after `now` at which the front comes to the neighbour on each side. `times` are those at which
/// it has come to them so far, and the others are what a step to each side and each corner takes.
Sides sideSteps(float now, Sides times, Sides straight, Sides slanted) {
    constexpr float halfRoot = std::numbers::sqrt2_v<float> / 2;
    const auto fromLeft = clockwiseOf(times) < anticlockwiseOf(times);
    const Sides lead = now - (fromLeft ? clockwiseOf(times) : anticlockwiseOf(times));
    const Sides across = fromLeft ? anticlockwiseOf(straight) : clockwiseOf(straight);
    const Sides slanting = fromLeft ? anticlockwiseOf(slanted) : slanted;
    const Sides ratio = lead / across;
    const Sides sine = ratio < halfRoot ? ratio : halfRoot;
    const Sides square = 1 - sine * sine;
    const Sides secant =
        1 / Sides{std::sqrt(square[0]), std::sqrt(square[1]), std::sqrt(square[2]), std::sqrt(square[3])};
    const Sides aside = sine * secant;
    const Sides step = secant * ((1 - aside) * straight + aside * slanting * halfRoot) - aside * lead;
    const Sides held = step > halfRoot * straight ? step : halfRoot * straight;
    return ((lead > 0) & (slanting < never) & (held < straight)) ? held : straight;
}

using Berth = QuickestGoing::Berth;

std::vector<Shape> areasClosedTo(const Scenario& scenario, const Unit& unit, Berth berth) {
    std::vector<Shape> closed;
    for (const Hazard& hazard : scenario.hazards) {
        if (!hazard.known || hazard.effectChance == 0 || hazard.belongsTo(unit.side) || unit.acceptsRisk) {
            continue;
        }
        const Shape kept = Beliefs().keptShape(hazard, unit);
        if (berth == Berth::StandOff && !kept.contains(unit.position)) {
            closed.push_back(kept);
        }
        if (!hazard.closedShape().contains(unit.position)) {
            closed.push_back(hazard.closedShape());
        }
    }
    return closed;
}

/// True if, in those times, which keep every stand-off, one of them holds the goal or cuts off any ground.
bool standOffHinders(const Scenario& scenario, const Unit& unit, const Raster<float>& times) {
    const Grid& grid = scenario.terrain.grid;
    const TerrainGraph graph = scenario.bareGraph(unit.platform);
    const std::vector<Shape> closed = areasClosedTo(scenario, unit, Berth::StandOff);
    bool hinders = false;
    for (const Shape& kept : closed) {
        hinders = hinders || (unit.goal && kept.contains(*unit.goal));
        const Shape rim = kept.widened(2 * grid.cellSize);
        grid.cellsUnder(rim.bounds()).forEach([&](Cell cell) {
            const Point place = grid.centreOf(cell);
            const auto isNear = [&](const Shape& one) { return one.signedDistance(place) < grid.cellSize; };
            hinders = hinders || (std::isnan(times.at(cell)) && rim.contains(place) &&
                                  graph.canStandAt(place) && std::ranges::none_of(closed, isNear));
        });
    }
    return hinders;
}

TerrainGraph graphFor(const Scenario& scenario, const Unit& unit, double light, Berth berth) {
    Mobility mobility{
        .platform = scenario.platforms[unit.platform], .zones = scenario.zonesOf(unit.side), .light = light};
    mobility.liveAreas = DangerField(scenario.terrain.grid);
    mobility.liveAreas.setStandOffs(areasClosedTo(scenario, unit, berth));
    const std::shared_ptr<const Terrain> land = scenario.landFor(unit.side, {});
    return {land ? *land : scenario.terrain,    scenario.grounds,  {1, 1, 1, 0, 0, 0},
            DangerField(scenario.terrain.grid), Heuristic::Octile, std::move(mobility)};
}

/// Dijkstra's search, but a step to the side may begin anywhere between a cell and its neighbour, as in fast
/// marching (Tsitsiklis, 1995). Steps in eight directions alone would be up to 8% slower than a unit, which
/// walks at any angle.
class Front {
public:
    Front(const Scenario& scenario, const Unit& unit, double setsOut, Berth berth = Berth::Harm)
        : scenario_(&scenario), unit_(&unit), setsOut_(setsOut), berth_(berth) {
        lookAtTheSky(0);
        // A vehicle gets to little of the map.
        if (unit.platform == Platform::Foot) {
            EdgeTable::of(going_->graph)->surveyAll();
        }
        times_.assign(going_->graph.nodeLimit(), never);
        open_.assign(times_.size(), 0);
        const double leastStep =
            static_cast<double>(going_->graph.leastCostOf(scenario.terrain.grid.cellSize)) *
            going_->secondsPerCost;
        bands_.reset(static_cast<Cost>(leastStep * ticksPerSecond), 0);
    }

    void beginAt(Point place, float seconds = 0) {
        const TerrainGraph& graph = going_->graph;
        if (const std::optional<Point> foothold = graph.footholdOf(place);
            foothold && graph.canStandAt(*foothold)) {
            reach(graph.nodeAt(*foothold), seconds);
        }
    }

    void spread(const std::stop_token& stop) {
        do {
            throwIfCancelled(stop);
            if (const double now = static_cast<double>(bands_.limit()) / ticksPerSecond; now >= skyDueAt_) {
                lookAtTheSky(now);
            }
            // The band grows meanwhile.
            for (std::size_t done = 0; done < bands_.present().size();) {
                const std::span<const NodeId> fresh = std::span(bands_.present()).subspan(done);
                done += fresh.size();
                close(fresh);
            }
        } while (bands_.advance());
    }

    /// A cell with a way over it has the earlier of the two.
    Raster<float> byCell() const {
        const TerrainGraph& graph = going_->graph;
        const CellRect cells = graph.grid().cells();
        std::vector<float> seconds(cells.count());
        cells.forEach([&](Cell cell) { seconds[cells.indexOf(cell)] = timeOf(graph.nodeAt(cell)); });
        for (std::size_t i = times_.size() - graph.ways().nodes().size(); i < times_.size(); ++i) {
            const auto node = static_cast<NodeId>(i);
            if (const Cell cell = graph.cellOf(node);
                cells.contains(cell) && times_[i] < seconds[cells.indexOf(cell)] &&
                graph.ways().levelAt(graph.placeOf(node)) != WayLevel::Tunnel) {
                seconds[cells.indexOf(cell)] = times_[i];
            }
        }
        std::ranges::replace(seconds, never, noValue);
        Raster<float> raster(graph.grid(), noValue);
        raster.write(cells, seconds);
        return raster;
    }

private:
    float timeOf(NodeId node) const { return times_[static_cast<std::size_t>(node)]; }

    void lookAtTheSky(double now) {
        constexpr double interval = 300;
        constexpr double levels = 10;
        // Its halts are not counted, but the day wears on in them.
        const Stamina& stamina = unit_->stamina;
        const double halted =
            unit_->tires() ? stamina.halt * std::floor(now / std::max(stamina.march, 1.0)) : 0;
        const double light =
            std::round(scenario_->visibilityAt(setsOut_ + now + halted + interval / 2).light * levels) /
            levels;
        if (!going_ || going_->graph.mobility().light != light) {
            going_.emplace(*scenario_, *unit_, light, berth_);
            priced_.emplace(going_->graph);
        }
        skyDueAt_ = now + interval;
    }

    void reach(NodeId node, float seconds) {
        if (seconds < timeOf(node)) {
            times_[static_cast<std::size_t>(node)] = seconds;
            open(node);
        }
    }

    void open(NodeId node) {
        open_[static_cast<std::size_t>(node)] = 1;
        bands_.push(static_cast<Cost>(std::min(1e17, timeOf(node) * ticksPerSecond)), node);
    }

    /// Which nodes are still open, and which neighbours are bettered, cannot be foreseen. So each is noted
    /// without a branch, and dealt with in a pass of its own.
    void close(std::span<const NodeId> nodes) {
        closing_.resize(std::max(closing_.size(), nodes.size()));
        std::size_t count = 0;
        for (const NodeId node : nodes) {
            priced_->prefetch(node, false);
            closing_[count] = node;
            count += std::exchange(open_[static_cast<std::size_t>(node)], 0);
        }
        bettered_.resize(std::max(bettered_.size(), 8 * count));
        fans_.resize(std::max(fans_.size(), count));
        for (std::size_t i = 0; i < count; ++i) {
            fans_[i] = priced_->fanOf(closing_[i], false);
        }
        NodeId* last = bettered_.data();
        for (std::size_t i = 0; i < count; ++i) {
            last = stepFrom(closing_[i], fans_[i], last);
        }
        for (const NodeId node : std::span(bettered_.data(), last)) {
            open(node);
        }
    }

    /// Lists from `bettered` on the neighbours whose times it has lowered, and returns the end of that list.
    NodeId* stepFrom(NodeId node, const Fan& fan, NodeId* bettered) {
        const float now = timeOf(node);
        const auto scale = static_cast<float>(going_->secondsPerCost);

        const auto stepsFrom = [&](std::size_t first) {
            const auto cost = [&](std::size_t i) { return static_cast<float>(fan.costs[first + i]); };
            const Sides four{cost(0), cost(1), cost(2), cost(3)};
            return four < static_cast<float>(infiniteCost) ? four * scale : never;
        };
        const auto timesFrom = [&](std::size_t first) {
            return Sides{timeOf(fan.ends[first]), timeOf(fan.ends[first + 1]), timeOf(fan.ends[first + 2]),
                         timeOf(fan.ends[first + 3])};
        };
        const std::array steps{stepsFrom(0), stepsFrom(4)};
        const std::array times{timesFrom(0), timesFrom(4)};
        const std::array arrivals{now + sideSteps(now, times[0], steps[0], steps[1]), now + steps[1]};
#pragma GCC unroll 8
        for (std::size_t i = 0; i < 8; ++i) {
            const float arrival = arrivals[i / 4][i % 4];
            const float former = times[i / 4][i % 4];
            times_[static_cast<std::size_t>(fan.ends[i])] = std::min(former, arrival);
            *bettered = fan.ends[i];
            bettered += arrival < former ? 1 : 0;
        }
        if (fan.linked) {
            priced_->forEachLink(node, false, [&](NodeId next, Cost cost) {
                reach(next, now + static_cast<float>(cost) * scale);
            });
        }
        return bettered;
    }

    const Scenario* scenario_;
    const Unit* unit_;
    double setsOut_;
    Berth berth_;
    double skyDueAt_ = 0;
    std::optional<QuickestGoing> going_;
    std::optional<PricedGraph> priced_;
    std::vector<float> times_;
    std::vector<std::uint8_t> open_;
    Bands bands_;

    // Room for close().
    std::vector<NodeId> closing_;
    std::vector<Fan> fans_;
    std::vector<NodeId> bettered_;
};

} // namespace

QuickestGoing::QuickestGoing(const Scenario& scenario, const Unit& unit, double light, Berth berth)
    : graph(graphFor(scenario, unit, light, berth)) {
    double speed = ladenSpeedOf(scenario, unit);
    for (const Unit* follower : scenario.followersOf(unit)) {
        if (!follower->rides) {
            speed = std::min(speed, ladenSpeedOf(scenario, *follower));
        }
    }
    secondsPerCost = inMetres(1) / (speed * graph.pace().ofRoad());
}

QuickestGoing QuickestGoing::toGoal(const Scenario& scenario, const Unit& unit, double light,
                                    const std::stop_token& stop) {
    QuickestGoing wide(scenario, unit, light, Berth::StandOff);
    if (!areasClosedTo(scenario, unit, Berth::StandOff).empty() &&
        enclosureBetween(wide.graph, unit.position, unit.goal.value(), stop)) {
        return {scenario, unit, light, Berth::Harm};
    }
    return wide;
}

Raster<float> travelTimes(const Scenario& scenario, const Unit& unit, std::span<const Point> from,
                          double setsOut, const std::stop_token& stop) {
    const auto timesWith = [&](Berth berth) {
        Front front(scenario, unit, setsOut, berth);
        std::ranges::for_each(from, [&](Point place) { front.beginAt(place); });
        front.spread(stop);
        return front.byCell();
    };
    Raster<float> times = timesWith(Berth::StandOff);
    if (standOffHinders(scenario, unit, times)) {
        std::vector<float> all = times.read(times.cells());
        std::ranges::transform(all, timesWith(Berth::Harm).read(times.cells()), all.begin(),
                               [](float wide, float close) { return std::isnan(wide) ? close : wide; });
        times.write(times.cells(), all);
    }
    return times;
}

Raster<float> responseTimes(const Scenario& scenario, const Unit& force, const std::stop_token& stop) {
    const Raster<float> driven = travelTimes(scenario, force, std::array{force.position}, 0, stop);
    const Unit walker{.side = force.side};
    Front front(scenario, walker, 0);
    scenario.terrain.grid.cells().forEach([&](Cell cell) {
        if (!std::isnan(driven.at(cell))) {
            front.beginAt(scenario.terrain.grid.centreOf(cell), driven.at(cell));
        }
    });
    front.spread(stop);
    return front.byCell();
}

} // namespace defilade
