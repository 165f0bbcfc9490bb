#pragma once

#include "core/base/memo.h"
#include "core/route/navigator.h"
#include "core/scenario/scenario.h"
#include "core/sight/sight.h"
#include "core/unit/stand_off.h"

namespace defilade {

/// Work that many units, or many trials of a study, would otherwise each do for themselves. Every function
/// gives just what it would afresh, and any thread may call it. Each throws Cancelled.
class Commons {
public:
    /// Only trials begin with the same plans, so only for them are those kept.
    explicit Commons(bool ofTrials = false) : ofTrials_(ofTrials) {}

    /// As watchedGround().
    std::shared_ptr<const Viewshed> viewFrom(const Terrain& terrain, const GroundTable& grounds,
                                             const Viewpoint& viewpoint, double height,
                                             const std::stop_token& stop);
    /// As shunnedGround().
    Raster<std::uint8_t> shunned(const Terrain& terrain, const Wariness& wariness);

    /// What dangerAround() is given.
    using Unease = std::tuple<std::vector<KeptArea>, Heat, HeatModel, bool, Grid>;
    Raster<float> unease(const Unease& inputs, const std::stop_token& stop);

    /// As patrolLeg().
    std::optional<Route> legOfPatrol(const TerrainGraph& graph, Point from, Point target,
                                     const std::stop_token& stop);
    /// As cheapestPointOf().
    std::optional<Point> pointOfLine(const TerrainGraph& graph, Point from, const Polyline& line,
                                     const std::stop_token& stop);
    /// As Navigator::steer(), at the start of a run.
    Navigator::Change steerFirst(Navigator& navigator, Planner planner, const TerrainGraph& graph, Point from,
                                 std::span<const Point> targets, const std::stop_token& stop);

private:
    static constexpr std::size_t megabyte = 1 << 20;

    struct View {
        Viewpoint viewpoint;
        double height = 0;
        Terrain terrain;
        GroundTable grounds;
        Viewshed viewshed;
        std::size_t bytes() const { return viewshed.seen.size(); }
    };
    struct Shunned {
        Wariness wariness;
        Terrain terrain;
        Raster<std::uint8_t> levels;
    };
    struct Uneasy {
        Unease inputs;
        Raster<float> danger;
        std::size_t bytes() const { return danger.untouched() ? 0 : danger.cells().count() * sizeof(float); }
    };
    template <class Answer>
    struct Searched {
        Point from;
        Polyline to;
        TerrainGraph graph;
        Answer answer;
    };
    struct FirstPlan : Searched<Navigator::Change> {
        Planner planner;
        Navigator before;
        Navigator after;
        std::size_t bytes() const { return after.bytes(); }
    };

    bool ofTrials_;
    Memo<View> views_{256, 64 * megabyte};
    Memo<Shunned> shunned_{4};
    Memo<Uneasy> uneasy_{64, 64 * megabyte};
    Memo<Searched<std::optional<Route>>> legs_{256};
    Memo<Searched<std::optional<Point>>> points_{8};
    Memo<FirstPlan> plans_{64, 256 * megabyte};
};

} // namespace defilade
