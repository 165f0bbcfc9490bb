#include "ui/panels/time_scale.h"

#include "ui/paint/colours.h"

#include <QPainter>

namespace defilade::ui {
namespace {

/// The first round length of time that is at least `seconds`.
double roundTimeAbove(double seconds) {
    for (const double round :
         {1, 5, 10, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10'800, 21'600, 43'200}) {
        if (round >= seconds) {
            return round;
        }
    }
    return std::ceil(seconds / 86'400) * 86'400;
}

/// A guess at how much longer the slowest traveller will take.
double secondsToGo(const Recording& recording) {
    double longest = 60;
    const Frame end = frameAt(recording, recording.end());
    for (const UnitFrame& unit : end.units) {
        longest = std::max(longest, unit.unit->goal
                                        ? 1.5 * length(unit.routeAhead()) / end.scenario->speedOf(*unit.unit)
                                        : 0);
    }
    return longest;
}

} // namespace

void TimeScale::paintClock(QPainter& painter, const ClockTime& start, double y, double right) const {
    const auto every = static_cast<std::int64_t>(roundTimeAbove(70 * span / width));
    const auto first = static_cast<std::int64_t>(std::ceil(from));
    painter.setFont(mapFont(11));
    for (std::int64_t after = first + (every - (start.seconds + first) % every) % every;; after += every) {
        const double x = xOf(static_cast<double>(after));
        if (x > left + width) {
            break;
        }
        const ClockTime clock = start.after(static_cast<double>(after));
        const QString text = QString::fromStdString(
            every >= 86'400 ? clock.date().substr(5) : clock.timeOfDay().substr(0, every < 60 ? 8 : 5));
        painter.drawLine(QLineF(x, y, x, y + 4));
        const double half = painter.fontMetrics().horizontalAdvance(text) / 2.0;
        if (x > half && x + half + 4 < right) {
            painter.drawText(QPointF(x - half, y + 17), text);
        }
    }
}

double spanOfRun(Workspace& workspace) {
    const Recording& recording = workspace.player().recording();
    if (recording.empty()) {
        return 60;
    }
    const TickLength tick = recording.tickLength();
    const double recorded = tick.secondsAt(recording.end());
    const double other =
        workspace.comparison() != nullptr ? tick.secondsAt(workspace.comparison()->other().end()) : 0;
    return std::max(
        other,
        workspace.player().run().canGoOn()
            ? roundTimeAbove(recorded + (workspace.player().inExercise() ? 20 : secondsToGo(recording)))
            : std::max(recorded, 10.0));
}

void seekSeconds(Player& player, double seconds) {
    if (const Recording& recording = player.recording(); !recording.empty()) {
        const Tick tick = recording.tickLength().ticksIn(seconds);
        player.seek(player.run().canGoOn() ? tick : std::min(tick, recording.end()));
    }
}

} // namespace defilade::ui
