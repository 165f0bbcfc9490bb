#include "app/cli/command.h"
#include "core/ask/question.h"
#include "core/base/clock.h"
#include "core/base/text.h"
#include "core/files/write_guard.h"
#include "core/gis/line_file.h"
#include "core/report/answer_report.h"
#include "core/scenario/check.h"

#include <fmt/format.h>

namespace defilade::cli {
namespace {

/// The options for each part of a query.
const std::vector<std::pair<Names, Option>>& queryOptions() {
    static const std::vector<std::pair<Names, Option>> all{
        {{"unit"}, {"--unit", "ID", "Whom it is about (the first unit with a goal)."}},
        {{"side"},
         {"--side", "", "Count all of that unit's side, and not only its group.", Option::Use::Flag}},
        {{"from"}, {"--from", "X,Y", "A last known place, instead of the unit's start."}},
        {{"from", "moment", "trials"},
         {"--at", "TIME",
          "How long after the start it sets out from there, the posts look, or the map \"now\" is of."}},
        {{"range", "like"}, {"--range", "M", "How far to look, or how far new posts see (3000)."}},
        {{"eye"}, {"--eye", "M", "The eye's height above bare ground (1.7)."}},
        {{"target"}, {"--target", "M", "The height above bare ground of what is looked for (1.7)."}},
        {{"watched", "allowed"},
         {"--area", "ID", "The graphic that is watched, or whose outline holds the posts."}},
        {{"count"}, {"--count", "N", "How many posts to place (3)."}},
        {{"like"}, {"--like", "ID", "The unit whose sensor the posts are to have."}},
        {{"routes"},
         {"--routes", "VECTOR", "A GPX, GeoJSON or other file of the routes to follow. May be repeated.",
          Option::Use::Repeated}},
        {{"trials"}, {"--trials", "N", "How many trials to run (200; none to confirm posts)."}},
        {{"varied"},
         {"--alike", "", "Give everyone the same tastes and briefings in every trial.", Option::Use::Flag}},
        {{"vary"},
         {"--vary", "PATH=LOW:HIGH", "A setting to rank, instead of the usual ones. May be repeated.",
          Option::Use::Repeated}}};
    return all;
}

bool serves(const Names& keys, const Question& question) {
    return std::ranges::any_of(keys, [&](const std::string& key) { return question.reads(key); });
}

SettingRange rangeFrom(const std::string& text) {
    const std::size_t sign = text.rfind('=');
    const std::vector<std::string_view> ends = split(std::string_view(text).substr(sign + 1), ':');
    const std::optional<double> low = parseNumber(ends.front());
    const std::optional<double> high = parseNumber(ends.back());
    if (sign == std::string::npos || ends.size() != 2 || !low || !high) {
        throw BadUsage("--vary: " + inQuotes(text) +
                       " is not a range. Write it as in units.scout.speed=1:2.");
    }
    return {text.substr(0, sign), *low, *high};
}

Query queryFrom(const Arguments& arguments, const Question& question, const Scenario& scenario) {
    const Arguments own([&](const std::string& name) {
        const bool read = std::ranges::any_of(queryOptions(), [&](const auto& entry) {
            return entry.second.names == name && serves(entry.first, question);
        });
        return read ? arguments.all(name) : std::vector<std::string>();
    });
    Query query{.unit = {own.text("--unit")},
                .wholeSide = own.has("--side"),
                .range = own.number("--range", 1, 1e6),
                .area = own.text("--area"),
                .like = {own.text("--like")},
                .varied = !own.has("--alike")};
    query.eye = own.number("--eye", 0, 1e5).value_or(query.eye);
    query.target = own.number("--target", 0, 1e5).value_or(query.target);
    query.count = static_cast<std::size_t>(own.wholeNumber("--count", 1, 100).value_or(query.count));
    const bool confirms = question.reads("count");
    query.trials = static_cast<std::size_t>(
        own.wholeNumber("--trials", confirms ? 0 : 1, 1e7).value_or(confirms ? 0 : query.trials));
    if (own.has("--at")) {
        const std::optional<double> seconds = parseSpan(own.text("--at"));
        if (!seconds || *seconds < 0 || *seconds > Scenario::longestRun) {
            throw BadUsage("--at: " + inQuotes(own.text("--at")) +
                           " is not a time within a run. Write it as in 90 or 2h.");
        }
        query.seconds = *seconds;
    }
    if (own.has("--from")) {
        query.from = placeOf(own, "--from");
        if (!scenario.terrain.grid.contains(*query.from)) {
            throw Failure("--from: " + offTheMap(scenario.terrain.grid, *query.from));
        }
    }
    for (const std::string& file : own.all("--routes")) {
        std::ranges::transform(readLines(file, scenario.terrain), std::back_inserter(query.routes),
                               &Graphic::points);
    }
    std::ranges::transform(own.all("--vary"), std::back_inserter(query.ranges), rangeFrom);
    return query;
}

void writeMap(const Answer& answer, const std::string& name, const Terrain& terrain, const Path& output) {
    if (answer.views.empty()) {
        throw BadUsage("This answer has no map. Leave out -o.");
    }
    Names names;
    std::ranges::transform(answer.views, std::back_inserter(names), &Answer::View::name);
    writeFile(output,
              answerRaster(answer.views[name.empty() ? 0 : choiceAmong(names, name, "--map")], terrain));
}

/// With what the answer proposes.
void writeScenario(const Answer& answer, const Asking& asking, const Path& output) {
    Scenario next = *asking.scenario;
    if (answer.weights) {
        next.find(asking.unit().id)->weights = *answer.weights;
    }
    next.units.insert(next.units.end(), answer.posts.begin(), answer.posts.end());
    saveScenario(next, output, nullptr, Author::Command);
}

bool proposes(const Question& question) {
    return question.reads("count") || question.reads("routes");
}

Exit answerTo(const Question& question, const Arguments& arguments, const std::string& map = {}) {
    const Path output = arguments.text("--output");
    const bool copies = proposes(question) && !output.empty();
    const auto scenario = std::make_shared<const Scenario>(
        prepareScenario(arguments, "SCENARIO", copies ? ScenarioUse::Copy : ScenarioUse::Read));
    const Asking asking{scenario, queryFrom(arguments, question, *scenario)};
    if (WriteGuard* guard = WriteGuard::active(); guard != nullptr && !output.empty()) {
        guard->checkTarget(output);
    }
    Answer answer = question.ask(asking);
    if (answer.moveTo) {
        answer.moveTo(answer, asking.query.seconds);
    }
    if (copies) {
        writeScenario(answer, asking, output);
    } else if (!output.empty()) {
        writeMap(answer, map, scenario->terrain, output);
    }
    arguments.answer(answerReport(answer, output),
                     answerInWords(answer) + (output.empty() ? "" : "Wrote " + output.string() + ".\n"));
    return Exit::Done;
}

Exit doAsk(const Arguments& arguments) {
    const Question& question = questions().at(
        questions().names().at(choiceAmong(questions().names(), arguments.text("QUESTION"), "QUESTION")));
    for (const auto& [keys, option] : queryOptions()) {
        if (arguments.has(option.names) && !serves(keys, question)) {
            throw BadUsage(option.names + " has no bearing on " + question.name + ". Leave it out.");
        }
    }
    return answerTo(question, arguments, arguments.text("--map"));
}

/// A question that has a command of its own.
Command commandFor(std::string name, const std::string& question, std::string help, Option output,
                   Exit (*run)(const Arguments&)) {
    Command command{std::move(name), std::move(help), {scenarioArgument()}, run};
    for (const auto& [keys, option] : queryOptions()) {
        if (serves(keys, questions().at(question))) {
            command.options.push_back(option);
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
    std::ranges::transform(queryOptions(), std::back_inserter(command.options),
                           &std::pair<Names, Option>::second);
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
