#pragma once

#include "core/scenario/scenario.h"

namespace defilade::bench {

/// The ridge sample with that many patrols in place of its own. Each goes round three random places, up to 3
/// km apart, and sees 900 m. They are placed within the box between the scout and its goal if `nearTheWay`,
/// and otherwise anywhere.
Scenario patrolledRidge(int patrols, bool nearTheWay);

/// The same with 100 patrols and no scout, but that many evaders in groups of five. Each group goes between
/// two random places, 16 km apart on average.
Scenario crowdedRidge(int evaders);

/// That many soldiers in teams of five, half on each of two opposite edges of a town 300 m square, making for
/// the middle of the other edge. With more `towns`, they are shared among that many, which stand in a row
/// with high walls between.
Scenario townBattle(int soldiers, int towns);

} // namespace defilade::bench
