#include "core/base/text.h"
#include "core/scenario/group_orders.h"
#include "core/scenario/parameters.h"

#include <fmt/format.h>

#include <set>

namespace defilade {
namespace {

/// A message if the setting fails.
template <class Owner>
std::optional<std::string> setParameter(Owner& owner, std::string_view key, std::string_view text) {
    const Parameter<Owner>* found = findParameter(parametersOf<Owner>(), key);
    if (found == nullptr) {
        std::vector<std::string> keys;
        for (const Description& description : parametersOf<Owner>()) {
            keys.push_back(description.key);
        }
        return fmt::format("There is no setting called {}. {}", inQuotes(key), suggestion(key, keys));
    }
    const Value value = found->parse(text);
    if (std::optional<std::string> fault = found->fault(value)) {
        return fault;
    }
    found->set(owner, value);
    return std::nullopt;
}

/// Splits `path` after the longest of `names` that it starts with, since a name may hold dots of its own.
template <class Set>
std::optional<std::string> setInNamed(const std::vector<std::string>& names, std::string_view noun,
                                      std::string_view path, Set set) {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (path.starts_with(names[i] + '.') && (!best || names[i].size() > names[*best].size())) {
            best = i;
        }
    }
    if (best) {
        return set(*best, path.substr(names[*best].size() + 1));
    }
    if (std::ranges::find(names, path) != names.end()) {
        return fmt::format("This names a whole {}. Add a dot and the setting to change.", noun);
    }
    const std::string_view name = split(path, '.').front();
    return fmt::format("There is no {} called {}. {}", noun, inQuotes(name), suggestion(name, names));
}

/// A key may also be that of one waypoint, as in waypoints[0].wait.
std::optional<std::string> setUnitParameter(Unit& unit, std::string_view key, std::string_view text) {
    if (!key.starts_with("waypoints[") && !key.starts_with("waypoints.")) {
        return setParameter(unit, key, text);
    }
    std::vector<std::string> names(unit.waypoints.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        names[i] = fmt::format("waypoints[{}]", i);
    }
    return setInNamed(names, "waypoint", key, [&](std::size_t i, std::string_view rest) {
        return setParameter(unit.waypoints[i], rest, text);
    });
}

template <class Item>
std::optional<std::string> setInList(std::vector<Item>& items, std::string_view path, std::string_view text) {
    return setInNamed(namesOf(items), Item::noun, path,
                      [&](std::size_t i, std::string_view key) { return setParameter(items[i], key, text); });
}

/// Refuses a change that its leader's orders would override.
std::optional<std::string> setInUnit(Scenario& scenario, std::string_view path, std::string_view text) {
    return setInNamed(namesOf(scenario.units), Unit::noun, path, [&](std::size_t i, std::string_view key) {
        Unit changed = scenario.units[i];
        std::optional<std::string> fault = setUnitParameter(changed, key, text);
        const Unit& unit = scenario.units[i];
        if (!fault && !unit.follows.empty() && ordersOf(changed) != ordersOf(unit)) {
            fault = fmt::format("{} takes this from its leader. Set it for {} instead.",
                                inQuotes(unit.id.text), inQuotes(scenario.leaderOf(unit).id.text));
        }
        if (!fault) {
            scenario.units[i] = std::move(changed);
        }
        return fault;
    });
}

/// Each of the units that `counts` passes.
template <class Counts>
std::optional<std::string> setInEach(Scenario& scenario, std::string_view key, std::string_view text,
                                     Counts counts) {
    if (key == "id") {
        return "Units cannot share a name. Rename them one by one.";
    }
    std::optional<std::string> fault;
    for (Unit& unit : scenario.units) {
        if (counts(unit) && !fault) {
            fault = setParameter(unit, key, text);
        }
    }
    return fault;
}

std::optional<std::string> setInSide(Scenario& scenario, std::string_view path, std::string_view text) {
    return setInNamed(sideNames(), "side", path, [&](std::size_t i, std::string_view key) {
        const auto side = static_cast<Side>(i);
        if (std::ranges::count(scenario.units, side, &Unit::side) == 0) {
            return std::optional(
                fmt::format("There is no {} unit. Add one, or name another side.", nameOf(side)));
        }
        return setInEach(scenario, key, text, [&](const Unit& unit) { return unit.side == side; });
    });
}

std::optional<std::string> setInGroup(Scenario& scenario, std::string_view path, std::string_view text) {
    return setInNamed(namesOf(scenario.units), "group", path, [&](std::size_t i, std::string_view key) {
        const UnitId leader = scenario.groupOf(scenario.units[i].id);
        return setInEach(scenario, key, text,
                         [&](const Unit& unit) { return scenario.groupOf(unit.id) == leader; });
    });
}

/// Whether there is such a role, task or behaviour is for checkPlans() to say.
std::optional<std::string> setOverride(Overrides& overrides, std::string_view path, std::string_view text) {
    const std::vector<std::string_view> parts = split(path, '.');
    if (parts.front() == "roles" && parts.size() == 2) {
        overrides.roles[std::string(parts[1])] = trimmed(text);
        return std::nullopt;
    }
    if (parts.front() == "roles" || parts.size() != 4) {
        return "Write it as roles.ROLE=TASK, or as tasks.TASK.BEHAVIOUR.priority=NUMBER.";
    }
    Overrides changed = overrides;
    std::optional<std::string> fault =
        setParameter(changed.tasks[std::string(parts[1])][std::string(parts[2])], parts[3], text);
    if (!fault) {
        overrides = changed;
    }
    return fault;
}

std::optional<std::string> setByPath(Scenario& scenario, std::string_view path, std::string_view text) {
    const std::string_view head = split(path, '.').front();
    const std::string_view rest = path.substr(std::min(head.size() + 1, path.size()));
    if (head == Setting::sides) {
        return setInSide(scenario, rest, text);
    }
    if (head == Setting::groups) {
        return setInGroup(scenario, rest, text);
    }
    if (head == Unit::listKey) {
        return setInUnit(scenario, rest, text);
    }
    std::vector<std::string> heads = listKeys();
    if (std::ranges::count(heads, head) > 0) {
        std::optional<std::string> fault;
        forEachList(
            [&]<class Item>(std::vector<Item>& items) {
                if (head == Item::listKey) {
                    fault = setInList(items, rest, text);
                }
            },
            scenario);
        return fault;
    }
    if (head == "roles" || head == "tasks") {
        return setOverride(scenario.overrides, path, text);
    }
    if (head == "ground") {
        return setInNamed(groundNames(), "ground class", rest, [&](std::size_t i, std::string_view key) {
            return setParameter(scenario.grounds[allGrounds.at(i)], key, text);
        });
    }
    if (head == "platforms") {
        return setInNamed(platformNames(), "platform", rest, [&](std::size_t i, std::string_view key) {
            return setParameter(scenario.platforms[allPlatforms.at(i)], key, text);
        });
    }
    const Names groups{"briefing", "forces", "weather", "links", "heat", "combat"};
    if (!rest.empty() && std::ranges::count(groups, head) == 0) {
        heads.insert(heads.end(), {"sides", "groups", "roles", "tasks", "ground", "platforms"});
        heads.insert(heads.end(), groups.begin(), groups.end());
        return fmt::format("There is no list called {}. {}", inQuotes(head), suggestion(head, heads));
    }
    return setParameter(scenario, path, text);
}

} // namespace

