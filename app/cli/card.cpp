#include "app/cli/command.h"
#include "app/cli/headless.h"
#include "core/report/reports.h"
#include "ui/layers/fields.h"
#include "ui/picture/card_page.h"

#include <fmt/format.h>

namespace defilade::cli {
namespace {

Exit doCard(const Arguments& arguments) {
    const auto paper = static_cast<ui::Paper>(
        arguments.has("--paper") ? choiceAmong({"a4", "letter"}, arguments.text("--paper"), "--paper") : 0);
    const Path output = arguments.text("--output");
    const auto scenario = std::make_shared<Scenario>(prepareScenario(arguments, "SCENARIO"));
    const UnitId unit = arguments.has("--unit") ? unitNamed(*scenario, arguments.text("--unit")).id
                                                : ui::focusIn(*scenario, {});
    if (unit.text.empty()) {
        throw Failure(arguments.text("SCENARIO") +
                      ": No unit has a goal, and so none has a route. Give one a goal.");
    }
    const SetCard set = planRouteCard(scenario, unit);
    withoutDisplay([&] { ui::saveRouteCard(*set.scenario, set.card, output, paper); });
    arguments.answer(cardReport(output, set.card, scenario->terrain),
                     fmt::format("Wrote {}.\n", output.string()));
    return Exit::Done;
}

} // namespace

Command cardCommand() {
    return {"card",
            "Make a one-page route card: a map, and legs with MGRS, bearings, distances and times.",
            {scenarioArgument(),
             {"--unit", "ID", "Whose route (the first unit with a goal)."},
             {"--paper", "a4|letter", "The size of the page (a4)."},
             {"-o,--output", "OUT.pdf", "The card to write.", Option::Use::Required},
             setOption(),
             outsideOption()},
            doCard};
}

} // namespace defilade::cli
