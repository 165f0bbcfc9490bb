#include "core/io/msdl/msdl.h"

#include "app/cli/command.h"
#include "core/io/reports.h"
#include "core/io/scenario_file.h"

#include <fmt/format.h>

namespace defilade::cli {
namespace {

Exit doMsdl(const Arguments& arguments) {
    const Path input = arguments.text("FILE");
    const Path output = arguments.text("--output");
    refuseToOverwrite({input}, output);
    const std::optional<ScenarioFile> onto =
        arguments.has("--onto") ? std::optional(accept(loadScenario(arguments.text("--onto"))))
                                : std::nullopt;
    const Loaded<Scenario> loaded =
        onto ? withMsdlAdded(onto->scenario, input, originOf(arguments).value_or(Degrees()))
             : loadMsdl(input);
    const Scenario scenario = accept(loaded);
    saveScenario(scenario, output, onto ? &*onto : nullptr);
    arguments.answer(unitsReport(output, scenario, loaded.problems),
                     fmt::format("Wrote {}. Units added: {}.\n", output.string(),
                                 scenario.units.size() - (onto ? onto->scenario.units.size() : 0)));
    return Exit::Done;
}

} // namespace

Command msdlCommand() {
    return {"msdl",
            "Import the sides, units and positions of an MSDL file. To write one, use export.",
            {{"FILE", "FILE.xml", "The MSDL file.", Option::Use::Required},
             {"--onto", "SCENARIO", "Add them to this scenario, instead of to new, flat land."},
             originOption(),
             {"-o,--output", "SCENARIO", "The scenario to write.", Option::Use::Required}},
            doMsdl};
}

} // namespace defilade::cli
