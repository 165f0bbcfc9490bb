// No-go areas, corridors, walls, platforms, waits, deadlines and the route card.
#include "core/analysis/route_card.h"
#include "core/record/frame.h"
#include "core/record/run.h"
#include "core/scenario/check.h"
#include "core/scenario/parameters.h"
#include "tests/support/events.h"
#include "tests/support/maps.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

using ::testing::Contains;

Scenario with(Scenario scenario, Graphic graphic) {
    graphic.id.text = freshName("graphic", namesOf(scenario.graphics));
    scenario.graphics.push_back(std::move(graphic));
    scenario.raiseWalls();
    return scenario;
}

Graphic noGoBox(Point low, Point high, Audience side = Audience::Blue) {
    return {.kind = GraphicKind::NoGo, .side = side, .points = {low, {high.x, low.y}, high, {low.x, high.y}}};
}

/// Empty if there is none.
Route firstRoute(const Scenario& scenario) {
    const World world(shared(scenario));
    const std::shared_ptr<const Route>& route = world.agents().front().navigation.main.route();
    return route ? *route : Route();
}

template <class Test>
bool anyStretch(const Polyline& line, Test test) {
    return std::ranges::adjacent_find(line, test) != line.end();
}

/// When, what, at which stop, for how long and how late, in whole seconds.
std::vector<std::tuple<int, EventKind, int, int, int>> outlineOfEvents(const Recording& recording) {
    std::vector<std::tuple<int, EventKind, int, int, int>> story;
    story.reserve(recording.events.size());
    for (const Event& event : recording.events) {
        story.emplace_back(recording.tickLength().secondsAt(event.tick), event.kind, event.number,
                           event.duration, event.late);
    }
    return story;
}

TEST(NoGoAreas, AreNeverEnteredWhateverTheirSizeOrTheWeights) {
    Random random(31);
    for (int round = 0; round < 40; ++round) {
        const double size = round % 2 == 0 ? 2 : 200;
        const Point middle{random.uniform(300, 700), 505 + random.uniform(-0.3, 0.3)};
        const Polyline triangle{middle + Point{-size, -size / 2}, middle + Point{size, -size / 3},
                                middle + Point{0, size}};
        Scenario scenario = with(crossing(), {.kind = GraphicKind::NoGo, .points = triangle});
        scenario.units[0].weights = randomWeights(random);
        scenario.units[0].weights.zones = 0;
        const Polyline route = firstRoute(scenario).points;
        ASSERT_FALSE(route.empty());
        EXPECT_FALSE(anyStretch(route, [&](Point a, Point b) {
            return Shape::polygon(triangle).enteredBy(a, b);
        })) << round;
    }
}

TEST(NoGoAreas, BindOnlyTheirSideAndCanLeaveNoRoute) {
    EXPECT_TRUE(firstRoute(with(crossing(), noGoBox({400, -50}, {500, 1050}))).points.empty());
    EXPECT_TRUE(firstRoute(with(crossing(), noGoBox({400, -50}, {500, 1050}, Audience::All))).points.empty());
    EXPECT_EQ(firstRoute(with(crossing(), noGoBox({400, -50}, {500, 1050}, Audience::Red))).factors.distance,
              900);
}

TEST(NoGoAreas, AreLeftByTheNearEdgeAndAGoalInOneIsAnError) {
    const Scenario inside = with(crossing(), noGoBox({1, 301}, {799, 549}));
    EXPECT_EQ(checkPlacement(inside).at(0).severity, Severity::Warning);
    EXPECT_NEAR(firstRoute(inside).factors.zones / ZoneField::trespassCharge, 45, 1);
    const Problems problems = checkPlacement(with(crossing(), noGoBox({900, 400}, {990, 600})));
    EXPECT_EQ(problems.at(0).where, "units.scout.goal");
    EXPECT_TRUE(hasErrors(problems));
}

TEST(NoGoAreas, DrawnInARunTurnAUnitAndAPatrol) {
    Scenario scenario = crossing();
    scenario.units.push_back({.id = {"guard"}, .position = {55, 455}, .patrol = {{55, 455}, {955, 455}}});
    World world(shared(scenario));
    world.step(shared(with(scenario, noGoBox({401, 401}, {599, 599}))));
    EXPECT_TRUE((Expected{EventKind::Replanned, "scout", Cause::NewZones}.matches(world.events().back())));
    EXPECT_GT(world.agents()[1].navigation.main.route()->factors.distance, 905);
}

