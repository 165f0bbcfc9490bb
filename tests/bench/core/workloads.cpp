#include "tests/bench/core/workloads.h"

#include "tests/support/battles.h"

namespace defilade::bench {
namespace {

Point dryPlaceIn(const Scenario& scenario, const Box& box, Random& random) {
    const TerrainGraph graph = scenario.bareGraph(Platform::Foot);
    for (;;) {
        const Point place{random.uniform(box.low.x, box.high.x), random.uniform(box.low.y, box.high.y)};
        if (graph.canStandAt(place) && !graph.parts(place, place + Point{1, 1}) &&
            scenario.grounds[scenario.terrain.groundAt(place)].passable) {
            return place;
        }
    }
}

} // namespace

Scenario patrolledRidge(int patrols, bool nearTheWay) {
    Scenario scenario = testing::sampleScenario("ridge/ridge");
    scenario.units.resize(1);
    const Unit scout = scenario.units[0];
    const Box box =
        nearTheWay ? boundsOf(scout.position, scout.goal.value()) : scenario.terrain.grid.bounds();
    Random random(1);
    for (int i = 0; i < patrols; ++i) {
        const Point start = dryPlaceIn(scenario, box, random);
        const Box round = Box{start, start}.grown(1500);
        scenario.units.push_back(
            {.id = {"patrol " + std::to_string(i)},
             .side = Side::Red,
             .position = start,
             .patrol = {start, dryPlaceIn(scenario, round, random), dryPlaceIn(scenario, round, random)},
             .sensor = {.range = 900}});
    }
    return scenario;
}

Scenario crowdedRidge(int evaders) {
    Scenario scenario = patrolledRidge(100, false);
    scenario.units.erase(scenario.units.begin());
    const Box map = scenario.terrain.grid.bounds();
    Random random(2);
    for (int i = 0; i < evaders / 5; ++i) {
        const Unit leader{.id = {"group " + std::to_string(i) + " leader"},
                          .position = dryPlaceIn(scenario, map, random),
                          .goal = dryPlaceIn(scenario, map, random),
                          .mind = "evader"};
        scenario.units.push_back(leader);
        for (int member = 1; member < 5; ++member) {
            scenario.units.push_back({.id = {leader.id.text + std::to_string(member)},
                                      .position = leader.position,
                                      .mind = "evader",
                                      .follows = leader.id.text});
        }
    }
    return scenario;
}

Scenario townBattle(int soldiers, int towns) {
    constexpr int side = 300;
    constexpr int apart = 400;
    Scenario scenario{.terrain = testing::flatLand(side + apart * (towns - 1), side, 1)};
    Random random(6);
    for (int town = 0; town < towns; ++town) {
        for (int block = 0; block < 81; ++block) {
            const Cell corner{apart * town + 10 + block % 9 * 32 + random.below(10),
                              20 + block / 9 * 29 + random.below(8)};
            testing::fill(scenario.terrain,
                          {corner.column, corner.row, corner.column + 10 + random.below(10),
                           corner.row + 10 + random.below(10)},
                          Ground::Building);
        }
        if (town > 0) {
            testing::fill(scenario.terrain, {apart * town - 60, 0, apart * town - 40, side},
                          Ground::Building);
        }
    }
    for (int i = 0; i < soldiers; ++i) {
        const int team = i / 5;
        const bool blue = team % 2 == 0;
        const double west = apart * (team / 2 % towns);
        scenario.units.push_back({.id = {"soldier " + std::to_string(i)},
                                  .side = blue ? Side::Blue : Side::Red,
                                  .position = {west + random.uniform(5, side - 5),
                                               blue ? random.uniform(5, 10) : side - random.uniform(5, 10)},
                                  .goal = Point{west + side / 2.0, blue ? side - 8.0 : 8.0},
                                  .mind = "drills",
                                  .soldiering = {.team = "team " + std::to_string(team)}});
    }
    return scenario;
}

} // namespace defilade::bench
