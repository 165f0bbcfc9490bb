#include "core/analysis/heat_maps.h"
#include "core/base/hash.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/export/export.h"
#include "core/export/run_tables.h"
#include "core/facade/options.h"
#include "core/facade/own_files.h"
#include "core/facade/scenarios.h"
#include "core/facade/simulation.h"
#include "core/io/replay_notes.h"
#include "core/report/reports.h"
#include "python/binding/calls.h"

namespace defilade::python {
namespace {

/// Only one call at a time may use it, as each lets go of the interpreter's lock.
struct HeldWorld {
    Simulation run;
    std::shared_ptr<const ScenarioFile> source;
    bool inUse = false;
};

/// Makes a method of `use`, which has the world to itself.
template <class Result, class... Arguments>
auto alone(Result (*use)(HeldWorld&, Arguments...)) {
    return [use](HeldWorld& held, Arguments... arguments) {
        if (std::exchange(held.inUse, true)) {
            throw Failure("This world is in use, by another thread or by the mind that is being asked. Work "
                          "on a copy.");
        }
        const std::unique_ptr<bool, void (*)(bool*)> freed(&held.inUse, [](bool* inUse) { *inUse = false; });
        return use(held, arguments...);
    };
}

/// Python's functions are called in the same order in every run, and on this thread.
void onItsThreads(const Scenario& scenario, const std::function<void()>& work) {
    withThreads(scenario.thinkers.empty() ? 0 : 1, work);
}

HeldWorld beginWorld(const HeldScenario& given, const MindFunctions& minds) {
    const HeldScenario scenario = given.with(withMinds(*given.value, minds, Raising::AfterTheTick));
    scenario.requireReady();
    return patiently([&](const std::stop_token& stop) {
        std::optional<Simulation> run;
        onItsThreads(*scenario.value, [&] { run.emplace(scenario.value, stop); });
        raiseWhatMindsDid();
        return HeldWorld{std::move(run.value()), scenario.source};
    });
}

/// It stops only between ticks, so that the world can go on afterwards.
void stepWhile(Simulation& run, const std::function<bool()>& more) {
    const Unlocked unlocked;
    onItsThreads(*run.scenario(), [&] {
        auto heeded = std::chrono::steady_clock::now();
        for (int ticks = 0; more(); ++ticks) {
            run.step();
            raiseWhatMindsDid();
            if (ticks % 4 == 0 && std::chrono::steady_clock::now() - heeded > heedEvery) {
                heedSignals();
                heeded = std::chrono::steady_clock::now();
            }
        }
    });
}

void runUntil(HeldWorld& held, std::optional<double> until) {
    if (until && (std::isnan(*until) || *until < 0 || *until > Scenario::longestRun)) {
        throw Failure("until: Use a number of seconds from 0 to " + formatNumber(Scenario::longestRun) + '.');
    }
    const World& world = held.run.world();
    // An edit may give a finished world more to do.
    stepWhile(held.run,
              [&] { return !world.reached(until) || (!until && held.run.scenario() != world.authored()); });
}

void stepBy(HeldWorld& held, std::int64_t ticks) {
    const World& world = held.run.world();
    if (ticks < 0 || ticks > (world.tickLength().ticksIn(Scenario::longestRun) - world.now()).count) {
        throw Failure("ticks: A run goes only forward, and for at most 30 days.");
    }
    const Tick last = world.now() + Tick{ticks};
    stepWhile(held.run, [&] { return world.now() < last; });
}

void editWorld(HeldWorld& held, const HeldScenario& revised) {
    revised.requireReady();
    held.run.edit(revised.value);
}

py::tuple stateOf(HeldWorld& held) {
    const World& world = held.run.world();
    return py::make_tuple(world.seconds(), world.finished());
}

py::list unitsOf(HeldWorld& held) {
    py::list rows;
    for (const Agent& agent : held.run.world().agents()) {
        rows.append(py::make_tuple(agent.unit.id.text, nameOf(agent.unit.side), agent.body.place().x,
                                   agent.body.place().y, nameOf(agent.outcome()), agent.body.travelled));
    }
    return rows;
}

py::bytearray layerOf(HeldWorld& held, const std::string& name, const std::optional<std::string>& unit) {
    const Scenario& scenario = *held.run.world().authored();
    const auto first =
        std::ranges::find_if(scenario.units, [&](const Unit& one) { return scenario.plansRoutes(one); });
    const UnitId usual = first != scenario.units.end() ? first->id : UnitId();
    const UnitId focus = unit ? unitNamed(scenario, *unit, "unit").id : usual;
    return bytesOf(patiently([&](const std::stop_token& stop) {
        return heatMapOf(name, held.run.world(), frameAt(held.run.recording(), held.run.world().now()), focus,
                         stop);
    }));
}

/// By column. Instants are in milliseconds.
py::dict tracksOf(HeldWorld& held) {
    using Cell = std::variant<std::string, double, std::int64_t>;
    std::vector<std::pair<std::string, std::vector<Cell>>> columns{{"x", {}}, {"y", {}}};
    patiently([&](const std::stop_token& stop) {
        const RunParts parts(held.run.recording());
        const RunTimeline timeline(parts, [&](double /*share*/) { throwIfCancelled(stop); });
        const FeatureTable table = tablesOf(timeline, "tracks").at(0);
        for (const auto& [name, sample] : table.columns) {
            columns.emplace_back(name, std::vector<Cell>());
        }
        table.writeRows([&](const FeatureTable::Row& row) {
            auto column = columns.begin();
            (column++)->second.emplace_back(row.points.at(0).x);
            (column++)->second.emplace_back(row.points.at(0).y);
            for (const FeatureTable::Cell& cell : row.cells) {
                if (const auto* instant = std::get_if<Instant>(&cell)) {
                    column->second.emplace_back(instant->milliseconds);
                } else if (const auto* number = std::get_if<double>(&cell)) {
                    column->second.emplace_back(*number);
                } else {
                    column->second.emplace_back(std::get<std::string>(cell));
                }
                ++column;
            }
        });
    });
    py::dict table;
    for (const auto& [name, cells] : columns) {
        table[py::str(name)] = cells;
    }
    return table;
}

void saveReplayOf(HeldWorld& held, const std::string& path) {
    HeldScenario{held.run.scenario(), held.source}.requireCopiable();
    patiently([&](const std::stop_token& /*stop*/) {
        requireReplaceable(path, replayKind);
        const Recording replay = held.run.replay();
        if (notesOfOtherRunIn(path, replay) > 0) {
            throw Failure(path + " is a replay that has reviewers' notes. Write to another file.");
        }
        saveReplayKeepingNotes(replay, path, {}, OtherRun::Replace);
    });
}

void exportWorld(HeldWorld& held, const std::string& path, const std::optional<std::string>& side) {
    const ExportFormat* format = exportFormatFor(path);
    if (format == nullptr) {
        throw Failure("The ending of its name says which format to write. Use " +
                      listOf(exportFormats().names()) + '.');
    }
    ExportOptions options;
    if (side) {
        if (!format->hasSides) {
            throw Failure("side: This is for .gpx and .tak.zip only. Leave it out.");
        }
        options.side = static_cast<Side>(choiceAmong(sideNames(), *side, "side"));
    }
    requireReplaceable(path, format->signature.kind);
    for (const std::string& remark : patiently([&](const std::stop_token& stop) {
             options.stop = stop;
             return exportRun(RunParts(held.run.recording()), *format, path, options);
         })) {
        tell({{"", remark, Severity::Warning}});
    }
}

} // namespace

void defineWorld(py::module_& module) {
    py::class_<HeldWorld>(module, "World")
        .def("run", alone(runUntil))
        .def("step", alone(stepBy))
        .def("edit", alone(editWorld))
        .def("state", alone(stateOf))
        .def("units", alone(unitsOf))
        .def("layer", alone(layerOf))
        .def("tracks", alone(tracksOf))
        .def("save_replay", alone(saveReplayOf))
        .def("export", alone(exportWorld))
        .def("hash", alone(+[](HeldWorld& held) { return formatHash(held.run.world().hash()); }))
        .def("scenario",
             alone(+[](HeldWorld& held) { return HeldScenario{held.run.scenario(), held.source}; }))
        .def("report", alone(+[](HeldWorld& held) { return runReport(held.run.recording()); }))
        .def("copy", alone(+[](HeldWorld& held) { return HeldWorld{held.run, held.source}; }));
    module.def("begin", beginWorld);
    module.attr("layer_names") = heatMapNames();
}

} // namespace defilade::python
