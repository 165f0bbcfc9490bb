#include "ui/paint/overlay.h"

#include "core/base/sorting.h"
#include "ui/paint/battle.h"
#include "ui/paint/colours.h"
#include "ui/paint/condition.h"
#include "ui/paint/figure.h"
#include "ui/paint/graphics.h"
#include "ui/paint/plans.h"
#include "ui/paint/reasoning.h"
#include "ui/paint/review_marks.h"
#include "ui/paint/symbols.h"

#include <ranges>

namespace defilade::ui {
namespace {

/// Routes older than this many replans have faded away.
constexpr int earlierRoutesShown = 8;

/// True if the side of the fog has that opponent in sight; or, through one unit's eyes, if that unit has.
bool sideSees(const OverlayContent& content, const UnitId& opponent) {
    return std::ranges::any_of(content.frame->units, [&](const UnitFrame& friendly) {
        return friendly.unit->side == content.fog && !outOfAction(friendly.status->outcome) &&
               (content.eyes.text.empty() || content.eyes == friendly.unit->id) &&
               std::ranges::count(friendly.status->contacts, ContactNote{opponent}) > 0;
    });
}

class OverlayPainter {
public:
    OverlayPainter(QPainter& painter, const Projection& projection, const OverlayContent& content)
        : painter_(&painter),
          projection_(&projection),
          content_(&content),
          focus_(content.frame->find(content.focus)),
          screen_(QPointF(), projection.size()) {}

    void paint() {
        const Scenario& scenario = *content_->scenario;
        std::vector<Unit> units = shown(scenario.units);
        std::erase_if(units, [&](const Unit& unit) {
            return !content_->reveals(unit) || (!content_->fog && beyondBelief(unit) && !inSight(unit));
        });
        std::vector<Graphic> graphics = shown(scenario.graphics);
        std::ranges::sort(graphics, {}, [](const Graphic& one) { return std::tie(one.kind, one.id); });
        inLayer(Layer::Graphics, graphics, [&](const Graphic& graphic) { paintRemains(graphic); });
        inLayer(Layer::Hazards, shown(scenario.hazards), [&](const Hazard& hazard) { paintHazard(hazard); });
        inLayer(Layer::Plans, std::array{content_},
                [&](const OverlayContent* all) { paintPlans(*painter_, *projection_, *all, labels_); });
        for (const Unit& unit : units) {
            if (!beyondBelief(unit)) {
                paintPatrol(unit);
            }
        }
        std::vector<UnitFrame> travellers = content_->frame->units;
        std::erase_if(travellers, [&](const UnitFrame& unit) {
            return !content_->frame->scenario->reckons(*unit.unit) || beyondBelief(*unit.unit) ||
                   std::ranges::count(units, unit.unit->id, &Unit::id) == 0;
        });
        inLayer(Layer::EarlierRoutes, travellers, [&](const UnitFrame& unit) { paintEarlierRoutes(unit); });
        paintOtherRun(*painter_, *projection_, *content_, labels_);
        inLayer(Layer::Comparisons, std::array{content_},
                [&](const OverlayContent* all) { paintComparisons(*painter_, *projection_, *all, labels_); });
        inLayer(Layer::Track, travellers, [&](const UnitFrame& unit) {
            strokeCased(*painter_, traceTrack(*projection_, unit), trackPen(unit.unit->side),
                        QColor(255, 255, 255, 200));
        });
        inLayer(Layer::Route, travellers, [&](const UnitFrame& unit) { paintRoute(unit); });
        inLayer(Layer::EarlierRoutes, travellers, [&](const UnitFrame& unit) { paintReplanPoints(unit); });
        for (const Unit& unit : units) {
            if (!beyondBelief(unit)) {
                paintTargets(unit);
            }
        }
        inLayer(Layer::Contacts, std::array{content_},
                [&](const OverlayContent* all) { paintContacts(*painter_, *projection_, *all, labels_); });
        paintFight(units);
        // The living are drawn over the fallen.
        sortKeepingOrder(units, [&](const Unit& unit) {
            return content_->current(unit) == nullptr ||
                   content_->current(unit)->status->outcome != Outcome::Killed;
        });
        for (const Unit& unit : units) {
            paintUnit(unit);
        }
        paintOutsiders(*painter_, *projection_, *content_, labels_);
        paintNotes(*painter_, *projection_, *content_, labels_);
        labels_.draw(*painter_, screen_);
    }

private:
    template <class Item>
    std::vector<Item> shown(std::vector<Item> items) const {
        std::erase_if(items, [&](const Item& item) { return !content_->shows(item); });
        return items;
    }

