#include "app/cli/command.h"
#include "core/io/rules_file.h"
#include "core/mind/evader/evader_mind.h"
#include "core/mind/rules/inspection.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace defilade::cli {
namespace {

Exit doRules(const Arguments& arguments) {
    const std::string file = arguments.text("FILE");
    const auto seed =
        static_cast<std::uint64_t>(arguments.wholeNumber("--seed", 0, Scenario::greatestSeed).value_or(1));
    const auto book = std::make_shared<rules::RuleBook>(accept(rules::parseRules(accept(loadRules(file)))));
    Problems advice = arguments.has("--inputs") ? Problems() : adviceOn(*book);
    blame(advice, file);
    tell(advice);
    rules::Reasoner reasoner(book, Random(seed));
    std::vector<RuleTrace> cycles;
    std::string words = arguments.has("--inputs") ? ""
                                                  : fmt::format("{} has no faults of syntax. Rules: {}.\n",
                                                                file, book->rules.size());
    if (arguments.has("--inputs")) {
        const RuleInputs inputs = accept(loadRuleInputs(arguments.text("--inputs")));
        for (const auto& input : inputs.cycles) {
            try {
                reasoner.perceive(input);
                reasoner.cycle();
            } catch (const rules::Runaway& runaway) {
                throw Failure(fmt::format("{}: cycle {}: {}", file, reasoner.cycles(), runaway.what()));
            }
            for (const std::string& remark : reasoner.takeRemarks()) {
                fmt::print(stderr, "cycle {}: {}\n", reasoner.cycles(), remark);
            }
            const RuleTrace& cycle =
                cycles.emplace_back(RuleTrace{goalStackOf(reasoner), outputOf(reasoner)});
            words +=
                fmt::format("{:>4}  {:<40}  {}\n", cycles.size(),
                            fmt::format("{}", fmt::join(cycle.stack, " ")), fmt::join(cycle.output, " "));
        }
    }
    arguments.answer(rulesReport(cycles), words);
    return Exit::Done;
}

} // namespace

Command rulesCommand() {
    return {"rules",
            "Check a file of Soar rules, or run it on given inputs and trace each decision.",
            {{"FILE", "FILE.soar", "The rules.", Option::Use::Required},
             {"--inputs", "FILE.json", "A list, with the whole input link for each decision cycle."},
             {"--seed", "N", "Decides between indifferent operators (1)."}},
            doRules};
}

} // namespace defilade::cli
