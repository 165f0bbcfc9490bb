#pragma once

#include "core/scenario/scenario.h"

// Ready-made units: those that come with Defilade, and the analyst's own, which serve every scenario. A
// template is a unit whose name is the template's, and whose side and places do not matter.
namespace defilade::ui {

const std::vector<Unit>& standardTemplates();

/// These throw Failure, and never write over a file that they could not read.
std::vector<Unit> ownTemplates();
void saveTemplate(Unit unit); ///< Replaces one of the same name.
void removeTemplate(const UnitId& name);

} // namespace defilade::ui