    template <class Items, class Paint>
    void inLayer(Layer layer, const Items& items, Paint paintOne) {
        painter_->setOpacity(content_->layers.strengthOf(layer));
        if (painter_->opacity() > 0) {
            std::ranges::for_each(items, paintOne);
        }
        painter_->setOpacity(1);
    }

    /// True for an opponent in a view of belief, of whom no more may be drawn than is seen.
    bool beyondBelief(const Unit& unit) const {
        if (content_->fog) {
            return opposed(unit.side, *content_->fog);
        }
        return content_->perspective == Perspective::Belief && focus_ != nullptr &&
               opposed(unit.side, focus_->unit->side);
    }

    const ContactNote* contactWith(const Unit& unit) const {
        const std::vector<ContactNote>& contacts = focus_->status->contacts;
        const auto found = std::ranges::find(contacts, unit.id, &ContactNote::id);
        return found == contacts.end() ? nullptr : &*found;
    }

    bool inSight(const Unit& unit) const {
        return contactWith(unit) != nullptr &&
               (!contactWith(unit)->lastSeen ||
                (unit.armed() && !contactWith(unit)->lostAt && focus_->unit->armed()));
    }

    /// A barrier is drawn with its gaps.
    void paintRemains(const Graphic& graphic) {
        if (!isBarrier(graphic.kind) || content_->frame->openings.empty()) {
            paintGraphic(*painter_, *projection_, graphic, labels_);
            return;
        }
        Graphic piece = graphic;
        for (const Polyline& line : content_->scenario->remainsOf(graphic, content_->frame->openings)) {
            piece.points = line;
            paintGraphic(*painter_, *projection_, piece, labels_);
            piece.text.clear();
        }
    }

    void paintFight(const std::vector<Unit>& units) {
        if (content_->survey != nullptr) {
            inLayer(Layer::Positions, std::array{content_->survey},
                    [&](const Survey* survey) { paintPositions(*painter_, *projection_, *survey, labels_); });
        }
        if (const auto pixel = focus_ != nullptr && focus_->status->fight.target
                                   ? onScreen(*focus_->status->fight.target)
                                   : std::nullopt) {
            inLayer(Layer::Target, std::array{*pixel}, [&](QPointF centre) {
                labels_.avoid(drawTarget(*painter_, centre, focus_->unit->side));
            });
        }
        inLayer(Layer::Shots, units, [&](const Unit& unit) {
            if (const UnitFrame* state = content_->frame->find(unit.id)) {
                paintShots(*painter_, *projection_, *content_->frame, *state);
            }
        });
    }

    /// On an errand, the way to the goal that it means to take up again is drawn too.
    void paintRoute(const UnitFrame& unit) {
        if (unit.unit->armed() && unit.status->diversion == Diversion::Staying &&
            unit.status->fight.stance != Stance::Patrol) {
            return;
        }
        const auto kept =
            std::ranges::find(unit.routes.rbegin(), unit.routes.rend(), false, &RouteNote::errand);
        if (kept != unit.routes.rbegin() && kept != unit.routes.rend() && !unit.unit->armed() &&
            !outOfAction(unit.status->outcome)) {
            UnitFrame before = unit;
            before.routes = {unit.routes.begin(), kept.base()};
            before.pose.travelled = kept.base()->travelled;
            strokeCased(*painter_, projection_->trace(before.routeAhead()),
                        linePen(lineOf(unit.unit->side), 2, {1, 2.5}), colours::halo);
        }
        QPen pen = routePen(unit.unit->side);
        pen.setWidthF(focus_ == nullptr || unit.unit == focus_->unit ? pen.widthF() : 1.4);
        strokeCased(*painter_, projection_->trace(unit.routeAhead()), pen, Qt::white);
    }

    /// Nothing unless the place is on the screen, or nearly; nor, unless it is `known` to be in view, if it
    /// is hidden from the eyes that the view is through.
    std::optional<QPointF> onScreen(Point place, bool known = false) const {
        const std::optional<QPointF> pixel = projection_->project(place);
        const bool shown = pixel && screen_.adjusted(-15, -15, 15, 15).contains(*pixel) &&
                           (known || content_->eyes.text.empty() || !projection_->hidden(place));
        return shown ? pixel : std::nullopt;
    }