std::vector<Setting> settingsOf(const Scenario& scenario) {
    std::vector<Setting> all;
    const auto add = [&]<class Owner>(const Owner& owner, const std::string& list, const std::string& name) {
        for (const Parameter<Owner>& described : parametersOf<Owner>()) {
            const Description& description = described;
            all.push_back({list.empty() ? described.key : fmt::format("{}.{}.{}", list, name, described.key),
                           list, name, description, described.get(owner)});
        }
    };
    add(scenario, "", "");
    forEachList(
        [&](const auto& items) {
            std::ranges::for_each(
                items, [&](const auto& item) { add(item, std::string(item.listKey), item.id.text); });
        },
        scenario);
    for (const Side side : {Side::Blue, Side::Red, Side::Neutral}) {
        if (std::ranges::count(scenario.units, side, &Unit::side) > 1) {
            add(*std::ranges::find(scenario.units, side, &Unit::side), std::string(Setting::sides),
                std::string(nameOf(side)));
        }
    }
    std::set<UnitId> leaders;
    for (const Unit& unit : scenario.units) {
        if (const Unit& leader = scenario.leaderOf(unit);
            &leader != &unit && leaders.insert(leader.id).second) {
            add(leader, std::string(Setting::groups), leader.id.text);
        }
    }
    std::erase_if(all, [](const Setting& one) { return one.isOfSeveral() && one.description.required; });
    std::ranges::for_each(allGrounds, [&](Ground ground) {
        add(scenario.grounds[ground], "ground", std::string(nameOf(ground)));
    });
    std::ranges::for_each(allPlatforms, [&](Platform kind) {
        add(scenario.platforms[kind], "platforms", platformNames().at(static_cast<std::size_t>(kind)));
    });
    for (const auto& [role, task] : scenario.overrides.roles) {
        all.push_back({"roles." + role,
                       "roles",
                       role,
                       {.key = "task", .label = "Task", .kind = Description::Kind::Name},
                       task});
    }
    for (const auto& [task, tunings] : scenario.overrides.tasks) {
        for (const auto& [behaviour, tuning] : tunings) {
            add(tuning, "tasks", fmt::format("{}.{}", task, behaviour));
        }
    }
    for (const Unit& unit : scenario.units) {
        for (std::size_t i = 0; i < unit.waypoints.size(); ++i) {
            add(unit.waypoints[i], std::string(Unit::listKey),
                fmt::format("{}.waypoints[{}]", unit.id.text, i));
        }
    }
    return all;
}

std::optional<Problem> applySetting(Scenario& scenario, std::string_view path, std::string_view text) {
    if (std::optional<std::string> fault = setByPath(scenario, path, text)) {
        return Problem{std::string(path), std::move(*fault)};
    }
    scenario.derive();
    return std::nullopt;
}

std::optional<Problem> applySetting(Scenario& scenario, std::string_view setting) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string_view::npos) {
        return Problem{std::string(setting), "A setting needs a value. Write it as PATH=VALUE."};
    }
    return applySetting(scenario, trimmed(setting.substr(0, equals)), setting.substr(equals + 1));
}

} // namespace defilade
