#include "core/route/goal_line.h"
#include "core/route/leg_planner.h"
#include "tests/support/maps.h"
#include "tests/support/ways.h"

#include <gtest/gtest.h>

namespace defilade::testing {
namespace {

void watch(Raster<std::uint8_t>& seen, Cell centre, int radius, std::uint8_t level) {
    CellRect::of(centre).grown(radius).within(seen.cells()).forEach([&](Cell cell) {
        seen.set(cell, std::max(level, seen.at(cell)));
    });
}

/// A long strip of land with posts on it. Flat land has many ways that cost the same.
struct Strip {
    explicit Strip(Random& random)
        : terrain(random.chance(0.3) ? flatLand(170, 40) : randomLand(random, 170, 40, 0.05)),
          weights(randomWeights(random)),
          posts(terrain.grid, 0) {
        terrain.setWays(randomWays(random, terrain.grid, 4 * random.below(2)));
        weights.danger = random.uniform(0.1, 5);
        watch(posts, randomCell(random, terrain.grid), 6, 100);
    }

    /// With one patrol near that cell, and another anywhere.
    TerrainGraph patrolled(Random& random, Cell near) const {
        Raster<std::uint8_t> seen = posts;
        for (const Cell cell : {near + Cell{random.below(9), 0}, randomCell(random, terrain.grid)}) {
            watch(seen, cell, random.below(12), static_cast<std::uint8_t>(random.below(256)));
        }
        DangerField danger(terrain.grid);
        danger.setSeen(seen, posts);
        return {terrain, {}, weights, danger};
    }

    Terrain terrain;
    Weights weights;
    Raster<std::uint8_t> posts;
};

TEST(GuidedSearch, FindsTheVeryWayThatAFreshSearchDoesAndShowsAWholeOne) {
    int found = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Strip strip(random);
        const Cell goal{165, random.below(40)};
        LegPlanner kept(Planner::DStarLite, strip.patrolled(random, {}), goal);
        for (int step = 0; step < 8; ++step) {
            const Cell start{5 * step + random.below(20), random.below(40)};
            if (step == 5) {
                strip.weights.exposure += 1;
            }
            const TerrainGraph graph = strip.patrolled(random, start);
            LegPlanner fresh(Planner::DStarLite, graph, goal);
            const SearchResult truth = LegPlanner(Planner::AStar, graph, goal).search(graph, start);
            fresh.search(graph, start);
            ASSERT_EQ(kept.search(graph, start).cost, truth.cost);
            if (truth.found()) {
                ++found;
                ASSERT_EQ(kept.points(), fresh.points());
                ASSERT_EQ(kept.inFull().points(), fresh.points());
                ASSERT_EQ(kept.map().status.at(goal), NodeStatus::Closed);
            }
        }
    }
    EXPECT_GT(found, 150);
}

TEST(GuidedSearch, DoesNotFloodTheMapForDangerBesideTheTraveller) {
    Random random(4);
    const Terrain terrain = randomLand(random, 200, 200, 0);
    const TerrainGraph safe = graphOf(terrain, {});
    LegPlanner planner(Planner::DStarLite, safe, {190, 100});
    const SearchResult first = planner.search(safe, {10, 100});
    Raster<std::uint8_t> seen(terrain.grid, 0);
    watch(seen, {10, 100}, 8, DangerField::fullView);
    DangerField danger(terrain.grid);
    danger.setSeen(seen);
    EXPECT_LT(planner.search({terrain, {}, {}, danger}, {10, 100}).expanded, first.expanded / 5);
}

TEST(GuidedSearch, FindsTheCheapestPointOfALine) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        Random random(seed);
        Strip strip(random);
        strip.terrain.setWays({});
        const Grid& grid = strip.terrain.grid;
        for (const Cell start : {Cell{20, 20}, Cell{40, 10}, Cell{3, 35}}) {
            const TerrainGraph graph = strip.patrolled(random, start);
            const auto costTo = [&](Cell goal) {
                return LegPlanner(Planner::AStar, graph, goal).search(graph, start).cost;
            };
            Cost least = infiniteCost;
            CellRect{80, 0, 81, 40}.forEach([&](Cell cell) { least = std::min(least, costTo(cell)); });
            const std::optional<Point> point = cheapestPointOf(
                graph, grid.centreOf(start), {grid.centreOf({80, 0}), grid.centreOf({80, 39})});
            // A point of the line may be a few metres from the centre of its cell.
            EXPECT_NEAR(inMetres(point ? costTo(grid.cellAt(*point)) : infiniteCost), inMetres(least),
                        inMetres(graph.leastCostOf(5)))
                << seed;
        }
    }
}

} // namespace
} // namespace defilade::testing