    void paintHazard(const Hazard& hazard) {
        const bool known =
            hazard.known || (focus_ != nullptr && std::ranges::count(focus_->status->hazards, hazard.id) > 0);
        if (content_->fog ? !content_->reveals(hazard)
                          : !known && content_->perspective == Perspective::Belief) {
            return;
        }
        const Polyline ring = outlineOf(hazard.shape());
        QColor wash = colours::hazard;
        wash.setAlpha(known ? 60 : 28);
        painter_->setPen(Qt::NoPen);
        painter_->setBrush(wash);
        const QPolygonF area = projection_->area(ring);
        painter_->drawPolygon(area);
        strokeCased(*painter_, projection_->trace(ring), hazardPen(known), QColor(255, 255, 255, 170));
        if (known && focus_ != nullptr) {
            paintStandOffs(*painter_, *projection_, hazard, *focus_, labels_);
        }
        if (const std::optional<QPointF> centre = onScreen(hazard.centre())) {
            const QRectF sign = drawHazardSign(*painter_, *centre, known);
            const QRectF whole = area.boundingRect();
            labels_.add(whole.width() < 70 ? whole | sign : sign, QString::fromStdString(hazard.id.text),
                        colours::hazard.darker(125));
        }
    }

    void paintPatrol(const Unit& unit) {
        Polyline line = unit.patrol;
        if (unit.patrolMode == PatrolMode::Loop && line.size() > 2) {
            line.push_back(unit.patrol.front());
        }
        strokeCased(*painter_, projection_->trace(line), linePen(lineOf(unit.side), 1.6, {4, 3}),
                    QColor(255, 255, 255, 150));
        painter_->setPen(linePen(Qt::white, 1));
        painter_->setBrush(lineOf(unit.side));
        for (const Point place : unit.patrol) {
            if (const std::optional<QPointF> pixel = onScreen(place)) {
                painter_->drawEllipse(*pixel, 2.6, 2.6);
            }
        }
    }

    void paintEarlierRoutes(const UnitFrame& unit) {
        const double strength = painter_->opacity();
        int age = 0;
        bool givenUp = false;
        for (auto route = unit.routes.rbegin(); route != unit.routes.rend() && age < earlierRoutesShown;
             ++route) {
            if (!route->errand && std::exchange(givenUp, route->replanned || route->points.empty())) {
                painter_->setOpacity(strength * (0.95 - 0.09 * age++));
                strokeCased(*painter_, projection_->trace(route->points), earlierRoutePen(),
                            QColor(255, 255, 255, 120));
            }
        }
        painter_->setOpacity(strength);
    }

    void paintReplanPoints(const UnitFrame& unit) {
        // Of those that would pile up, only the latest is drawn.
        auto number = std::ranges::count(unit.routes, true, &RouteNote::replanned) + 1;
        std::optional<QPointF> last;
        for (const RouteNote& route : std::views::reverse(unit.routes)) {
            number -= route.replanned ? 1 : 0;
            const std::optional<QPointF> pixel =
                route.replanned && !route.points.empty() ? onScreen(route.points.front()) : std::nullopt;
            if (pixel && (!last || QLineF(*last, *pixel).length() > 17)) {
                labels_.avoid(
                    drawBadge(*painter_, *pixel, QString::number(number), colours::replan, colours::ink));
                last = pixel;
            }
        }
    }

    void paintTargets(const Unit& unit) {
        const std::vector<Waypoint> stops = unit.stops();
        for (std::size_t i = 0; i < stops.size(); ++i) {
            const std::optional<QPointF> pixel = onScreen(stops[i].position);
            if (!pixel) {
                continue;
            }
            const QRectF mark = i + 1 == stops.size() ? drawGoalFlag(*painter_, *pixel, unit.side)
                                                      : drawBadge(*painter_, *pixel, QString::number(i + 1),
                                                                  lineOf(unit.side), Qt::white);
            if (const QString timing = timingOf(content_->scenario->start, stops[i].wait, stops[i].deadline);
                !timing.isEmpty()) {
                labels_.add(mark, timing, lineOf(unit.side).darker(140));
            } else {
                labels_.avoid(mark);
            }
        }
    }

