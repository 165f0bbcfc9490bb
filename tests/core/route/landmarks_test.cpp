#include "core/route/landmark_store.h"
#include "core/route/leg_planner.h"
#include "tests/support/maps.h"

#include <gtest/gtest.h>

namespace defilade::testing {
namespace {

/// With steep slopes for a vehicle, a no-go area that can be left but not entered, or neither.
TerrainGraph awkwardGraph(Random& random, const Terrain& land, int kind) {
    Mobility mobility{PlatformTable()[kind == 1 ? Platform::Tracked : Platform::Foot]};
    if (kind == 2) {
        mobility.zones = ZoneField(land.grid);
        mobility.zones.addNoGo({{100, 100}, {200, 110}, {150, 220}});
    }
    return {land, {}, randomWeights(random), DangerField(land.grid), Heuristic::StraightLine, mobility};
}

TEST(Landmarks, NeverOverestimateAnyEdge) {
    Random random(5);
    for (int round = 0; round < 12; ++round) {
        const Terrain land = randomLand(random, 40, 35, 0.1 * (round % 4));
        const TerrainGraph graph = awkwardGraph(random, land, round % 3);
        const Landmarks landmarks(graph);
        land.grid.cells().forEach([&](Cell cell) {
            graph.forEachEdgeFrom(graph.nodeAt(cell), [&](NodeId next, Cost cost) {
                ASSERT_LE(landmarks.estimate(graph.nodeAt(cell), next), cost) << round;
            });
        });
    }
}

TEST(Landmarks, AllowForDangerThatLastsAndStillChangeNoRoute) {
    Random random(7);
    std::array<std::int64_t, 2> work{};
    for (int round = 0; round < 20; ++round) {
        const Terrain land = randomLand(random, 60, 60, 0.15);
        Raster<float> lasting(land.grid, 0);
        Raster<float> all(land.grid, 0);
        land.grid.cells().forEach([&](Cell cell) {
            lasting.set(cell, static_cast<float>(random.uniform(1, 3)));
            all.set(cell, lasting.at(cell) + (random.chance(0.05) ? 8.0F : 0.0F));
        });
        DangerField danger(land.grid);
        danger.setAddedDanger(all);
        danger.setLastingDanger(lasting);
        const TerrainGraph plain(land, {}, distanceAndDanger, danger, Heuristic::StraightLine);
        TerrainGraph guided = plain;
        guided.guideBy(LandmarkStore().landmarksFor(plain));
        const Cell start = randomCell(random, land.grid);
        const Cell goal = randomCell(random, land.grid);
        LegPlanner without(Planner::DStarLite, plain, goal);
        LegPlanner with(Planner::DStarLite, guided, goal);
        work[0] += without.search(plain, start).expanded;
        work[1] += with.search(guided, start).expanded;
        ASSERT_EQ(with.lastResult().cost, without.lastResult().cost);
        ASSERT_EQ(with.points(), without.points());
    }
    EXPECT_LT(2 * work[1], work[0]);
}

TEST(Landmarks, LeaveEachRepairOfDStarLiteTheSameRouteForLessWork) {
    Random random(6);
    std::array<std::int64_t, 2> work{};
    for (int round = 0; round < 12; ++round) {
        const Terrain land = randomLand(random, 70, 70, round % 2 == 0 ? 0.2 : 0);
        const TerrainGraph safe = awkwardGraph(random, land, round % 3);
        const auto landmarks = std::make_shared<Landmarks>(safe);
        const Cell goal = randomCell(random, land.grid);
        std::array planners{LegPlanner(Planner::DStarLite, safe, goal),
                            LegPlanner(Planner::DStarLite, safe, goal)};
        for (int change = 0; change < 15; ++change) {
            DangerField danger(land.grid);
            danger.setStandOffs({Shape::circle(land.grid.centreOf(randomCell(random, land.grid)), 60)});
            std::array graphs{
                TerrainGraph(land, {}, safe.weights(), danger, Heuristic::StraightLine, safe.mobility()),
                safe};
            (graphs[1] = graphs[0]).guideBy(landmarks);
            const Cell start = randomCell(random, land.grid);
            for (std::size_t i = 0; i < 2; ++i) {
                work.at(i) += planners.at(i).search(graphs.at(i), start).expanded;
            }
            ASSERT_EQ(planners[1].lastResult().cost,
                      LegPlanner(Planner::AStar, graphs[0], goal).search(graphs[0], start).cost);
            ASSERT_EQ(planners[1].points(), planners[0].points());
        }
    }
    EXPECT_LT(work[1], work[0]);
}

} // namespace
} // namespace defilade::testing
