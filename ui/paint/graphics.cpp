#include "ui/paint/graphics.h"

#include "core/base/text.h"
#include "ui/paint/colours.h"

namespace defilade::ui {
namespace {

constexpr int textFlags = Qt::AlignCenter | Qt::TextWordWrap;

QFont noteFont() {
    return mapFont(13, QFont::Medium);
}

/// The closed lines round a corridor.
std::vector<Polyline> banksOf(const Graphic& corridor) {
    // Qt flattens curves to about a unit, so the corridor is made a hundred units wide.
    const double scale = 100 / std::max({corridor.width, length(corridor.points) / 1e4, 1e-3});
    const Point origin = corridor.points.front();
    QPainterPath middle;
    for (const Point point : corridor.points) {
        middle.lineTo((point.x - origin.x) * scale, (point.y - origin.y) * scale);
    }
    std::vector<Polyline> banks;
    for (const QPolygonF& ring :
         QPainterPathStroker(linePen(Qt::black, 100)).createStroke(middle).simplified().toSubpathPolygons()) {
        std::ranges::transform(ring, std::back_inserter(banks.emplace_back()), [&](QPointF point) {
            return origin + Point{point.x(), point.y()} * (1 / scale);
        });
    }
    return banks;
}

void fillCrossHatched(QPainter& painter, const QPainterPath& inside, const QRectF& screen,
                      const QColor& colour) {
    constexpr int spacing = 9;
    const QRect box = (inside.boundingRect() & screen).toAlignedRect();
    painter.save();
    painter.setClipPath(inside, Qt::IntersectClip);
    painter.fillRect(box, faded(Qt::white, 70));
    painter.setPen(QPen(faded(colour, 120), 0.9));
    for (int x = 0; x < box.width() + box.height(); x += spacing) {
        painter.drawLine(box.topLeft() + QPoint(x, 0),
                         box.topLeft() + QPoint(x - box.height(), box.height()));
        painter.drawLine(box.topLeft() + QPoint(x - box.height(), 0),
                         box.topLeft() + QPoint(x, box.height()));
    }
    painter.restore();
}

/// As a soldier draws each: a border in a broad band, a boundary heavy, and the rest plain.
void paintLine(QPainter& painter, const QPainterPath& line, LineStyle style, const QColor& ink) {
    const QColor casing = faded(Qt::white, 170);
    if (style == LineStyle::Border) {
        painter.strokePath(line, linePen(QColor(150, 60, 170, 80), 8));
        painter.strokePath(line, linePen(ink, 1.4, {6, 2.5, 0.5, 2.5}));
    } else if (style == LineStyle::Boundary) {
        strokeCased(painter, line, linePen(ink, 3), casing);
    } else {
        strokeCased(painter, line, linePen(ink, style == LineStyle::Plain ? 2 : 2.6), casing);
    }
}

/// A phase line is named at both ends, and an objective inside itself. A boundary is broken by its echelon.
void labelGraphic(const Graphic& graphic, const QPainterPath& seen, const QRectF& area, const QColor& ink,
                  LabelLayout& labels) {
    const QString name = QString::fromStdString(graphic.caption()).simplified();
    const auto titled = [&](const QString& kind) {
        return (name + ' ').startsWith(kind, Qt::CaseInsensitive) ? name.toUpper() : kind + name.toUpper();
    };
    const auto dotAt = [](QPointF pixel) { return QRectF(pixel, QSizeF()).adjusted(-2, -2, 2, 2); };
    if (graphic.isOutline()) {
        const bool small = area.width() < 100;
        labels.add(small ? area : dotAt(area.center()),
                   graphic.kind == GraphicKind::NoGo ? name : titled("OBJ "), ink, !small);
    } else if (graphic.style == LineStyle::PhaseLine) {
        labels.add(dotAt(seen.pointAtPercent(0)), titled("PL "), ink);
        if (seen.length() > 200) {
            labels.add(dotAt(seen.pointAtPercent(1)), titled("PL "), ink);
        }
    } else {
        labels.add(dotAt(seen.pointAtPercent(0.5)), name, ink, graphic.style == LineStyle::Boundary);
    }
}

/// `edge` is the line itself, or the outline of `inside`.
void paintShape(QPainter& painter, const Graphic& graphic, const QPainterPath& edge,
                const QPainterPath& inside, const QRectF& screen, const QColor& ink) {
    const QColor casing = faded(Qt::white, 170);
    if (graphic.kind == GraphicKind::NoGo) {
        fillCrossHatched(painter, inside, screen, ink);
        strokeCased(painter, edge, linePen(ink, 2), casing);
    } else if (graphic.kind == GraphicKind::Corridor) {
        painter.fillPath(inside, faded(ink, 36));
        strokeCased(painter, edge, linePen(ink, 1.3, {6, 3}), casing);
    } else if (graphic.isEntrance()) {
        QPen leaf =
            linePen(graphic.kind == GraphicKind::Gate ? QColor(236, 170, 40) : QColor(176, 104, 48), 5);
        leaf.setCapStyle(Qt::FlatCap);
        QPen frame = linePen(colours::ink, 7.5);
        frame.setCapStyle(Qt::SquareCap);
        painter.strokePath(edge, frame);
        painter.strokePath(edge, leaf);
    } else if (isBarrier(graphic.kind)) {
        const bool solid = graphic.kind == GraphicKind::Wall && graphic.height > 0;
        strokeCased(painter, edge, linePen(colours::ink, solid ? 3 : 1.2), casing);
        QPen posts = linePen(colours::ink, 7, {0.26, 1.6});
        posts.setCapStyle(Qt::FlatCap);
        painter.strokePath(edge, posts);
    } else {
        paintLine(painter, edge, graphic.style, ink);
    }
}

QRectF paintText(QPainter& painter, const Graphic& text, QPointF pixel, const QColor& ink) {
    const QRectF room = roomOfText(text, pixel);
    painter.setPen(QPen(faded(ink, 90), 1));
    painter.setBrush(QColor(255, 253, 240, 235));
    painter.drawRoundedRect(room, 4, 4);
    painter.setPen(ink);
    painter.setFont(noteFont());
    painter.drawText(room.adjusted(4, 2, -4, -2), textFlags, QString::fromStdString(text.caption()));
    return room;
}

} // namespace

QRectF roomOfText(const Graphic& text, QPointF pixel) {
    constexpr QRectF most(0, 0, 240, 300);
    QRectF room = QFontMetricsF(noteFont())
                      .boundingRect(most, textFlags, QString::fromStdString(text.caption()).left(2000)) &
                  most;
    room.adjust(-7, -4, 7, 4);
    room.moveCenter(pixel);
    return room;
}

void paintGraphic(QPainter& painter, const Projection& projection, const Graphic& graphic, const QColor& ink,
                  LabelLayout& labels) {
    const QRectF screen(QPointF(), projection.size());
    if (graphic.isLettering()) {
        const std::optional<QPointF> pixel = projection.project(graphic.points.front());
        if (pixel && graphic.kind == GraphicKind::Place) {
            labels.add({*pixel, QString::fromStdString(graphic.caption()).simplified()});
        } else if (pixel) {
            labels.avoid(paintText(painter, graphic, *pixel, ink));
        }
        return;
    }
    std::vector<Polyline> lines{graphic.edge()};
    if (graphic.kind == GraphicKind::Corridor) {
        lines = banksOf(graphic);
    }
    QPainterPath edge;
    QPainterPath inside;
    for (const Polyline& line : lines) {
        edge.addPath(projection.trace(line));
        inside.addPolygon(graphic.isZone() || graphic.isOutline() ? projection.area(line) : QPolygonF());
    }
    paintShape(painter, graphic, edge, inside, screen, ink);

    // On the part that is in view, so that a long line keeps its name.
    const QPainterPath seen = projection.trace(graphic.points);
    if (!seen.isEmpty() && (!isBarrier(graphic.kind) || !graphic.text.empty()) &&
        !trimmed(graphic.caption()).empty()) {
        labelGraphic(graphic, seen, inside.boundingRect() & screen, ink, labels);
    }
}

void paintGraphicSwatch(QPainter& painter, const QRectF& box, GraphicKind kind, const QColor& ink) {
    const Graphic sample{.kind = kind};
    QPainterPath path;
    if (sample.isLettering()) {
        painter.setPen(QPen(ink, 1));
        painter.setBrush(QColor(255, 253, 240));
        painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 3, 3);
        painter.setFont(mapFont(10, QFont::DemiBold));
        painter.drawText(box, Qt::AlignCenter, "Aa");
        return;
    }
    if (sample.isZone()) {
        const double radius = kind == GraphicKind::Corridor ? 5 : 0;
        path.addRoundedRect(box.adjusted(1, 1, -1, -1), radius, radius);
    } else {
        path.moveTo(box.left() + 2, box.center().y());
        path.lineTo(box.right() - 2, box.center().y());
    }
    paintShape(painter, sample, path, path, box, ink);
}

QString titleOf(GraphicKind kind) {
    constexpr std::array titles{"No-go area", "Corridor", "Wall", "Line",      "Text",
                                "Fence",      "Gate",     "Door", "Place name"};
    return titles.at(static_cast<std::size_t>(kind));
}

QColor inkOf(const Graphic& graphic, const Scenario& scenario) {
    return graphic.side == Audience::All
               ? colours::ink
               : lineOf(scenario.affiliationOf(static_cast<Side>(graphic.side))).darker(125);
}

} // namespace defilade::ui
