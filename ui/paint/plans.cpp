#include "ui/paint/plans.h"

#include "ui/paint/colours.h"

namespace defilade::ui {
int numberOf(const Command& command, const Scenario& scenario) {
    int number = 0;
    for (const Command& other : scenario.commands) {
        if (other.plan == command.plan) {
            ++number;
        }
        if (other.id == command.id) {
            break;
        }
    }
    return number;
}

std::optional<QColor> colourOf(Progress progress) {
    static const std::map<Progress, QColor> shades{{Progress::Running, 0xFFD60A},
                                                   {Progress::Succeeded, 0x28A860},
                                                   {Progress::Failed, 0xE43840},
                                                   {Progress::FailedForward, 0xF08C1E},
                                                   {Progress::Stopped, 0x8C929E}};
    return shades.contains(progress) ? std::optional(shades.at(progress)) : std::nullopt;
}

QString wordsFor(Progress progress) {
    return std::array{"Not begun", "Waiting", "Running", "Succeeded", "Failed", "Failed forward", "Stopped"}
        .at(static_cast<std::size_t>(progress));
}

void drawPlanArrow(QPainter& painter, const QPainterPath& path, const QColor& colour) {
    constexpr double head = 15;
    constexpr double gap = 9; // For the badge.
    const double whole = path.length();
    if (whole < head + gap) {
        return;
    }
    const QPointF tip = path.pointAtPercent(path.percentAtLength(whole - gap));
    QPointF neck = path.pointAtPercent(path.percentAtLength(whole - gap - head));
    // In 3D the path may jump there, over a part that is hidden.
    if (const double stretch = QLineF(tip, neck).length() / head; stretch > 1) {
        neck = tip + (neck - tip) / stretch;
    }
    const QPointF aside = QPointF(neck.y() - tip.y(), tip.x() - neck.x()) * 0.55;
    QPen shaft = linePen(colour, 5, {(whole - gap - head + 1) / 5, 1e4});
    shaft.setCapStyle(Qt::FlatCap);
    const double opacity = painter.opacity();
    QPen rim = linePen(colour.darker(190), 6.5, {(whole - gap - head + 1) / 6.5, 1e4});
    rim.setCapStyle(Qt::FlatCap);
    painter.setOpacity(opacity * 0.3);
    painter.strokePath(path, rim);
    painter.setOpacity(opacity * 0.7);
    painter.strokePath(path, shaft);
    painter.setOpacity(opacity);
    painter.setPen(linePen(colour.darker(170), 0.8));
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({tip, neck + aside, neck - aside}));
}

} // namespace defilade::ui
