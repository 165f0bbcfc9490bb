#pragma once

#include "core/scenario/scenario.h"

// Ready-made units: those that come with Defilade, and the analyst's own, which serve every scenario. A
// template is a unit whose name is the template's, and whose places do not matter, nor its side unless that
// is neutral. These lists also hold the units that follow one.
#include <QString>

namespace defilade::ui {

const std::vector<Unit>& standardTemplates();
/// As it is placed for that side. The standard truck patrols for an opponent, and is transport for one's own.
Unit templateFor(Side side, Unit pattern);

/// These throw Failure, and never write over a file that they could not read.
std::vector<Unit> ownTemplates();
std::vector<Unit> followersOfTemplate(const Unit& leader);
void saveTemplate(const Unit& unit,
                  const std::vector<const Unit*>& followers = {}); ///< Replaces one of the same name.
void removeTemplate(const UnitId& name);

/// In a sentence, for one that is a leader.
QString purposeOfTemplate(const Unit& pattern);

} // namespace defilade::ui
