
#include "app/cli/command.h"
#include "app/cli/replay_recorder.h"
#include "core/base/parallel.h"
#include "core/report/reports.h"

namespace defilade::cli {
namespace {

Exit runAndReport(const Arguments& arguments) {
    const std::optional<double> seed = arguments.wholeNumber("--seed", 0, Scenario::greatestSeed);
    const std::optional<double> until = arguments.seconds("--until", 0, Scenario::longestRun);

    Scenario scenario = prepareScenario(arguments, "SCENARIO",
                                        arguments.has("--replay") ? ScenarioUse::Copy : ScenarioUse::Read);
    if (seed) {
        scenario.seed = static_cast<std::uint64_t>(*seed);
    }

    Simulation run(std::make_shared<Scenario>(std::move(scenario)));
    ReplayRecorder recorder(run, arguments.text("--replay"));
    if (!arguments.has("--replay")) {
        run.keepOnlySummary();
    }
    const World& world = run.world();
    while (!world.reached(until)) {
        run.step();
        recorder.keepUp();
    }
    const Recording& recording = recorder.finish();
    arguments.answer(runReport(recording), runInWords(recording));
    Problems failures;
    for (const Event& event : recording.events) {
        if (event.kind == EventKind::RuleError) {
            failures.push_back({.message = event.text, .file = arguments.text("SCENARIO")});
        }
    }
    tell(failures);
    return failures.empty() ? Exit::Done : Exit::Failed;
}

Exit doRun(const Arguments& arguments) {
    Exit exit = Exit::Done;
    withThreads(static_cast<unsigned>(arguments.wholeNumber("--jobs", 0, 1e6).value_or(0)),
                [&] { exit = runAndReport(arguments); });
    return exit;
}

} // namespace

Command runCommand() {
    return {"run",
            "Run a scenario until its units finish or its time is up, and print its hash.",
            {scenarioArgument(),
             {"--seed", "N", "Instead of the scenario's own."},
             {"--until", "SECONDS", "Run for exactly this long instead."},
             {"--jobs", "N",
              "The most threads to use. Only a crowd uses several, and no result depends on this."},
             {"--replay", "OUT.replay", "Save the run, as it goes."},
             setOption(),
             outsideOption()},
            doRun};
}

} // namespace defilade::cli
