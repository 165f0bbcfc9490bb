#include "ui/picture/overlay.h"

#include "core/plans/command_kind.h"
#include "ui/layers/layer_kind.h"
#include "ui/paint/figure.h"
#include "ui/paint/words.h"
#include "ui/picture/review_marks.h"

namespace defilade::ui {
namespace {

/// Calls that function of each layer on show that has one.
template <class Hook, class... Arguments>
void paintLayers(OverlayPass& pass, Hook hook, const Arguments&... arguments) {
    for (const LayerKind& kind : layerKinds()) {
        if (kind.*hook != nullptr && !pass.content.bare && pass.content.layers[kind.name].visible) {
            pass.painter.setOpacity(pass.content.layers.strengthOf(kind.name));
            (kind.*hook)(pass, arguments...);
        }
    }
    pass.painter.setOpacity(1);
}

bool isOn(const Polyline& line, Point place) {
    return std::ranges::adjacent_find(line, [&](Point a, Point b) {
               return distance(place, nearestOnSegment(place, a, b)) < 1;
           }) != line.end();
}

void paintTargets(OverlayPass& pass, const Unit& unit) {
    std::vector<Waypoint> stops = unit.follows.empty() ? unit.stops() : std::vector<Waypoint>();
    // On a line or an area, the flag stands where the unit is now making for.
    if (const UnitFrame* state = pass.content.current(unit);
        state != nullptr && !unit.goalArea.empty() && !stops.empty()) {
        const Polyline edge = pass.content.scenario->goalAreaOf(unit) != nullptr
                                  ? pass.content.scenario->goalAreaOf(unit)->edge()
                                  : Polyline();
        for (const RouteNote& route : state->routes) {
            if (!route.sideTrip && !route.points.empty() && isOn(edge, route.points.back())) {
                stops.back().position = route.points.back();
            }
        }
    }
    if (const std::optional<QPointF> pixel = unit.groupOrder.rally && unit.follows.empty()
                                                 ? pass.onScreen(*unit.groupOrder.rally)
                                                 : std::nullopt) {
        pass.labels.addMinor(drawBadge(pass.painter, *pixel, "R", pass.lineFor(unit.side), Qt::white),
                             "rally point", pass.lineFor(unit.side).darker(140));
    }
    const Command* order = orderByHandTo(*pass.content.scenario, unit, pass.content.frame->seconds);
    const bool sentElsewhere = order != nullptr && order == redirectionOf(*pass.content.scenario, unit);
    // Of those that would crowd, as along a recorded track, only some are numbered.
    const double least = stops.size() > 20 ? 90 : 14;
    std::optional<QPointF> former;
    for (std::size_t i = 0; i < stops.size(); ++i) {
        const std::optional<QPointF> pixel = pass.onScreen(stops[i].position);
        if (!pixel || (former && i + 1 < stops.size() && QLineF(*former, *pixel).length() < least)) {
            continue;
        }
        former = pixel;
        const QRectF mark =
            i + 1 == stops.size()
                ? drawGoalFlag(pass.painter, *pixel, pass.affiliationOf(unit.side))
                : drawBadge(pass.painter, *pixel, QString::number(i + 1), pass.lineFor(unit.side), Qt::white);
        const QString words = sentElsewhere && i + 1 == stops.size()
                                  ? "former goal"
                                  : timingOf(pass.content.scenario->start, stops[i].wait, stops[i].deadline);
        if (!words.isEmpty()) {
            pass.labels.add(mark, words, pass.lineFor(unit.side).darker(140));
        } else {
            pass.labels.avoid(mark);
        }
    }
}

/// The edges of a field of view that is not all round.
void paintFieldOfView(OverlayPass& pass, const Unit& unit, const UnitFrame* state, Point place) {
    if (unit.sensor.fieldOfView >= 360 || unit.goal || !unit.follows.empty()) {
        return;
    }
    const double facing = state != nullptr ? bearingOf(state->pose.facing) : unit.facing;
    Polyline fan{place};
    for (int i = -20; i <= 20; ++i) {
        fan.push_back(place + directionOf(facing + unit.sensor.fieldOfView * i / 40) * unit.sensor.range);
    }
    fan.push_back(place);

    pass.painter.strokePath(pass.projection.trace(fan), linePen(faded(pass.lineFor(unit.side), 110), 1));
}

/// What is worth saying of a unit after its name.
QString remarkOn(const OverlayPass& pass, const Unit& unit, const UnitFrame* state) {
    if (state == nullptr) {
        return {};
    }
    const auto riders = std::ranges::count(pass.content.frame->units, unit.id,
                                           [](const UnitFrame& other) { return other.status->aboard; });
    if (riders > 0 && !pass.beyondBelief(unit)) {
        return QString("%1 aboard").arg(riders);
    }
    for (const UnitFrame& other : pass.content.frame->units) {
        if (other.status->heldBy == unit.id) {
            const char* custody =
                other.status->outcome == Outcome::Caught ? "guarding a captive" : "making an arrest";
            return other.unit->isMissing() ? "making a rescue" : custody;
        }
    }
    if (state->pose.level == WayLevel::Tunnel && state->status->outcome == Outcome::Active) {
        return "in a tunnel";
    }
    // It cannot know that it is seen, and one who is missing has no reason to mind.
    const bool seen =
        state->seen && unit.goal && !unit.isMissing() && pass.content.perspective != Perspective::Belief;
    const bool sentry = state->status->fight.stance == Stance::Patrol && unit.mindKind().holdsGround &&
                        state->routeAhead().empty() && unit.patrol.empty() && !unit.goal;
    const QString activity = sentry ? "watching" : activityOf(*state->status, unit);
    if (!activity.isEmpty()) {
        return activity +
               (seen && !unit.armed() && state->status->outcome == Outcome::Active ? ", seen!" : "");
    }
    if (pass.focus != nullptr && opposed(unit.side, pass.focus->unit->side) &&
        !outOfAction(pass.focus->status->outcome)) {
        const ContactNote* contact = pass.contactWith(unit);
        if (contact == nullptr) {
            return {};
        }
        return contact->lastSeen ? "known" : "in sight";
    }
    return seen ? "seen!" : "";
}

/// `others` is how many more it stands for.
QRectF paintSymbol(OverlayPass& pass, const Unit& unit, QPointF pixel, int others, bool person) {
    const UnitFrame* state = pass.content.current(unit);
    const Point place = pass.content.placeOf(unit);
    const Affiliation side = pass.affiliationOf(unit.side);
    if (pass.projection.showsHeights()) {
        const Terrain& terrain = pass.content.scenario->terrain;
        const bool bridged = state != nullptr && state->pose.level == WayLevel::Bridge;
        const double deck =
            bridged ? terrain.heightOnLevel(place, WayLevel::Bridge) - terrain.heightAt(place) : 0;
        const bool lying = state != nullptr && unit.platform == Platform::Foot &&
                           (state->status->gait == Gait::Crawl || state->status->outcome == Outcome::Killed);
        if (const std::optional<QRectF> room =
                drawFrameAbove(pass.painter, pass.projection, unit, side, place,
                               deck + (lying ? crawling::height : unit.height), pass.content.fromTheGround)) {
            return *room;
        }
    }
    return person ? drawFigure(pass.painter, pass.projection, unit, side, place, state)
                  : drawUnitSymbol(pass.painter, pixel, side, unit.symbol, echelonOf(unit, others + 1));
}

/// `others` is how many more of its group it stands for.
bool isNamed(const OverlayPass& pass, const Unit& unit, int others) {
    const Scenario& scenario = *pass.content.scenario;
    const auto standsFor = [&](const UnitId& id) {
        return id == unit.id || (others > 0 && scenario.groupOf(id) == scenario.groupOf(unit.id) &&
                                 std::ranges::count(pass.units, id, &Unit::id) == 0);
    };
    return pass.content.named.empty() || std::ranges::any_of(pass.content.named, standsFor);
}

void paintUnit(OverlayPass& pass, const Unit& unit) {
    const UnitFrame* state = pass.content.current(unit);
    const Point place = pass.content.placeOf(unit);
    if (!pass.content.bare) {
        paintFieldOfView(pass, unit, state, place);
    }
    if (const std::optional<QPointF> pixel =
            unit.id != pass.content.eyes ? pass.onScreen(place, pass.beyondBelief(unit)) : std::nullopt) {
        const QString remark = remarkOn(pass, unit, state);
        const int others = pass.folded.contains(unit.id) ? pass.folded.at(unit.id) : 0;
        const bool person =
            unit.platform == Platform::Foot && others == 0 && pass.content.scenario->hasFighters();
        const QRectF symbol = paintSymbol(pass, unit, *pixel, others, person);
        if (!isNamed(pass, unit, others)) {
            pass.labels.avoid(symbol);
            return;
        }
        if (state != nullptr && state->status->outcome == Outcome::Killed) {
            pass.labels.addMinor(symbol, QString::fromStdString(unit.id.text) + " · killed",
                                 colours::earlierRoute);
            return;
        }
        paintLayers(pass, &LayerKind::paintOnUnit, unit, symbol);
        // A group is labelled once, unless one of it has something else to say.
        const Unit& leader = pass.content.scenario->leaderOf(unit);
        const bool led = !unit.follows.empty() && (state == nullptr || !state->status->leader.text.empty());
        if (led && others == 0 && unit.id != pass.content.focus && pass.content.named.empty() &&
            remark == remarkOn(pass, leader, pass.content.current(leader))) {
            pass.labels.avoid(symbol);
            return;
        }
        const QString company =
            unit.follows.empty() ? QString(" ×%1").arg(others + 1) : QString(" and %1 more").arg(others);
        const QString name = (state != nullptr && state->status->fight.leads && unit.armed() ? "★ " : "") +
                             QString::fromStdString(unit.id.text) + (others > 0 ? company : "") +
                             (remark.isEmpty() ? "" : " · " + remark);
        // In a fight there are many, close together.
        if ((person || !unit.follows.empty()) && others == 0 && unit.id != pass.content.focus) {
            pass.labels.addMinor(symbol.adjusted(-2, 0, 2, 0), name, pass.lineFor(unit.side).darker(170));
        } else {
            pass.labels.add(symbol.adjusted(-5, -3, 5, 3), name, colours::ink);
        }
    }
}

} // namespace

void paintOverlay(QPainter& painter, const Projection& projection, const OverlayContent& content,
                  const std::vector<QRectF>& covered) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    OverlayPass pass(painter, projection, content);
    for (const QRectF& room : covered) {
        pass.labels.avoid(room);
    }

    paintOtherRun(painter, projection, content, pass.labels);
    paintLayers(pass, &LayerKind::paintLines);
    for (const Unit& unit : pass.units) {
        if (!pass.beyondBelief(unit) && !content.bare) {
            paintTargets(pass, unit);
        }
    }
    paintLayers(pass, &LayerKind::paintMarks);
    // The living are drawn over the fallen.
    std::ranges::stable_sort(pass.units, {}, [&](const Unit& unit) {
        return content.current(unit) == nullptr || content.current(unit)->status->outcome != Outcome::Killed;
    });
    for (const Unit& unit : pass.units) {
        paintUnit(pass, unit);
    }
    paintOutsiders(painter, projection, content, pass.labels);
    paintNotes(painter, projection, content, pass.labels);
    pass.labels.draw(painter, pass.screen());
    painter.restore();
}

} // namespace defilade::ui
