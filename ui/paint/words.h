#pragma once

#include "core/record/frame.h"

#include <QString>

// What is said of units, in labels and panels.
namespace defilade::ui {

QString wordsFor(Stance stance);

/// As in "by 09:30 · wait 10 min"; empty if there is neither.
QString timingOf(const ClockTime& start, double wait, std::optional<double> deadline);

/// What a unit is doing or what has become of it, in a word or two; empty if it is simply on its way.
QString activityOf(const Status& status, const Unit& unit);

} // namespace defilade::ui
