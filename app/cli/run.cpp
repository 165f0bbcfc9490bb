#include "core/sim/run.h"

#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/io/replay_file.h"
#include "core/io/reports.h"
#include "core/sim/frame.h"

#include <fmt/format.h>

namespace defilade::cli {
namespace {

std::string runInWords(const Recording& recording) {
    std::string words;
    for (const Event& event : recording.events) {
        words += fmt::format("{:>9}  {}\n", formatDuration(recording.tickLength().secondsAt(event.tick)),
                             event.text);
    }
    const Frame end = frameAt(recording, recording.end());
    words += fmt::format("The run ended after {}, with the hash {}.\n", formatDuration(end.seconds),
                         formatHash(recording.marks.back().hash));
    for (const UnitFrame& unit : end.units) {
        words += fmt::format("  {}: {}, {}, replans: {}\n", unit.unit->id.text, nameOf(unit.status->outcome),
                             formatDistance(unit.pose.travelled), unit.status->replans);
    }
    for (const PlanId& plan : end.scenario->plans()) {
        const Names failed = end.failedForward(plan);
        words += fmt::format("  plan {}: {}{}\n", plan.text, nameOf(end.progressOf(plan)),
                             failed.empty() ? "" : "; failed forward: " + listOf(failed, "and"));
    }
    return words;
}

Exit doRun(const Arguments& arguments) {
    const std::optional<double> seed = arguments.wholeNumber("--seed", 0, Scenario::greatestSeed);
    const std::optional<double> until = arguments.number("--until", 0, Scenario::longestRun);
    arguments.wholeNumber("--jobs", 0, 1e6);
    Scenario scenario = prepareScenario(arguments.text("SCENARIO"), arguments.all("--set"));
    scenario.seed = seed ? static_cast<std::uint64_t>(*seed) : scenario.seed;
    protectInputs(arguments.text("SCENARIO"), arguments.text("--replay"));

    const Recording recording = runThrough(std::make_shared<Scenario>(std::move(scenario)), until);
    if (arguments.has("--replay")) {
        saveReplay(recording, arguments.text("--replay"));
    }
    arguments.answer(runReport(recording), runInWords(recording));
    Problems failures;
    for (const Event& event : recording.events) {
        failures.insert(failures.end(), event.kind == EventKind::RuleError ? 1 : 0,
                        {.message = event.text, .file = arguments.text("SCENARIO")});
    }
    tell(failures);
    return failures.empty() ? Exit::Done : Exit::Failed;
}

} // namespace

Command runCommand() {
    return {
        "run",
        "Run a scenario until its units finish or its time is up.",
        {scenarioArgument(),
         {"--seed", "N", "Instead of the scenario's own."},
         {"--until", "SECONDS", "Run for exactly this long instead."},
         {"--jobs", "N", "The most threads to use. One run uses one, and its result never depends on this."},
         {"--replay", "OUT.replay", "Save the run."},
         setOption()},
        doRun};
}

} // namespace defilade::cli
