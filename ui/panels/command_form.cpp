#include "ui/panels/command_form.h"

#include "core/scenario/parameters.h"
#include "ui/document/plan_edits.h"
#include "ui/panels/parameter_form.h"

namespace defilade::ui {
namespace {

bool dealsWithHazard(const Command& command) {
    const CommandKind* kind = findCommandKind(command.kind);
    return kind != nullptr && kind->subjectIsHazard;
}

/// What there is to choose from, with whatever it already names, even if that has gone.
Names choicesFor(const std::string& key, const Command& command, const Scenario& scenario) {
    Names names;
    Names named;
    // The side is open to choice until another command of the plan has settled it.
    Scenario others{.units = scenario.units, .commands = scenario.commands};
    std::erase(others.commands, command);
    const std::optional<Side> side = scenario.sideOf(command);
    if (key == "team" || key == "watchers") {
        names = teamNames(scenario, command.byHand() ? side : others.sideOf(command.plan));
        named = key == "team" ? command.team : command.watchers;
    } else if (key == "success" || key == "failure") {
        std::erase_if(others.commands, [&](const Command& other) { return other.plan != command.plan; });
        names = namesOf(others.commands);
        named = key == "success" ? command.success : command.failure;
    } else if (key == "barrier") {
        for (const Graphic& graphic : scenario.graphics) {
            if (isBarrier(graphic.kind)) {
                names.push_back(graphic.id.text);
            }
        }
        named = {command.barrier};
    } else if (key == "subject" && dealsWithHazard(command)) {
        names = namesOf(scenario.hazards);
        named = {command.subject};
    } else if (key == "subject") {
        for (const Unit& unit : scenario.units) {
            const bool own = unit.side == side.value_or(unit.side);
            const bool fit = command.kind == "mount" ? own && unit.platform != Platform::Foot : !own;
            if (fit) {
                names.push_back(unit.id.text);
            }
        }
        named = {command.subject};
    }
    std::ranges::copy_if(named, std::back_inserter(names), [&](const std::string& name) {
        return !name.empty() && std::ranges::count(names, name) == 0;
    });
    return names;
}

void addRowsFor(ParameterForm& form, Workspace& workspace, const Command& command, const Names& keys) {
    for (const std::string& key : keys) {
        if (const Parameter<Command>* described = findParameter(parametersOf<Command>(), key)) {
            ParameterForm::Row row =
                form.rowFor(*described, [id = command.id](auto& scenario) { return scenario.find(id); });
            if (row.description.choices.empty()) {
                row.description.choices = choicesFor(key, command, workspace.shownScenario());
            }
            if (key == "subject") {
                row.description.label = command.kind == "mount" ? "Vehicle" : "Opponent";
            }
            if (key == "subject" && dealsWithHazard(command)) {
                row.description.label = "Danger area";
                row.description.unset = "The one found";
            }
            if (key == "duration" && dealsWithHazard(command)) {
                row.description.unset = "Until all are posted";
            }
            form.addRow(row);
        }
    }
}

} // namespace

Names shapeOfForm(const Command& command, const Scenario& scenario) {
    Names shape{command.kind, command.plan.text, std::to_string(static_cast<int>(command.when)),
                command.toAlarm ? "alarm" : ""};
    for (const char* key : {"team", "watchers", "success", "failure", "barrier", "subject"}) {
        std::ranges::copy(choicesFor(key, command, scenario), std::back_inserter(shape));
    }
    return shape;
}

void addOrderRows(ParameterForm& form, Workspace& workspace, const Command& command) {
    const CommandKind* kind = findCommandKind(command.kind);
    Names keys = kind != nullptr ? kind->keys : Names{"kind"};
    if (command.toAlarm) {
        std::erase(keys, "points");
    }
    keys.insert(keys.begin(), "id");
    form.addHeading(kind != nullptr ? QString::fromStdString(kind->title) : "Command");
    addRowsFor(form, workspace, command, keys);
}

void addFlowRows(ParameterForm& form, Workspace& workspace, const Command& command) {
    const CommandKind* kind = findCommandKind(command.kind);
    const bool ends = command.kind == "terminate";
    const char* cue = command.when == Cue::Signal ? "cue" : "watchers";
    form.addHeading("In the plan");
    addRowsFor(form, workspace, command,
               {"when", command.conditional() ? cue : "", "after", "wait_for_all",
                kind != nullptr && kind->span == CommandKind::Span::Instant ? "" : "timeout",
                ends ? "" : "success", ends ? "" : "failure"});
    ParameterForm::Row plan = form.rowFor(*findParameter(parametersOf<Command>(), "plan"),
                                          [id = command.id](auto& scenario) { return scenario.find(id); });
    plan.description.label = "Plan's name";
    plan.description.help = "A change renames the whole plan.";
    plan.set = [&document = workspace.document(), old = command.plan](const Value& value, Gesture gesture) {
        Scenario next = *document.scenario();
        for (Command& one : next.commands) {
            if (one.plan == old) {
                one.plan.text = std::get<std::string>(value);
            }
        }
        document.edit("Rename Plan", std::move(next), gesture);
    };
    form.addRow(plan);
}

} // namespace defilade::ui
