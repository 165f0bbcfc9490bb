// What holds for every mixture of minds, teams, commands, waits and danger areas.
#include "core/record/replayer.h"
#include "tests/support/events.h"
#include "tests/support/maps.h"
#include "tests/support/mixtures.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

constexpr std::uint64_t mixtures = 60;

/// A run's events and ends, in a form that leaves out the order of the file and any bystander.
std::vector<std::string> accountOfRun(const Scenario& scenario, bool swapColours = false) {
    const Recording run = runThrough(shared(scenario));
    std::vector<std::string> lines;
    for (Event event : run.events) {
        if (swapColours && isVerdict(event.kind)) {
            std::swap(event.left[0], event.left[1]);
        }
        if (swapColours && (event.kind == EventKind::BlueWon || event.kind == EventKind::RedWon)) {
            event.kind = event.kind == EventKind::BlueWon ? EventKind::RedWon : EventKind::BlueWon;
        }
        lines.push_back(fmt::format("{:05} {} {} {} {} {} {} at {} {}, {} to {}", event.tick.count,
                                    event.unit.text, nameOf(event.kind), event.other.text, event.subject,
                                    static_cast<int>(event.cause.kind), event.cause.subject, event.place.x,
                                    event.place.y, event.left[0], event.left[1]));
    }
    for (const UnitRecord& unit : run.units) {
        const Point end = unit.poses.back().position;
        lines.push_back(fmt::format("{:05} {} ends at {} {} after {} shots", run.end().count, unit.id.text,
                                    end.x, end.y, unit.shots.size()));
    }
    std::erase_if(lines, [](const std::string& line) { return line.find("bystander") != std::string::npos; });
    std::ranges::sort(lines);
    return lines;
}

void expectSame(const std::vector<std::string>& a, const std::vector<std::string>& b, std::uint64_t seed) {
    const auto [inA, inB] = std::ranges::mismatch(a, b);
    EXPECT_EQ(inA == a.end() ? "" : *inA, inB == b.end() ? "" : *inB) << "seed " << seed;
}

TEST(Mixtures, BringAboutAllThatTheyAreMeantToMix) {
    std::set<EventKind> kinds;
    for (std::uint64_t seed = 0; seed < mixtures; ++seed) {
        for (const Event& event : runThrough(shared(mixture(seed))).events) {
            kinds.insert(event.kind);
        }
    }
    using enum EventKind;
    EXPECT_THAT(kinds, ::testing::IsSupersetOf({Sighted, Detected, HazardFound, Stopped, Delayed, Heard,
                                                Replanned, Waypoint, Arrived, Caught, Suppressed, Killed,
                                                TookCommand, BlueWon, RedWon, Drawn, CommandDone, TimeUp}));
}

TEST(Mixtures, SwappingTheColoursChangesNothingElse) {
    for (std::uint64_t seed = 0; seed < mixtures; ++seed) {
        Scenario swapped = mixture(seed);
        for (Unit& unit : swapped.units) {
            unit.side = unit.side == Side::Blue ? Side::Red : Side::Blue;
        }
        for (Hazard& hazard : swapped.hazards) {
            if (hazard.laidBy != LaidBy::Nobody) {
                hazard.laidBy = hazard.laidBy == LaidBy::Blue ? LaidBy::Red : LaidBy::Blue;
            }
        }
        expectSame(accountOfRun(mixture(seed)), accountOfRun(swapped, true), seed);
    }
}

TEST(Mixtures, ReorderingTheGroupsChangesNothing) {
    for (std::uint64_t seed = 0; seed < mixtures; ++seed) {
        Scenario reordered = mixture(seed);
        std::ranges::stable_sort(reordered.units, std::greater(),
                                 [](const Unit& unit) { return unit.soldiering.team; });
        expectSame(accountOfRun(mixture(seed)), accountOfRun(reordered), seed);
    }
}

TEST(Mixtures, AFarOffBystanderChangesNothingElse) {
    for (std::uint64_t seed = 0; seed < mixtures; ++seed) {
        Scenario watched = mixture(seed);
        Unit bystander{.id = {"bystander"},
                       .side = Side::Neutral,
                       .position = {320, 20},
                       .patrol = {{320, 20}, {320, 220}},
                       .sensor = {.range = 1, .hearing = 0}};
        bystander.mind = mindKinds().names().at(seed % 5);
        watched.units.insert(watched.units.begin(), bystander);
        expectSame(accountOfRun(mixture(seed)), accountOfRun(watched), seed);
    }
}