TEST(Corridors, AreFollowedWhileThatIsWorthTheDetour) {
    Scenario scenario =
        with(crossing(),
             {.kind = GraphicKind::Corridor, .points = {{55, 505}, {505, 855}, {955, 505}}, .width = 60});
    const Route kept = firstRoute(scenario);
    EXPECT_GT(boundsOf(kept.points).high.y, 800);
    EXPECT_LT(kept.factors.zones, 30);
    scenario.units[0].weights.zones = 0.05;
    const Route cut = firstRoute(scenario);
    EXPECT_NEAR(cut.factors.distance, 900, 5);
    // It is within 30 m of a leg that leaves at 37.9° for 30 / sin 37.9° = 49 m at each end.
    EXPECT_NEAR(cut.factors.zones, 900 - 2 * 49, 20);
}

TEST(Walls, AreWatertightAtAnyAngleAndAreGoneRoundWhereTheyEnd) {
    Random random(32);
    for (int round = 0; round < 40; ++round) {
        const Point bend =
            round % 2 == 0 ? Point{505, 505} : Point{random.uniform(200, 800), random.uniform(200, 800)};
        const double lean = round % 4 == 0 ? 600 * (round % 3 - 1) : random.uniform(-300, 300);
        const Point south = bend + Point{-lean, -600} * 2;
        EXPECT_TRUE(
            firstRoute(with(crossing(), {.kind = GraphicKind::Wall, .points = {south, bend, {bend.x, 1100}}}))
                .points.empty())
            << round;
        const Point end{bend.x, 900};
        const Polyline route =
            firstRoute(with(crossing(), {.kind = GraphicKind::Wall, .points = {south, bend, end}})).points;
        ASSERT_FALSE(route.empty());
        const Point hair{1e-3, 0};
        EXPECT_FALSE(anyStretch(route, [&](Point a, Point b) {
            return crossingOf(a, b, bend + hair, end + hair).has_value();
        })) << round;
    }
}

TEST(Walls, HideWhatIsBehindThemUpToTheirHeight) {
    const auto land = [](double height) {
        return with(crossing(),
                    {.kind = GraphicKind::Wall, .points = {{300, 400}, {300, 600}}, .height = height})
            .terrain;
    };
    const Viewpoint eye{.position = {105, 505}, .sensor = {.range = 700, .eyeHeight = 2}};
    EXPECT_FALSE(sees(land(2.1), {}, eye, {505, 505}, 2));
    EXPECT_TRUE(sees(land(1.9), {}, eye, {505, 505}, 2));
    EXPECT_TRUE(sees(land(9), {}, eye, {505, 745}, 2));
    const Terrain walled = land(3);
    EXPECT_TRUE(obstacleBetween(walled, {}, eye.position, 2, {505, 505}, 2).value().wall);
    const Viewshed viewshed = computeViewshed(walled, {}, eye, 2);
    walled.grid.cells().forEach([&](Cell cell) {
        ASSERT_EQ(viewshed.contains(cell), sees(walled, {}, eye, walled.grid.centreOf(cell), 2)) << cell;
    });
}

TEST(Platforms, SetSpeedAndWhatGroundCanBeEntered) {
    Scenario scenario = crossing();
    scenario.units[0].platform = Platform::Wheeled;
    EXPECT_NEAR(static_cast<double>(runThrough(shared(scenario)).end().count) / 10, 900 / (14 * 0.4), 0.1);
    fill(scenario.terrain, {40, 0, 42, 100}, Ground::Forest);
    EXPECT_TRUE(firstRoute(scenario).points.empty());
    ASSERT_EQ(applySetting(scenario, "ground.forest.wheeled_pace=0.1"), std::nullopt);
    EXPECT_NEAR(firstRoute(scenario).factors.terrain, 880 * 1.5 + 20 * 9, 1e-6);
}

TEST(Platforms, ClimbNothingTooSteepExceptByRoad) {
    Scenario scenario = crossing();
    scenario.terrain.grid.cells().forEach(
        [&](Cell cell) { scenario.terrain.elevation.set(cell, cell.column < 50 ? 0 : 7); });
    // The step is 35°. That it is 26.3° on the diagonal is no help to tracks, whose limit is 30°.
    for (const auto& [platform, passes] :
         {std::pair{Platform::Foot, true}, {Platform::Tracked, false}, {Platform::Wheeled, false}}) {
        scenario.units[0].platform = platform;
        EXPECT_EQ(!firstRoute(scenario).points.empty(), passes);
    }
    fill(scenario.terrain, {45, 10, 55, 11}, Ground::Road);
    EXPECT_GT(boundsOf(firstRoute(scenario).points).high.y, 880);
}

