#pragma once

#include "core/plans/command_kind.h"
#include "ui/document/selection.h"

// What can be done to plans.
namespace defilade::ui {

/// From one node of a plan graph to the next, when it is laid out.
inline constexpr double columnPitch = 160;
inline constexpr double rowPitch = 76;

/// The plan that orders given by hand belong to.
inline const PlanId ordersPlan{"orders"};

/// The new name of each item, by its kind and its old name.
using Renamings = std::map<std::pair<Selection::Part, std::string>, std::string>;

void rename(Command& command, const Renamings& renamings);

/// Makes commands follow whatever was renamed, and drops the arrows to those that were deleted.
void keepPlansWhole(const Scenario& before, Scenario& next);

/// Every team, then every element, then every unit; of one side, if one is given.
Names teamNames(const Scenario& scenario, std::optional<Side> side);

/// The fewest names for just the selected units.
Names groupOf(const Scenario& scenario, const Selection& selection);

/// Adds a command for the selected units. If a command of that plan is selected instead, the new one has its
/// team and follows it.
Command& addCommand(Scenario& scenario, const CommandKind& kind, const PlanId& plan,
                    const Selection& selection);

/// Where each command of the plan is drawn: where it was put, or else in columns that follow its arrows.
std::map<CommandId, Point> layOut(const Scenario& scenario, const PlanId& plan);

/// If an arrow to `first` has closed a loop, so that nothing starts its plan, it starts with the run.
void keepStarted(Scenario& scenario, const CommandId& first);

} // namespace defilade::ui