    /// The edges of a field of view that is not all round.
    void paintFieldOfView(const Unit& unit, const UnitFrame* state, Point place) {
        if (unit.sensor.fieldOfView >= 360 || unit.goal) {
            return;
        }
        const double facing = state != nullptr ? bearingOf(state->pose.facing) : unit.facing;
        Polyline fan{place};
        for (int i = -20; i <= 20; ++i) {
            fan.push_back(place + directionOf(facing + unit.sensor.fieldOfView * i / 40) * unit.sensor.range);
        }
        fan.push_back(place);
        QColor faint = lineOf(unit.side);
        faint.setAlpha(110);
        painter_->strokePath(projection_->trace(fan), linePen(faint, 1));
    }

    /// What is worth saying of a unit after its name.
    QString remarkOn(const Unit& unit, const UnitFrame* state) const {
        if (state == nullptr) {
            return {};
        }
        const auto riders = std::ranges::count(content_->frame->units, unit.id,
                                               [](const UnitFrame& other) { return other.status->aboard; });
        if (riders > 0 && !beyondBelief(unit)) {
            return QString("%1 aboard").arg(riders);
        }
        const bool sentry = state->status->fight.stance == Stance::Patrol && unit.mind == MindKind::Drills &&
                            state->routeAhead().empty() && unit.patrol.empty() && !unit.goal;
        const QString activity = sentry ? "watching" : activityOf(*state->status, unit.platform);
        if (!activity.isEmpty()) {
            return activity +
                   (state->seen && unit.goal && !unit.armed() && state->status->outcome == Outcome::Active
                        ? ", seen!"
                        : "");
        }
        if (focus_ != nullptr && opposed(unit.side, focus_->unit->side) &&
            !outOfAction(focus_->status->outcome)) {
            const ContactNote* contact = contactWith(unit);
            if (contact == nullptr) {
                return {};
            }
            return contact->lastSeen ? "known" : "in sight";
        }
        return state->seen && unit.goal ? "seen!" : "";
    }

    void paintUnit(const Unit& unit) {
        const UnitFrame* state = content_->current(unit);
        const Point place = content_->placeOf(unit);
        paintFieldOfView(unit, state, place);
        if (const std::optional<QPointF> pixel =
                unit.id != content_->eyes ? onScreen(place, beyondBelief(unit)) : std::nullopt) {
            const QString remark = remarkOn(unit, state);
            const bool person = unit.platform == Platform::Foot && content_->scenario->hasFighters();
            const QRectF symbol = person ? drawFigure(*painter_, *projection_, unit, place, state)
                                         : drawUnitSymbol(*painter_, *pixel, unit.side, unit.symbol);
            if (state != nullptr && state->status->outcome == Outcome::Killed) {
                labels_.addMinor(symbol, QString::fromStdString(unit.id.text) + " · killed",
                                 colours::earlierRoute);
                return;
            }
            inLayer(Layer::Condition, std::array{state}, [&](const UnitFrame* now) {
                labels_.avoid(paintCondition(*painter_, symbol, *content_, unit, now));
            });
            const QString name = (state != nullptr && state->status->fight.leads ? "★ " : "") +
                                 QString::fromStdString(unit.id.text) +
                                 (remark.isEmpty() ? "" : " · " + remark);
            // In a fight there are many, close together.
            if (person && unit.id != content_->focus) {
                labels_.addMinor(symbol.adjusted(-2, 0, 2, 0), name, lineOf(unit.side).darker(170));
            } else {
                labels_.add(symbol.adjusted(-5, -3, 5, 3), name, colours::ink);
            }
        }
    }

