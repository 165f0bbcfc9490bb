#include "ui/picture/scoreboard.h"

#include "core/analysis/story.h"
#include "ui/paint/colours.h"
#include "ui/paint/furniture.h"

#include <QPainter>

#include <ranges>

namespace defilade::ui {

namespace {

QString scoreOf(const OverlayContent& content) {
    const Frame& frame = *content.frame;
    QStringList parts;
    if (const std::optional<EventKind> verdict = verdictAfter(frame.events)) {
        const Side winner = verdict == EventKind::BlueWon ? Side::Blue : Side::Red;
        parts << (verdict == EventKind::Drawn
                      ? "A draw"
                      : QString::fromStdString(frame.scenario->titleOf(winner) + " wins"));
    }
    if (!frame.events.empty() && frame.events.back().kind == EventKind::TimeUp &&
        frame.events.back().tick == frame.tick) {
        parts << "The time is up";
    }
    for (const PlanId& plan : frame.scenario->plans()) {
        const Progress progress = frame.progressOf(plan);
        const bool drawn = std::ranges::any_of(
            frame.scenario->commands, [&](const Command& one) { return one.plan == plan && !one.byHand(); });
        const Event* end = frame.endOf(plan);
        if (end != nullptr && isStillNews(*end, frame) && drawn &&
            (!content.fog || frame.scenario->sideOf(plan) == content.fog)) {
            parts << QString::fromStdString((plan == Command().plan ? "The plan" : "Plan " + plan.text) +
                                            (progress == Progress::Succeeded ? " succeeded" : " failed"));
            if (end->left[0] > 0) {
                parts.back() += QString(", with %1 of %2 lost").arg(end->left[0]).arg(end->left[1]);
            }
        }
    }
    const bool losses = std::ranges::any_of(
        frame.units, [](const UnitFrame& unit) { return unit.status->outcome == Outcome::Killed; });
    for (const Side side : {Side::Blue, Side::Red}) {
        const auto own = [&](const UnitFrame& unit) { return unit.unit->side == side; };
        const auto left = [&](const UnitFrame& unit) {
            return own(unit) && !outOfAction(unit.status->outcome);
        };
        if (const auto all = std::ranges::count_if(frame.units, own);
            losses && all > 0 && side == content.fog.value_or(side)) {
            parts << QString("%1: %2 of %3 left")
                         .arg(QString::fromStdString(frame.scenario->titleOf(side)))
                         .arg(std::ranges::count_if(frame.units, left))
                         .arg(all)
                         .replace(' ', QChar::Nbsp);
        }
    }
    if (content.fog && content.eyes.text.empty()) {
        parts.prepend(
            QString::fromStdString("Only what is known to " + frame.scenario->titleOf(*content.fog)));
    }
    return parts.join("   ·   ");
}

} // namespace

void paintScoreboard(QPainter& painter, const QRectF& room, const OverlayContent& content) {
    const QString text = content.perspective == Perspective::Both ? scoreOf(content) : "";
    if (text.isEmpty() || room.width() < 120) {
        return;
    }
    const QFont font = mapFont(13, QFont::DemiBold);
    const int flags = Qt::AlignCenter | Qt::TextWordWrap;
    const QSizeF size = QFontMetricsF(font).boundingRect(room.adjusted(0, 0, -28, 0), flags, text).size();
    QRectF card(QPointF(0, room.top() + 14), size + QSizeF(26, 12));
    card.moveLeft(room.center().x() - card.width() / 2);
    painter.save();
    drawCard(painter, card);
    painter.setFont(font);
    painter.setPen(colours::ink);
    painter.drawText(card.adjusted(12, 0, -12, 0), flags, text);
    painter.restore();
}

void paintPerspective(QPainter& painter, const QRectF& screen, const OverlayContent& content) {
    if (content.perspective == Perspective::Both) {
        return;
    }
    const QString name = content.focus.text.empty() ? "the unit" : QString::fromStdString(content.focus.text);
    const QString text =
        content.perspective == Perspective::Belief ? "What " + name + " believes" : "What is really so";
    const QFont font = mapFont(14, QFont::DemiBold);
    const QRectF card(screen.left() + 66, screen.top() + cardMargin + 5,
                      std::min(QFontMetricsF(font).horizontalAdvance(text) + 26, screen.width() - 78), 32);
    painter.save();
    drawCard(painter, card);
    drawWords(painter, card.adjusted(12, 0, -10, 0), text, font, colours::ink);
    painter.restore();
}

} // namespace defilade::ui
