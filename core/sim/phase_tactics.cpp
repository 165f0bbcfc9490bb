// Carries out what a mind wants in a fight.
#include "core/mind/reflexes.h"
#include "core/sim/world.h"

namespace defilade {
namespace {

/// Metres round a move within which its danger is worked out.
constexpr double dangerMargin = 25;

/// The most cells over which that is done for the way to a goal.
constexpr std::size_t widestDanger = 600 * 600;

/// Metres that the target may move and still be the same one.
constexpr double sameTarget = 10;

} // namespace

BattleDanger World::dangerOf(const Agent& agent, const CellRect& window, ViewCache& views) const {
    return {*scenario_, agent.unit, agent.beliefs, *teamOf(agent), seconds(), window, views};
}

std::optional<Urge> World::fight(Agent& agent) {
    if (agent.taskMind) {
        const Situation situation = situationOf(agent);
        agent.reached = 0;
        return agent.taskMind->think(situation);
    }
    if (teams_.empty()) {
        return std::nullopt;
    }
    if (agent.drills) {
        return agent.drills->think(situationOf(agent));
    }
    if (agent.goals) {
        return agent.goals->think(situationOf(agent));
    }
    return agent.body.suppression.pinned ? std::optional(whenPinned(situationOf(agent), agent.urge))
                                         : std::nullopt;
}

void World::fearTheFight(Agent& agent, const std::stop_token& stop) {
    if (!agent.unit.armed()) {
        return;
    }
    judgeStandOffs(agent);
    agent.danger.update(*scenario_, agent.unit, agent.beliefs, visibility_, stop);
    agent.fighting.danger = agent.danger.field();
    // The base behaviours have no danger map.
    if (agent.drills && !agent.taskMind && !agent.unit.soldiering.bounds()) {
        return;
    }
    const Grid& grid = scenario_->terrain.grid;
    Polyline places = agent.commanded()
                          ? agent.urge.way
                          : placesOf({agent.mind.stopsAhead().begin(), agent.mind.stopsAhead().end()});
    places.push_back(agent.body.position);
    const CellRect whole = grid.cellsUnder(boundsOf(places).grown(scenario_->combat.horizon()));
    const CellRect near = CellRect::of(grid.cellAt(agent.body.position)).grown(300);
    // Open ground is feared all the way or not at all, or the route would make for the edge of the window.
    Unit unit = agent.unit;
    unit.soldiering.fears.front() = whole.count() <= widestDanger ? unit.soldiering.fears.front() : 0;
    agent.fighting.danger = BattleDanger(*scenario_, unit, agent.beliefs, *teamOf(agent), seconds(),
                                         whole.count() <= widestDanger ? whole : near, views_)
                                .addedTo(agent.danger.field());
}

TerrainGraph World::graphUnderFire(const Agent& agent, const Box& box) {
    const CellRect window = scenario_->terrain.grid.cellsUnder(box.grown(dangerMargin));
    return {scenario_->terrain, scenario_->grounds,
            agent.weights(),    dangerOf(agent, window, views_).addedTo(agent.danger.field()),
            Heuristic::Octile,  {agent.mobility.platform, agent.mobility.zones}};
}

std::optional<Point> World::findTacticalPlace(Agent& agent, std::optional<TerrainGraph>& priced) {
    const Urge& urge = agent.urge;
    Fighting& fighting = agent.fighting;
    const Point here = agent.body.position;
    const Team& team = *teamOf(agent);
    const Tactics tactics{scenario_.get(),
                          &team,
                          agent.unit.id,
                          here,
                          spotsOf(agent.beliefs, team.members, scenario_->combat, seconds()),
                          agent.plainGraph(*scenario_),
                          [&](const Box& box) { return priced.emplace(graphUnderFire(agent, box)); }};
    if (urge.action == Urge::Action::StepOut) {
        // It may have been stopped well short of its position, or have left it far behind.
        const double slack = scenario_->combat.step + scenario_->combat.coverReach;
        fighting.post = distance(here, fighting.post) > slack ? here : fighting.post;
        return tactics.stepOut(fighting.post);
    }
    if (urge.action == Urge::Action::Shelter) {
        return tactics.shelter(urge.reach);
    }
    if (urge.action == Urge::Action::Close) {
        return scenario_->terrain.grid.clamp(urge.place);
    }
    if (!fighting.survey || distance(fighting.survey->target, urge.place) > sameTarget) {
        fighting.left.clear();
    }
    Survey survey = urge.action == Urge::Action::Bound
                        ? tactics.nextPosition(urge.place, fighting.left, urge.intoOpen)
                        : tactics.nearestPosition(urge.place);

    fighting.survey = std::make_shared<Survey>(std::move(survey));
    return fighting.survey->chosen;
}

void World::sendOnTacticalErrand(Agent& agent, const std::stop_token& stop) {
    const Urge& urge = agent.urge;
    const Point here = agent.body.position;
    std::optional<TerrainGraph> graph;
    const std::optional<Point> place = findTacticalPlace(agent, graph);
    agent.sentAt = seconds();
    agent.errand = {};
    if (!place || *place == here) {
        agent.errandState = place ? Situation::Errand::There : Situation::Errand::Impossible;
        return;
    }
    const bool wary = urge.action == Urge::Action::Bound || urge.action == Urge::Action::Close;
    if (wary) {
        agent.errand.steer(Planner::AStar, graph ? *graph : graphUnderFire(agent, boundsOf(here, *place)),
                           here, std::array{*place}, stop);
    } else {
        agent.errand.headFor(agent.plainGraph(*scenario_), here, *place, stop);
    }
    agent.errandState = agent.errand.underWay() ? Situation::Errand::UnderWay : Situation::Errand::Impossible;
    if (!agent.errand.underWay()) {
        return;
    }
    const Factors& factors = agent.errand.route()->factors;
    if (urge.nerve && factors.danger / DangerField::seenCharge > *urge.nerve * factors.distance) {
        agent.errand = {};
        agent.errandState = Situation::Errand::Undared;
    } else if (urge.action == Urge::Action::Bound || urge.action == Urge::Action::TakePosition) {
        agent.fighting.left.push_back(std::exchange(agent.fighting.post, *place));
    }
}

void World::keepOutOfLanes(Agent& agent, const std::stop_token& stop) {
    constexpr double pause = 0.5;
    if (agent.errandState != Situation::Errand::UnderWay || seconds() - agent.sentAt < pause ||
        (agent.urge.action != Urge::Action::Bound && agent.urge.action != Urge::Action::TakePosition)) {
        return;
    }
    agent.sentAt = seconds();
    const Polyline rest = agent.errand.rest(agent.body.position);
    const auto inTheWay = [&](const Lane& lane) {
        const auto crosses = [&](Point a, Point b) {
            return crossingOf(a, b, lane.from, lane.to).has_value();
        };
        return lane.live && std::ranges::adjacent_find(rest, crosses) != rest.end();
    };
    if (std::ranges::any_of(lanesOf(*scenario_, *teamOf(agent), agent.unit.id), inTheWay)) {
        agent.errand.steer(Planner::AStar, graphUnderFire(agent, boundsOf(rest)), rest.front(),
                           std::array{rest.back()}, stop);
        agent.errandState = agent.errand.underWay() ? agent.errandState : Situation::Errand::Impossible;
    }
}

} // namespace defilade
