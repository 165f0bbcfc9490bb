#include "core/analysis/episodes.h"
#include "core/analysis/route_card.h"
#include "core/analysis/story.h"
#include "core/gis/place_names.h"
#include "core/record/frame.h"
#include "core/record/run.h"
#include "core/report/story_report.h"
#include "tests/support/battles.h"
#include "tests/support/events.h"
#include "tests/support/maps.h"
#include "tests/support/plans.h"

#include <gtest/gtest.h>

namespace defilade::testing {
namespace {

TEST(Story, AccountsForEveryoneWhoseRunEndedAndNamesTheSightingThatBeganTheHunt) {
    const Recording run = runThrough(shared(sampleScenario("border/border")));
    const Story story = storyOf(run);
    const Frame last = frameAt(run, run.end());
    for (const auto& [outcome, kind] :
         {std::pair{Outcome::Arrived, EventKind::Arrived}, {Outcome::Caught, EventKind::Caught}}) {
        std::ptrdiff_t told = 0;
        for (const Story::Entry& fate : story.fates) {
            told += fate.event.kind == kind ? static_cast<std::ptrdiff_t>(fate.units) : 0;
        }
        EXPECT_GT(told, 0);
        EXPECT_EQ(told, std::ranges::count(last.units, outcome,
                                           [](const UnitFrame& unit) { return unit.status->outcome; }));
    }
    ASSERT_LE(story.moments.size(), 6);
    EXPECT_EQ(story.moments.front().event, firstOf(run, {EventKind::Detected}));
    EXPECT_TRUE(std::ranges::is_sorted(story.moments, {},
                                       [](const Story::Entry& moment) { return moment.event.tick; }));

    // The deserters do not know that the post saw them.
    const Story theirs =
        storyOf(run, [&](const Event& event) { return knownTo(Side::Blue, event, *last.scenario); });
    EXPECT_EQ(std::ranges::count(theirs.moments, EventKind::Detected,
                                 [](const Story::Entry& moment) { return moment.event.kind; }),
              0);
}

TEST(Story, TellsOfTheContactThatEndedInAnArrestAndOfNothingThatCameToNothing) {
    const Recording run = runThrough(shared(sampleScenario("border/border")));
    const Story story = storyOf(run);
    const Tick arrest = firstOf(run, {EventKind::Seized}).tick;
    EXPECT_TRUE(std::ranges::any_of(story.moments, [&](const Story::Entry& moment) {
        return moment.event.kind == EventKind::Detected && moment.event.tick < arrest &&
               run.tickLength().secondsAt(arrest - moment.event.tick) < 1200;
    }));
    for (const Story::Entry& moment : story.moments) {
        EXPECT_NE(moment.event.kind, EventKind::Replanned);
        EXPECT_FALSE(moment.event.cause.kind == Cause::GivesUpChase && moment.event.tick < arrest);
    }
}

/// One who is going east is ordered, after a minute, to go there instead.
Recording redirectedTo(Point place) {
    Scenario scenario = crossing();
    fill(scenario.terrain, {0, 0, 100, 10}, Ground::Water);
    fill(scenario.terrain, {0, 0, 100, 3}, Ground::Open);
    scenario.units[0].soldiering.team = "blue team";
    Command& turn = order(scenario, "turn", "move", {place});
    turn.when = Cue::ByHand;
    turn.after = 60;
    return runThrough(shared(scenario));
}

TEST(Story, TellsOfAnOrderAndWhetherItWasCarriedOut) {
    const Story done = storyOf(redirectedTo({505, 205}));
    EXPECT_EQ(done.headline, "Blue: 1 of 1 did as ordered.");
    EXPECT_EQ(done.moments.at(0).event.kind, EventKind::CommandBegun);
    EXPECT_EQ(storyOf(redirectedTo({505, 995})).headline, "Blue: 1 of 1 could not do as ordered.");
}

TEST(Story, TellsOfTheLatestOrderWhicheverWasEnteredLast) {
    Scenario scenario = crossing();
    scenario.units[0].soldiering.team = "blue team";
    for (const double after : {120, 60}) {
        Command& turn = order(scenario, "at " + std::to_string(after), "move", {{5 * after, 205}});
        turn.when = Cue::ByHand;
        turn.after = after;
    }
    EXPECT_EQ(storyOf(runThrough(shared(scenario))).headline, "Blue: 1 of 1 did as ordered.");
}

TEST(Story, KeepsOneWhomAnEditTookAwayAndSaysSo) {
    Scenario scenario = crossing();
    scenario.units.push_back({.id = {"sentry"}, .side = Side::Red, .position = {900, 900}});
    defilade::Run run(shared(scenario));
    run.step();
    scenario.units.pop_back();
    run.step(shared(scenario));
    const Recording recording = run.take();
    const std::vector<Participant> all = participantsOf(recording);
    ASSERT_EQ(all.size(), 2U);
    EXPECT_FALSE(all[0].removedAt);
    EXPECT_EQ(all[1].unit->id.text, "sentry");
    EXPECT_EQ(all[1].removedAt, Tick{2});
    EXPECT_EQ(firstOf(recording, {EventKind::Edited}).text, "Edit to sentry (removed).");
}

TEST(Story, AGoalThatIsMovedHasACardOfItsOwn) {
    Scenario scenario = crossing();
    defilade::Run run(shared(scenario));
    while (!run.world().reached(60)) {
        run.step();
    }
    scenario.units[0].goal = Point{505, 205};
    run.step(shared(scenario));
    const Recording recording = run.take();
    const std::vector<SetCard> cards = cardsOfOrders(recording, {"scout"}, recording.end());
    ASSERT_EQ(cards.size(), 1);
    EXPECT_EQ(cards[0].card.legs.back().to, Point(505, 205));
}

TEST(Story, AClearanceHasNoCardForAWayRoundAndNoDangerOnceItIsSafe) {
    const Recording run = runThrough(shared(sampleScenario("clearance/clearance")));
    const std::vector<SetCard> cards = cardsOfOrders(run, {"squad"}, run.end());
    ASSERT_EQ(cards.size(), 2);
    EXPECT_TRUE(cards[0].card.supersededAt);
    EXPECT_EQ(cards[1].scenario->hazards.size(), cards[0].scenario->hazards.size() - 1);
}

TEST(Story, AnOrderHasARouteCardFromWhereAndWhenItWasGiven) {
    const Recording run = redirectedTo({505, 205});
    const Tick given = firstOf(run, {EventKind::CommandBegun}).tick;
    EXPECT_TRUE(cardsOfOrders(run, {"scout"}, given - Tick{1}).empty());
    const auto [scenario, card] = cardsOfOrders(run, {"scout"}, run.end()).at(0);
    EXPECT_EQ(scenario->start.timeOfDay(), run.scenarioAt({}).start.after(60).timeOfDay());
    EXPECT_LT(distance(card.legs.front().from, frameAt(run, given).units[0].pose.position), 1);
    EXPECT_EQ(card.legs.back().to, Point(505, 205));
    EXPECT_NEAR(card.legs.back().arrival, run.tickLength().secondsAt(run.end() - given), 3);
}

TEST(Story, EveryArrestAndDeathFallsInAnEpisodeThatHasItInView) {
    for (const char* sample : {"border/border", "urban/urban"}) {
        const Recording run = runThrough(shared(sampleScenario(sample)));
        const std::vector<Episode> episodes = episodesIn(run);
        EXPECT_GT(countOf(run, {EventKind::Caught}) + countOf(run, {EventKind::Killed}), 0);
        for (const Event& event : run.events) {
            if (event.kind == EventKind::Caught || event.kind == EventKind::Killed) {
                const Episode* episode = episodeFrom(episodes, event.tick);
                ASSERT_NE(episode, nullptr);
                EXPECT_TRUE(episode->holds(event.tick) && episode->area.overlaps({event.place, event.place}));
            }
        }
        EXPECT_EQ(std::ranges::adjacent_find(
                      episodes, [](const Episode& one, const Episode& next) { return one.to >= next.from; }),
                  episodes.end());
    }
    EXPECT_TRUE(episodesIn(runThrough(shared(crossing()))).empty());
}

TEST(Story, ReviewersAgreeIfTheirRatingsOfOneThingAreWithinOne) {
    const auto note = [](int tick, const char* unit, const char* reviewer, int rating) {
        return Note{.tick = {tick}, .unit = {unit}, .rating = rating, .reviewer = reviewer};
    };
    const std::vector<Agreement> found =
        agreementsIn({note(0, "a", "x", 4), note(5, "b", "x", 1), note(9, "a", "y", 5), note(12, "b", "y", 3),
                      note(50, "a", "x", 2), note(51, "a", "x", 5), note(52, "a", "y", 0)},
                     Tick{10});
    ASSERT_EQ(found.size(), 2);
    EXPECT_TRUE(found[0].holds());
    EXPECT_FALSE(found[1].holds());
}

TEST(PlaceNames, APieceOfAWayHasTheNameOfTheWholeAndAPlaceIsToldFromTheNearestVillage) {
    Scenario scenario = crossing();
    for (const char* name : {"Route 66", "Route 66 2", "road", "road 7", "river 3", "CG-1 4", "CG-1"}) {
        scenario.ways.push_back({.id = {name}, .points = {{0, 0}, {100, 0}}});
    }
    EXPECT_EQ(namesOfWays(scenario), (Names{"Route 66", "Route 66", "", "", "", "CG-1", "CG-1"}));
    EXPECT_EQ(nearestPlaceTo({500, 500}, scenario), "");
    scenario.graphics.push_back({.id = {"Ordino"}, .kind = GraphicKind::Place, .points = {{200, 900}}});
    EXPECT_EQ(nearestPlaceTo({500, 500}, scenario), "500 m south-east of Ordino");
}

TEST(PlaceNames, EachFormIsReadBackAsThatPlace) {
    const Terrain terrain = sampleScenario("border/border").terrain;
    const Locator locator(terrain);
    const Point place = terrain.grid.bounds().centre() + Point{123.4, -56.7};
    for (const PlaceForm form : {PlaceForm::Mgrs, PlaceForm::Degrees, PlaceForm::Metres}) {
        EXPECT_LT(distance(locator.parse(formatPlace(place, locator, form)), place), 1);
    }
}

} // namespace
} // namespace defilade::testing
