#include "core/io/rules_file.h"

#include "core/files/json.h"

#include <fmt/format.h>

namespace defilade {
namespace {

rules::Percept::Branches perceptsOf(const Json& object, int depth, std::set<std::string>& words);

void addPercept(const std::string& key, const Json& json, rules::Percept::Branches& to, int depth,
                std::set<std::string>& words) {
    const auto wordFor = [&](const std::string& text) { return rules::Word(*words.insert(text).first); };
    if (json.is_object()) {
        to.push_back({wordFor(key), perceptsOf(json, depth + 1, words)});
    } else if (json.is_number_integer() && std::abs(json.get<double>()) < 9e18) {
        to.push_back({wordFor(key), json.get<std::int64_t>()});
    } else if (json.is_number()) {
        to.push_back({wordFor(key), json.get<double>()});
    } else if (json.is_string() || json.is_boolean()) {
        to.push_back({wordFor(key), wordFor(json.is_string() ? json.get<std::string>() : json.dump())});
    } else if (json.is_array()) {
        throw Failure(key + " holds a list within a list. Make the inner one an object.");
    }
}

rules::Percept::Branches perceptsOf(const Json& object, int depth, std::set<std::string>& words) {
    constexpr int deepest = 40;
    if (!object.is_object() || depth > deepest) {
        throw Failure(fmt::format("It must be an object in braces {{ }}, at most {} deep.", deepest));
    }
    rules::Percept::Branches percepts;
    for (const auto& [key, json] : object.items()) {
        for (const Json& each : json.is_array() ? json : Json::array({json})) {
            addPercept(key, each, percepts, depth, words);
        }
    }
    return percepts;
}

} // namespace

Loaded<std::string> loadRules(const Path& path,
                              const std::function<std::string(const Path&, std::size_t)>& read) {
    Loaded<std::string> result;
    try {
        const std::string text = read(path, largestRuleFile + 1);
        if (text.size() > largestRuleFile) {
            throw Failure(fmt::format("A rule file can be at most {} MB. Check that this is one.",
                                      largestRuleFile >> 20U));
        }
        const Loaded<rules::RuleBook> book = rules::parseRules(text);
        if (book.value && book.value->rules.empty()) {
            throw Failure("The file holds no rules. Write some, each as sp {name … --> …}.");
        }
        result.problems = book.problems;
        result.value = result.problems.empty() ? std::optional(text) : std::nullopt;
    } catch (const Failure& failure) {
        result.problems.push_back({"", failure.what()});
    }
    blame(result.problems, path.string());
    return result;
}

Loaded<RuleInputs> loadRuleInputs(const Path& path) {
    RuleInputs inputs{.words = std::make_shared<std::set<std::string>>()};
    Problems problems;
    std::string where;
    try {
        const Loaded<Json> parsed = parseJson(readWholeFile(path));
        problems = parsed.problems;
        if (parsed.value && !parsed.value->is_array()) {
            throw Failure("This must be a list in square brackets [ ], with the input link for each cycle.");
        }
        for (const Json& entry : parsed.value.value_or(Json::array())) {
            where = fmt::format("cycle {}", inputs.cycles.size() + 1);
            inputs.cycles.push_back(perceptsOf(entry, 0, *inputs.words));
        }
    } catch (const Failure& failure) {
        problems.push_back({where, failure.what()});
    }
    blame(problems, path.string());
    return {hasErrors(problems) ? std::nullopt : std::optional(std::move(inputs)), problems};
}

std::string rulesReport(const std::vector<RuleTrace>& cycles) {
    Json report = Json::array();
    for (const RuleTrace& cycle : cycles) {
        report.push_back({{"stack", cycle.stack}, {"output", cycle.output}});
    }
    return formatJson(report);
}

} // namespace defilade
