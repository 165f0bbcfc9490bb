#include "app/cli/command.h"
#include "app/cli/headless.h"
#include "core/ask/question.h"
#include "core/base/text.h"
#include "core/facade/queries.h"
#include "core/io/replay_file.h"
#include "core/record/run.h"
#include "core/report/story_report.h"
#include "ui/picture/briefing.h"

#include <fmt/format.h>

namespace defilade::cli {
namespace {

Recording runToBrief(const Arguments& arguments) {
    const Path file = arguments.text("FILE");
    if (!isReplayFile(file)) {
        return runThrough(std::make_shared<Scenario>(prepareScenario(
            arguments, "FILE", arguments.has("--output") ? ScenarioUse::Copy : ScenarioUse::Read)));
    }
    if (arguments.has("--set")) {
        throw BadUsage(
            "--set: A replay shows what happened, and cannot be changed. Brief its scenario instead.");
    }
    return accept(loadReplay(file));
}

Exit doBrief(const Arguments& arguments) {
    const Path output = arguments.text("--output");
    const std::string ending = lowered(output.extension().string());
    if (output.empty() ? arguments.has("--ask") : ending != ".pdf" && ending != ".html") {
        throw BadUsage("--output: The ending of its name says which briefing to write. Use .pdf or .html.");
    }
    ui::BriefingOptions options{.progress = watchProgress};
    if (arguments.has("--paper")) {
        options.paper =
            static_cast<ui::Paper>(choiceAmong({"a4", "letter"}, arguments.text("--paper"), "--paper"));
    }
    Query query;
    query.trials = static_cast<std::size_t>(arguments.wholeNumber("--trials", 1, 1e7).value_or(query.trials));
    std::vector<const Question*> asked;
    for (const std::string& name : arguments.all("--ask")) {
        asked.push_back(&questionNamed(name, "--ask"));
    }

    const Recording run = runToBrief(arguments);
    for (const Question* question : asked) {
        options.answers.emplace_back(
            question->title, std::make_shared<Answer>(question->ask({run.orders.back().scenario, query})));
    }
    if (!output.empty()) {
        catchInterrupts();
        withoutDisplay([&] { ui::saveBriefing(run, output, options); });
    }
    const Story story = storyOf(run);
    arguments.answer(storyReport(story, run, output),
                     storyInWords(story, run) +
                         (output.empty() ? "" : fmt::format("\nWrote {}.\n", output.string())));
    return Exit::Done;
}

} // namespace

Command briefCommand() {
    return {
        "brief",
        "Say how a run ended and what decided it, or write its briefing.",
        {{"FILE", "FILE", "A replay, or a scenario to run.", Option::Use::Required},
         {"-o,--output", "OUT", "The briefing to write: a .pdf, or an .html page that plays the run."},
         {"--ask", "NAME", "Add the answer to this question of ask. May be repeated.", Option::Use::Repeated},
         {"--trials", "N", "How many trials those questions run (200)."},
         {"--paper", "a4|letter", "The size of a PDF's pages (a4)."},
         setOption(),
         outsideOption()},
        doBrief};
}

} // namespace defilade::cli