TEST(Timings, AUnitWaitsAndIsReportedLateOnce) {
    Scenario scenario = crossing();
    Unit& unit = scenario.units[0];
    unit.speed = 1.25;
    unit.waypoints = {{{355, 505}, 600, 400}, {{655, 505}, 0, 1000}};
    unit.deadline = 1400;
    const Recording run = runThrough(shared(scenario));
    EXPECT_THAT(outlineOfEvents(run),
                ::testing::ElementsAre(std::tuple{300, EventKind::Waypoint, 1, 600, 0},
                                       std::tuple{1000, EventKind::Late, 2, 0, 0},
                                       std::tuple{1200, EventKind::Waypoint, 2, 0, 200},
                                       std::tuple{1400, EventKind::Late, 0, 0, 0},
                                       std::tuple{1500, EventKind::Arrived, 0, 0, 100}));
    const UnitFrame resting = frameAt(run, {6000}).units[0];
    EXPECT_TRUE(resting.status->waiting && resting.pose.position == (Point{355, 505}));
    EXPECT_THAT(checkPlacement(scenario),
                Contains(::testing::Field(&Problem::where, "units.scout.waypoints[1]")));
}

TEST(Timings, AreTypedAsPeopleSayThem) {
    for (const char* text : {"90", "1:30", "1 h 30 min", "1h30", "1,5 hours", "5400 s", "1:30:00"}) {
        EXPECT_EQ(parseSpan(text), 5400) << text;
    }
    for (const char* text : {"", "soon", "-5", "1:75", "5 parsecs", "1 2 3"}) {
        EXPECT_EQ(parseSpan(text), std::nullopt) << text;
    }
    const ClockTime start = ClockTime::parse("2025-06-01T22:00").value();
    EXPECT_EQ(parseMoment(start, "2330"), 5400);
    EXPECT_EQ(parseMoment(start, "1:00"), 3 * 3600);
    EXPECT_EQ(parseMoment(start, "25:00"), std::nullopt);
    for (const double seconds : {0, 45, 7200, 90'000, 200'015}) {
        EXPECT_EQ(parseMoment(start, formatMoment(start, seconds)), seconds);
        EXPECT_EQ(parseSpan(formatSpan(seconds)), seconds);
    }
}

TEST(RouteCards, AgreeWithTheRun) {
    Random random(33);
    Scenario scenario = crossing();
    scenario.terrain = randomLand(random, 100, 100, 0.15);
    Unit& unit = scenario.units[0];
    unit.waypoints = {{{305, 805}, 300}, {{705, 205}}};
    for (const Point place : {unit.position, Point{305, 805}, Point{705, 205}, unit.goal.value()}) {
        fill(scenario.terrain, CellRect::of(scenario.terrain.grid.cellAt(place)).grown(2), Ground::Open);
    }
    const RouteCard card = planRouteCard(shared(scenario), unit.id).card;
    const Recording run = runThrough(shared(scenario));
    double metres = 0;
    double rise = 0;
    for (const RouteCard::Leg& leg : card.legs) {
        metres += leg.metres;
        rise += leg.climb - leg.descent;
        if (leg.stop > 0) {
            EXPECT_EQ(leg.to, unit.itinerary().at(leg.stop - 1));
            EXPECT_NEAR(leg.arrival, run.tickLength().secondsAt(run.events.at(leg.stop - 1).tick),
                        leg.arrival / 100);
        }
    }
    EXPECT_EQ(std::ranges::count_if(card.legs, &RouteCard::Leg::stop), 3);
    EXPECT_NEAR(metres, run.units[0].poses.back().travelled, 0.01);
    EXPECT_NEAR(rise, scenario.terrain.heightAt(unit.goal.value()) - scenario.terrain.heightAt(unit.position),
                1e-6);
}

TEST(RouteCards, FitThePageAndKeepEveryWaitHoweverManyWaypoints) {
    Scenario scenario = crossing();
    Unit& unit = scenario.units[0];
    unit.stamina.tires = false;
    for (int i = 0; i < 60; ++i) {
        unit.waypoints.push_back({{105.0 + 10 * i, i % 2 == 0 ? 405.0 : 605.0}, 60});
    }
    const RouteCard card = planRouteCard(shared(scenario), unit.id).card;
    EXPECT_EQ(card.legs.size(), RouteCard::mostLegs);
    EXPECT_NEAR(card.legs.back().arrival, length(card.route) / (1.4 * 0.8) + 3600, 0.01);
    EXPECT_EQ(card.legs.back().unlisted, 60 - 19U);
    EXPECT_NEAR(card.legs.back().seconds, card.legs.back().metres / (1.4 * 0.8), 0.01);
    unit.waypoints.clear();
    unit.goal = unit.position;
    EXPECT_EQ(planRouteCard(shared(scenario), unit.id).card.legs.size(), 1U);
}

} // namespace
} // namespace defilade::testing
