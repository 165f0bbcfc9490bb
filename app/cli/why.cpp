#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/report/reports.h"
#include "core/sim/world.h"

#include <fmt/format.h>

namespace defilade::cli {
namespace {

std::string explanationInWords(const Explanation& explanation) {
    std::vector<Explanation::Entry> entries = explanation.pinned;
    entries.insert(entries.begin(), explanation.planned);
    if (explanation.contest) {
        entries.push_back(explanation.contest->own);
    }
    const Weights& weights = explanation.planned.weights;
    std::string words = fmt::format("{:<16}{:>10}{:>10}{:>8}{:>10}{:>7}{:>10}", "", "length", "time", "climb",
                                    "exposed", "seen", "cost");
    for (const FactorKind& factor : factorsInPlay(explanation.zoned)) {
        words += fmt::format("{:>10}", factor.name);
    }
    for (const Explanation::Entry& entry : entries) {
        words += fmt::format("\n{:<16}", entry.name);
        if (!entry.route) {
            words += "  no route";
            continue;
        }
        const RouteProfile::Step& total = entry.route->total();
        words += fmt::format("{:>10}{:>10}{:>6.0f} m{:>10}{:>6.0f}%{:>10.0f}",
                             formatDistance(total.factors.distance), formatDuration(total.seconds),
                             total.climb, formatDuration(total.exposedSeconds), 100 * entry.chanceSeen,
                             weights.costOf(total.factors));
        for (const FactorKind& factor : factorsInPlay(explanation.zoned)) {
            words += fmt::format("{:>10.0f}", total.factors.*factor.amount * weights.*factor.weight);
        }
    }
    if (explanation.planned.route) {
        words += "\nAs planned, it would take " +
                 TimeBand::of(explanation.planned.route->total().seconds).text() + ", four times in five.";
    }
    return words + '\n' + (explanation.contest ? explanation.contest->verdict + '\n' : "");
}

Exit doWhy(const Arguments& arguments) {
    const double at = arguments.seconds("--at", 0, Scenario::longestRun).value_or(0);
    const auto scenario = std::make_shared<Scenario>(prepareScenario(arguments, "SCENARIO"));
    const Unit& unit = scenario->leaderOf(unitNamed(*scenario, arguments.text("--unit")));
    if (!scenario->plansRoutes(unit)) {
        throw Failure(unit.id.text + " has no goal, and so no route. Give it one.");
    }
    Inquiry inquiry = unit.inquiry;
    std::ranges::copy_if(presets(), std::back_inserter(inquiry.pins),
                         [&](const Pin& /*preset*/) { return arguments.has("--presets"); });
    World world(scenario);
    while (world.now() < world.tickLength().ticksIn(at)) {
        world.step();
    }
    const Explanation explanation = explainRoute(*world.scenario(), *world.find(unit.id), inquiry);
    arguments.answer(explanationReport(explanation), explanationInWords(explanation));
    return Exit::Done;
}

} // namespace

Command whyCommand() {
    return {
        "why",
        "Compare a unit's route with its pinned weightings and with a route of your own.",
        {scenarioArgument(),
         {"--unit", "ID", "Whose route.", Option::Use::Required},
         {"--at", "SECONDS", "On what it believes this far into the run (0)."},
         {"--presets", "", "Also compare the fastest, the balanced and the covert route.", Option::Use::Flag},
         setOption(),
         outsideOption()},
        doWhy};
}

} // namespace defilade::cli
