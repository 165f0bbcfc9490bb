#include "core/facade/queries.h"

#include "core/base/clock.h"
#include "core/base/text.h"
#include "core/gis/line_file.h"
#include "core/scenario/check.h"

namespace defilade {
namespace {

SettingRange rangeFrom(const std::string& text, const std::string& option) {
    const std::size_t sign = text.rfind('=');
    const std::vector<std::string_view> ends = split(std::string_view(text).substr(sign + 1), ':');
    const std::optional<double> low = parseNumber(ends.front());
    const std::optional<double> high = parseNumber(ends.back());
    if (sign == std::string::npos || ends.size() != 2 || !low || !high) {
        throw BadUsage(option + ": " + inQuotes(text) +
                       " is not a range. Write it as in units.scout.speed=1:2.");
    }
    return {text.substr(0, sign), *low, *high};
}

} // namespace

const std::vector<QueryOption>& queryOptions() {
    static const std::vector<QueryOption> all{
        {{"unit"}, "unit", "ID", "Whom it is about (the first unit with a goal)."},
        {{"side"}, "side", "", "Count all of that unit's side, and not only its group."},
        {{"from"}, "from", "X,Y", "A last known place, instead of the unit's start."},
        {{"from", "moment", "trials"},
         "at",
         "TIME",
         "How long after the start it sets out from there, the posts look, or the map \"now\" is of: "
         "seconds, or as in 2h."},
        {{"range", "like"}, "range", "M", "How far to look, or how far new posts see (3000)."},
        {{"eye"}, "eye", "M", "The eye's height above bare ground (1.7)."},
        {{"target"}, "target", "M", "The height above bare ground of what is looked for (1.7)."},
        {{"watched", "allowed"},
         "area",
         "ID",
         "The graphic that is watched, or whose outline holds the posts."},
        {{"count"}, "count", "N", "How many posts to place (3)."},
        {{"like"}, "like", "ID", "The unit whose sensor the posts are to have."},
        {{"routes"},
         "routes",
         "VECTOR",
         "A GPX, GeoJSON or other file of the routes to follow. May be repeated.",
         true},
        {{"trials"}, "trials", "N", "How many trials to run (200; none to confirm posts)."},
        {{"varied"}, "alike", "", "Give everyone the same tastes and briefings in every trial."},
        {{"vary"},
         "vary",
         "PATH=LOW:HIGH",
         "A setting to rank, instead of the usual ones. May be repeated.",
         true}};
    return all;
}

const Question& questionNamed(const std::string& name, std::string_view option) {
    return questions().at(questions().names().at(choiceAmong(questions().names(), name, option)));
}

const Question& questionFor(const std::string& name, const Options& options, const std::string& dashes) {
    const Question& question = questionNamed(name, "QUESTION");
    for (const QueryOption& option : queryOptions()) {
        if (options.has(dashes + option.name) && !option.serves(question)) {
            throw BadUsage(dashes + option.name + " has no bearing on " + question.name + ". Leave it out.");
        }
    }
    return question;
}

Query queryFrom(const Options& options, const std::string& dashes, const Question& question,
                const Scenario& scenario) {
    const Options own([&](const std::string& name) {
        const bool read = std::ranges::any_of(queryOptions(), [&](const QueryOption& option) {
            return dashes + option.name == name && option.serves(question);
        });
        return read ? options.all(name) : std::vector<std::string>();
    });
    Query query{.unit = {own.text(dashes + "unit")},
                .wholeSide = own.has(dashes + "side"),
                .range = own.number(dashes + "range", 1, 1e6),
                .area = own.text(dashes + "area"),
                .like = {own.text(dashes + "like")},
                .varied = !own.has(dashes + "alike")};
    query.eye = own.number(dashes + "eye", 0, 1e5).value_or(query.eye);
    query.target = own.number(dashes + "target", 0, 1e5).value_or(query.target);
    query.count = static_cast<std::size_t>(own.wholeNumber(dashes + "count", 1, 100).value_or(query.count));
    const bool confirms = question.reads("count");
    query.trials = static_cast<std::size_t>(
        own.wholeNumber(dashes + "trials", confirms ? 0 : 1, 1e7).value_or(confirms ? 0 : query.trials));
    if (const std::optional<double> at = own.seconds(dashes + "at", 0, Scenario::longestRun)) {
        query.seconds = *at;
    }
    if (own.has(dashes + "from")) {
        query.from = placeOf(own, dashes + "from");
        if (!scenario.terrain.grid.contains(*query.from)) {
            throw Failure(dashes + "from: " + offTheMap(scenario.terrain.grid, *query.from));
        }
    }
    for (const std::string& file : own.all(dashes + "routes")) {
        std::ranges::transform(readLines(file, scenario.terrain), std::back_inserter(query.routes),
                               &Graphic::points);
    }
    for (const std::string& range : own.all(dashes + "vary")) {
        query.ranges.push_back(rangeFrom(range, dashes + "vary"));
    }
    return query;
}

Answer answerOf(const Question& question, const Asking& asking) {
    Answer answer = question.ask(asking);
    if (answer.moveTo) {
        answer.moveTo(answer, asking.query.seconds);
    }
    return answer;
}

Scenario withProposals(const Answer& answer, const Asking& asking) {
    Scenario next = *asking.scenario;
    if (answer.weights) {
        next.find(asking.unit().id)->weights = *answer.weights;
    }
    next.units.insert(next.units.end(), answer.posts.begin(), answer.posts.end());
    return next;
}

} // namespace defilade
