#include "ui/paint/figure.h"

#include "ui/paint/colours.h"
#include "ui/paint/symbols.h"

namespace defilade::ui {
namespace {

/// A person is drawn at least this many pixels to the metre, or their posture could not be told.
constexpr double leastScale = 11;
constexpr double frameScale = 0.56;

void drawCasualty(QPainter& painter, QPointF centre, Affiliation side) {
    QPainterPath cross;
    for (const double way : {-5.0, 5.0}) {
        cross.moveTo(centre + QPointF(-5, way));
        cross.lineTo(centre + QPointF(5, -way));
    }
    strokeCased(painter, cross, linePen(lineOf(side).darker(150), 2.6), colours::halo);
}

QRectF drawSmallFrame(QPainter& painter, QPointF centre, Affiliation side, Symbol symbol) {
    painter.save();
    painter.translate(centre);
    painter.scale(frameScale, frameScale);
    drawUnitSymbol(painter, {}, side, symbol);
    painter.restore();
    return {centre - QPointF(8, 8), QSizeF(16, 16)};
}

} // namespace

QRectF drawFigure(QPainter& painter, const Projection& projection, const Unit& unit, Affiliation side,
                  Point place, const UnitFrame* state) {
    const QPointF foot = projection.project(place).value_or(QPointF());
    if (state != nullptr && state->status->outcome == Outcome::Killed) {
        drawCasualty(painter, foot, side);
        return {foot - QPointF(8, 8), QSizeF(16, 16)};
    }
    if (projection.showsHeights()) {
        return drawSmallFrame(painter, foot, side, unit.symbol);
    }
    const Point facing = state != nullptr ? state->viewpoint().facing : directionOf(unit.facing);
    const QPointF metre = projection.project(place + facing).value_or(foot) - foot;
    const double trueScale = std::max(QLineF({}, metre).length(), 1e-9);
    const double scale = std::clamp(trueScale, leastScale, 60.0);
    const auto at = [&](double ahead, double right) {
        return foot + (metre * ahead + QPointF(-metre.y(), metre.x()) * right) * (scale / trueScale);
    };
    const Gait gait = state != nullptr ? state->status->gait : Gait::Walk;
    if (gait == Gait::Crawl) {
        QPainterPath body(at(-1.8, -0.35));
        body.lineTo(at(-0.9, 0));
        body.lineTo(at(-1.8, 0.35));
        body.moveTo(at(-0.9, 0));
        body.lineTo(at(-0.1, 0));
        body.addEllipse(at(0.2, 0), 0.1 * scale, 0.1 * scale);
        strokeCased(painter, body, linePen(lineOf(side), 0.3 * scale), colours::halo);
    }
    if (unit.armed()) {
        painter.setPen(linePen(colours::ink, std::max(2.0, 0.09 * scale)));
        painter.drawLine(at(0, 0), gait == Gait::Run ? at(1, -0.4) : at(1.5, 0.1));
    }
    return drawSmallFrame(painter, foot, side, unit.symbol);
}

std::optional<QRectF> drawFrameAbove(QPainter& painter, const Projection& projection, const Unit& unit,
                                     Affiliation side, Point place, double metres, bool alwaysAbove) {
    constexpr double leastPixels = 3; // For each metre.
    const std::optional<QPointF> top = projection.projectAbove(place, metres);
    if (!top) {
        return std::nullopt;
    }
    const auto pixelsTo = [&](Point offset) {
        return QLineF(*top, projection.projectAbove(place + offset, metres).value_or(*top)).length();
    };
    if (!alwaysAbove && std::max(pixelsTo({1, 0}), pixelsTo({0, 1})) < leastPixels) {
        return std::nullopt;
    }
    painter.save();
    painter.setOpacity(painter.opacity() * (projection.hidden(place) && !alwaysAbove ? 0.55 : 1));
    const QRectF room = drawSmallFrame(painter, *top - QPointF(0, 16), side, unit.symbol);
    painter.restore();
    return room;
}

} // namespace defilade::ui
