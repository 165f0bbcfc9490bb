#include "core/route/d_star_lite.h"
#include "core/route/navigator.h"
#include "core/route/priced_graph.h"
#include "tests/support/maps.h"
#include "tests/support/ways.h"

#include <gtest/gtest.h>

#include <map>

namespace defilade::testing {
namespace {

/// With ways, walls, zones and every kind of danger, each some of the time.
TerrainGraph anyGraphOn(const Terrain& terrain, Random& random) {
    const Grid& grid = terrain.grid;
    const auto anywhere = [&] { return grid.centreOf(randomCell(random, grid)) + random.inDisc() * 4; };
    Mobility mobility{.platform = PlatformTable()[allPlatforms.at(random.below(3))],
                      .light = random.below(3) / 2.0};
    DangerField danger(grid);
    Raster<std::uint8_t> seen(grid, 0);
    Raster<float> added(grid, 0);
    for (int i = 0, count = 300 * random.below(2); i < count; ++i) {
        seen.set(randomCell(random, grid), static_cast<std::uint8_t>(random.below(256)));
        added.set(randomCell(random, grid), static_cast<float>(random.uniform(0, 500)));
    }
    danger.setSeen(seen);
    danger.setAddedDanger(added);
    if (random.chance(0.5)) {
        danger.setStandOffs({Shape::circle(anywhere(), random.uniform(2, 40))}, random.chance(0.3));
        mobility.liveAreas = DangerField(grid);
        mobility.liveAreas.setStandOffs({Shape::circle(anywhere(), random.uniform(2, 20))});
    }
    if (random.chance(0.3)) {
        mobility.zones = ZoneField(grid);
        mobility.zones.addNoGo({anywhere(), anywhere(), anywhere()});
    }
    return {terrain, {}, randomWeights(random), danger, Heuristic::Octile, mobility};
}

Terrain anyLand(Random& random) {
    Terrain terrain = random.chance(0.2) ? flatLand(40, 36) : randomLand(random, 40, 36, 0.1);
    terrain.setWays(randomWays(random, terrain.grid, 6 * random.below(2)));
    terrain.setWalls({{{50, 50}, {random.uniform(0, 400), 300}, 2}});
    return terrain;
}

template <class Graph>
std::multimap<NodeId, Cost> edgesOf(const Graph& graph, NodeId node, bool into) {
    std::multimap<NodeId, Cost> edges;
    const auto note = [&](NodeId end, Cost cost) { edges.emplace(end, cost); };
    if (into) {
        graph.forEachEdgeInto(node, note);
    } else {
        graph.forEachEdgeFrom(node, note);
    }
    return edges;
}

TEST(PricedGraphs, HaveTheVeryCostsOfTheirGraphsWhateverWasPricedBefore) {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        Random random(seed);
        Terrain terrain = anyLand(random);
        for (int round = 0; round < 8; ++round) {
            if (round % 3 == 2) {
                terrain.ground.set(randomCell(random, terrain.grid), Ground::Marsh);
            }
            const TerrainGraph graph = anyGraphOn(terrain, random);
            const PricedGraph priced(graph);
            std::vector<NodeId> nodes;
            terrain.grid.cells().forEach([&](Cell cell) { nodes.push_back(graph.nodeAt(cell)); });
            for (std::size_t i = 1; i <= terrain.ways().nodes().size(); ++i) {
                nodes.push_back(static_cast<NodeId>(graph.nodeLimit() - i));
            }
            for (const NodeId node : nodes) {
                for (const bool into : {false, true}) {
                    ASSERT_EQ(edgesOf(priced, node, into), edgesOf(graph, node, into))
                        << seed << ' ' << round;
                }
            }
        }
    }
}

template <class Graph>
auto stateAfterSearch(const Graph& graph, NodeId start, NodeId goal) {
    DStarLite<Graph> search(graph, start, goal);
    const SearchResult result = search.search(graph);
    std::map<NodeId, std::pair<NodeStatus, Cost>> nodes;
    search.report(graph,
                  [&](NodeId node, NodeStatus status, Cost g, Cost /*h*/) { nodes[node] = {status, g}; });
    return std::tuple(result.cost, result.expanded, nodes);
}

TEST(Bands, LeaveASearchJustAsTakingNodesInTurnDoes) {
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Random random(seed);
        const TerrainGraph graph = anyGraphOn(anyLand(random), random);
        const NodeId start = graph.nodeAt(randomCell(random, graph.grid()));
        const NodeId goal = seed % 50 == 0 ? start : graph.nodeAt(randomCell(random, graph.grid()));
        ASSERT_TRUE(stateAfterSearch(PricedGraph(graph), start, goal) == stateAfterSearch(graph, start, goal))
            << seed;
    }
}

TEST(Navigators, TakeTheSameRoutesAndShowTheSameMapsWhenTheirSearchesAreShelved) {
    int replaced = 0;
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        Random random(seed);
        const Terrain terrain = randomLand(random, 40, 36, 0);
        const std::array goal{Point{385, 345}};
        Navigator kept;
        Navigator shelved;
        std::vector<Shape> standOffs;
        for (int round = 0; round < 6; ++round) {
            const TerrainGraph graph = graphOf(terrain, {}, standOffs);
            const Navigator::Change change = kept.steer(Planner::DStarLite, graph, {15, 15}, goal);
            ASSERT_EQ(shelved.steer(Planner::DStarLite, graph, {15, 15}, goal), change);
            const SearchMap map = shelved.search()->map();
            shelved.shelve();
            EXPECT_LT(shelved.bytes(), kept.bytes());
            EXPECT_EQ(shelved.search()->map().g, map.g);
            EXPECT_EQ(shelved.route()->points, kept.route()->points);
            replaced += change == Navigator::Change::Replaced ? 1 : 0;
            standOffs.push_back(Shape::circle(terrain.grid.centreOf(randomCell(random, terrain.grid)), 30));
        }
    }
    EXPECT_GT(replaced, 10);
}

} // namespace

} // namespace defilade::testing