    QPainter* painter_;
    const Projection* projection_;
    const OverlayContent* content_;
    const UnitFrame* focus_;
    QRectF screen_;
    LabelLayout labels_;
};

} // namespace

const UnitFrame* OverlayContent::current(const Unit& unit) const {
    const UnitFrame* state = frame->find(unit.id);
    return state != nullptr && state->unit->position == unit.position ? state : nullptr;
}

bool OverlayContent::reveals(const Unit& unit) const {
    const UnitFrame* state = current(unit);
    if (state != nullptr && !state->status->aboard.text.empty()) {
        return false;
    }

    // A side knows whom it has killed.
    const auto felled = [&](const UnitFrame& friendly) {
        return friendly.unit->side == fog && state != nullptr && state->status->outcome == Outcome::Killed &&
               !friendly.shots.empty();
    };
    return !fog || !opposed(unit.side, *fog) || sideSees(*this, unit.id) ||
           std::ranges::any_of(frame->units, felled);
}

bool OverlayContent::reveals(const Hazard& hazard) const {
    return !fog || hazard.known || hazard.belongsTo(*fog) ||
           std::ranges::any_of(frame->units, [&](const UnitFrame& unit) {
               return unit.unit->side == fog && std::ranges::count(unit.status->hazards, hazard.id) > 0;
           });
}

bool OverlayContent::reveals(const Outsider& outsider) const {
    const UnitFrame* believer = !fog && perspective == Perspective::Belief ? frame->find(focus) : nullptr;
    if (believer != nullptr && opposed(believer->unit->side, outsider.report.side)) {
        return std::ranges::count(believer->status->contacts, ContactNote{outsider.report.id}) > 0;
    }
    return !fog || !opposed(outsider.report.side, *fog) || sideSees(*this, outsider.report.id);
}

Point OverlayContent::placeOf(const Unit& unit) const {
    const UnitFrame* state = current(unit);
    return state != nullptr ? state->pose.position : unit.position;
}

void paintOverlay(QPainter& painter, const Projection& projection, const OverlayContent& content) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    OverlayPainter(painter, projection, content).paint();
    painter.restore();
}

QPainterPath traceTrack(const Projection& projection, const UnitFrame& unit) {
    // A long run has tens of thousands of poses, nearly all of them on straight stretches.
    QPainterPath path;
    Polyline stretch;
    const auto finish = [&] { path.addPath(projection.trace(std::exchange(stretch, {}))); };
    for (std::size_t i = 0; i < unit.track.size(); ++i) {
        const Pose& pose = unit.track[i];
        const Pose& next = i + 1 < unit.track.size() ? unit.track[i + 1] : unit.pose;
        const Point step = next.position - pose.position;
        const double walked = next.travelled - pose.travelled + 0.01;
        const bool jumps = walked < 0 || dot(step, step) > walked * walked;
        if (stretch.empty() || jumps || next.facing != pose.facing) {
            stretch.push_back(pose.position);
        }
        if (jumps) {
            finish();
        }
    }
    stretch.push_back(unit.pose.position);
    finish();
    return path;
}

QString activityOf(const Status& status, Platform platform) {
    constexpr std::array outcomes{"",       "arrived", "no route",     "stopped",
                                  "caught", "gave up", "rules failed", "killed"};
    constexpr std::array diversions{"",        "waiting", "making for cover", "in cover", "giving chase",
                                    "resting", "fleeing"};
    constexpr std::array<std::array<const char*, 3>, 2> gaits{
        {{"", "running", "crawling"}, {"", "at speed", "creeping"}}};
    if (status.outcome != Outcome::Active) {
        return outcomes.at(static_cast<std::size_t>(status.outcome));
    }
    if (status.held || status.waiting) {
        return status.held ? "held up" : "waiting";
    }
    if (status.fight.stance == Stance::Moving || status.fight.stance == Stance::StandingBy) {
        return gaits.at(platform == Platform::Foot ? 0 : 1).at(static_cast<std::size_t>(status.gait));
    }
    if (status.fight.stance != Stance::None && status.diversion != Diversion::Resting) {
        return wordsFor(status.fight.stance);
    }
    return status.diversion != Diversion::None
               ? diversions.at(static_cast<std::size_t>(status.diversion))
               : gaits.at(platform == Platform::Foot ? 0 : 1).at(static_cast<std::size_t>(status.gait));
}

QString timingOf(const ClockTime& start, double wait, std::optional<double> deadline) {
    QStringList parts;
    if (deadline) {
        parts << QString::fromStdString("by " + formatMoment(start, *deadline));
    }
    if (wait > 0) {
        parts << QString::fromStdString("wait " + formatSpan(wait));
    }
    return parts.join(" · ");
}

QPen routePen(Side side) {
    return linePen(lineOf(side), 3);
}
QPen trackPen(Side side) {
    return linePen(lineOf(side).darker(260), 2.4);
}
QPen earlierRoutePen() {
    return linePen(colours::earlierRoute, 1.4, {3, 3});
}
QPen hazardPen(bool known) {
    return linePen(colours::hazard, 1.7, known ? QList<qreal>() : QList<qreal>{2.5, 2.5});
}

} // namespace defilade::ui
