#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/facade/queries.h"
#include "core/files/write_guard.h"
#include "core/report/answer_report.h"

namespace defilade::cli {
namespace {

Option optionFor(const QueryOption& option) {
    const Option::Use use = option.repeated ? Option::Use::Repeated : Option::Use::Optional;
    return {"--" + option.name, option.placeholder, option.help,
            option.placeholder.empty() ? Option::Use::Flag : use};
}

void writeMap(const Answer& answer, const std::string& name, const Terrain& terrain, const Path& output) {
    if (answer.views.empty()) {
        throw BadUsage("This answer has no map to write as a GeoTIFF.");
    }
    Names names;
    std::ranges::transform(answer.views, std::back_inserter(names), &Answer::View::name);
    writeFile(output,
              answerRaster(answer.views[name.empty() ? 0 : choiceAmong(names, name, "--map")], terrain));
}

bool proposes(const Question& question) {
    return question.reads("count") || question.reads("routes");
}

Exit answerTo(const Question& question, const Arguments& arguments, const std::string& map = {}) {
    const Path output = arguments.text("--output");
    const bool raster = lowered(output.extension().string()).starts_with(".tif");
    const bool copies = proposes(question) && !output.empty() && !raster;
    const auto scenario = std::make_shared<const Scenario>(
        prepareScenario(arguments, "SCENARIO", copies ? ScenarioUse::Copy : ScenarioUse::Read));
    const Asking asking{scenario, queryFrom(arguments, "--", question, *scenario)};
    if (WriteGuard* guard = WriteGuard::active(); guard != nullptr && !output.empty()) {
        guard->checkTarget(output);
    }
    const Answer answer = answerOf(question, asking);
    if (copies) {
        saveScenario(withProposals(answer, asking), output, nullptr, Author::Command);
    } else if (!output.empty()) {
        writeMap(answer, map, scenario->terrain, output);
    }
    arguments.answer(answerReport(answer, output),
                     answerInWords(answer) + (output.empty() ? "" : "Wrote " + output.string() + ".\n"));
    return Exit::Done;
}

Exit doAsk(const Arguments& arguments) {
    return answerTo(questionFor(arguments.text("QUESTION"), arguments, "--"), arguments,
                    arguments.text("--map"));
}

/// A question that has a command of its own.
Command commandFor(std::string name, const std::string& question, std::string help, Option output,
                   Exit (*run)(const Arguments&)) {
    Command command{std::move(name), std::move(help), {scenarioArgument()}, run};
    for (const QueryOption& option : queryOptions()) {
        if (option.serves(questions().at(question))) {
            command.options.push_back(optionFor(option));
        }
    }
    command.options.insert(command.options.end(), {std::move(output), setOption(), outsideOption()});
    return command;
}

Option rasterOutput() {
    return {"-o,--output", "OUT.tif", "The raster to write.", Option::Use::Required};
}

} // namespace

Command reachCommand() {
    return commandFor(
        "reach", "reach", "Write the seconds that a unit needs to get to each cell, as a GeoTIFF.",
        rasterOutput(),
        [](const Arguments& arguments) { return answerTo(questions().at("reach"), arguments); });
}

Command visibilityCommand() {
    return commandFor(
        "visibility", "visibility", "Write the square metres that are seen from each cell, as a GeoTIFF.",
        rasterOutput(),
        [](const Arguments& arguments) { return answerTo(questions().at("visibility"), arguments); });
}

Command postsCommand() {
    return commandFor(
        "posts", "posts", "Place opposing posts where a unit that knows of them is likeliest to be seen.",
        {"-o,--output", "SCENARIO", "Write the scenario with those posts."},
        [](const Arguments& arguments) { return answerTo(questions().at("posts"), arguments); });
}

Command fitCommand() {
    return commandFor(
        "fit", "weights", "Find the weights under which a unit would best follow some routes.",
        {"-o,--output", "SCENARIO", "Write the scenario with those weights."},
        [](const Arguments& arguments) { return answerTo(questions().at("weights"), arguments); });
}

Command askCommand() {
    Command command{
        "ask",
        "Answer any question of the editor's Ask panel.",
        {scenarioArgument(),
         {"QUESTION", "NAME", "One of " + listOf(questions().names()) + '.', Option::Use::Required}},
        doAsk};
    std::ranges::transform(queryOptions(), std::back_inserter(command.options), optionFor);
    command.options.insert(
        command.options.end(),
        {{"--map", "NAME", "Which of its maps to write (the first)."},
         {"-o,--output", "OUT",
          "Write its map as a GeoTIFF; or the scenario, with the posts or the weights that it proposes."},
         setOption(),
         outsideOption()});
    return command;
}

} // namespace defilade::cli
