#include "core/facade/scenarios.h"

#include "core/base/text.h"
#include "core/io/rules_file.h"
#include "core/scenario/check.h"
#include "core/scenario/parameters.h"

#include <fmt/format.h>

namespace defilade {

Loaded<Scenario> withSettings(Scenario scenario, const std::vector<std::string>& settings,
                              std::string_view option) {
    Problems problems;
    for (const std::string& setting : settings) {
        if (constexpr std::string_view key = "rules="; setting.starts_with(key)) {
            const Loaded<std::string> rules = loadRules(setting.substr(key.size()));
            scenario.rules = rules.value.value_or(scenario.rules);
            append(problems, rules.problems);
        } else if (std::optional<Problem> problem = applySetting(scenario, setting)) {
            problem->where.insert(0, option);
            problems.push_back(*problem);
        }
    }
    return {hasErrors(problems) ? std::nullopt : std::optional(std::move(scenario)), problems};
}

Loaded<Scenario> withItems(Scenario scenario, std::string_view clipping) {
    Loaded<Scenario> items = parseClipping(clipping);
    if (!items.value) {
        return items;
    }
    forEachList([](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); },
                scenario, *items.value);
    const Problems problems = checkValues(scenario);
    if (hasErrors(problems)) {
        return {{}, problems};
    }
    scenario.derive();
    return {std::move(scenario), problems};
}

Scenario withoutItem(const Scenario& scenario, const std::string& list, const std::string& name) {
    if (const Names keys = listKeys(); std::ranges::count(keys, list) == 0) {
        throw Failure(fmt::format("There is no list called {}. {}", inQuotes(list), suggestion(list, keys)));
    }
    Scenario next = scenario;
    forEachList(
        [&]<class Item>(std::vector<Item>& items) {
            if (list == Item::listKey &&
                std::erase_if(items, [&](const Item& item) { return item.id.text == name; }) == 0) {
                throw Failure(fmt::format("There is no {} called {}. {}", Item::noun, inQuotes(name),
                                          suggestion(name, namesOf(items))));
            }
        },
        next);
    if (list == Unit::listKey) {
        next.handOver(scenario, std::array{UnitId{name}});
    }
    next.derive();
    return next;
}

const Unit& unitNamed(const Scenario& scenario, const std::string& name, std::string_view option) {
    if (const Unit* unit = scenario.find(UnitId{name})) {
        return *unit;
    }
    throw Failure(fmt::format("{}: There is no unit called {}. {}", option, inQuotes(name),
                              suggestion(name, namesOf(scenario.units))));
}

void requireAgreement(const ScenarioFile& file, const Path& named, std::string_view option) {
    Names names;
    for (const Path& path : file.unagreed) {
        names.push_back(std::filesystem::weakly_canonical(path).string());
    }
    if (!names.empty()) {
        throw Failure(
            fmt::format("{} uses files outside its own folder, and the output would hold a copy of them: {}. "
                        "If you agree to that, give {}.",
                        named.string(), listOf(names, "and"), option));
    }
}

} // namespace defilade
