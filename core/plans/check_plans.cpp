#include "core/plans/check_plans.h"

#include "core/base/text.h"
#include "core/plans/plan_runner.h"
#include "core/route/a_star.h"

#include <fmt/format.h>

namespace defilade {
namespace {

template <class Map>
Names keysOf(const Map& map) {
    Names keys;
    std::ranges::transform(map, std::back_inserter(keys), [](const auto& entry) { return entry.first; });
    return keys;
}

std::string noSuch(std::string_view noun, const std::string& name, const Names& known) {
    return fmt::format("There is no {} called {}. {}", noun, inQuotes(name),
                       known.empty() ? "Add one." : suggestion(name, known));
}

void checkNames(const Scenario& scenario, const Command& command, const std::string& key, const Names& names,
                const Complain& complain) {
    const std::optional<Side> side = scenario.sideOf(command);
    for (const std::string& name : names) {
        const auto answers = [&](const Unit& unit) { return unit.answersTo({name}); };
        const auto stranger = std::ranges::find_if(
            scenario.units, [&](const Unit& unit) { return answers(unit) && unit.side != side; });
        if (std::ranges::none_of(scenario.units, answers)) {
            complain(key, fmt::format("There is no team, element or unit called {}. Choose another.",
                                      inQuotes(name)));
        } else if (stranger != scenario.units.end()) {
            complain(key, fmt::format("{} is {}, but this plan is for {}. Give each side a plan of its own.",
                                      stranger->id.text, nameOf(stranger->side),
                                      nameOf(side.value_or(Side::Blue))));
        }
    }
}

void checkPlaces(const Scenario& scenario, const Command& command, const CommandKind& kind,
                 const Complain& complain) {
    if (command.toAlarm && kind.reads("to_alarm")) {
        if (std::ranges::none_of(scenario.commands, [&](const Command& other) {
                return other.plan == command.plan && other.conditional() && other.when != Cue::Signal;
            })) {
            complain("to_alarm", "Nothing in its plan starts on an alarm, contact, a noise or a casualty. "
                                 "Set Starts, or pick a place.");
        }
        return;
    }
    if (command.points.size() < kind.fewestPlaces) {
        complain("points",
                 kind.fewestPlaces == 1
                     ? "It has no place. Pick one on the map."
                     : fmt::format("It needs at least {} places. Pick them on the map.", kind.fewestPlaces));
    } else if (command.points.size() > kind.mostPlaces && kind.reads("points")) {
        complain("points", fmt::format("It has {} places, and can use {}. Remove the rest.",
                                       command.points.size(), kind.mostPlaces));
    }
    for (std::size_t i = 0; i < command.points.size() && kind.reads("points") && !command.byHand(); ++i) {
        const Point place = command.points[i];
        const Ground ground = scenario.terrain.groundAt(place);
        if (!scenario.terrain.grid.contains(place)) {
            complain(fmt::format("points[{}]", i), offTheMap(scenario.terrain.grid, place));
        } else if (!scenario.grounds[ground].passable && !kind.reads("barrier") &&
                   !scenario.bareGraph(Platform::Foot).admits(place)) {
            complain(fmt::format("points[{}]", i),
                     fmt::format("{} is on ground that cannot be entered ({}). Move it.", formatPoint(place),
                                 nameOf(ground)));
        }
    }
}

void checkArrows(const Scenario& scenario, const Command& command, const Complain& complain) {
    for (const auto& [key, arrows] :
         {std::pair{"success", &command.success}, {"failure", &command.failure}}) {
        for (const std::string& name : *arrows) {
            if (const Command* next = scenario.find(CommandId{name}); next == nullptr) {
                complain(key, noSuch("command", name, namesOf(scenario.commands)));
            } else if (next->plan != command.plan) {
                complain(key, fmt::format("{} is in another plan. Join plans with a signal, not an arrow.",
                                          inQuotes(name)));
            }
        }
    }
}

void checkCue(const Scenario& scenario, const Command& command, const Complain& complain) {
    const auto checkSent = [&](const std::string& key, const std::string& signal) {
        if (std::ranges::none_of(scenario.commands, [&](const Command& other) {
                return other.kind == "signal" && other.signal == signal;
            })) {
            complain(key,
                     signal.empty()
                         ? "It starts on a signal, but names none. Name one."
                         : fmt::format("No command sends the signal {}. Add a Signal, or change the name.",
                                       inQuotes(signal)));
        }
    };
    if (command.kind == "wait" && !command.signal.empty()) {
        checkSent("signal", command.signal);
    }
    if (command.when == Cue::Signal) {
        checkSent("cue", command.cue);
    } else if (command.conditional() && command.watchers.empty() && !scenario.sideOf(command)) {
        complain("watchers", "Its plan commands nobody, and so has no side. Say who is to notice.");
    } else if (command.conditional()) {
        checkNames(scenario, command, "watchers", command.watchers, complain);
    }
}

bool startTogether(const Scenario& scenario, const Command& a, const Command& b) {
    const auto splitsInto = [&](const Command& from) {
        const auto both = [&](const Names& arrows) {
            return std::ranges::count(arrows, a.id.text) > 0 && std::ranges::count(arrows, b.id.text) > 0;
        };
        return both(from.success) || both(from.failure);
    };
    return a.plan == b.plan && a.after == b.after && !a.waitsForAll && !b.waitsForAll && !a.byHand() &&
           ((startsUnasked(a, scenario) && startsUnasked(b, scenario)) ||
            std::ranges::any_of(scenario.commands, splitsInto));
}

void checkStart(const Scenario& scenario, const Command& command, const CommandKind& kind,
                const Complain& complain) {
    if (command.kind == "terminate" && command.when == Cue::InTurn && command.after == 0 &&
        startsUnasked(command, scenario)) {
        complain("when", "No arrow leads to it, so it would end the plan at once. Draw one.");
    }
    for (const Command& earlier :
         std::span(scenario.commands.data(), kind.roles.empty() ? scenario.commands.data() : &command)) {
        const CommandKind* other = findCommandKind(earlier.kind);
        const auto shared = std::ranges::find_if(scenario.units, [&](const Unit& unit) {
            return unit.answersTo(command.team) && unit.answersTo(earlier.team);
        });
        if (other != nullptr && !other->roles.empty() && shared != scenario.units.end() &&
            startTogether(scenario, command, earlier)) {
            complain("team", fmt::format("It starts together with {}, and {} cannot do both. Join them with "
                                         "an arrow, or split the team.",
                                         inQuotes(earlier.id.text), shared->id.text));
            return;
        }
    }
}

/// Warns of a place behind barriers, where no command breaches any. A long search is given up.
void checkWayTo(const Scenario& scenario, const Command& command, Problems& problems) {
    constexpr std::int64_t budget = 100'000;
    const auto member =
        std::ranges::find_if(scenario.units, [&](const Unit& unit) { return unit.answersTo(command.team); });
    if (command.kind != "move" || command.points.empty() || command.toAlarm || command.byHand() ||
        member == scenario.units.end() || scenario.terrain.walls.empty() ||
        std::ranges::any_of(scenario.commands, [](const Command& other) { return !other.barrier.empty(); })) {
        return;
    }
    Scenario opened = scenario;
    if (const std::shared_ptr<const Terrain> land = scenario.landFor(member->side, {})) {
        opened.terrain = *land;
    }
    const TerrainGraph graph = opened.bareGraph(Platform::Foot);
    if (!graph.admits(member->position) || !graph.admits(command.points.back())) {
        return;
    }
    const SearchResult result = AStar<TerrainGraph>().search(
        graph, graph.nodeAt(graph.footholdOf(member->position).value()),
        graph.nodeAt(graph.footholdOf(command.points.back()).value()), NoObserver(), {}, budget);
    if (!result.found() && result.expanded < budget) {
        problems.push_back(
            {fmt::format("commands.{}.points", command.id.text),
             member->id.text +
                 " has no way there, and no command breaches a barrier. Add a breach, or move the place.",
             Severity::Warning});
    }
}

void checkCommand(const Scenario& scenario, const Command& command, const Complain& complain) {
    const CommandKind* kind = findCommandKind(command.kind);
    if (kind == nullptr) {
        Names known;
        std::ranges::transform(allCommandKinds(), std::back_inserter(known), &CommandKind::name);
        complain("kind", noSuch("kind of command", command.kind, known));
        return;
    }
    if (kind->reads("team") && command.team.empty()) {
        complain("team", "It has no team. Choose who is to do it.");
    }
    checkNames(scenario, command, "team", kind->reads("team") ? command.team : Names(), complain);
    checkPlaces(scenario, command, *kind, complain);
    checkArrows(scenario, command, complain);
    checkCue(scenario, command, complain);
    checkStart(scenario, command, *kind, complain);
    if (kind->check != nullptr) {
        kind->check(command, scenario, complain);
    }
}

void checkOverrides(const Overrides& overrides, Problems& problems) {
    static const Doctrine usual;
    for (const auto& [role, task] : overrides.roles) {
        if (!usual.roles().contains(role)) {
            problems.push_back({"roles." + role, noSuch("role", role, keysOf(usual.roles()))});
        } else if (!usual.tasks().contains(task) && !overrides.tasks.contains(task)) {
            problems.push_back({"roles." + role, noSuch("task", task, keysOf(usual.tasks()))});
        }
    }
    Names behaviours;
    std::ranges::transform(tasks::allBehaviours(), std::back_inserter(behaviours), &tasks::Behaviour::name);
    for (const auto& [task, tunings] : overrides.tasks) {
        if (!usual.tasks().contains(task) &&
            std::ranges::count(overrides.roles, task, [](const auto& entry) { return entry.second; }) == 0) {
            problems.push_back(
                {"tasks." + task, "No role has this task. " + suggestion(task, keysOf(usual.tasks()))});
        }
        for (const auto& [name, tuning] : tunings) {
            const std::string where = fmt::format("tasks.{}.{}", task, name);
            if (tasks::findBehaviour(name) == nullptr) {
                problems.push_back({where, noSuch("behaviour", name, behaviours)});
            } else if (const auto read = tasks::Trigger::parse(tuning.trigger);
                       !read.value && !tuning.trigger.empty()) {
                problems.push_back({where + ".trigger", read.problems.front().message});
            }
        }
    }
}

} // namespace

Problems checkPlans(const Scenario& scenario) {
    Problems problems;
    for (const Command& command : scenario.commands) {
        checkCommand(scenario, command, [&](const std::string& key, const std::string& message) {
            problems.push_back({fmt::format("commands.{}.{}", command.id.text, key), message});
        });
        checkWayTo(scenario, command, problems);
    }
    append(problems, checkFlow(scenario));
    checkOverrides(scenario.overrides, problems);
    return problems;
}

Problems checkReadiness(const Scenario& scenario) {
    Problems problems = checkPlacement(scenario);
    append(problems, checkPlans(scenario));
    return problems;
}

Problems checkWhole(const Scenario& scenario) {
    const Problems problems = checkValues(scenario);
    return hasErrors(problems) ? problems : checkReadiness(scenario);
}

} // namespace defilade
