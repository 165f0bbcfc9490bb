#pragma once

#include "ui/document/workspace.h"

namespace defilade::ui {

/// Lays a stretch of a run along a row of pixels.
struct TimeScale {
    double left = 0;
    double width = 1;
    double from = 0; ///< Seconds.
    double span = 60;

    double xOf(double seconds) const { return left + (seconds - from) / span * width; }
    double secondsAt(double x) const { return from + std::clamp((x - left) / width, 0.0, 1.0) * span; }

    /// Ticks that begin at `y`, with the clock's times under them, in the painter's pen. None is written
    /// beyond `right`.
    void paintClock(QPainter& painter, const ClockTime& start, double y, double right) const;
};

/// The seconds that a timeline must hold: the run, what is likely to come of it, and any run that it is
/// compared with.
double spanOfRun(Workspace& workspace);

/// Goes to that moment; or, in a run that cannot go on, no farther than its end.
void seekSeconds(Player& player, double seconds);

} // namespace defilade::ui