TEST(Mixtures, AtEveryTickArrivedIsAtTheGoalAndNobodyIsInAWallOrTooFast) {
    for (std::uint64_t seed = 0; seed < 3 * mixtures; ++seed) {
        const Scenario scenario = mixture(seed);
        World world(shared(scenario));
        while (!world.finished()) {
            const std::vector<Agent> before = world.agents();
            world.step();
            for (const Agent& agent : world.agents()) {
                const Body& was = before[agent.index].body;
                const Point place = agent.body.position;
                const auto where = [&] {
                    return fmt::format("{}, seed {}, at {} s", agent.unit.id.text, seed, world.seconds());
                };
                ASSERT_TRUE(agent.outcome() != Outcome::Arrived || place == agent.unit.goal) << where();
                ASSERT_TRUE(scenario.terrain.groundAt(place) != Ground::Building ||
                            scenario.terrain.ways().pieceBeside(place, agent.body.level) != nullptr ||
                            scenario.terrain.ways().pieceJoining(place, place) != nullptr)
                    << where();
                const double gone = agent.body.travelled - was.travelled;
                const bool straight = gone - distance(was.position, place) < 1e-6;
                ASSERT_FALSE(straight && was.level == WayLevel::Ground &&
                             agent.body.level == WayLevel::Ground &&
                             scenario.terrain.wallBetween(was.position, place))
                    << where();
                const double fastest =
                    scenario.speedOf(agent.unit) * scenario.platforms[agent.unit.platform].running;
                ASSERT_LE(std::max(gone, distance(was.position, place)), fastest * scenario.tick + 1e-6)
                    << where();
            }
        }
    }
}

TEST(Mixtures, TheirReplaysVerify) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        EXPECT_EQ(verify(runThrough(shared(mixture(seed)))), std::nullopt) << seed;
    }
}

TEST(Mixtures, AMirroredJourneyEndsTheSameWay) {
    int arrivals = 0;
    for (std::uint64_t seed = 0; seed < mixtures; ++seed) {
        Scenario scenario = mixture(seed, 1);
        scenario.timeLimit = 1500;
        // Which of two equal ways is taken is not mirrored, so nothing may hang on a chance meeting.
        for (Hazard& hazard : scenario.hazards) {
            hazard.known = true;
            hazard.effectChance = 0;
        }
        Scenario mirrored = scenario;
        const auto flip = [](Point& place) { place.y = 240 - place.y; };
        scenario.terrain.grid.cells().forEach([&](Cell cell) {
            mirrored.terrain.ground.set({cell.column, 79 - cell.row}, scenario.terrain.ground.at(cell));
        });
        for (Unit& unit : mirrored.units) {
            flip(unit.position);
            unit.facing = 180;
            if (unit.goal) {
                flip(*unit.goal);
            }
            std::ranges::for_each(unit.waypoints, flip, &Waypoint::position);
            std::ranges::for_each(unit.patrol, flip);
        }
        for (Hazard& hazard : mirrored.hazards) {
            flip(hazard.position.value());
        }
        for (Command& command : mirrored.commands) {
            std::ranges::for_each(command.points, flip);
        }
        std::ranges::for_each(mirrored.graphics[0].points, flip);
        for (Way& way : mirrored.ways) {
            std::ranges::for_each(way.points, flip);
        }
        mirrored.derive();
        const Recording one = runThrough(shared(scenario));
        const Recording other = runThrough(shared(mirrored));
        for (std::size_t i = 0; i < one.units.size(); ++i) {
            const Outcome outcome = one.units[i].statuses.back().outcome;
            EXPECT_EQ(other.units[i].statuses.back().outcome, outcome) << seed;
            if (outcome == Outcome::Arrived) {
                ++arrivals;
                const double metres = one.units[i].poses.back().travelled;
                EXPECT_NEAR(other.units[i].poses.back().travelled, metres, 0.05 * metres + 5) << seed;
            }
        }
    }
    EXPECT_GT(arrivals, 20);
}

} // namespace
} // namespace defilade::testing
