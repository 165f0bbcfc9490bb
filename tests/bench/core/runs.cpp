#include "core/base/text.h"
#include "core/io/replay_file.h"
#include "core/io/scenario_file.h"
#include "core/record/frame.h"
#include "core/record/run.h"
#include "tests/bench/core/workloads.h"
#include "tests/bench/measure.h"
#include "tests/support/folders.h"
#include "tests/support/maps.h"

namespace defilade::bench {
namespace {

/// Runs defilade-cli, and says how many seconds it took and how many megabytes it held at most.
std::pair<double, double> costOfCommand(Names words, const Path& program = DEFILADE_CLI) {
    const testing::ScratchFolder folder;
    words.insert(words.begin(), {"time", "-f", "%M", "-o", folder / "memory", program});
    testing::CommandResult result;
    const double milliseconds = millisecondsOf([&] { result = testing::runCommand(words); });
    require(result.status == 0, "the command succeeded: " + result.err);
    return {milliseconds / 1000, parseNumber(trimmed(readFile(folder / "memory"))).value() * 1024 / 1e6};
}

void tickAmongPatrols(benchmark::State& state) {
    Run run(testing::shared(patrolledRidge(20, true)));
    std::vector<double> times;
    while (!run.world().finished()) {
        times.push_back(millisecondsOf([&] { run.step(); }));
    }
    state.counters["ticks"] = static_cast<double>(times.size());
    state.counters["p99_ms"] = percentile(times, 0.99);
    state.counters["worst_ms"] = percentile(times, 1);
}

void runACrowd(benchmark::State& state) {
    const testing::ScratchFolder folder;
    const auto hourOf = [&](int evaders) {
        saveScenario(crowdedRidge(evaders), folder / "crowd.json");
        return costOfCommand({"run", folder / "crowd.json", "--until", "3600", "--json"});
    };
    const double tenth = hourOf(1000).first;
    const auto [seconds, megabytes] = hourOf(10'000);
    state.counters["seconds"] = seconds;
    state.counters["x_real_time"] = 3600 / seconds;
    state.counters["megabytes"] = megabytes;
    state.counters["x_a_tenth"] = seconds / tenth;
}

double studySeconds(const Path& study, const Path& program = DEFILADE_CLI) {
    const testing::ScratchFolder folder;
    return costOfCommand({"study", study, "-o", folder / "out", "--jobs", "2"}, program).first;
}

/// In turn with the program of another checkout, if one is given. `secondsOf` is given the checkout and its
/// program.
void raceCheckout(benchmark::State& state, int rounds, const Path& other,
                  const std::function<double(const Path&, const Path&)>& secondsOf) {
    std::vector<Runner> runners{
        {"ours", [&] { return 1000 * secondsOf(testing::projectFile(""), DEFILADE_CLI); }}};
    if (!other.empty()) {
        runners.push_back(
            {"other", [&] { return 1000 * secondsOf(other, other / "build/bin/defilade-cli"); }});
    }
    race(state, rounds, runners);
}

/// The first ten seconds, at a tenth of the soldiers and then with all.
void fightInTowns(benchmark::State& state, bool spread) {
    constexpr int seconds = 10;
    const testing::ScratchFolder folder;
    const auto costAt = [&](int soldiers) {
        saveScenario(townBattle(soldiers, spread ? soldiers / 50 : 1), folder / "s.json");
        return costOfCommand({"run", folder / "s.json", "--until", std::to_string(seconds)});
    };
    const double tenth = costAt(100).first;
    const auto [whole, megabytes] = costAt(1000);
    state.counters["x_time"] = whole / tenth;
    state.counters["x_real_time"] = seconds / whole;
    state.counters["megabytes"] = megabytes;
}

void passWaypoints(benchmark::State& state) {
    const testing::ScratchFolder folder;
    const auto millisecondsAt = [&](int count) {
        Scenario scenario{.terrain = testing::flatLand(1000, 1000)};
        Unit& unit = scenario.units.emplace_back(
            Unit{.id = {"walker"}, .position = {15, 5000}, .goal = Point{9985, 5000}});
        for (int i = 1; i <= count; ++i) {
            unit.waypoints.push_back({{15 + 9900.0 * i / count, 5000 + 3000 * std::sin(20.0 * i / count)}});
        }
        saveScenario(scenario, folder / "s.json");
        return 1000 * costOfCommand({"run", folder / "s.json"}).first;
    };
    race(state, 3,
         {{"tenth", [&] { return millisecondsAt(1000); }}, {"time", [&] { return millisecondsAt(10'000); }}});
}

/// All hundred are patrols, so that every one moves for the whole eight hours.
void seekInALongReplay(benchmark::State& state) {
    const testing::ScratchFolder folder;
    saveReplay(runThrough(testing::shared(patrolledRidge(99, false)), 8 * 3600), folder / "a.replay");
    state.counters["megabytes"] = static_cast<double>(std::filesystem::file_size(folder / "a.replay")) / 1e6;
    Recording run;
    state.counters["open_ms"] = millisecondsOf([&] { run = loadReplay(folder / "a.replay").value.value(); });
    Random random(4);
    std::vector<double> times(1000);
    std::ranges::generate(times, [&] {
        return millisecondsOf([&] {
            for (const UnitFrame& unit :
                 frameAt(run, {random.below(static_cast<int>(run.end().count))}).units) {
                benchmark::DoNotOptimize(unit.routeAhead());
            }
        });
    });
    state.counters["worst_seek_ms"] = percentile(times, 1);
}

/// The ridge, with one scout and `count` of something else, which `add` puts at a place.
Scenario ridgeWith(int count, const std::function<void(Scenario&, const std::string&, Point)>& add) {
    Scenario scenario = patrolledRidge(count, false);
    const std::vector<Unit> patrols(scenario.units.begin() + 1, scenario.units.end());
    scenario.units.resize(1);
    std::ranges::for_each(patrols,
                          [&](const Unit& patrol) { add(scenario, patrol.id.text, patrol.position); });
    return scenario;
}

/// Loads, checks, runs for a minute and saves the replay; at a tenth of `size`, and then at all of it.
void addGrowth(const std::string& name, int size, const std::function<Scenario(int)>& make) {
    add("growth/" + name, [=](benchmark::State& state) {
        const testing::ScratchFolder folder;
        const auto costAt = [&](int count) {
            saveScenario(make(count), folder / "s.json");
            return costOfCommand(
                {"run", folder / "s.json", "--until", "60", "--replay", folder / "s.replay"});
        };
        const auto tenth = costAt(size / 10);
        const auto [seconds, megabytes] = costAt(size);
        state.counters["seconds"] = seconds;
        state.counters["megabytes"] = megabytes;
        state.counters["x_time"] = seconds / tenth.first;
        state.counters["x_memory"] = megabytes / tenth.second;
    });
}

} // namespace

void addRuns(const Path& other, const Path& exercise) {
    addGrowth("units", 10'000, [](int count) { return patrolledRidge(count - 1, false); });
    addGrowth("hazards", 9'990, [](int count) {
        return ridgeWith(count, [](Scenario& scenario, const std::string& name, Point place) {
            scenario.hazards.push_back({.id = {name}, .position = place, .radius = 30});
        });
    });
    addGrowth("walls", 9'990, [](int count) {
        return ridgeWith(count, [](Scenario& scenario, const std::string& name, Point place) {
            scenario.graphics.push_back(
                {.id = {name}, .kind = GraphicKind::Wall, .points = {place, place + Point{90, 40}}});
        });
    });
    addGrowth("cells", 8192 * 8192, [](int count) {
        const int side = static_cast<int>(std::sqrt(count));
        Random random(5);
        Scenario scenario{.terrain = testing::randomLand(random, side, side, 0)};
        scenario.units.push_back({.id = {"scout"},
                                  .position = {15, 15},
                                  .goal = scenario.terrain.grid.bounds().high - Point{15, 15}});
        return scenario;
    });
    add("run/tick", tickAmongPatrols);
    add("run/crowd", runACrowd);
    add("growth/waypoints", passWaypoints);
    add("growth/town", [](benchmark::State& state) { fightInTowns(state, false); });
    add("growth/spread", [](benchmark::State& state) { fightInTowns(state, true); });
    add("run/exercise", [=](benchmark::State& state) {
        raceCheckout(state, 5, exercise.empty() ? Path() : other,
                     [&](const Path& /*checkout*/, const Path& program) {
                         return costOfCommand({"run",
                                               exercise.empty()
                                                   ? testing::projectFile("maps/border/border.scenario.json")
                                                   : exercise,
                                               "--until", "32400"},
                                              program)
                             .first;
                     });
    });
    add("study/heat", [=](benchmark::State& state) {
        raceCheckout(state, 1, other, [](const Path& checkout, const Path& program) {
            return studySeconds(checkout / "maps/culvert/heat.study.json", program);
        });
    });
    add("study/suppression", [](benchmark::State& state) {
        state.counters["seconds"] = studySeconds(testing::projectFile("maps/urban/suppression.study.json"));
    });
    add("replay/seek", seekInALongReplay);
}

} // namespace defilade::bench
