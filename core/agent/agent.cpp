#include "core/agent/agent.h"

#include "core/unit/sighting_odds.h"

namespace defilade {
namespace {

constexpr Weights byLength{1, 0, 0, 0, 0, 0};
constexpr Weights byTime{1, 1, 1, 0, 0, 0};

} // namespace

Agent::Agent(const Scenario& scenario, const Unit& authored, std::uint64_t seed)
    : unit(scenario.asRun(authored)),
      kind(&authored.mindKind()),
      body{authored.position, directionOf(authored.facing)},
      senses(authored, seed),
      weapon(authored, seed),
      exposure(authored, seed),
      positions{authored.position},
      mind(kind->make(scenario, unit, seed)) {
    body.putAt(scenario.terrain, unit.position);
    body.tiredness.level = unit.tires() ? unit.stamina.start : 0;
    weapon.carried = unit.armed();
    schedule.brief(unit, body.position);
}

Outcome Agent::outcome() const {
    if (ending) {
        return *ending;
    }
    if (arrived()) {
        return Outcome::Arrived;
    }
    const bool lost =
        inFormation() ? following.stranded : !navigation.main.route() && !navigation.main.targets().empty();
    return lost && !exposure.drill ? Outcome::NoRoute : Outcome::Active;
}

bool Agent::hears(const Noise& noise, const Visibility& visibility) const {
    return noise.maker != unit.side && !exposure.onTrigger.contains(noise.hazard) &&
           distance(noise.place, body.position) < visibility.earshot(unit.sensor, noise.range);
}

Destination Agent::destination() const {
    if (inFormation()) {
        return {};
    }
    if (const std::optional<Rally>& rally = following.rally) {
        return rally->reachedAt ? Destination()
                                : Destination{Destination::Kind::Travel, std::span(&rally->place, 1)};
    }
    if (!commanded()) {
        return schedule.destination();
    }
    return decision.way.empty() ? Destination() : Destination{Destination::Kind::Travel, decision.way};
}

const Navigator* Agent::guide() const {
    if (navigation.sideTrip != SideTrip::None) {
        return &navigation.side;
    }
    return decision.action == Decision::Action::FollowRoute ? &navigation.main : nullptr;
}

bool Agent::moving(Tick now) const {
    if (!inPlay() || !free(now) || waiting(now) ||
        (outcome() == Outcome::NoRoute && navigation.sideTrip == SideTrip::None)) {
        return false;
    }
    if (decision.action == Decision::Action::FollowRoute) {
        return destination().kind != Destination::Kind::None;
    }
    return navigation.sideTrip == SideTrip::UnderWay;
}

MindReport Agent::report() const {
    MindReport own = mind->inspect(unit);
    if (!orders.task) {
        return own;
    }
    return {.aimsAtTarget = orders.task->task().aimsAtTarget(),
            .catches = own.catches,
            .activations = std::move(own.activations)};
}

TeamMember Agent::asTeamMember(Tick now) const {
    const bool going = navigation.sideTrip == SideTrip::UnderWay && navigation.side.underWay();
    const bool firing = !decision.fireAt.text.empty();
    const bool watching = decision.action == Decision::Action::Stay && decision.stance == Stance::Engage;
    const MindReport state = report();
    return {unit.id,
            body.position,
            going ? navigation.side.targets().back() : body.position,
            state.stance.value_or(decision.stance),
            firing || watching ? std::optional(decision.place) : std::nullopt,
            firing,
            moving(now),
            state.stalled};
}

Viewpoint Agent::viewpoint() const {
    Viewpoint view{body.position, body.facing, unit.sensor};
    view.sensor.eyeHeight = eyeHeightOf(unit, body.gait) + body.aloft;
    return view;
}

Mobility Agent::mobility(bool meshWanted) const {
    Mobility now = navigation.mobility;
    if (!meshWanted) {
        now.mesh = nullptr;
    }
    if (body.level == WayLevel::Ground) {
        now.onTheGround = body.position;
    }
    return now;
}

TerrainGraph Agent::graph(const Scenario& scenario) const {
    return {land(scenario),
            scenario.grounds,
            weights(),
            kind->tactical ? navigation.withCombat : navigation.danger.field(),
            Heuristic::StraightLine,
            mobility(true)};
}

TerrainGraph Agent::plainGraph(const Scenario& scenario, bool hurry) const {
    // One with nowhere to go keeps no map of danger.
    const bool mapped = !navigation.danger.field().seen().cells().empty();
    return {land(scenario),
            scenario.grounds,
            hurry ? Weights{1, 1, 1, 0, 0.1, 1} : byLength,
            hurry && mapped ? navigation.danger.field() : DangerField(scenario.terrain.grid),
            Heuristic::Octile,
            mobility(false)};
}

TerrainGraph Agent::quickGraph(const Scenario& scenario) const {
    return {land(scenario),    scenario.grounds, byTime, DangerField(scenario.terrain.grid),
            Heuristic::Octile, mobility(false)};
}

std::optional<Enclosure> Agent::enclosure(const Scenario& scenario, const std::stop_token& stop) const {
    if (ending || inFormation() || navigation.main.route() || navigation.main.targets().empty()) {
        return std::nullopt;
    }
    const Polyline& targets = navigation.main.targets();
    return enclosureBetween(plainGraph(scenario), body.position,
                            targets[std::min(navigation.main.blockedTarget(), targets.size() - 1)], stop);
}

double Agent::chanceSeenOn(const Scenario& scenario, const RouteProfile& route) const {
    return chanceOfBeingSeen(scenario, unit, 1 + following.followers, route, beliefs);
}

void Agent::chooseGoal(const Scenario& scenario, Commons& commons, const std::stop_token& stop) {
    const Graphic* area = scenario.goalAreaOf(unit);
    const std::span<const Waypoint> stops = schedule.stopsAhead();
    if (area == nullptr || stops.empty() || commanded()) {
        return;
    }
    const Point from = stops.size() > 1 ? stops[stops.size() - 2].position : body.position;
    const std::optional<Point> best =
        from != unit.goal ? commons.pointOfLine(graph(scenario), from, area->edge(), stop) : std::nullopt;
    // The search that leads to its present goal is worth keeping.
    const bool muchTheSame = best && navigation.main.underWay() &&
                             distance(*best, stops.back().position) < distance(from, *best) / 50;
    if (best && !muchTheSame) {
        unit.goal = best;
        schedule.brief(unit, body.position);
    }
}

void Agent::expectLight(const Scenario& scenario, double seconds) {
    constexpr int samples = 5;
    constexpr double madeGood = 0.6; // Of its speed on a road, as the crow flies.
    Polyline way{body.position};
    std::ranges::transform(schedule.stopsAhead(), std::back_inserter(way), &Waypoint::position);
    const double journey = length(way) / (madeGood * scenario.speedOf(unit));
    Visibility mean{0};
    for (int i = 0; i < samples; ++i) {
        mean.light += (journey > 0 ? scenario.visibilityAt(seconds + journey * (i + 0.5) / samples).light
                                   : body.light) /
                      samples;
    }
    navigation.mobility.light = mean.roughLight();
}

void Agent::closeLiveAreas(const Scenario& scenario) {
    std::vector<Shape> closed;
    for (const Hazard& hazard : scenario.hazards) {
        if (unit.acceptsRisk || !fearsHarmFrom(hazard)) {
            continue;
        }
        for (const Shape& shape : {hazard.closedShape(), hazard.triggerShape().widened(0.1)}) {
            if (shape.signedDistance(body.position) > 0.05) {
                closed.push_back(shape);
                break;
            }
        }
    }
    if (DangerField& areas = navigation.mobility.liveAreas; closed != areas.standOffs()) {
        // One unit after another mostly knows of the same, and they then share one field.
        thread_local std::pair<Grid, DangerField> latest;
        if (latest.first != scenario.terrain.grid) {
            latest = {scenario.terrain.grid, DangerField(scenario.terrain.grid)};
        }
        latest.second.setStandOffs(std::move(closed));
        areas = latest.second;
    }
}

Shape Agent::standOffFrom(const Hazard& hazard) const {
    const Shape kept = beliefs.keptShape(hazard, unit);
    const Shape closed = hazard.closedShape();
    return kept.core() == closed.core() && kept.margin() > closed.margin() ? kept : closed;
}

void Agent::end(Outcome how, double now) {
    ending = how;
    endedAt = now;
    body.speed = 0;
    navigation.side.halt();
}

void Agent::rename(const HazardId& from, const HazardId& to) {
    beliefs.rename(from, to);
    if (auto entry = senses.approached.extract(from)) {
        senses.approached[to] = entry.mapped();
    }
    if (exposure.drill && exposure.drill->hazard == from) {
        exposure.drill->hazard = to;
    }
    for (std::set<HazardId>* areas : {&exposure.onTrigger, &exposure.inside, &exposure.tooClose}) {
        if (areas->erase(from) > 0) {
            areas->insert(to);
        }
    }
}

TerrainGraph patrolGraph(const Scenario& scenario, const Terrain& land, const Unit& unit,
                         const Mobility& mobility) {
    return {land,
            scenario.grounds,
            unit.patrolLegs == PatrolLegs::Straight ? byLength : byTime,
            DangerField(scenario.terrain.grid),
            Heuristic::Octile,
            mobility};
}

Navigator::Change planPatrolLeg(Navigator& navigator, const TerrainGraph& graph, const Unit& unit, Point from,
                                Point to, Commons& commons, const std::stop_token& stop) {
    return unit.patrolLegs == PatrolLegs::Straight ? navigator.headFor(graph, from, to, stop)
                                                   : navigator.travelBy(graph, from, to, [&] {
                                                         return commons.legOfPatrol(graph, from, to, stop);
                                                     });
}

void Agent::keepRulesOfEngagement(const Combat& combat, double seconds) {
    const bool attacking = orders.task && orders.task->task().attacks();
    Engagement rule = engagement();
    if (!orders.engagement && rule != Engagement::Hold && kind->onlyFiresBack && !attacking) {
        rule = Engagement::ReturnFire;
    }
    weapon.provoked = exposure.shotAt && seconds - *exposure.shotAt <= combat.provocation;
    // An order to engage someone by name overrules it.
    const bool named = attacking && !orders.task->orders().subject.empty();
    weapon.sparesUnarmed = rule == Engagement::ArmedOnly && !named;
    // A guard defends the others too.
    constexpr double standsTo = 900;
    const std::optional<double>& noticedAt = exposure.attackNoticedAt;
    const bool attacked = weapon.provoked || (noticedAt && seconds - *noticedAt <= standsTo);
    weapon.holdsFire = rule == Engagement::Hold || (rule == Engagement::ReturnFire && !attacked);
}

} // namespace defilade
