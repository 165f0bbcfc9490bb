#include "core/record/run.h"
#include "tests/support/battles.h"
#include "tests/support/events.h"
#include "tests/support/maps.h"
#include "tests/support/parties.h"
#include "tests/support/plans.h"
#include "tests/support/ways.h"

#include <fmt/format.h>

namespace defilade::testing {
namespace {

/// People who fill the first 60 m of a walled corridor 3 m wide, and all make for its far end.
Scenario corridor(double density) {
    Scenario scenario{.tick = 0.25, .terrain = flatLand(130, 5, 1)};
    scenario.platforms[Platform::Foot].speed = 1.34;
    scenario.start = scenario.start.after(6 * 3600);
    fill(scenario.terrain, scenario.terrain.grid.cells(), Ground::Building);
    fill(scenario.terrain, {0, 1, 130, 4}, Ground::Road);
    Random random(1);
    const int count = static_cast<int>(density * 180);
    for (int i = 0; i < count; ++i) {
        const Point place{1 + (i + random.uniform()) * 60 / count, 1.5 + i % 3 + random.uniform(-0.25, 0.25)};
        scenario.units.push_back({.id = {"p" + std::to_string(i)},
                                  .position = place,
                                  .facing = 90,
                                  .goal = Point{129, place.y},
                                  .weights = distanceOnly,
                                  .sensor = {.range = 0}});
    }
    return scenario;
}

TEST(Crowding, FlowAlongACorridorFollowsWeidmann) {
    std::string figures = "Crowd flow over Weidmann's, by people to the square metre:";
    for (const double wanted : {0.5, 1.0, 1.75, 2.5, 3.5}) {
        World world(shared(corridor(wanted)));
        stepUntil(world, 4, [] { return false; });
        double people = 0;
        double metres = 0;
        constexpr int ticks = 24;
        for (int i = 0; i < ticks; ++i) {
            world.step();
            for (const Agent& agent : world.agents()) {
                if (const Body& body = agent.body; body.position.x > 25 && body.position.x < 45) {
                    ++people;
                    metres += body.position.x - body.movedFrom.x;
                }
            }
        }
        const double density = people / ticks / 60;
        const double flow = metres / (ticks * 0.25) / 60;
        const double published = density * 1.34 * (1 - std::exp(-1.913 * (1 / density - 1 / 5.4)));
        figures += fmt::format(" {:.2f} at {};", flow / published, wanted);
        RecordProperty("figures", figures);
        EXPECT_NEAR(density, wanted, 0.1 * wanted);
        EXPECT_NEAR(flow / published, 1, 0.15) << density;
    }
}

TEST(Crowding, ThoseWhoMeetStepRoundEachOther) {
    for (const Platform platform : {Platform::Foot, Platform::Wheeled}) {
        Scenario scenario = plain(400);
        scenario.tick = 0.1;
        addWay(scenario, WayKind::Road, {{0, 205}, {400, 205}});
        scenario.derive();
        scenario.units = {
            {.id = {"east"}, .platform = platform, .position = {55, 205}, .goal = Point{355, 205}},
            {.id = {"west"}, .platform = platform, .position = {345, 205}, .goal = Point{45, 205}}};
        World world(shared(scenario));
        double nearest = 1e9;
        while (!world.finished()) {
            world.step();
            nearest =
                std::min(nearest, distance(world.agents()[0].body.place(), world.agents()[1].body.place()));
        }
        EXPECT_GE(nearest, 0.9 * scenario.platforms[platform].width);
        EXPECT_LT(world.seconds(), 20 + 310 / scenario.platforms[platform].speed);
    }
}

TEST(Crowding, TwoCrowdsGetThroughOneDoor) {
    Scenario scenario = plain(40, 1);
    scenario.timeLimit = 240;
    fill(scenario.terrain, {19, 0, 21, 40}, Ground::Building);
    fill(scenario.terrain, {19, 20, 21, 21}, Ground::Open);
    for (int i = 0; i < 20; ++i) {
        const double y = 10.5 + i;
        scenario.units.push_back(
            {.id = {"e" + std::to_string(i)}, .position = {5.5, y}, .goal = Point{36.5, y}});
        scenario.units.push_back(
            {.id = {"w" + std::to_string(i)}, .position = {34.5, y}, .goal = Point{3.5, y}});
    }
    World world(shared(scenario));
    while (!world.finished()) {
        world.step();
        for (const Agent& agent : world.agents()) {
            ASSERT_NE(scenario.terrain.groundAt(agent.body.place()), Ground::Building);
        }
    }
    EXPECT_EQ(std::ranges::count(world.agents(), Outcome::Arrived, &Agent::outcome), 40);
    EXPECT_GT(world.seconds(), 55) << "Alone, the slowest would take 45 s.";
}

/// Two convoys are to pass each other on a road 8 m wide, which `narrow` makes a single lane at x = 600.
Scenario convoysMeeting(int eachWay, double lead, const std::function<void(Scenario&)>& narrow) {
    Scenario scenario = plain(1200, 5);
    scenario.timeLimit = 600;
    narrow(scenario);
    for (const double way : {1.0, -1.0}) {
        const Point start{602.5 - way * 350 + lead, 602.5};
        addParty(scenario,
                 {.id = {way > 0 ? "east" : "west"},
                  .platform = Platform::Wheeled,
                  .position = start,
                  .facing = 90 * (2 - way),
                  .goal = Point{602.5 + way * 550, 602.5}},
                 eachWay);
        for (int i = 0; i < eachWay; ++i) {
            scenario.units[scenario.units.size() - eachWay + i].position = start - Point{30 * way * i, 0};
        }
    }
    scenario.derive();
    return scenario;
}

std::function<void(Scenario&)> singleLane(WayLevel level, double metres) {
    return [=](Scenario& scenario) {
        const Point west{602.5 - metres / 2, 602.5};
        const Point east{602.5 + metres / 2, 602.5};
        addWay(scenario, WayKind::Road, {{0, 602.5}, west});
        addWay(scenario, WayKind::Road, {east, {1200, 602.5}});
        addWay(scenario, WayKind::Road, {west, east}, level).width = 3;
        addWay(scenario, WayKind::River, {{602.5, 0}, {602.5, 1200}});
    };
}

void alley(Scenario& scenario) {
    addWay(scenario, WayKind::Road, {{0, 602.5}, {1200, 602.5}}).width = 3;
    fill(scenario.terrain, {120, 0, 121, 240}, Ground::Building);
}

void narrowGate(Scenario& scenario) {
    addWay(scenario, WayKind::Road, {{0, 602.5}, {1200, 602.5}});
    scenario.graphics = {{.id = {"wall"}, .kind = GraphicKind::Wall, .points = {{600, 0}, {600, 1200}}},
                         {.id = {"gate"}, .kind = GraphicKind::Gate, .points = {{600, 601}, {600, 604}}}};
    scenario.graphics.back().side = Audience::Blue;
}

void trackInWoods(Scenario& scenario) {
    fill(scenario.terrain, scenario.terrain.grid.cells(), Ground::Forest);
    addWay(scenario, WayKind::Track, {{0, 602.5}, {1200, 602.5}});
}

TEST(Crowding, VehiclesTakeTurnsWhereTwoCannotPass) {
    const std::map<std::string, std::function<void(Scenario&)>> places{
        {"bridge", singleLane(WayLevel::Bridge, 30)},
        {"viaduct", singleLane(WayLevel::Bridge, 200)},
        {"tunnel", singleLane(WayLevel::Tunnel, 400)},
        {"alley", alley},
        {"track", trackInWoods}};
    for (const auto& [name, narrow] : places) {
        for (const auto& [eachWay, lead] : {std::pair{1, 0.0}, {1, 25.0}, {3, 0.0}, {3, -60.0}}) {
            SCOPED_TRACE(fmt::format("{}, {} each way, {} m", name, eachWay, lead));
            const Scenario scenario = convoysMeeting(eachWay, lead, narrow);
            World world(shared(scenario));
            World unskipped = world;
            unskipped.skipNothing();
            double nearest = 1e9;
            while (!world.finished()) {
                world.step();
                unskipped.step();
                for (int i = 0; i < eachWay * eachWay; ++i) {
                    nearest = std::min(nearest, distance(world.agents()[i / eachWay].body.place(),
                                                         world.agents()[eachWay + i % eachWay].body.place()));
                }
            }
            EXPECT_GE(nearest, 0.9 * scenario.platforms[Platform::Wheeled].width);
            EXPECT_EQ(std::ranges::count(world.agents(), Outcome::Arrived, &Agent::outcome), 2 * eachWay);
            EXPECT_LT(world.seconds(), 240) << "Nobody has had to run out of patience.";
            EXPECT_EQ(world.hash(), unskipped.hash());
        }
    }
}

/// Runs it to its end, in which all must have arrived, and returns the least gap between any two.
double leastGapInRunOf(const Scenario& scenario) {
    World world(shared(scenario));
    double least = 1e9;
    while (!world.finished()) {
        world.step();
        for (const Agent& one : world.agents()) {
            for (const Agent& other : std::span(world.agents()).first(one.index)) {
                least = std::min(least, distance(one.body.place(), other.body.place()));
            }
        }
    }
    EXPECT_EQ(std::ranges::count(world.agents(), Outcome::Arrived, &Agent::outcome), scenario.units.size());
    return least;
}

TEST(Crowding, VehiclesWaitForAConvoyThatHasHaltedWithItsTailOnABridge) {
    Scenario scenario = convoysMeeting(3, 150, singleLane(WayLevel::Bridge, 60));
    scenario.units[0].waypoints = {{.position = {642.5, 602.5}, .wait = 240}};
    EXPECT_GE(leastGapInRunOf(scenario), 2.25);
}

TEST(Crowding, VehiclesThatAreNoConvoyQueueOneBehindAnother) {
    Scenario scenario = convoysMeeting(3, 0, singleLane(WayLevel::Tunnel, 400));
    for (std::size_t i = 0; i < scenario.units.size(); ++i) {
        Unit& unit = scenario.units[i];
        unit.follows.clear();
        unit.goal = unit.position + Point{i < 3 ? 880.0 : -880.0, 0};
    }
    scenario.derive();
    EXPECT_GE(leastGapInRunOf(scenario), 2.25);
}

TEST(Crowding, AGateIsAsNarrowAsItWasDrawnWhateverTheCells) {
    World world(shared(convoysMeeting(1, 0, narrowGate)));
    while (!world.finished()) {
        world.step();
        ASSERT_FALSE(std::ranges::all_of(
            world.agents(), [](const Agent& agent) { return std::abs(agent.body.position.x - 600) < 8; }));
    }
    EXPECT_EQ(std::ranges::count(world.agents(), Outcome::Arrived, &Agent::outcome), 2);
}

} // namespace

} // namespace defilade::testing
