#include "core/analysis/reach.h"

#include "core/analysis/fields.h"
#include "core/route/bands.h"
#include "core/unit/tiredness.h"

namespace defilade {
namespace {

constexpr float never = std::numeric_limits<float>::infinity();

/// Bands hold whole numbers.
constexpr double ticksPerSecond = 1e4;

TerrainGraph graphFor(const Scenario& scenario, const Unit& unit, double light) {
    Mobility mobility{
        .platform = scenario.platforms[unit.platform], .zones = scenario.zonesOf(unit.side), .light = light};
    std::vector<Shape> live;
    for (const Hazard& hazard : scenario.hazards) {
        if (hazard.known && hazard.effectChance > 0 && !hazard.belongsTo(unit.side) && !unit.acceptsRisk &&
            !hazard.closedShape().contains(unit.position)) {
            live.push_back(hazard.closedShape());
        }
    }
    mobility.liveAreas = DangerField(scenario.terrain.grid);
    mobility.liveAreas.setStandOffs(std::move(live));
    const std::shared_ptr<const Terrain> land = scenario.landFor(unit.side, {});
    return {land ? *land : scenario.terrain,    scenario.grounds,  {1, 1, 1, 0, 0, 0},
            DangerField(scenario.terrain.grid), Heuristic::Octile, std::move(mobility)};
}

/// Dijkstra's search, but a step to the side may begin anywhere between a cell and its neighbour, as in fast
/// marching (Tsitsiklis, 1995). Steps in eight directions alone would be up to 8% slower than a unit, which
/// walks at any angle.
class Front {
public:
    Front(const Scenario& scenario, const Unit& unit, double setsOut)
        : scenario_(&scenario), unit_(&unit), setsOut_(setsOut) {
        lookAtTheSky(0);
        times_.assign(going_->graph.nodeLimit(), never);
        open_.assign(times_.size(), false);
        const double leastStep =
            static_cast<double>(going_->graph.leastCostOf(scenario.terrain.grid.cellSize)) *
            going_->secondsPerCost;
        bands_.reset(static_cast<Cost>(leastStep * ticksPerSecond), 0);
    }

    void beginAt(Point place) {
        const TerrainGraph& graph = going_->graph;
        if (const std::optional<Point> foothold = graph.footholdOf(place);
            foothold && graph.canStandAt(*foothold)) {
            reach(graph.nodeAt(*foothold), 0);
        }
    }

    void spread(const std::stop_token& stop) {
        do {
            throwIfCancelled(stop);
            if (const double now = static_cast<double>(bands_.limit()) / ticksPerSecond; now >= skyDueAt_) {
                lookAtTheSky(now);
            }
            // NOLINTNEXTLINE(modernize-loop-convert): the band grows meanwhile.
            for (std::size_t i = 0; i < bands_.present().size(); ++i) {
                close(bands_.present()[i]);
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
        constexpr double levels = 20;
        const double light =
            std::round(scenario_->visibilityAt(setsOut_ + now + interval / 2).light * levels) / levels;
        if (!going_ || going_->graph.mobility().light != light) {
            going_.emplace(*scenario_, *unit_, light);
        }
        skyDueAt_ = now + interval;
    }

    void reach(NodeId node, float seconds) {
        const auto place = static_cast<std::size_t>(node);
        if (seconds < times_[place]) {
            times_[place] = seconds;
            open_[place] = true;
            bands_.push(static_cast<Cost>(std::min(1e17, seconds * ticksPerSecond)), node);
        }
    }

    void close(NodeId node) {
        if (!open_[static_cast<std::size_t>(node)]) {
            return;
        }
        open_[static_cast<std::size_t>(node)] = false;
        const float now = timeOf(node);
        const auto scale = static_cast<float>(going_->secondsPerCost);
        const Fan fan = going_->graph.fanOf(node, false);
        std::array<float, 8> steps{};
        std::ranges::transform(fan.costs, steps.begin(), [&](Cost cost) {
            return cost == infiniteCost ? never : static_cast<float>(cost) * scale;
        });
        for (std::size_t i = 0; i < steps.size(); ++i) {
            if (timeOf(fan.ends[i]) > now) {
                reach(fan.ends[i], now + (i < 4 ? sideStep(fan, steps, i, now) : steps[i]));
            }
        }
        if (fan.linked) {
            going_->graph.forEachLink(node, false, [&](NodeId next, Cost cost) {
                reach(next, now + static_cast<float>(cost) * scale);
            });
        }
    }

    /// The seconds after `now` at which the front comes to the neighbour on that side.
    float sideStep(const Fan& fan, const std::array<float, 8>& steps, std::size_t side, float now) const {
        constexpr float halfRoot = std::numbers::sqrt2_v<float> / 2;
        const std::size_t left = (side + 1) % 4;
        const std::size_t right = (side + 3) % 4;
        const bool fromLeft = timeOf(fan.ends[left]) < timeOf(fan.ends[right]);
        const float lead = now - timeOf(fan.ends[fromLeft ? left : right]);
        const float across = steps[fromLeft ? right : left];
        const float slanting = steps[4 + (fromLeft ? right : side)];
        if (lead <= 0 || slanting == never) {
            return steps[side];
        }
        const float sine = std::min(lead / across, halfRoot);
        const float secant = 1 / std::sqrt(1 - sine * sine);
        const float aside = sine * secant;
        const float rate = (1 - aside) * steps[side] + aside * slanting * halfRoot;
        return std::clamp(secant * rate - aside * lead, halfRoot * steps[side], steps[side]);
    }

    const Scenario* scenario_;
    const Unit* unit_;
    double setsOut_;
    double skyDueAt_ = 0;
    std::optional<QuickestGoing> going_;
    std::vector<float> times_;
    std::vector<bool> open_;
    Bands bands_;
};

} // namespace

QuickestGoing::QuickestGoing(const Scenario& scenario, const Unit& unit, double light)
    : graph(graphFor(scenario, unit, light)) {
    double speed = scenario.speedOf(unit) * paceUnderLoad(unit);
    for (const Unit* follower : scenario.followersOf(unit)) {
        if (!follower->rides) {
            speed = std::min(speed, scenario.speedOf(*follower) * paceUnderLoad(*follower));
        }
    }
    secondsPerCost = inMetres(1) / (speed * graph.pace().ofRoad());
}

Raster<float> travelTimes(const Scenario& scenario, const Unit& unit, std::span<const Point> from,
                          double setsOut, const std::stop_token& stop) {
    Front front(scenario, unit, setsOut);
    std::ranges::for_each(from, [&](Point place) { front.beginAt(place); });
    front.spread(stop);
    return front.byCell();
}

} // namespace defilade
