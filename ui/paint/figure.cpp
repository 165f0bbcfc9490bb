#include "ui/paint/figure.h"

#include "ui/paint/colours.h"
#include "ui/paint/symbols.h"

namespace defilade::ui {
namespace {

/// Metres ahead of where a person stands, to their right, and up.
struct Joint {
    double ahead = 0;
    double right = 0;
    double up = 0;
};

struct Skeleton {
    Joint head;
    Joint neck;
    Joint hip;
    std::array<Joint, 2> feet;
    Joint muzzle;
};

constexpr Skeleton standing{
    {0, 0, 1.6}, {0, 0, 1.35}, {0, 0, 0.85}, {{{0.1, -0.25, 0}, {-0.1, 0.25, 0}}}, {1.1, 0.1, 1.35}};
constexpr Skeleton running{
    {0.4, 0, 1.45}, {0.3, 0, 1.25}, {0, 0, 0.8}, {{{0.55, -0.2, 0}, {-0.65, 0.2, 0.2}}}, {0.8, -0.4, 0.9}};
constexpr Skeleton prone{
    {0.2, 0, 0.3}, {-0.1, 0, 0.2}, {-0.9, 0, 0.1}, {{{-1.8, -0.35, 0}, {-1.8, 0.35, 0}}}, {1.2, 0.1, 0.25}};
constexpr Skeleton fallen{
    {0, 0.9, 0.1}, {0, 0.6, 0.1}, {0.1, -0.1, 0.1}, {{{0.5, -0.9, 0}, {-0.3, -1, 0}}}, {0.6, 0.9, 0}};

/// A person is drawn at least this many pixels to the metre, or their posture could not be told.
constexpr double leastScale = 11;
constexpr double frameScale = 0.56;
constexpr QColor deadGrey{110, 114, 124};

const Skeleton& skeletonOf(const Status* status) {
    if (status == nullptr || status->outcome == Outcome::Killed) {
        return status == nullptr ? standing : fallen;
    }
    const std::array gaits{&standing, &running, &prone};
    return *gaits.at(static_cast<std::size_t>(status->gait));
}

void drawCasualty(QPainter& painter, QPointF centre, Affiliation side) {
    QPainterPath cross;
    for (const double way : {-5.0, 5.0}) {
        cross.moveTo(centre + QPointF(-5, way));
        cross.lineTo(centre + QPointF(5, -way));
    }
    strokeCased(painter, cross, linePen(lineOf(side).darker(150), 2.6), colours::halo);
}

} // namespace

QRectF drawFigure(QPainter& painter, const Projection& projection, const Unit& unit, Affiliation side,
                  Point place, const UnitFrame* state) {
    const Point facing = state != nullptr ? state->viewpoint().facing : directionOf(unit.facing);
    const Skeleton& skeleton = skeletonOf(state != nullptr ? state->status : nullptr);
    const bool dead = &skeleton == &fallen;
    const QPointF foot = projection.project(place).value_or(QPointF());
    const auto offset = [&](Joint joint) {
        return projection
                   .projectAbove(place + facing * joint.ahead + Point{facing.y, -facing.x} * joint.right,
                                 joint.up)
                   .value_or(foot) -
               foot;
    };
    const auto reach = [&](Joint joint) { return QLineF({}, offset(joint)).length(); };
    const double trueScale = std::max({reach({1, 0, 0}), reach({0, 1, 0}), 1e-9});
    const double scale = std::clamp(trueScale, leastScale, 60.0);
    const auto at = [&](Joint joint) { return foot + offset(joint) * (scale / trueScale); };

    painter.save();
    // Drawn through what hides it, a figure would seem to stand on a roof.
    const bool hidden = projection.hidden(place);
    painter.setOpacity(hidden ? 0 : painter.opacity());
    const QColor colour = dead ? deadGrey : lineOf(side);
    if (projection.showsHeights() || &skeleton == &prone) {
        QPainterPath body(at(skeleton.feet[0]));
        body.lineTo(at(skeleton.hip));
        body.lineTo(at(skeleton.feet[1]));
        body.moveTo(at(skeleton.hip));
        body.lineTo(at(skeleton.neck));
        body.addEllipse(at(skeleton.head), 0.1 * scale, 0.1 * scale);
        strokeCased(painter, body, linePen(colour, 0.3 * scale), colours::halo);
    }
    if (unit.armed() && !dead) {
        painter.setPen(linePen(colours::ink, std::max(2.0, 0.09 * scale)));
        painter.drawLine(at(skeleton.neck), at({skeleton.muzzle.ahead * (projection.showsHeights() ? 1 : 1.3),
                                                skeleton.muzzle.right, skeleton.muzzle.up}));
    }
    painter.restore();

    const QPointF centre = projection.showsHeights() && !hidden
                               ? at({0, 0, skeleton.head.up}) - QPointF(0, 14 + 0.4 * scale)
                               : foot;
    const QRectF room(centre - QPointF(8, 8), QSizeF(16, 16));
    if (dead) {
        drawCasualty(painter, centre, side);
        return room;
    }
    painter.save();
    painter.setOpacity(painter.opacity() * (hidden ? 0.45 : 1));
    painter.translate(centre);
    painter.scale(frameScale, frameScale);
    drawUnitSymbol(painter, {}, side, unit.symbol);
    painter.restore();
    return room;
}

} // namespace defilade::ui
