#include "core/tactics/combat_danger.h"
#include "tests/support/battles.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

/// B1's danger map of a yard with one building, which spans x from 10 to 16 and y from 20 to 26.
class DangerLayers : public ::testing::Test {
public:
    DangerLayers() { build(scenario, {10, 20}, {16, 26}); }

    void see(const Polyline& places) {
        Percepts percepts;
        for (const Point place : places) {
            percepts.sightings.push_back(
                {.id = {"R" + std::to_string(percepts.sightings.size())}, .viewpoint = {.position = place}});
        }
        beliefs.absorb(percepts, 0, 1800);
    }

    CombatDanger dangerAt(double now) { return {scenario, unit, beliefs, team, now, views}; }

    Cell cellAt(Point place) const { return scenario.terrain.grid.cellAt(place); }
    double level(DangerLayer layer, Point place, double now = 0) {
        return dangerAt(now).levels(layer, CellRect::of(cellAt(place))).at(0);
    }

    Scenario scenario = yard(40, 120);
    Unit unit = soldier("B1", {1.5, 1.5}, Behaviour::Team);
    ViewCache views;
    Beliefs beliefs;
    Group team{.members = {{unit.id, unit.position}}};
};

TEST_F(DangerLayers, TerrainIsSaferBesideObstaclesAndNeverChanges) {
    for (const auto& [x, expected] : {std::pair{16.5, 0.2}, {17.5, 0.4}, {19.5, 0.8}, {20.5, 1}, {35.5, 1}}) {
        EXPECT_NEAR(level(DangerLayer::Terrain, {x, 22.5}), expected, 1e-6) << x;
    }
    see({{30.5, 22.5}});
    beliefs.noteImpacts({{16.5, 22.5}}, 0, 10);
    EXPECT_NEAR(level(DangerLayer::Terrain, {16.5, 22.5}, 5), 0.2, 1e-6);
}

TEST_F(DangerLayers, IncomingFireMarksWhereItLandsAndFades) {
    beliefs.noteImpacts({{30.5, 50.5}}, 0, 10);
    EXPECT_NEAR(level(DangerLayer::Fire, {30.5, 50.5}), 0.5, 1e-6);
    EXPECT_NEAR(level(DangerLayer::Fire, {33.5, 50.5}), 0.25, 1e-6);
    EXPECT_EQ(level(DangerLayer::Fire, {37.5, 50.5}), 0);
    EXPECT_NEAR(level(DangerLayer::Fire, {30.5, 50.5}, 8), 0.1, 1e-6);
    beliefs.noteImpacts({}, 10.1, 10);
    EXPECT_EQ(level(DangerLayer::Fire, {30.5, 50.5}, 10.1), 0);
}

TEST_F(DangerLayers, SightRisesWithClosenessAndWithTheNumberWhoSee) {
    EXPECT_EQ(level(DangerLayer::Sight, {30.5, 12.5}), 0);
    see({{30.5, 2.5}});
    EXPECT_NEAR(level(DangerLayer::Sight, {30.5, 12.5}), 0.9, 1e-6);
    EXPECT_NEAR(level(DangerLayer::Sight, {30.5, 82.5}), 0.2, 1e-6);
    EXPECT_EQ(level(DangerLayer::Sight, {30.5, 110.5}), 0);
    EXPECT_EQ(level(DangerLayer::Sight, {9.5, 26.5}), 0) << "Behind the building";
    see({{30.5, 2.5}, {30.5, 42.5}});
    EXPECT_NEAR(level(DangerLayer::Sight, {30.5, 12.5}), 0.9 + 0.7, 1e-6);
}

TEST_F(DangerLayers, SightRisesWithDistanceOnTheLiteralReading) {
    scenario.combat.literalDistance = true;
    see({{30.5, 2.5}});
    EXPECT_NEAR(level(DangerLayer::Sight, {30.5, 12.5}), 0.1, 1e-6);
    EXPECT_NEAR(level(DangerLayer::Sight, {30.5, 82.5}), 0.8, 1e-6);
}

TEST_F(DangerLayers, FriendlyFireRunsAlongTeamMatesLinesAsFarAsAShotWould) {
    team.members[0].aim = Point{1.5, 50.5};
    team.members.push_back({.id = {"B2"}, .position = {12.5, 2.5}, .aim = Point{12.5, 50.5}, .firing = true});
    EXPECT_NEAR(level(DangerLayer::Friends, {12.5, 10.5}), 1, 1e-6);
    EXPECT_EQ(level(DangerLayer::Friends, {14.5, 10.5}), 0);
    EXPECT_EQ(level(DangerLayer::Friends, {12.5, 30.5}), 0) << "Behind the building";
    EXPECT_EQ(level(DangerLayer::Friends, {1.5, 10.5}), 0) << "Its own line";
}

TEST_F(DangerLayers, AreFusedByItsFearsAndFeedTheRoutesDangerFactor) {
    see({{30.5, 2.5}});
    beliefs.noteImpacts({{30.5, 52.5}}, 0, 10);
    team.members.push_back({.id = {"B2"}, .position = {30.5, 60.5}, .aim = Point{30.5, 2.5}, .firing = true});
    unit.soldiering.fears = {1, 2, 4, 8};
    const CombatDanger danger = dangerAt(0);
    const double fused = 1 * 1 + 2 * 0.5 + 4 * 0.5 + 8 * 1;
    EXPECT_NEAR(danger.fused(CellRect::of(cellAt({30.5, 52.5}))).at(0), fused, 1e-5);
    const TerrainGraph graph(scenario.terrain, scenario.grounds, distanceAndDanger,
                             danger.addedTo(DangerField(scenario.terrain.grid)));
    EXPECT_NEAR(graph.factorsAlong({30.5, 52.3}, {30.5, 52.7}).value().danger,
                0.4 * fused * DangerField::seenCharge, 1e-3);
}

TEST(Sightings, ThatAreRelayedLateDoNotRaiseTheFallen) {
    Percepts report{.sightings = {{.id = {"R1"}}}};
    report.sightings.front().relayed = true;
    report.sightings.front().age = 10;
    Beliefs beliefs;
    beliefs.absorb(report, 10, 1800);
    ASSERT_EQ(beliefs.contacts().size(), 1);
    beliefs.absorb({.fallen = {{"R1"}}}, 12, 1800);
    beliefs.absorb(report, 20, 1800);
    EXPECT_TRUE(beliefs.contacts().empty());
}

TEST(Sightings, OfOneWhoDucksAndLooksOutAgainAreNoNews) {
    const Percepts seen{.sightings = {{.id = {"R1"}}}};
    const Percepts gone{.missing = {{"R1"}}};
    Beliefs beliefs;
    EXPECT_TRUE(beliefs.absorb(seen, 0, 1800).reappeared.empty());
    ASSERT_EQ(beliefs.absorb(gone, 5, 1800).dropped.size(), 1);
    EXPECT_EQ(beliefs.absorb(seen, 10, 1800).reappeared.size(), 1);
    beliefs.absorb(gone, 15, 1800);
    const Beliefs::News later = beliefs.absorb(seen, 1000, 1800);
    EXPECT_EQ(later.sighted.size(), 1);
    EXPECT_TRUE(later.reappeared.empty());
}

} // namespace
} // namespace defilade::testing
