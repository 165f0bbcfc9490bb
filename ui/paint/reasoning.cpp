#include "ui/paint/reasoning.h"

#include "core/sim/explanation.h"
#include "ui/paint/colours.h"
#include "ui/paint/furniture.h"

namespace defilade::ui {
namespace {

QString ageOf(const ContactNote& contact, const Frame& frame) {
    if (!contact.lostAt) {
        return "heard";
    }
    const double age =
        std::max(0.0, TickLength{frame.scenario->tick}.secondsAt(frame.tick - *contact.lostAt));
    return age < 60 ? "just lost" : QString::fromStdString(formatSpan(std::floor(age / 60) * 60)) + " ago";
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

struct AccountLine {
    QString name;
    QString figure;
    bool strong = false;
    double share = -1; ///< If it is not negative, it is drawn as a bar.
    QColor colour;
};

std::vector<AccountLine> linesOf(const PlaceAccount& account, const LegPlanner& search) {
    const auto metres = [](double value) { return QString("%L1").arg(value, 0, 'f', value < 100 ? 1 : 0); };
    const bool backwards = search.planner() == Planner::DStarLite;
    std::vector<AccountLine> lines{
        {account.status == NodeStatus::Open ? "f, on the frontier" : "f = g + h",
         metres(account.g + account.h), true},
        {backwards ? "h, guess from the unit" : "h, guess to the goal", metres(account.h)},
        {backwards ? "g, on to the goal" : "g, from the unit", metres(account.g)}};
    if (!account.factors) {
        lines.push_back({"The repair had no need to finish here."});
        return lines;
    }
    const std::span<const FactorKind> factors = factorsInPlay(!search.graph().mobility().zones.empty());
    for (std::size_t i = 0; i < factors.size(); ++i) {
        const double cost =
            (*account.factors).*factors[i].amount * search.graph().weights().*factors[i].weight;
        const double share = account.g > 0 ? std::min(1.0, cost / account.g) : 0;
        lines.push_back({"   " + capitalised(factors[i].name), QString("%1%").arg(100 * share, 0, 'f', 0),
                         false, share, colourOfFactor(i)});
    }
    return lines;
}

} // namespace

void paintContacts(QPainter& painter, const Projection& projection, const OverlayContent& content,
                   LabelLayout& labels) {
    const UnitFrame* focus = content.frame->find(content.focus);
    for (const ContactNote& contact :
         focus != nullptr ? focus->status->contacts : std::vector<ContactNote>()) {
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
        const QColor colour = lineOf(focus->unit->side == Side::Red ? Side::Blue : Side::Red);
        if (const auto ahead = projection.project(place + contact.heading); ahead && *ahead != *pixel) {
            drawHeading(painter, *pixel, *ahead, colour);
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

void paintComparisons(QPainter& painter, const Projection& projection, const OverlayContent& content,
                      LabelLayout& labels) {
    const auto draw = [&](const Explanation::Entry& entry, const QPen& pen, double labelAt) {
        if (!entry.route) {
            return;
        }
        strokeCased(painter, projection.trace(entry.route->points), pen, QColor(255, 255, 255, 200));
        const Point place =
            entry.route->steps[entry.route->stepAt(entry.route->total().factors.distance * labelAt)].place;
        if (const auto pixel = projection.pixelInView(place)) {
            labels.add(QRectF(*pixel - QPointF(3, 3), QSizeF(6, 6)), QString::fromStdString(entry.name),
                       pen.color().darker(170));
        }
    };
    if (content.explanation == nullptr) {
        return;
    }
    const std::vector<Explanation::Entry>& pinned = content.explanation->pinned;
    for (std::size_t i = 0; i < pinned.size(); ++i) {
        draw(pinned[i], linePen(colourOfPin(i), 2.6), 0.35 + 0.11 * static_cast<double>(i % 4));
    }
    if (const std::optional<Explanation::Contest>& contest = content.explanation->contest) {
        draw(contest->own, ownRoutePen(), 0.5);
    }
}

void paintPointer(QPainter& painter, const Projection& projection, Point place, const QColor& colour) {
    if (const std::optional<QPointF> pixel = projection.project(place)) {
        QPainterPath ring;
        ring.addEllipse(*pixel, 8, 8);
        strokeCased(painter, ring, linePen(colour, 2.5), colours::ink);
    }
}

void paintAccount(QPainter& painter, const Projection& projection, const ShownSearch& shown, Point place) {
    const PlaceAccount account = PlaceAccount::of(*shown.search, shown.map, place);
    const std::optional<QPointF> pixel = projection.project(place);
    if (account.status == NodeStatus::Unreached || !pixel) {
        return;
    }
    painter.save();
    strokeCased(painter, projection.trace(account.way), linePen(colours::selection, 1.6), colours::ink);
    constexpr double pitch = 17;
    const std::vector<AccountLine> lines = linesOf(account, *shown.search);
    QRectF card(*pixel + QPointF(20, 20), QSizeF(232, pitch * static_cast<double>(lines.size()) + 14));
    card.translate(card.right() > projection.size().width() ? -card.width() - 40 : 0,
                   card.bottom() > projection.size().height() ? -card.height() - 40 : 0);
    drawCard(painter, card);
    QRectF row(card.left() + 10, card.top() + 7, card.width() - 20, pitch);
    painter.setPen(colours::ink);
    for (const AccountLine& line : lines) {
        painter.setFont(mapFont(11, line.strong ? QFont::DemiBold : QFont::Normal));
        painter.drawText(row, Qt::AlignVCenter, line.name);
        painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight, line.figure);
        if (line.share >= 0) {
            painter.fillRect(QRectF(row.left() + 72, row.top() + 5, 100 * line.share, 8), line.colour);
        }
        row.translate(0, pitch);
    }
    painter.restore();
}

QPen ownRoutePen() {
    return linePen(colours::ownRoute, 2.2, {4, 2});
}

} // namespace defilade::ui
