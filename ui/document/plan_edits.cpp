#include "ui/document/plan_edits.h"

#include "core/base/text.h"
#include "core/plans/plan_runner.h"

#include <ranges>

namespace defilade::ui {
namespace {

using Part = Selection::Part;

bool anyAnswersTo(const Scenario& scenario, const std::string& name) {
    return std::ranges::any_of(scenario.units, [&](const Unit& unit) { return unit.answersTo({name}); });
}

template <class Item>
void noteRenamings(const std::vector<Item>& items, const Scenario& before, const Scenario& next,
                   Renamings& renamings) {
    for (const Item& item : items) {
        if (const Item* former = formerly(item, before, next); former != nullptr && former->id != item.id) {
            renamings[{Selection::of(item.id).part, former->id.text}] = item.id.text;
        }
    }
}

/// A team is renamed when the last of its members leaves it for another.
void noteRenamedTeams(const Scenario& before, const Scenario& next, Renamings& renamings) {
    for (const Unit& unit : next.units) {
        const Unit* former = before.find(unit.id);
        for (const auto member : {&Soldiering::team, &Soldiering::element}) {
            const std::string& old = (former != nullptr ? *former : unit).soldiering.*member;
            if (old != unit.soldiering.*member && !(unit.soldiering.*member).empty() &&
                !anyAnswersTo(next, old)) {
                renamings[{Part::Unit, old}] = unit.soldiering.*member;
            }
        }
    }
}

/// A leader who is given a command brings those who follow him, or they would trail him into danger. They
/// become a team of his name, and keep to his name.
void teamUpFollowers(const Scenario& before, Scenario& next) {
    for (const Unit& leader : next.units) {
        const Unit* former = formerly(leader, before, next);
        const auto named = [](const Scenario& scenario, const Unit& unit) {
            return std::ranges::any_of(scenario.commands,
                                       [&](const Command& command) { return unit.answersTo(command.team); });
        };
        if (!leader.follows.empty() || former == nullptr || !named(next, leader)) {
            continue;
        }
        const bool renamed = former->id != leader.id;
        const bool enlisted = !named(before, *former) && !next.followersOf(leader).empty();
        for (Unit& member : next.units) {
            std::string& team = member.soldiering.team;
            if ((renamed || enlisted) && next.groupOf(member.id) == leader.id &&
                (team.empty() ? enlisted && !member.rides : team == former->id.text)) {
                team = leader.id.text;
            }
        }
    }
}

} // namespace

void rename(Command& command, const Renamings& renamings) {
    const auto renamer = [&](Part part) {
        return [&, part](std::string& name) {
            const auto found = renamings.find({part, name});
            if (found != renamings.end() && !name.empty()) {
                name = found->second;
            }
        };
    };
    std::ranges::for_each(command.team, renamer(Part::Unit));
    std::ranges::for_each(command.watchers, renamer(Part::Unit));
    std::ranges::for_each(command.success, renamer(Part::Command));
    std::ranges::for_each(command.failure, renamer(Part::Command));
    const CommandKind* kind = findCommandKind(command.kind);
    renamer(kind != nullptr && kind->subjectIsHazard ? Part::Hazard : Part::Unit)(command.subject);
    renamer(Part::Graphic)(command.barrier);
}

void keepPlansWhole(const Scenario& before, Scenario& next) {
    if (next.commands.empty()) {
        return;
    }
    Renamings renamings;
    noteRenamings(next.units, before, next, renamings);
    noteRenamings(next.graphics, before, next, renamings);
    noteRenamings(next.hazards, before, next, renamings);
    noteRenamings(next.commands, before, next, renamings);
    noteRenamedTeams(before, next, renamings);
    const auto deleted = [&](const std::string& name) {
        return before.find(CommandId{name}) != nullptr && next.find(CommandId{name}) == nullptr;
    };
    for (Command& command : next.commands) {
        rename(command, renamings);
        std::erase_if(command.success, deleted);
        std::erase_if(command.failure, deleted);
    }
    teamUpFollowers(before, next);
}

Names teamNames(const Scenario& scenario, std::optional<Side> side) {
    Names names;
    for (std::size_t level = 0; level < 3; ++level) {
        for (const Unit& unit : scenario.units) {
            const std::string name =
                std::array{unit.soldiering.team, unit.soldiering.element, unit.id.text}.at(level);
            if (unit.side == side.value_or(unit.side) && !name.empty() &&
                std::ranges::count(names, name) == 0) {
                names.push_back(name);
            }
        }
    }
    return names;
}

Names groupOf(const Scenario& scenario, const Selection& selection) {
    Names team;
    for (const std::string& name : teamNames(scenario, std::nullopt)) {
        bool adds = false;
        bool strays = false;
        for (const Unit& unit : scenario.units) {
            adds = adds || (unit.answersTo({name}) && !unit.answersTo(team) &&
                            !scenario.leaderOf(unit).answersTo(team));
            // A leader stands for its group.
            const bool chosen = selection.includes(Selection::of(unit.id)) ||
                                selection.includes(Selection::of(scenario.leaderOf(unit).id));
            strays = strays || (unit.answersTo({name}) && !chosen);
        }
        if (adds && !strays) {
            team.push_back(name);
        }
    }
    return team;
}

Command& addCommand(Scenario& scenario, const CommandKind& kind, const PlanId& plan,
                    const Selection& selection) {
    Command command{
        .id = {freshName(kind.reads("barrier") ? "breach" : lowered(kind.title), namesOf(scenario.commands))},
        .plan = plan,
        .kind = kind.name};
    Command* before = scenario.find(selection.command());
    if (before == nullptr || before->plan != plan || before->kind == "terminate") {
        before = nullptr;
    }
    Names team = before != nullptr ? before->team : groupOf(scenario, selection);
    bool placed = false;
    for (const Command& other : std::ranges::reverse_view(scenario.commands)) {
        if (team.empty() && other.plan == plan) {
            team = other.team;
        }
        placed = placed || (other.plan == plan && other.node);
    }
    command.team = kind.reads("team") ? team : Names();
    command.duration = kind.name == "wait" ? std::optional(30.0) : std::nullopt;
    command.signal = kind.name == "signal" ? "go" : "";
    if (placed) {
        const std::map<CommandId, Point> places = layOut(scenario, plan);
        Point place = before != nullptr ? places.at(before->id) + Point{columnPitch, 0} : Point();
        while (std::ranges::any_of(places, [&](const auto& other) {
            return std::abs(other.second.x - place.x) < columnPitch - 20 &&
                   std::abs(other.second.y - place.y) < rowPitch - 20;
        })) {
            place.y += rowPitch;
        }
        command.node = place;
    }
    if (before != nullptr) {
        // A search takes its red arrow on a find, which is when there is something to deal with.
        const CommandKind* added = findCommandKind(command.kind);
        const CommandKind* earlier = findCommandKind(before->kind);
        const bool onFind =
            earlier != nullptr && earlier->findsHazards && added != nullptr && added->subjectIsHazard;
        (onFind ? before->failure : before->success).push_back(command.id.text);
    }
    return scenario.commands.emplace_back(std::move(command));
}

void keepStarted(Scenario& scenario, const CommandId& first) {
    Command* command = scenario.find(first);
    if (command != nullptr && std::ranges::none_of(scenario.commands, [&](const Command& other) {
            return other.plan == command->plan &&
                   (other.when != Cue::InTurn || startsUnasked(other, scenario));
        })) {
        command->when = Cue::Start;
    }
}

} // namespace defilade::ui
