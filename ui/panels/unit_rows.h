#pragma once

#include "core/scenario/scenario.h"

// Which settings the inspector shows for a unit, as keys and the headings of their folds.
namespace defilade::ui {

Names mindKeys(const Unit& unit);
Names commonKeys(const Unit& unit, bool atGoal);

/// The names that a setting of a unit can take, with the one that it has; empty if it is not such a setting.
Names choicesOfUnit(const std::string& key, const Unit& unit, const Scenario& scenario);

bool isCommanded(const Unit& unit, const Scenario& scenario);

/// What decides the rows of a unit, besides its flags.
Names shapeOfForm(const Unit& unit, const Scenario& scenario);

} // namespace defilade::ui
