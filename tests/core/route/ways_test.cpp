#include "core/route/enclosure.h"
#include "core/sim/world.h"
#include "tests/support/ways.h"

#include <gtest/gtest.h>

#include <queue>

namespace defilade::testing {
namespace {

using enum Platform;

constexpr Point west{105, 505};
constexpr Point east{905, 505};

bool crosses(const Scenario& scenario, Platform platform) {
    return routeOn(scenario, platform, west, east).has_value();
}

/// A ridge 200 m high from north to south, too steep for anyone.
double ridge(Point place) {
    return std::max(0.0, 200 - 2 * std::abs(place.x - 500));
}

class Ways : public ::testing::TestWithParam<double> {};
INSTANTIATE_TEST_SUITE_P(AtCellSize, Ways, ::testing::Values(5.0, 20.0, 50.0));

TEST_P(Ways, ATruckFollowsHairpinsUpAFaceThatStopsItElsewhere) {
    Scenario scenario = country(GetParam(), [](Point place) { return 1.2 * place.y; });
    const Polyline road{{100, 300}, {900, 330}, {100, 360}, {900, 390}, {100, 420}};
    EXPECT_FALSE(routeOn(scenario, Wheeled, road.front(), road.back()));
    addWay(scenario, WayKind::Road, road);
    const Route route = routeOn(scenario, Wheeled, road.front(), road.back()).value();
    EXPECT_NEAR(length(route.points), length(road), 0.1);
    for (const Point place : route.points) {
        EXPECT_LT(gapFrom(road, place), 0.01);
    }
}

TEST_P(Ways, ATruckDoesNotCutAHairpinOnLevelGround) {
    Scenario scenario = country(GetParam());
    const Polyline road{{100, 500}, {250, 500}, {250, 540}, {100, 540}};
    addWay(scenario, WayKind::Road, road);
    EXPECT_NEAR(length(routeOn(scenario, Wheeled, road.front(), road.back()).value().points), length(road),
                0.1);
    EXPECT_LT(length(routeOn(scenario, Foot, road.front(), road.back()).value().points), 41);
}

TEST_P(Ways, ARoadOverASheerStepIsNoRamp) {
    Scenario scenario = country(GetParam(), [](Point place) { return place.x > 500 ? 250 : 0; });
    addWay(scenario, WayKind::Road, {west, east});
    EXPECT_FALSE(crosses(scenario, Wheeled));
    EXPECT_FALSE(crosses(scenario, Foot));
}

TEST_P(Ways, NoTruckDrivesStraightUpAMountainsideOnARoad) {
    for (const double gradient : {0.3, 0.8}) {
        Scenario scenario = country(GetParam(), [&](Point place) { return gradient * place.x; });
        addWay(scenario, WayKind::Road, {west, east});
        EXPECT_EQ(crosses(scenario, Wheeled), gradient < 0.5);
        EXPECT_TRUE(crosses(scenario, Foot));
    }
}

TEST_P(Ways, AFloodCoversAFordThatIsOnlyPresumed) {
    Scenario scenario = country(GetParam());
    addWay(scenario, WayKind::River, {{490, 0}, {490, 1000}});
    addWay(scenario, WayKind::Track, {west, east});
    EXPECT_TRUE(crosses(scenario, Wheeled));
    scenario.ways[0].depth = 2.5;
    scenario.derive();
    EXPECT_FALSE(crosses(scenario, Wheeled));
    EXPECT_TRUE(crosses(scenario, Foot));
    scenario.ways[0].depth = 4;
    scenario.derive();
    EXPECT_FALSE(crosses(scenario, Foot));
    scenario.ways[1].crossing = WaterCrossing::Ford;
    scenario.derive();
    EXPECT_TRUE(crosses(scenario, Wheeled));
}

TEST_P(Ways, VehiclesKeepOffPathsStepsAndFootbridges) {
    for (const WayKind kind : {WayKind::Track, WayKind::Footpath, WayKind::Steps}) {
        Scenario wooded = country(GetParam());
        fill(wooded.terrain, wooded.terrain.grid.cellsUnder({{400, 0}, {600, 1000}}), Ground::Forest);
        addWay(wooded, kind, {{200, 505}, {800, 505}});
        EXPECT_EQ(crosses(wooded, Wheeled), kind == WayKind::Track);

        Scenario parted = country(GetParam());
        addWay(parted, WayKind::River, {{500, 0}, {500, 1000}});
        addWay(parted, kind, {{485, 700}, {515, 700}}, WayLevel::Bridge);
        EXPECT_EQ(crosses(parted, Tracked), kind == WayKind::Track);
        EXPECT_TRUE(crosses(parted, Foot));
    }
}

TEST_P(Ways, ARiverNeverLeaksAndARoadBesideItIsNoCrossing) {
    Random random(20);
    for (int trial = 0; trial < 6; ++trial) {
        Scenario scenario = country(GetParam());
        Polyline river;
        Polyline road;
        for (int y = 0; y <= 1000; y += 125) {
            river.push_back({trial == 0 ? 502.5 : random.uniform(350, 650), 1.0 * y});
            road.push_back(river.back() - Point{3, 0});
        }
        addWay(scenario, WayKind::River, river).width = trial % 2 == 0 ? 0 : 4;
        addWay(scenario, WayKind::Road, road);
        EXPECT_FALSE(crosses(scenario, Foot)) << trial;
    }
}

TEST_P(Ways, AStreamIsWadedSlowlyOnFootAndFordedByVehicles) {
    Scenario scenario = country(GetParam());
    const double dry = routeOn(scenario, Foot, west, east).value().factors.terrain;
    addWay(scenario, WayKind::Stream, {{490, 0}, {490, 1000}});
    EXPECT_NEAR(routeOn(scenario, Foot, west, east).value().factors.terrain - dry, 2 * (1 / 0.2 - 1 / 0.6),
                0.01);
    EXPECT_FALSE(crosses(scenario, Wheeled));
    addWay(scenario, WayKind::Track, {{450, 800}, {550, 800}});
    EXPECT_LT(gapFrom(routeOn(scenario, Wheeled, west, east).value().points, {490, 800}), 0.01);

    scenario.ways[1].crossing = WaterCrossing::None;
    scenario.derive();
    EXPECT_FALSE(crosses(scenario, Wheeled));
    scenario.ways[0].depth = 1.5;
    scenario.derive();
    EXPECT_FALSE(crosses(scenario, Foot));
    scenario.ways[0].depth = 0;
    scenario.derive();
    EXPECT_TRUE(crosses(scenario, Wheeled));
}

TEST_P(Ways, ATunnelIsLevelAndJoinsNothingAboveIt) {
    Scenario scenario = country(GetParam(), ridge);
    addWay(scenario, WayKind::Road, {{500, 100}, {500, 505}, {500, 900}});
    addWay(scenario, WayKind::Road, {west, {300, 505}});
    addWay(scenario, WayKind::Road, {{700, 505}, east});
    EXPECT_FALSE(crosses(scenario, Wheeled));
    addWay(scenario, WayKind::Road, {{300, 505}, {500, 505}, {700, 505}}, WayLevel::Tunnel);
    const Factors through = routeOn(scenario, Wheeled, west, east).value().factors;
    EXPECT_NEAR(through.distance, 800, 0.01);
    EXPECT_NEAR(through.slope, 0, 0.01);
    EXPECT_NEAR(through.exposure, 400, 0.1);
    EXPECT_FALSE(routeOn(scenario, Wheeled, west, {500, 900}));
    EXPECT_FALSE(routeOn(scenario, Foot, west, {500, 505}));
}

TEST_P(Ways, AViaductInSeveralPartsIsLevel) {
    Scenario scenario = country(GetParam(), [](Point place) { return 200 - ridge(place); });
    addWay(scenario, WayKind::Road, {{300, 505}, {450, 505}}, WayLevel::Bridge);
    addWay(scenario, WayKind::Road, {{450, 505}, {700, 505}}, WayLevel::Bridge);
    addWay(scenario, WayKind::Road, {{450, 505}, {300, 700}}, WayLevel::Bridge);
    for (const double x : {350, 450, 500, 600}) {
        EXPECT_NEAR(scenario.terrain.heightOnLevel({x, 505}, WayLevel::Bridge), 200, 1e-6);
    }
    EXPECT_TRUE(crosses(scenario, Wheeled));
    EXPECT_FALSE(routeOn(scenario, Foot, west, {500, 100}));
}

TEST_P(Ways, RoadsJoinWhereTheyCrossAndWhereOneEndsOnAnother) {
    Scenario scenario = country(GetParam());
    fill(scenario.terrain, scenario.terrain.grid.cells(), Ground::Marsh);
    addWay(scenario, WayKind::Road, {{100, 100}, {900, 100}});
    addWay(scenario, WayKind::Track, {{333, 50}, {333, 900}});
    addWay(scenario, WayKind::Track, {{334.5, 777}, {800, 777}});
    EXPECT_NEAR(length(routeOn(scenario, Wheeled, {900, 100}, {800, 777}).value().points), 567 + 677 + 467,
                0.1);
}

TEST_P(Ways, AWallAcrossARoadClosesItAndACliffDoesNot) {
    Scenario scenario = country(GetParam());
    addWay(scenario, WayKind::Cliff, {{500, 0}, {500, 1000}});
    EXPECT_FALSE(crosses(scenario, Foot));
    addWay(scenario, WayKind::Road, {west, east});
    EXPECT_TRUE(crosses(scenario, Wheeled));
    scenario.graphics.push_back(
        {.id = {"gate"}, .kind = GraphicKind::Gate, .points = {{500, 499}, {500, 511}}});
    scenario.derive();
    EXPECT_FALSE(crosses(scenario, Wheeled));
}

template <class Graph>
Cost plainDijkstra(const Graph& graph, Point from, Point to) {
    std::vector<bool> done(graph.nodeLimit());
    std::priority_queue<std::pair<Cost, NodeId>, std::vector<std::pair<Cost, NodeId>>, std::greater<>> queue;
    const NodeId goal = graph.nodeAt(to);
    for (queue.emplace(0, graph.nodeAt(from)); !queue.empty() && queue.top().second != goal;) {
        const std::pair<Cost, NodeId> top = queue.top();
        queue.pop();
        if (!done[static_cast<std::size_t>(top.second)]) {
            done[static_cast<std::size_t>(top.second)] = true;
            graph.forEachEdgeFrom(top.second,
                                  [&](NodeId next, Cost step) { queue.emplace(top.first + step, next); });
        }
    }
    return queue.empty() ? infiniteCost : queue.top().first;
}

Point anyFoothold(Random& random, const TerrainGraph& graph) {
    for (;;) {
        const std::vector<WayNode>& nodes = graph.ways().nodes();
        const Point place = !nodes.empty() && random.chance(0.5)
                                ? nodes[random.below(static_cast<int>(nodes.size()))].place
                                : graph.grid().centreOf(randomCell(random, graph.grid()));
        if (graph.admits(place)) {
            return graph.footholdOf(place).value();
        }
    }
}

TEST(WaySearches, EqualDijkstraAsDangerAndGroundChange) {
    int repairs = 0;
    int found = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Random random(seed);
        Terrain terrain = randomLand(random, 24, 24, 0.15);
        terrain.setWays(randomWays(random, terrain.grid, 6));
        const Weights weights = randomWeights(random);
        const Mobility mobility{.platform = PlatformTable()[allPlatforms.at(seed % 3)],
                                .mesh = seed % 4 == 0 ? std::make_shared<Mesh>(terrain) : nullptr,
                                .light = seed % 5 == 0 ? 0.0 : 1.0};
        DangerField danger(terrain.grid);
        const auto graphNow = [&] {
            return TerrainGraph(terrain, {}, weights, danger, Heuristic::Octile, mobility);
        };
        const Point goal = anyFoothold(random, graphNow());
        LegPlanner repaired = LegPlanner::towards(goal, Planner::DStarLite, graphNow());
        for (int round = 0; round < 6 && graphNow().canStandAt(goal); ++round) {
            TerrainGraph graph = graphNow();
            const Point start = anyFoothold(random, graph);
            const Cost best = mobility.mesh ? plainDijkstra(MeshGraph(graph), start, goal)
                                            : plainDijkstra(graph, start, goal);
            ASSERT_EQ(repaired.searchFrom(graph, start).cost, best) << seed << ' ' << round;
            if (!mobility.mesh && round == 0) {
                graph.guideBy(std::make_shared<Landmarks>(graph));
            }
            ASSERT_EQ(LegPlanner::towards(goal, Planner::AStar, graph).searchFrom(graph, start).cost, best)
                << seed;
            repairs += static_cast<int>(repaired.repaired());
            if (RoutePlanner planner;
                best != infiniteCost && !mobility.mesh &&
                planner.search(Planner::AStar, graph, start, std::array{goal}).found()) {
                EXPECT_TRUE(graph.factorsAlong(planner.route(RouteStyle::Smooth).points))
                    << seed << ' ' << round;
                ++found;
            }
            danger.setStandOffs({Shape::circle(anyFoothold(random, graph), random.uniform(1, 40))});
            Raster<std::uint8_t> seen(terrain.grid, 0);
            CellRect::of(randomCell(random, terrain.grid))
                .grown(3)
                .within(terrain.grid.cells())
                .forEach([&](Cell cell) { seen.set(cell, 200); });
            danger.setSeen(seen);
            fill(terrain, CellRect::of(randomCell(random, terrain.grid)).grown(mobility.mesh ? -1 : 1),
                 allGrounds.at(random.below(8)));
        }
    }
    EXPECT_GT(repairs, 200);
    EXPECT_GT(found, 100);
}

TEST(Enclosures, NameWhatLiesBetweenAndTheSmallerSide) {
    using Hindrance = Enclosure::Hindrance;
    const auto enclosureOn = [](const Scenario& scenario) {
        return enclosureBetween(scenario.bareGraph(Wheeled), west, east);
    };
    EXPECT_FALSE(enclosureOn(country(20)));
    EXPECT_EQ(enclosureOn(country(20, ridge)).value().hindrance, Hindrance::Slope);

    Scenario parted = country(20);
    addWay(parted, WayKind::Road, {west, {105, 900}});
    addWay(parted, WayKind::Canal, {{700, 0}, {700, 1000}});
    const Enclosure beyond = enclosureOn(parted).value();
    EXPECT_EQ(std::tuple(beyond.hindrance, beyond.way, beyond.ofGoal), std::tuple(Hindrance::Way, 1, true));
    EXPECT_EQ(std::ranges::count(beyond.inside.read(beyond.inside.cells()), 1), 15 * 50);

    Scenario wooded = country(20);
    fill(wooded.terrain, {10, 0, 12, 50}, Ground::Forest);
    const Enclosure within = enclosureOn(wooded).value();
    EXPECT_EQ(std::tuple(within.hindrance, within.ground, within.ofGoal),
              std::tuple(Hindrance::Ground, Ground::Forest, false));

    Scenario fenced = country(20);
    fenced.graphics.push_back(
        {.id = {"fence"}, .kind = GraphicKind::Fence, .points = {{300, -1}, {320, 1001}}});
    fenced.derive();
    EXPECT_EQ(enclosureOn(fenced).value().hindrance, Hindrance::Barrier);
}

TEST(Ways, SmoothingDoesNotSpendWhatItSavesAtTheStartOnAFieldBesideTheRoad) {
    Scenario scenario = country(30);
    addWay(scenario, WayKind::Road, {{10, 500}, {990, 500}});
    // The middle of its first cell is within this, though it stands outside.
    scenario.hazards.push_back({.id = {"ied"}, .position = Point{40, 475}, .radius = 73});
    scenario.derive();
    addTraveller(scenario, Platform::Wheeled, {117, 470}, {950, 500});
    const Polyline route = World(shared(scenario)).agents()[0].navigation.main.route()->points;
    EXPECT_LT(gapFrom(route, {250, 500}), 1);
}

} // namespace
} // namespace defilade::testing
