#include "core/base/text.h"
#include "core/gis/moving_ai.h"
#include "core/sim/world.h"
#include "tests/bench/core/boost_peer.h"
#include "tests/bench/core/workloads.h"
#include "tests/bench/measure.h"
#include "tests/support/battles.h"
#include "tests/support/folders.h"

#include <fmt/format.h>

namespace defilade::bench {
namespace {

/// About this many of each map's problems are timed, evenly from the shortest to the longest.
constexpr std::size_t problemsTimed = 100;

/// The mean of the times that it gives for its own searches.
double warthogMilliseconds(const Path& program, const Path& map,
                           const std::vector<BenchmarkProblem>& problems, const Grid& grid) {
    const testing::ScratchFolder folder;
    std::string list = "version 1\n";
    for (const BenchmarkProblem& one : problems) {
        list += fmt::format("0\tmap\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", grid.columns, grid.rows, one.start.column,
                            one.start.row, one.goal.column, one.goal.row, one.optimalLength);
    }
    writeFile(folder / "a.scen", list);
    const testing::CommandResult result =
        testing::runCommand({program, "--alg", "astar", "--scen", folder / "a.scen", "--map", map});
    std::vector<std::string_view> lines = split(trimmed(result.out), '\n');
    require(result.status == 0 && lines.size() == problems.size() + 1, "Warthog solved every problem");
    const std::vector<std::string_view> headings = split(lines.front(), '\t');
    const auto column = std::ranges::find(headings, "nanos") - headings.begin();
    double nanoseconds = 0;
    std::for_each(lines.begin() + 1, lines.end(), [&](std::string_view line) {
        nanoseconds += parseNumber(split(line, '\t').at(column)).value();
    });
    return nanoseconds / 1e6 / static_cast<double>(problems.size());
}

std::vector<double> solveMovingAi(benchmark::State& state, const Path& map, const Path& warthog) {
    const Terrain terrain = loadMovingAiMap(map).value.value();
    const std::vector<BenchmarkProblem> all =
        loadMovingAiProblems(map.string() + ".scen", terrain.grid).value.value();
    std::vector<BenchmarkProblem> problems;
    for (std::size_t i = 0; i < all.size(); i += std::max<std::size_t>(1, all.size() / problemsTimed)) {
        problems.push_back(all[i]);
    }
    const TerrainGraph plain(terrain, {}, {1, 0, 0, 0, 0}, DangerField(terrain.grid), Heuristic::Octile);
    TerrainGraph guided = plain;
    state.counters["setup_ms"] = millisecondsOf([&] { guided.guideBy(std::make_shared<Landmarks>(plain)); });
    const auto solveAll = [&](const auto& solve) {
        return millisecondsOf([&] {
                   for (const BenchmarkProblem& problem : problems) {
                       require(problem.agreesWith(inMetres(solve(problem))),
                               "each length is the published one");
                   }
               }) /
               static_cast<double>(problems.size());
    };
    const auto ours = [&](const TerrainGraph& graph) {
        return solveAll([&](const BenchmarkProblem& problem) {
            LegPlanner planner(Planner::AStar, graph, problem.goal);
            const Cost cost = planner.search(graph, problem.start).cost;
            benchmark::DoNotOptimize(planner.path());
            return cost;
        });
    };
    const BoostPeer peer(plain);
    std::vector<Runner> runners{{"ours", [&] { return ours(guided); }},
                                {"unguided", [&] { return ours(plain); }},
                                {"boost", [&] {
                                     return solveAll([&](const BenchmarkProblem& problem) {
                                         return peer.search(problem.start, problem.goal);
                                     });
                                 }}};
    if (!warthog.empty()) {
        runners.push_back(
            {"warthog", [&] { return warthogMilliseconds(warthog, map, problems, terrain.grid); }});
    }
    return race(state, 3, runners);
}

void crossTheRidge(benchmark::State& state) {
    Scenario scenario = testing::sampleScenario("ridge/ridge");
    Unit& scout = scenario.units[0];
    const Box map = scenario.terrain.grid.bounds();
    scout.weights = {};
    scout.position = map.centre() - Point{10'000, 11'200};
    scout.goal = map.centre() + Point{10'000, 11'200};
    const TerrainGraph plain = World::agentAtStart(testing::shared(scenario), scout.id).graph(scenario);
    const Cell start = plain.grid().cellAt(scout.position);
    const Cell goal = plain.grid().cellAt(scout.goal.value());
    state.counters["first_ms"] =
        millisecondsOf([&] { LegPlanner(Planner::DStarLite, plain, goal).search(plain, start); });
    TerrainGraph guided = plain;
    state.counters["setup_ms"] = millisecondsOf([&] { guided.guideBy(std::make_shared<Landmarks>(plain)); });
    const BoostPeer peer(plain);
    const Cost best = peer.search(start, goal);
    require(best < infiniteCost, "there is a route");
    const auto ours = [&](Planner kind, const TerrainGraph& graph) {
        return millisecondsOf([&] {
            require(LegPlanner(kind, graph, goal).search(graph, start).cost == best, "the costs agree");
        });
    };
    race(state, 15,
         {{"boost",
           [&] { return millisecondsOf([&] { benchmark::DoNotOptimize(peer.search(start, goal)); }); }},
          {"astar", [&] { return ours(Planner::AStar, plain); }},
          {"dstar", [&] { return ours(Planner::DStarLite, plain); }},
          {"landmarks", [&] { return ours(Planner::DStarLite, guided); }}});
}

/// Each change in what the scout believes as it crosses among the patrols is planned for by repair, and
/// afresh.
void repairAmongPatrols(benchmark::State& state) {
    World world(testing::shared(patrolledRidge(20, true)));
    const Agent& scout = world.agents().front();
    const TerrainGraph first = scout.graph(*world.scenario());
    const Cell goal = first.grid().cellAt(scout.unit.goal.value());
    LegPlanner kept(Planner::DStarLite, first, goal);
    kept.searchFrom(first, scout.body.position);
    std::vector<double> repairs;
    std::vector<double> searches;
    std::vector<double> shares;
    for (; !world.finished(); world.step()) {
        if (scout.navigation.danger.field().seen() == kept.graph().danger().seen()) {
            continue;
        }
        const TerrainGraph graph = scout.graph(*world.scenario());
        LegPlanner fresh(Planner::AStar, graph, goal);
        repairs.push_back(millisecondsOf([&] { kept.searchFrom(graph, scout.body.position); }));
        searches.push_back(millisecondsOf([&] { fresh.searchFrom(graph, scout.body.position); }));
        shares.push_back(repairs.back() / searches.back());
        require(kept.lastResult().cost == fresh.lastResult().cost, "a repair finds the least cost");
    }
    state.counters["repairs"] = static_cast<double>(shares.size());
    state.counters["median_x_faster"] = 1 / percentile(shares, 0.5);
    state.counters["p99_x_slower"] = percentile(shares, 0.99);
    state.counters["repair_p99_ms"] = percentile(repairs, 0.99);
    state.counters["fresh_p99_ms"] = percentile(searches, 0.99);
}

} // namespace

void addRoutes(const Path& movingAi, const Path& warthog) {
    std::error_code absent;
    std::set<Path> maps;
    for (const auto& entry : std::filesystem::directory_iterator(movingAi, absent)) {
        if (entry.path().extension() == ".map") {
            maps.insert(entry.path());
        }
    }
    const auto ratios = std::make_shared<std::vector<std::vector<double>>>();
    for (const Path& map : maps) {
        add("movingai/" + map.stem().string(),
            [=](benchmark::State& state) { ratios->push_back(solveMovingAi(state, map, warthog)); });
    }
    add("movingai/geometric-mean", [=](benchmark::State& state) {
        state.SetLabel(maps.empty() ? "There are no maps. See docs/testing.md." : "");
        for (std::size_t peer = 0; !ratios->empty() && peer < ratios->front().size(); ++peer) {
            double logs = 0;
            std::ranges::for_each(*ratios,
                                  [&](const std::vector<double>& ofMap) { logs += std::log(ofMap[peer]); });
            state.counters[std::array{"x_unguided", "x_boost", "x_warthog"}.at(peer)] =
                std::exp(logs / static_cast<double>(ratios->size()));
        }
    });
    add("route/ridge", crossTheRidge);
    add("route/repair", repairAmongPatrols);
}

} // namespace defilade::bench
