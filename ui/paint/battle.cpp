#include "ui/paint/battle.h"

#include "ui/paint/colours.h"

#include <ranges>

namespace defilade::ui {
namespace {

using Fate = Candidate::Fate;

/// Seconds for which each is seen.
constexpr double tracerLife = 0.6;
constexpr double impactLife = 3;

/// Metres above the ground.
constexpr double muzzleHeight = 1.2;

constexpr QColor passedPosition{0, 128, 96};
constexpr QColor droppedPosition{84, 90, 104};

} // namespace

QString wordsFor(Fate fate) {
    return std::array{"too far",  "wrong way", "occupied", "just left", "no cover",
                      "no sight", "no way",    "dearer",   "chosen"}
        .at(static_cast<std::size_t>(fate));
}

bool passesTests(Fate fate) {
    return fate == Fate::Dearer || fate == Fate::Chosen;
}

bool isOutOfReach(Fate fate) {
    return fate == Fate::TooFar || fate == Fate::WrongWay;
}

QRectF drawPosition(QPainter& painter, QPointF centre, Fate fate) {
    const double half = passesTests(fate) ? 4.5 : 3;
    const QRectF box(centre - QPointF(half, half), QSizeF(2 * half, 2 * half));
    const bool hopeless = isOutOfReach(fate);
    painter.setPen(linePen(passesTests(fate) ? passedPosition : droppedPosition, passesTests(fate) ? 2 : 1));
    painter.setBrush(fate == Fate::Chosen ? passedPosition : QColor(255, 255, 255, hopeless ? 110 : 255));
    painter.drawRect(box);
    if (!hopeless && !passesTests(fate)) {
        painter.drawLine(box.topLeft(), box.bottomRight());
        painter.drawLine(box.topRight(), box.bottomLeft());
    }
    return box;
}

QRectF drawTarget(QPainter& painter, QPointF centre, Affiliation side) {
    QPainterPath sights;
    sights.addEllipse(centre, 7, 7);
    for (const QPointF way : {QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)}) {
        sights.moveTo(centre + 4 * way);
        sights.lineTo(centre + 11 * way);
    }
    strokeCased(painter, sights, linePen(lineOf(side), 1.6), colours::halo);
    return sights.boundingRect();
}

QPen tracerPen(Affiliation side) {
    return linePen(lineOf(side).darker(115), 1.3);
}

void drawImpact(QPainter& painter, QPointF centre, Shot::Result result, Affiliation side, double age) {
    QColor colour = result == Shot::Result::Lost ? droppedPosition : lineOf(side).darker(130);
    colour.setAlphaF(static_cast<float>(1 - age));
    painter.setPen(linePen(colour, 1.3));
    painter.setBrush(result == Shot::Result::Lost ? QBrush() : colour);
    painter.drawEllipse(centre, 1.8, 1.8);
    if (result != Shot::Result::Hit && result != Shot::Result::Killed) {
        return;
    }
    for (int ray = 0; ray < 8; ++ray) {
        const Point way = directionOf(45 * ray);
        painter.drawLine(centre + 5 * QPointF(way.x, way.y),
                         centre + (result == Shot::Result::Killed ? 16 : 10) * QPointF(way.x, way.y));
    }
}

void paintPositions(QPainter& painter, const Projection& projection, const Survey& survey,
                    LabelLayout& labels) {
    const std::optional<QPointF> from = projection.project(survey.from);
    const std::optional<QPointF> aside = projection.project(survey.from + Point{1, 0});
    const double pixelsPerMetre = from && aside ? QLineF(*from, *aside).length() : 0;
    std::vector<const Candidate*> named;
    for (const Candidate& candidate : survey.candidates) {
        const std::optional<QPointF> pixel = projection.pixelInView(candidate.place);
        if (!pixel || pixelsPerMetre < 2 || projection.hidden(candidate.place)) {
            continue;
        }
        const QRectF mark = drawPosition(painter, *pixel, candidate.fate);
        // The closer the view, the more there is room to explain. The two sides of a corner share a reason.
        const bool passed = passesTests(candidate.fate);
        const auto twin = [&](const Candidate* other) {
            return other->fate == candidate.fate && distance(other->place, candidate.place) < 3;
        };
        const double needed = isOutOfReach(candidate.fate) ? 16 : 5;
        if (passed || (pixelsPerMetre >= needed && std::ranges::none_of(named, twin))) {
            named.push_back(&candidate);
            labels.addMinor(mark, passed ? formatCompact(candidate.cost) : wordsFor(candidate.fate),
                            passed ? passedPosition.darker(130) : droppedPosition);
        }
    }
}

void paintShots(QPainter& painter, const Projection& projection, const Frame& frame,
                const UnitFrame& shooter) {
    const double strength = painter.opacity();
    for (const Shot& shot : std::views::reverse(shooter.shots)) {
        const double age = TickLength{frame.scenario->tick}.secondsAt(frame.tick - shot.tick);
        if (age >= impactLife) {
            break;
        }
        const std::optional<QPointF> from = projection.projectAbove(shot.from, muzzleHeight);
        const std::optional<QPointF> to =
            projection.projectAbove(shot.to, shot.result == Shot::Result::Missed ? 0 : muzzleHeight);
        if (from && to && age < tracerLife) {
            QPainterPath tracer;
            addClipped(tracer, *from, *to, QRectF(QPointF(), projection.size()));
            painter.setOpacity(strength * (1 - age / tracerLife));
            strokeCased(painter, tracer, tracerPen(frame.scenario->affiliationOf(shooter.unit->side)),
                        QColor(255, 244, 180, 200));
            painter.setOpacity(strength);
        }
        if (to) {
            drawImpact(painter, *to, shot.result, frame.scenario->affiliationOf(shooter.unit->side),
                       age / impactLife);
        }
    }
}

} // namespace defilade::ui
