#pragma once

#include "ui/document/selection.h"

// What can be done to whole units, danger areas, graphics, commands and map objects alike. Items that do not
// exist are passed over.
namespace defilade::ui {

/// Without the map objects, which may be many thousands.
std::vector<Selection> itemsOf(const Scenario& scenario);

Handling handlingOf(const Scenario& scenario, const Selection& item);

/// Neither hidden nor locked.
inline bool withinReach(const Scenario& scenario, const Selection& item) {
    return handlingOf(scenario, item) == Handling();
}

/// The name of an item that is locked in `before`, and changed or gone in `after`.
std::optional<std::string> brokenLock(const Scenario& before, const Scenario& after);

/// True if they differ at most in what is hidden or locked, in what routes are compared, and in how plans are
/// laid out.
bool sameButForHandling(Scenario a, Scenario b);

/// Its words are its name, its description, its briefing and what its sides are called. No unit acts on them.
void takeWords(Scenario& scenario, const Scenario& from);
bool sameWords(const Scenario& a, const Scenario& b);

/// Moves every point of the selected items by `shift`, or by as much of it as keeps them on the map.
void shiftItems(Scenario& scenario, const Selection& selection, Point shift);

/// A scenario that holds the selected items and nothing else.
Scenario clippingOf(const Scenario& scenario, const Selection& selection);

/// The box round all the points of all items; nothing if there are none.
std::optional<Box> extentOf(Scenario items);

/// Adds them under names that are free, moved as by shiftItems(), and says which they are.
Selection addItems(Scenario& scenario, Scenario items, Point shift);

} // namespace defilade::ui
