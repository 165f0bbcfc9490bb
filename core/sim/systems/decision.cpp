#include "core/mind/reflexes.h"
#include "core/sim/systems.h"
#include "core/sim/systems/drills.h"
#include "core/sim/systems/following.h"
#include "core/sim/systems/navigation.h"
#include "core/tactics/cover.h"

namespace defilade {
namespace {

/// Seconds after which one that is fleeing chooses its way again.
constexpr double flightReview = 30;

Situation situationOf(const Snapshot& snapshot, const GroupTurn& turn, const Agent& agent) {
    const Surroundings& world = snapshot.world;
    const Group& group = turn.group;
    const std::optional<std::size_t>& leader = agent.following.leader;
    const Scenario& scenario = *world.scenario;
    const Navigation& navigation = agent.navigation;
    const Cell cell = scenario.terrain.grid.cellAt(scenario.terrain.grid.clamp(agent.body.position));
    const PlatformTraits& platform = navigation.mobility.platform;
    const WayNetwork& ways = scenario.terrain.ways();
    const WayPiece* road = ways.pieceBeside(agent.body.position, agent.body.level);
    return {
        .unit = &agent.unit,
        .body = &agent.body,
        .weapon = &agent.weapon,
        .beliefs = &agent.beliefs,
        .now = world.seconds,
        .visibility = world.visibility,
        .untilDark =
            world.darkAt ? std::optional(std::max(0.0, *world.darkAt - world.seconds)) : std::nullopt,
        .signature = platform.signature,
        .runningSpeed = scenario.speedOf(agent.unit) * scenario.runningOf(agent.unit) *
                        scenario.grounds[Ground::Open].paceOf(platform.kind),
        .ground = road != nullptr && isCarriageway(ways.wayOf(*road).kind) ? Ground::Road
                                                                           : scenario.terrain.groundOf(cell),
        .screened = agent.body.underground() || isScreened(scenario.terrain, scenario.grounds, cell),
        .watched = agent.travels() && !agent.inFormation() && !agent.body.underground() &&
                   navigation.danger.field().seen().at(cell) >= RouteProfile::watchedLevel,
        .sideTrip = navigation.sideTrip,
        .route = agent.commanded() ? nullptr : navigation.profile.get(),
        .along = navigation.sideTrip == SideTrip::None ? agent.body.travelled - navigation.profiledAt : 0,
        .stops = agent.schedule.stopsAhead(),
        .reversals = navigation.reversals,
        .waiting = agent.schedule.waiting(world.now),
        .commanded = agent.commanded(),
        .hasCaptive = agent.custody || world.seconds < agent.guardsUntil,
        .combat = &scenario.combat,
        .group = &group,
        .spots =
            spotsOf(agent.beliefs, group.members, scenario.combat, world.seconds, agent.weapon.sparesUnarmed),
        .routed = navigation.main.underWay(),
        .reached = agent.orders.reached,
        .leaderThere = agent.orders.leaderThere,
        .following = agent.inFormation(),
        .released = leader && turn.member(*leader).decision.dropsOff,
        .drivenTo =
            leader && agent.riding() && turn.member(*leader).decision.reason.kind == Cause::GoesToReport
                ? &turn.member(*leader).decision
                : nullptr,
        .hasPassengers =
            agent.following.followers > 0 &&
            std::ranges::any_of(group.agents, [&](std::size_t i) { return turn.member(i).ridesWith(agent); }),
        .passengersOut = agent.following.passengersOut};
}

Decision carryOutTask(const GroupTurn& turn, const Situation& situation, Agent& agent) {
    tasks::TaskRunner& task = *agent.orders.task;
    agent.orders.reached = 0;
    if (agent.body.suppression.pinned || agent.riding()) {
        return task.think(situation);
    }
    Decision own = agent.mind->thinkUnderOrders(situation);
    const Agent* guide = agent.kind->evades ? leaderOf(turn, agent) : nullptr;
    if (guide != nullptr && (guide->decision.action == Decision::Action::Hide ||
                             guide->decision.action == Decision::Action::Flee)) {
        own = besideLeader(agent, *guide);
    }
    if (own.action != Decision::Action::FollowRoute) {
        task.pause(situation);
        return own;
    }
    Decision ordered = task.think(situation);
    if (task.orders().stance != Stance::None &&
        (ordered.stance == Stance::Moving || ordered.stance == Stance::Guarding)) {
        ordered.stance = task.orders().stance;
    }
    ordered.weights = own.weights;
    if (task.orders().caution != 1) {
        ordered.weights = own.weights.value_or(agent.unit.weights);
        ordered.weights->danger *= task.orders().caution;
    }
    ordered.weightsReason = std::move(own.weightsReason);
    return ordered;
}

Decision followLeader(const Surroundings& world, const Situation& situation, Agent& agent,
                      const Agent& leader) {
    Decision own = agent.mind->thinkAsFollower(situation);
    if (own.action != Decision::Action::FollowRoute) {
        own.interaction = agent.riding() ? Decision::Interaction::Dismount : own.interaction;
        return own;
    }
    Decision led = asLeaderDoes(world, agent, leader);
    if (led.gait != Gait::Run) {
        led.fireAt = own.fireAt;
    }
    return led;
}

/// One who would stand and fire, but for a team-mate in the way, moves out to one side. So a file that meets
/// an opponent ahead comes into line.
Decision withClearShot(const Surroundings& world, Agent& agent, Decision decision) {
    constexpr double metresAside = 6;
    Weapon& weapon = agent.weapon;
    const Point toTarget = decision.place - agent.body.position;
    const bool waitsInFile = decision.action == Decision::Action::KeepStation && agent.orders.task &&
                             (weapon.clearPlace || agent.body.speed == 0);
    const bool still = decision.action == Decision::Action::Stay || waitsInFile;
    // Minds that choose firing positions keep out of each other's lanes by themselves.
    const bool stands = still && !decision.fireAt.text.empty() && !agent.riding() &&
                        (agent.orders.task || !agent.kind->tactical) && length(toTarget) > 1;
    if (!stands || agent.navigation.sideTrip != SideTrip::UnderWay) {
        weapon.clearPlace.reset();
    }
    if (stands && !weapon.clearPlace && weapon.masked) {
        weapon.masked = false;
        const double side = Random(world.seed, agent.unit.id.text, "stepping aside").chance(0.5) ? 1 : -1;
        weapon.clearPlace =
            agent.body.position + Point{toTarget.y, -toTarget.x} * (side * metresAside / length(toTarget));
    }
    if (weapon.clearPlace) {
        decision.action = Decision::Action::GoTo;
        decision.place = *weapon.clearPlace;
        decision.orNear = true;
    }
    return decision;
}

/// One who is lost stays put for a while after seeing anyone.
std::optional<Decision> waitForSearchers(const Surroundings& world, const Agent& agent) {
    constexpr double hopesFor = 900; // Seconds.
    const bool hopes = std::ranges::any_of(
        agent.senses.bystanders, [&](const auto& seen) { return world.seconds - seen.second < hopesFor; });
    if (!hopes || agent.schedule.nextStop() == nullptr) {
        return std::nullopt;
    }
    return Decision{.action = Decision::Action::Stay,
                    .place = agent.body.position,
                    .reason = {Cause::Stated, "stops, and calls out"}};
}

/// Throws Failure if its mind fails.
Decision choose(const Surroundings& world, const GroupTurn& turn, const Situation& situation, Agent& agent) {
    const Following& following = agent.following;
    if (std::optional<Decision> help = towardsTheMissing(situation, agent.decision)) {
        if (agent.orders.task) {
            agent.orders.task->pause(situation);
        }
        help->weights = agent.decision.weights;
        return *help;
    }
    if (const std::optional<Decision> hailing =
            agent.unit.isMissing() ? waitForSearchers(world, agent) : std::nullopt) {
        return *hailing;
    }
    if (agent.orders.task && following.rally) {
        agent.orders.task->pause(situation);
        return whileScattered(world, agent, *following.rally, agent.mind->thinkUnderOrders(situation));
    }
    if (agent.orders.task && !agent.inFormation()) {
        return carryOutTask(turn, situation, agent);
    }
    if (agent.body.suppression.pinned && (!agent.kind->tactical || agent.inFormation())) {
        return whenPinned(situation, agent.decision);
    }
    if (following.leader) {
        return followLeader(world, situation, agent, turn.member(*following.leader));
    }
    if (!following.rally) {
        return agent.mind->think(situation);
    }
    OwnedMind before = agent.mind;
    const Decision own = agent.mind->think(situation);
    // To despair of the rally point says nothing of its goal, so it must not hold to that.
    if (own.action == Decision::Action::GiveUp) {
        agent.mind = std::move(before);
    }
    return whileScattered(world, agent, *following.rally, own);
}

/// A drill comes before anything but being pinned, or being run down.
Decision chooseAfterDrill(const Snapshot& snapshot, GroupTurn& turn, Agent& agent) {
    const std::optional<Decision> drilled = followDrill(snapshot, turn, agent);
    const Situation situation = situationOf(snapshot, turn, agent);
    if (!drilled || agent.body.suppression.pinned) {
        return withClearShot(snapshot.world, agent, choose(snapshot.world, turn, situation, agent));
    }
    if (agent.orders.task) {
        agent.orders.task->pause(situation);
    } else if (agent.kind->evades && !agent.beliefs.contacts().empty()) {
        if (Decision own = choose(snapshot.world, turn, situation, agent);
            own.action == Decision::Action::Flee) {
            agent.exposure.drill.reset();
            return own;
        }
    }
    return *drilled;
}

void endSideTrip(Agent& agent) {
    Navigation& navigation = agent.navigation;
    navigation.sideTrip = SideTrip::None;
    navigation.side.halt();
    navigation.main.leaveRoute();
    navigation.cause = Cause::LeftRoute;
    // A sentry who is back at its post faces as it was placed.
    if (agent.body.position == agent.unit.position && !agent.kind->tactical && !agent.orders.task) {
        agent.body.facing = directionOf(agent.unit.facing);
    }
}

/// True if it can see someone on the move while it is still far from the cover that it chose.
bool isCaughtOut(const Surroundings& world, const Agent& agent) {
    constexpr double review = 10;     // Seconds.
    constexpr double shortDash = 100; // Metres.
    const Navigation& navigation = agent.navigation;
    return agent.decision.action == Decision::Action::Hide && !agent.decision.withLeader &&
           navigation.side.underWay() && world.seconds - navigation.sentAt >= review &&
           distance(agent.body.position, navigation.side.targets().back()) > shortDash &&
           std::ranges::any_of(agent.beliefs.contacts(),
                               [](const Contact& contact) { return contact.inSight && contact.last.moving; });
}

void steer(const Snapshot& snapshot, const Group& group, Agent& agent, const Decision& before) {
    const Surroundings& world = snapshot.world;
    const Decision& now = agent.decision;
    Navigation& navigation = agent.navigation;
    const bool revised = navigation.revisedAt == world.now;
    if (now.action == Decision::Action::KeepStation) {
        // Where its station is depends on another group, so keepStations() finds the way there.
        if (now.action != before.action || revised) {
            navigation.side.halt();
        }
    } else if (now.needsSideTrip()) {
        const bool fresh = now.action != before.action || now.place != before.place ||
                           now.attempt != before.attempt ||
                           now.bearing.has_value() != before.bearing.has_value();
        const bool fleesOn =
            now.action == Decision::Action::Flee &&
            (navigation.sideTrip == SideTrip::There || world.seconds - navigation.sentAt >= flightReview);
        if (fresh || fleesOn || revised || isCaughtOut(world, agent)) {
            beginSideTrip(snapshot, group, agent);
        }
    } else if (navigation.sideTrip != SideTrip::None) {
        endSideTrip(agent);
    }
    if (const Point way = now.place - agent.body.position;
        now.action == Decision::Action::Stay && length(way) > 1) {
        agent.body.facing = way * (1 / length(way));
    }
}

void reportDecision(GroupTurn& turn, Agent& agent, const Decision& before) {
    const Decision& now = agent.decision;
    const bool fighting = now.stance != Stance::None || before.stance != Stance::None;
    if (fighting && (now.action != before.action || now.stance != before.stance || now.gait != before.gait)) {
        turn.outbox.lively = true;
    }
    // One who has no way on from its stand-off does not set out.
    const auto drills = [](const Decision& one) {
        return isDrill(one.stance) || one.reason.kind == Cause::GoesToStandOff;
    };
    const bool drilled = drills(before) && !drills(now);
    // A patrol's regular halts would fill the list.
    const bool routine = !agent.travels() &&
                         (now.reason.kind == Cause::TakesHalt || before.reason.kind == Cause::TakesHalt) &&
                         !now.needsSideTrip() && now.action != Decision::Action::Stay;
    if (now.withLeader || routine ||
        (drilled && (before.withLeader || (agent.travels() && !agent.navigation.main.underWay())))) {
        return;
    }
    Cause news;
    if (!agent.orders.task && now.reason.kind != Cause::GoesToHelp) {
        news = agent.mind->news(before, now, agent.navigation.sideTrip);
    } else if (now.reason != before.reason) {
        news = now.reason;
    }
    if (news) {
        turn.raise(EventKind::Decided, agent).cause = std::move(news);
    }
}

void adopt(const Snapshot& snapshot, GroupTurn& turn, Agent& agent, Decision decision) {
    const Weights weights = agent.weights();
    const Decision before = std::exchange(agent.decision, std::move(decision));
    const Decision& now = agent.decision;
    agent.body.gait = now.gait;
    if (now.action == Decision::Action::GiveUp) {
        agent.end(Outcome::GaveUp, snapshot.world.seconds);
        turn.raise(EventKind::GaveUp, agent).cause = now.summary();
        return;
    }
    if (agent.weights() != weights) {
        agent.navigation.cause =
            snapshot.world.edited || !now.weightsReason ? Cause(Cause::NewWeights) : now.weightsReason;
        // A command's next way is no change of mind.
        if (now.way != before.way && !now.weightsReason) {
            agent.navigation.cause = Cause::LeftRoute;
        }
    }
    steer(snapshot, turn.group, agent, before);
    const Unit* held = agent.custody ? snapshot.scenario().find(UnitId{agent.custody->other}) : nullptr;
    // A rescue has events of its own.
    if (held == nullptr || !held->isMissing()) {
        reportDecision(turn, agent, before);
    }
}

void think(const Snapshot& snapshot, GroupTurn& turn, Agent& agent) {
    if (agent.arrived()) {
        adopt(snapshot, turn, agent,
              {.weights = agent.decision.weights,
               .reason = agent.decision.reason,
               .withLeader = agent.decision.withLeader});
        return;
    }
    Decision decision;
    try {
        decision = chooseAfterDrill(snapshot, turn, agent);
    } catch (const Failure& failure) {
        agent.end(Outcome::RuleError, snapshot.world.seconds);
        turn.raise(EventKind::RuleError, agent).cause = {Cause::Stated, failure.what()};
        return;
    }
    for (std::string& remark : agent.mind->takeRemarks()) {
        turn.raise(EventKind::RuleRemark, agent).cause = {Cause::Stated, std::move(remark)};
    }
    adopt(snapshot, turn, agent, std::move(decision));
    keepOutOfLanes(snapshot, turn.group, agent);
    // Those of its group who think later in this tick must not choose the same place.
    std::vector<TeamMember>& members = turn.group.members;
    if (const auto own = std::ranges::find(members, agent.unit.id, &TeamMember::id); own != members.end()) {
        *own = agent.asTeamMember(snapshot.world.now);
    }
}

/// Most ticks change nothing for one who is on its way.
bool undisturbed(const Agent& agent) {
    const Navigation& navigation = agent.navigation;
    return !agent.senses.looked && !agent.ending && !navigation.cause &&
           navigation.sideTrip == SideTrip::None && navigation.main.underWay() &&
           std::ranges::equal(agent.destination().targets, navigation.main.targets());
}

} // namespace

// The route is brought up to date before the mind thinks, so that it judges the way it would really go, and
// again afterwards, if its decision bears on the route. The two reviews are reported as one.
void decide(const Snapshot& snapshot, GroupTurn& turn) {
    // Leaders first, so that the others do as they do at once.
    for (const bool followers : {false, true}) {
        for (Agent& agent : turn.members()) {
            const bool revised = snapshot.world.edited && agent.navigation.revisedAt == snapshot.world.now;
            const bool grasping = snapshot.world.seconds < agent.senses.reactsAt && !revised;
            if (agent.inFormation() != followers || undisturbed(agent) || agent.captive() || grasping) {
                continue;
            }
            RouteReview review;
            reviewRoute(snapshot, turn, agent, review);
            if (agent.senses.looked && !agent.ending) {
                think(snapshot, turn, agent);
                reviewRoute(snapshot, turn, agent, review);
            }
            reportReview(snapshot, turn, agent, review);
        }
    }
}

} // namespace defilade
