#include "ui/picture/review_marks.h"

#include "core/record/parting.h"
#include "ui/paint/colours.h"
#include "ui/paint/routes.h"
#include "ui/paint/words.h"

namespace defilade::ui {
namespace {

void paintTwin(QPainter& painter, const Projection& projection, const OverlayContent& content,
               const UnitFrame& twin, LabelLayout& labels) {
    const UnitFrame* own = content.frame->find(twin.unit->id);
    if (twin.unit->goal || twin.unit->armed()) {
        UnitFrame since = twin;
        since.track = {std::ranges::lower_bound(twin.track, content.parting->tick, {}, &Pose::tick),
                       twin.track.end()};
        strokeCased(painter, traceTrack(projection, since), linePen(otherRunColour, 2), colours::halo);
        if (twin.unit->id == content.focus) {
            strokeCased(painter, projection.trace(twin.routeAhead()), linePen(otherRunColour, 2, {1.5, 2.5}),
                        colours::halo);
        }
    }
    const std::optional<QPointF> pixel = projection.pixelInView(twin.pose.position);
    const std::optional<QPointF> ownPixel =
        own != nullptr ? projection.project(own->pose.position) : std::nullopt;
    if (!pixel || (ownPixel && QLineF(*pixel, *ownPixel).length() < 6)) {
        return;
    }
    painter.save();
    painter.setPen(linePen(otherRunColour, 2));
    painter.setBrush(colours::halo);
    painter.drawEllipse(*pixel, 10, 10);
    painter.translate(*pixel);
    painter.scale(0.45, 0.45);
    drawUnitSymbol(painter, {}, content.scenario->affiliationOf(twin.unit->side), twin.unit->symbol);
    painter.restore();
    if (!twin.status->leader.text.empty() && twin.status->outcome == Outcome::Active) {
        return;
    }
    const QString fate =
        twin.status->outcome == Outcome::Active ? "" : ", " + activityOf(*twin.status, *twin.unit);
    labels.addMinor(QRectF(*pixel - QPointF(11, 11), QSizeF(22, 22)),
                    QString::fromStdString(twin.unit->id.text) + " · other run" + fate,
                    otherRunColour.darker(130));
}

} // namespace

void paintOtherRun(QPainter& painter, const Projection& projection, const OverlayContent& content,
                   LabelLayout& labels) {
    if (content.other == nullptr || content.parting == nullptr ||
        content.frame->tick < content.parting->tick || !content.eyes.text.empty()) {
        return;
    }
    for (const UnitFrame& twin : content.other->units) {
        if (content.shows(*twin.unit) && twin.status->aboard.text.empty() &&
            !(content.fog && opposed(twin.unit->side, *content.fog))) {
            paintTwin(painter, projection, content, twin, labels);
        }
    }
    if (const auto pixel = content.parting->unit.text.empty()
                               ? std::nullopt
                               : projection.pixelInView(content.parting->place)) {
        painter.setPen(linePen(Qt::white, 1.5));
        painter.setBrush(otherRunColour);
        painter.drawPolygon(QPolygonF({{0, -7}, {7, 0}, {0, 7}, {-7, 0}}).translated(*pixel));
        labels.addMinor(QRectF(*pixel - QPointF(8, 8), QSizeF(16, 16)), "The runs part here",
                        otherRunColour.darker(130));
    }
}

void paintOutsiders(QPainter& painter, const Projection& projection, const OverlayContent& content,
                    LabelLayout& labels) {
    for (const Outsider& outsider : content.frame->outsiders) {
        if (const auto pixel =
                content.reveals(outsider) ? projection.pixelInView(outsider.position) : std::nullopt) {
            painter.setOpacity(outsider.active() ? 1 : 0.45);
            painter.setPen(
                linePen(lineOf(content.scenario->affiliationOf(outsider.report.side)), 1.5, {2, 2}));
            painter.setBrush(QColor(255, 255, 255, 120));
            painter.drawEllipse(*pixel, 21, 21);
            drawUnitSymbol(painter, *pixel, content.scenario->affiliationOf(outsider.report.side),
                           outsider.asUnit().symbol);
            painter.setOpacity(1);
            labels.add(QRectF(*pixel - QPointF(22, 22), QSizeF(44, 44)),
                       QString::fromStdString(outsider.report.id.text) +
                           (outsider.active() ? "" : " · destroyed"),
                       colours::ink);
        }
    }
}

void paintNotes(QPainter& painter, const Projection& projection, const OverlayContent& content,
                LabelLayout& labels) {
    for (std::size_t i = 0; i < content.notes.size() && content.eyes.text.empty(); ++i) {
        const Note& note = content.notes[i];
        if (const std::optional<QPointF> pixel =
                note.overall ? std::nullopt : projection.pixelInView(note.place)) {
            painter.setOpacity(note.tick == content.frame->tick ? 1 : 0.6);
            labels.avoid(drawNotePin(painter, *pixel, i + 1, note.rating));
        }
    }
    painter.setOpacity(1);
}

QColor colourOfRating(int rating) {
    constexpr std::array<QRgb, 6> ratings{0xFF6E7480, 0xFFB8400A, 0xFFC9730E,
                                          0xFF7D7A5A, 0xFF2A86A8, 0xFF1560B8};
    return {ratings.at(rating)};
}

QRectF drawNotePin(QPainter& painter, QPointF foot, std::size_t number, int rating) {
    // To one side, so that it does not hide the unit that it is about.
    const QPointF head = foot + QPointF(-20, -28);
    QPainterPath stem(foot);
    stem.lineTo(head);
    strokeCased(painter, stem, linePen(colourOfRating(rating), 2), colours::halo);
    const QRectF card(head - QPointF(12, 10), QSizeF(24, 20));
    painter.setPen(linePen(Qt::white, 1.5));
    painter.setBrush(colourOfRating(rating));
    painter.drawRoundedRect(card, 5, 5);
    painter.setFont(mapFont(12, QFont::Bold));
    painter.drawText(card, Qt::AlignCenter, QString::number(number));
    return card;
}

} // namespace defilade::ui
