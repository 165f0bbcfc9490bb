#include "core/analysis/route_card.h"

#include "core/analysis/explanation.h"
#include "core/analysis/group_pace.h"
#include "core/analysis/march.h"
#include "core/analysis/patrol_routes.h"
#include "core/base/problem.h"
#include "core/record/run.h"
#include "core/sim/world.h"

namespace defilade {
namespace {

/// Adds the point that lies farthest from the straight legs between `ends`, if that is over `tolerance`
/// metres.
bool addSharpestTurn(const Polyline& points, std::set<std::size_t>& ends, double tolerance) {
    std::pair farthest{tolerance, std::size_t{0}};
    for (auto from = ends.begin(), to = std::next(from); to != ends.end(); from = to++) {
        for (std::size_t i = *from + 1; i < *to; ++i) {
            const double aside = distance(points[i], nearestOnSegment(points[i], points[*from], points[*to]));
            farthest = std::max(farthest, {aside, i});
        }
    }
    return ends.insert(farthest.second).second;
}

/// The places among the route's points at which legs begin and end. If there are too many waypoints to list,
/// those with a wait or a deadline come first.
std::set<std::size_t> endsOfLegs(const Route& route, const std::vector<Waypoint>& stops, double cellSize) {
    std::set<std::size_t> ends{0, route.points.size() - 1};
    for (std::size_t i = 0; i < stops.size() && ends.size() <= RouteCard::mostLegs; ++i) {
        if (stops.size() <= RouteCard::mostLegs || stops[i] != Waypoint{stops[i].position}) {
            ends.insert(route.stops[i]);
        }
    }
    const double tolerance = std::max(cellSize, length(route.points) / 130);
    for (bool added = true; added && ends.size() <= RouteCard::mostLegs;) {
        added = addSharpestTurn(route.points, ends, tolerance);
    }
    return ends;
}

void walkTo(const Scenario& scenario, Point target, std::optional<Point> beyond, March& march,
            RouteCard::Leg& leg) {
    const Body& body = march.body();
    leg.metres += distance(body.position, target);
    while (body.position != target) {
        const Point before = body.position;
        const std::array earlier{march.moving(), march.halted(), march.litres()};
        const double now = march.seconds();
        const bool sleepy = body.tiredness.sleepDue;
        march.step(target, beyond);
        if (march.halted() > earlier[1]) {
            leg.haltsAt.push_back(now);
            if (sleepy) {
                leg.sleepsAt = now;
            }
        }
        leg.seconds += march.moving() - earlier[0];
        leg.halted += march.halted() - earlier[1];
        leg.litres += march.litres() - earlier[2];
        const double rise = scenario.terrain.riseBetween(before, body.position);
        (rise > 0 ? leg.climb : leg.descent) += std::abs(rise);
        const WayNetwork& ways = scenario.terrain.ways();
        const double stride = distance(before, body.position);
        if (ways.pieceBeside(body.position, body.level) != nullptr ||
            scenario.terrain.groundAt(body.position) == Ground::Road ||
            scenario.terrain.groundAt(body.position) == Ground::Bridge) {
            leg.onWay += stride;
        } else if (stride > 1e-3) {
            // Over a cell's length, as the map's heights tell of nothing shorter.
            const Grid& grid = scenario.terrain.grid;
            const Point half = (body.position - before) * (grid.cellSize / 2 / stride);
            const double drop =
                scenario.terrain.riseBetween(grid.clamp(before - half), grid.clamp(before + half));
            leg.steepest = std::max(leg.steepest, std::abs(drop) / grid.cellSize);
            leg.wades = leg.wades || ways.obstacles().along(before, body.position).depth > 0;
        }
    }
}

/// Who walks a card's route. It is the unit as it is run, which may not have the card's goal.
struct Walker {
    Unit unit;
    Tiredness tiredness;
    const Command* order = nullptr;
};

RouteCard cardAlong(const Scenario& scenario, const Unit& unit, const Route& route, const Walker& walker,
                    const std::stop_token& stop) {
    const std::vector<Waypoint> stops = unit.stops();
    const std::set<std::size_t> ends = endsOfLegs(route, stops, scenario.terrain.grid.cellSize);

    RouteCard card{unit.id, route.points};
    March march(scenario, walker.unit, unit.position, 0, length(route.points), walker.tiredness);
    march.waitForGroup(groupSlowness(scenario, walker.unit, walker.order, route.points, march.body().light));
    if (walker.order != nullptr) {
        march.obey(*walker.order);
    }
    const Body& body = march.body();
    RouteCard::Leg leg{unit.position};

    std::size_t nextStop = 0;
    for (std::size_t i = 0; i < route.points.size(); ++i) {
        throwIfCancelled(stop);
        walkTo(scenario, route.points[i],
               i + 1 < route.points.size() ? std::optional(route.points[i + 1]) : std::nullopt, march, leg);
        const double now = march.seconds();
        const bool listed = ends.contains(i);
        for (; nextStop < stops.size() && route.stops[nextStop] == i; ++nextStop) {
            const Waypoint& reached = stops[nextStop];
            march.wait(reached.wait);
            if (listed) {
                leg.stop = nextStop + 1;
                leg.wait += reached.wait;
                if (reached.deadline) {
                    leg.deadline = reached.deadline;
                }
            } else {
                ++leg.unlisted;
                leg.unlistedWait += reached.wait;
                if (now > reached.deadline.value_or(now)) {
                    ++leg.unlistedLate;
                }
            }
        }
        if (listed && (i > 0 || leg.stop > 0)) {
            leg.to = body.position;
            leg.arrival = now;
            card.legs.push_back(std::exchange(leg, {body.position}));
        }
    }
    if (unit.tires()) {
        card.halts = march.halts();
        card.litres = march.litres();
        card.hottest = std::ranges::max(march.samples(), {}, &March::Sample::temperature).temperature;
        card.withinStandard = march.withinStandard();
    }
    return card;
}

/// Another of the group may be leading it by then. Null if there is none.
const RouteNote* routeOfOrder(const Recording& run, const Scenario& scenario, const UnitId& id, Tick tick,
                              Point goal) {
    const RouteNote* first = nullptr;
    for (const Unit& unit : scenario.units) {
        const UnitRecord* record =
            scenario.groupOf(unit.id) == scenario.groupOf(id) ? run.recordOfUnit(unit.id, tick) : nullptr;
        if (record == nullptr) {
            continue;
        }
        for (const RouteNote& note : record->routes) {
            if (note.tick >= tick && !note.sideTrip && note.points.size() > 1 &&
                distance(note.points.back(), goal) < scenario.terrain.grid.cellSize &&
                (first == nullptr || note.tick < first->tick)) {
                first = &note;
            }
        }
    }
    return first;
}

/// Since it last slept, or stayed put for as long.
double secondsAwake(const Recording& run, const Unit& unit, Tick tick) {
    const UnitRecord* record = run.recordOfUnit(unit.id, tick);
    const Tick night = run.tickLength().ticksIn(Tiredness::sleptShare * unit.stamina.sleep);
    Tick woke;
    Pose stopped;
    for (const Pose& pose : record != nullptr ? upTo(record->poses, tick) : std::span<const Pose>()) {
        if (pose.travelled != stopped.travelled) {
            if (pose.tick - stopped.tick >= night) {
                woke = pose.tick;
            }
            stopped = pose;
        }
    }
    return tick - stopped.tick >= night ? 0 : run.tickLength().secondsAt(tick - woke);
}

/// The last that the unit planned before `tick`; null if there is none.
const RouteNote* routeBefore(const Recording& run, const UnitId& id, Tick tick) {
    const RouteNote* last = nullptr;
    if (const UnitRecord* record = run.recordOfUnit(id, tick)) {
        for (const RouteNote& note : record->routes) {
            if (note.tick < tick && !note.sideTrip && note.points.size() > 1) {
                last = &note;
            }
        }
    }
    return last;
}

SetCard cardOfNote(const Recording& run, const Scenario& then, const UnitId& id, const Command* order,
                   const RouteNote& note) {
    const auto scenario = std::make_shared<Scenario>(then);
    scenario->start = then.start.after(run.tickLength().secondsAt(note.tick));
    for (const Event& event : run.events) {
        if (event.kind == EventKind::HazardFound && event.tick <= note.tick &&
            scenario->groupOf(event.unit) == scenario->groupOf(id)) {
            if (Hazard* found = scenario->find(HazardId{event.subject})) {
                found->known = true;
            }
        }
        if (event.kind == EventKind::Cleared && event.tick <= note.tick) {
            std::erase_if(scenario->hazards, [&](const Hazard& one) { return one.id.text == event.subject; });
        }
    }
    Unit& unit = *scenario->find(id);
    unit.position = note.points.front();
    unit.goal = note.points.back();
    unit.goalArea.clear();
    unit.waypoints.clear();
    unit.deadline.reset();
    const Walker walker{*then.find(id), {.awake = secondsAwake(run, *then.find(id), note.tick)}, order};
    return {scenario, cardAlong(*scenario, unit, {note.points, {note.points.size() - 1}}, walker, {})};
}

/// The unit's route until then, if that event is its group's find of a danger area on it; or else null.
const RouteNote* routeBarredBy(const Event& event, const Recording& run, const Scenario& then,
                               const UnitId& id) {
    if (event.kind != EventKind::HazardFound || then.groupOf(event.unit) != then.groupOf(id)) {
        return nullptr;
    }
    const Hazard* found = then.find(HazardId{event.subject});
    const RouteNote* route = routeBefore(run, id, event.tick);
    return found != nullptr && route != nullptr && runsInto(route->points, *found) ? route : nullptr;
}

SetCard cardOfPatrol(const Scenario& original, const UnitId& id, const std::stop_token& stop) {
    const auto scenario = std::make_shared<Scenario>(original);
    Unit& unit = *scenario->find(id);
    const Route round = roundOf(original, unit, stop);
    if (round.points.empty()) {
        throw Failure(id.text + " has no way round its patrol. Open a gap, or move its points.");
    }
    unit.patrol.clear();
    unit.position = round.points.front();
    unit.goal = round.points.back();
    unit.waypoints.clear();
    for (const std::size_t place : std::span(round.stops).first(round.stops.size() - 1)) {
        unit.waypoints.push_back({round.points[place]});
    }
    return {scenario, cardAlong(*scenario, unit, round, {*original.find(id)}, stop)};
}

/// Where it then stands, and what it knows, are found by running the scenario.
SetCard cardOfFirstOrder(const ScenarioPtr& scenario, const UnitId& id, const std::stop_token& stop) {
    for (const std::optional<double> seconds : {std::optional(60.0), std::optional<double>()}) {
        const Recording run = runThrough(scenario, seconds, stop);
        if (const std::vector<SetCard> cards = cardsOfOrders(run, id, run.end()); !cards.empty()) {
            return cards.front();
        }
    }
    throw Failure(id.text + " has no goal or patrol, and begins no Move or Search, and so has no route.");
}

} // namespace

std::string RouteCard::title() const {
    return "Route card: " + unit.text +
           (supersededAt ? " (superseded at " + supersededAt->timeOfDay().substr(0, 5) + ')' : "");
}

TimeBand RouteCard::band() const {
    double moving = 0;
    for (const Leg& leg : legs) {
        moving += leg.seconds;
    }
    return TimeBand::of(moving, legs.back().arrival - moving);
}

SetCard planRouteCard(const ScenarioPtr& scenario, const UnitId& id, const std::stop_token& stop) {
    const Unit& leader = scenario->leaderOf(*scenario->find(id));
    if (!leader.goal && leader.patrol.size() > 1) {
        return cardOfPatrol(*scenario, leader.id, stop);
    }
    // An evader's rules change its weights as soon as it is briefed of anyone.
    const Agent agent =
        leader.mindKind().evades ? *World(scenario, stop).find(leader.id) : World::agentAtStart(scenario, id);
    const Unit& unit = agent.unit;
    const std::vector<Waypoint> stops = unit.stops();
    if (stops.empty() && scenario->plansRoutes(leader)) {
        return cardOfFirstOrder(scenario, leader.id, stop);
    }
    if (stops.empty()) {
        throw Failure(id.text + " has no goal or patrol, and so no route. Give it one.");
    }
    // It may keep the plan that it made before they did.
    if (const std::shared_ptr<const Route>& planned = agent.navigation.main.route()) {
        return {scenario, cardAlong(*scenario, unit, *planned, {unit, agent.body.tiredness}, stop)};
    }
    RoutePlanner planner;
    const TerrainGraph graph = agent.graph(*scenario);
    if (!planner.search(unit.planner, graph, unit.position, unit.itinerary(), stop).found()) {
        const std::string reason =
            reasonForNoRoute(*scenario, graph, unit.position, stops.at(planner.blockedTarget()).position);
        throw Failure(id.text + " has no route" + (reason.empty() ? "" : ": " + reason) +
                      ". Open a gap, or move its goal.");
    }
    const Route route = planner.route(unit.routeStyle(), stop);
    return {scenario, cardAlong(*scenario, unit, route, {unit, agent.body.tiredness}, stop)};
}

bool runsInto(const Polyline& route, const Hazard& hazard) {
    const Shape shape = hazard.triggerShape();
    return std::ranges::adjacent_find(route, [&](Point a, Point b) {
               return shape.distanceToCore(a, b) <= shape.margin();
           }) != route.end();
}

std::vector<SetCard> cardsOfOrders(const Recording& run, const UnitId& id, Tick until) {
    constexpr std::size_t most = 40;
    constexpr double shortest = 10; // Metres.
    const Scenario& then = run.scenarioAt(until);
    const Unit* unit = then.find(id);
    std::vector<SetCard> cards;
    const RouteNote* latest = nullptr;
    const Command* obeyed = nullptr;
    const auto add = [&](Tick tick, Point goal, const Command* command) {
        if (const RouteNote* note = routeOfOrder(run, then, id, tick, goal);
            note != nullptr && note != latest && length(note->points) >= shortest && cards.size() < most) {
            cards.push_back(cardOfNote(run, then, id, command, *note));
            latest = note;
            obeyed = command;
        }
    };
    const auto supersede = [&](Tick tick) {
        if (!cards.empty() && !cards.back().card.supersededAt) {
            cards.back().card.supersededAt = run.clockAt(tick);
        }
    };
    for (const Event& event : run.events) {
        if (unit == nullptr || event.tick > until) {
            break;
        }
        const Command* command =
            event.kind == EventKind::CommandBegun ? then.find(CommandId{event.subject}) : nullptr;
        if (command != nullptr && !command->points.empty() && unit->answersTo(command->team) &&
            (command->kind == "move" || command->kind == "search")) {
            add(event.tick, command->points.back(), command);
        }
        if (const RouteNote* barred = routeBarredBy(event, run, then, id)) {
            supersede(event.tick);
            // A search breaks off, and does not go round.
            if (obeyed == nullptr || obeyed->kind != "search") {
                add(event.tick, barred->points.back(), obeyed);
            }
        }
        if (event.cause.kind == Cause::TeamTaken && obeyed != nullptr && event.subject == obeyed->id.text) {
            supersede(event.tick);
            if (const Command* taker = then.find(CommandId{event.cause.subject});
                unit->goal && taker != nullptr && taker->kind == "dismiss") {
                add(event.tick, *unit->goal, nullptr);
            }
        }
        if (event.kind == EventKind::Edited) {
            const Unit* before = run.scenarioAt(event.tick - Tick{1}).find(id);
            const Unit* after = run.scenarioAt(event.tick).find(id);
            if (before != nullptr && after != nullptr && after->goal && after->goal != before->goal) {
                add(event.tick, *after->goal, nullptr);
            }
            if (before != nullptr && after != nullptr && !after->goal && after->patrol != before->patrol &&
                cards.size() < most && !roundOf(run.scenarioAt(event.tick), *after).points.empty()) {
                Scenario changed = run.scenarioAt(event.tick);
                changed.start = run.clockAt(event.tick);
                cards.push_back(cardOfPatrol(changed, id, {}));
            }
        }
    }
    return cards;
}

} // namespace defilade
