#include "ui/layers/layer_kind.h"

namespace defilade::ui {
namespace {

QString ageOf(const ContactNote& contact, const Frame& frame) {
    if (contact.briefed) {
        return "as briefed";
    }
    const QString source =
        contact.toldBy.text.empty() ? "" : ", told by " + QString::fromStdString(contact.toldBy.text);
    if (!contact.lostAt) {
        return source.isEmpty() ? "heard" : source.mid(2);
    }
    const double age =
        std::max(0.0, TickLength{frame.scenario->tick}.secondsAt(frame.tick - *contact.lostAt));
    if (age < 60) {
        return source.isEmpty() ? "just lost" : "just now" + source;
    }
    return QString::fromStdString(formatSpan(std::floor(age / 60) * 60)) + " ago" + source;
}

void drawHeading(QPainter& painter, QPointF from, QPointF towards, const QColor& colour) {
    const QLineF unit = QLineF(from, towards).unitVector();
    const QPointF ahead = unit.p2() - unit.p1();
    const QPointF aside(-ahead.y(), ahead.x());
    QPainterPath arrow(from + ahead * 13);
    arrow.lineTo(from + ahead * 32);
    arrow.moveTo(from + ahead * 25 + aside * 5);
    arrow.lineTo(from + ahead * 32);
    arrow.lineTo(from + ahead * 25 - aside * 5);
    strokeCased(painter, arrow, linePen(colour, 1.8), colours::halo);
}

/// Of a unit or an outsider; nothing if it is not drawn.
std::optional<Point> drawnPlaceOf(const OverlayContent& content, const UnitId& id) {
    if (const UnitFrame* unit = content.frame->find(id); unit != nullptr && content.reveals(*unit->unit)) {
        return unit->pose.position;
    }
    for (const Outsider& outsider : content.frame->outsiders) {
        if (outsider.report.id == id && content.reveals(outsider)) {
            return outsider.position;
        }
    }
    return std::nullopt;
}

void paintContacts(QPainter& painter, const Projection& projection, const OverlayContent& content,
                   LabelLayout& labels) {
    const UnitFrame* focus = content.frame->find(content.focus);
    if (focus == nullptr) {
        return;
    }
    std::vector<QPointF> marked;
    for (const ContactNote& contact : focus->status->contacts) {
        const UnitFrame* real = content.frame->find(contact.id);
        const Point place = contact.lastSeen.value_or(Point());
        const std::optional<QPointF> pixel = contact.lastSeen ? projection.pixelInView(place) : std::nullopt;
        if (!pixel) {
            continue;
        }
        // Where the opponent itself is drawn there too, that says enough.
        const bool relayed =
            !contact.lostAt && real != nullptr && real->unit->armed() && focus->unit->armed();
        const std::optional<Point> drawn = drawnPlaceOf(content, contact.id);
        const QPointF truly = (drawn ? projection.project(*drawn) : std::nullopt).value_or(QPointF(-99, -99));
        if (relayed || (content.perspective == Perspective::Both && QLineF(truly, *pixel).length() < 14)) {
            continue;
        }
        // One mark does for a group.
        if (real != nullptr && !real->unit->follows.empty() &&
            std::ranges::any_of(marked, [&](QPointF other) { return QLineF(other, *pixel).length() < 14; })) {
            continue;
        }
        marked.push_back(*pixel);
        const Side opposing = focus->unit->side == Side::Red ? Side::Blue : Side::Red;
        const QColor colour =
            lineOf(content.scenario->affiliationOf(real != nullptr ? real->unit->side : opposing));
        if (const auto ahead = projection.project(place + contact.heading); ahead && *ahead != *pixel) {
            drawHeading(painter, *pixel, *ahead, colour);
        }
        if (contact.error > 0) {
            painter.strokePath(projection.trace(ringAround(place, contact.error)),
                               linePen(colour, 1, {1, 3}));
        }
        painter.setPen(linePen(colour, 1.6, {2, 2}));
        painter.setBrush(colours::halo);
        painter.drawPolygon(QPolygonF({{0, -12}, {12, 0}, {0, 12}, {-12, 0}}).translated(*pixel));
        const QRectF mark(*pixel - QPointF(12, 12), QSizeF(24, 24));
        painter.setFont(mapFont(12, QFont::Bold));
        painter.drawText(mark, Qt::AlignCenter, "?");
        const QString words =
            QString::fromStdString(contact.id.text) + " · " + ageOf(contact, *content.frame);
        if (focus->unit->armed()) {
            labels.addMinor(mark, words, colour.darker(130));
        } else {
            labels.add(mark, words, colour.darker(130));
        }
    }
}

LegendKeys contactKeys(const LegendContext& context) {
    return context.keyIfAny("Last known place", [&](const UnitFrame& unit) {
        return unit.unit->id == context.content.focus &&
               std::ranges::any_of(unit.status->contacts,
                                   [](const ContactNote& one) { return one.lastSeen.has_value(); });
    });
}

} // namespace

LayerKind contactsLayer() {
    return {.name = "contacts",
            .title = "Last known places",
            .topic = Topic::Danger,
            .help = "Where the unit last saw, heard or was told of each opponent, which way it was going, "
                    "and how long ago.",
            .perspective = Perspective::Belief,
            .offered = hasOpponents,
            .paintMarks =
                [](OverlayPass& pass) {
                    paintContacts(pass.painter, pass.projection, pass.content, pass.labels);
                },
            .swatch =
                [](QPainter& painter, const QRectF& box, SwatchSides sides) {
                    painter.setPen(linePen(lineOf(sides.opposing), 1.3, {2, 2}));
                    painter.setBrush(Qt::white);
                    painter.drawPolygon(
                        QPolygonF({{0, -7}, {7, 0}, {0, 7}, {-7, 0}}).translated(box.center()));
                },
            .keys = contactKeys};
}

} // namespace defilade::ui
