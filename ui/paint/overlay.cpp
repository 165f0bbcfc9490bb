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
#include "ui/paint/routes.h"
#include "ui/paint/symbols.h"
#include "ui/paint/words.h"

#include <ranges>
#include <set>

namespace defilade::ui {
namespace {

class OverlayPainter {
public:
    OverlayPainter(QPainter& painter, const Projection& projection, const OverlayContent& content)
        : painter_(&painter),
          projection_(&projection),
          content_(&content),
          focus_(content.frame->find(content.focus)),
          screen_(QPointF(), projection.size()) {}

    void paint(const QRectF& covered) {
        labels_.avoid(covered);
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
        std::set<UnitId> drawn;
        std::ranges::transform(units, std::inserter(drawn, drawn.end()), &Unit::id);
        std::vector<UnitFrame> travellers = content_->frame->units;
        std::erase_if(travellers, [&](const UnitFrame& unit) {
            return !content_->frame->scenario->reckons(*unit.unit) || beyondBelief(*unit.unit) ||
                   !drawn.contains(unit.unit->id);
        });
        inLayer(Layer::EarlierRoutes, travellers,
                [&](const UnitFrame& unit) { paintEarlierRoutes(*painter_, *projection_, unit); });
        paintOtherRun(*painter_, *projection_, *content_, labels_);
        inLayer(Layer::Comparisons, std::array{content_},
                [&](const OverlayContent* all) { paintComparisons(*painter_, *projection_, *all, labels_); });
        inLayer(Layer::Track, travellers, [&](const UnitFrame& unit) {
            strokeCased(*painter_, traceTrack(*projection_, unit), trackPen(unit.unit->side),
                        QColor(255, 255, 255, 200));
        });
        inLayer(Layer::Route, travellers, [&](const UnitFrame& unit) {
            paintRoute(*painter_, *projection_, unit, focus_ == nullptr || unit.unit == focus_->unit);
        });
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
        // These are the scenario's own, which need not be looked for in it.
        const bool current = content_->latest == content_->scenario;
        std::erase_if(
            items, [&](const Item& item) { return current ? item.handling.hidden : !content_->shows(item); });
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
        const Polyline ring = clippedTo(content_->scenario->terrain.grid.bounds(), outlineOf(hazard.shape()));
        if (ring.empty()) {
            return;
        }

        painter_->setPen(Qt::NoPen);
        painter_->setBrush(faded(colours::hazard, known ? 60 : 28));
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

        painter_->strokePath(projection_->trace(fan), linePen(faded(lineOf(unit.side), 110), 1));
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

void paintOverlay(QPainter& painter, const Projection& projection, const OverlayContent& content,
                  const QRectF& covered) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    OverlayPainter(painter, projection, content).paint(covered);
    painter.restore();
}

} // namespace defilade::ui
