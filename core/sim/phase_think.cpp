#include "core/base/text.h"
#include "core/mind/rules/inspection.h"
#include "core/route/cover.h"
#include "core/sim/world.h"

#include <fmt/format.h>

namespace defilade {
namespace {

/// Metres within which a unit looks for cover.
constexpr double coverReach = 500;

/// Seconds ahead to which it reckons where opponents will be meanwhile.
constexpr double coverForesight = 900;

/// Seconds after which one that is fleeing chooses its way again.
constexpr double flightReview = 30;

/// Rules that write something new at every decision would otherwise flood a run.
constexpr std::size_t mostRemarks = 200;

/// With an impasse that no rule resolves, a unit would stand for ever and nothing would say why.
std::vector<std::string> remarksOf(Evader& evader) {
    std::vector<std::string> remarks = evader.takeRemarks();
    const std::vector<rules::Reasoner::State>& stack = evader.reasoner().stack();
    if (stack.size() > 1 && !stack[stack.size() - 2].selected && !stack.back().selected) {
        std::vector<std::string> names;
        for (const rules::Proposal& proposal : rules::proposalsOf(evader.reasoner())) {
            names.insert(names.end(), proposal.level + 2 == stack.size() ? 1 : 0, proposal.name);
        }
        std::ranges::sort(names);
        remarks.push_back("its rules cannot choose between " + listOf(names, "and") +
                          ". Prefer one, or give each an =.");
    }
    return remarks;
}

std::string describeUrge(const Urge& urge) {
    constexpr std::array gaits{"walks on", "runs on", "crawls on"};
    const std::array actions{gaits.at(static_cast<std::size_t>(urge.gait)),
                             "waits",
                             "makes for cover",
                             "leaves its route",
                             "gives up",
                             "rests",
                             "keeps its place",
                             "flees"};
    return urge.reason.empty() && !urge.tactical() ? actions.at(static_cast<std::size_t>(urge.action))
                                                   : urge.reason;
}

} // namespace

Situation World::situationOf(const Agent& agent) const {
    const Scenario& scenario = *scenario_;
    const Cell cell = scenario.terrain.grid.cellAt(scenario.terrain.grid.clamp(agent.body.position));
    const PlatformTraits& platform = agent.mobility.platform;
    const Team* team = teamOf(agent);
    const Agent* leader = agent.urge.action == Urge::Action::Follow ? find({agent.urge.subject}) : nullptr;
    return {.unit = &agent.unit,
            .body = &agent.body,
            .beliefs = &agent.beliefs,
            .now = seconds(),
            .visibility = visibility_,
            .untilDark = scenario.weather.untilDark(scenario.start.after(seconds())),
            .signature = platform.signature,
            .runningSpeed = scenario.speedOf(agent.unit) * platform.running *
                            scenario.grounds[Ground::Open].paceOf(platform.kind),
            .ground = scenario.terrain.ground.at(cell),
            .screened = isScreened(scenario.terrain, scenario.grounds, cell),
            .watched = agent.unit.goal && !agent.unit.armed() &&
                       agent.danger.field().seen().at(cell) >= RouteProfile::watchedLevel,
            .errand = agent.errandState,
            .route = agent.profile.get(),
            .along =
                agent.errandState == Situation::Errand::None ? agent.body.travelled - agent.profiledAt : 0,
            .stops = agent.mind.stopsAhead(),
            .reversals = agent.reversals,
            .combat = &scenario.combat,
            .team = team,
            .spots = team != nullptr ? spotsOf(agent.beliefs, team->members, scenario.combat, seconds())
                                     : std::vector<const Contact*>(),
            .hot = agent.hot,
            .aboard = agent.riding(),
            .routed = agent.navigator.underWay(),
            .reached = agent.reached,
            .leaderThere = leader != nullptr && leader->taskMind &&
                           leader->taskMind->result() == tasks::TaskMind::Result::Success};
}

void World::think(Agent& agent, const std::stop_token& stop) {
    const std::string& name = agent.unit.id.text;
    if (agent.arrived()) {
        adopt(agent, {.weights = agent.urge.weights, .reason = agent.urge.reason}, stop);
        return;
    }
    if (std::optional<Urge> urge = fight(agent)) {
        adopt(agent, std::move(*urge), stop);
        keepOutOfLanes(agent, stop);
        // Those of its team who think later in this tick must not choose the same place.
        if (!teams_.empty()) {
            std::vector<Mate>& members = teams_[agent.fighting.team].members;
            if (const auto own = std::ranges::find(members, agent.unit.id, &Mate::id); own != members.end()) {
                *own = agent.asMate(now_);
            }
        }
        return;
    }
    if (!agent.evader) {
        Urge urge = agent.unit.reaction == Reaction::Ignore ? Urge() : agent.chaser.think(situationOf(agent));
        urge.action = urge.action == Urge::Action::CarryOn && agent.body.tiredness.weary ? Urge::Action::Rest
                                                                                         : urge.action;
        urge.reason = urge.action == Urge::Action::Rest ? "" : urge.reason;
        adopt(agent, std::move(urge), stop);
        return;
    }
    Urge urge;
    try {
        urge = agent.evader->think(situationOf(agent));
    } catch (const Failure& failure) {
        end(agent, Outcome::RuleError, EventKind::RuleError,
            fmt::format("{} is stopped by its rules. {}", name, failure.what()));
        return;
    }
    for (const std::string& remark : remarksOf(*agent.evader)) {
        if (agent.remarks.size() < mostRemarks && agent.remarks.insert(remark).second) {
            raise(EventKind::RuleRemark, agent, fmt::format("{}: {}", name, trimmed(remark)));
        }
    }
    adopt(agent, std::move(urge), stop);
}

void World::adopt(Agent& agent, Urge urge, const std::stop_token& stop) {
    const Weights weights = agent.weights();
    const Urge before = std::exchange(agent.urge, std::move(urge));
    const Urge& now = agent.urge;
    agent.body.gait = now.gait;
    if (now.action == Urge::Action::GiveUp) {
        end(agent, Outcome::GaveUp, EventKind::GaveUp,
            fmt::format("{} {}.", agent.unit.id.text, describeUrge(now)));
        return;
    }
    if (agent.weights() != weights) {
        agent.cause = edited_ || now.weightsReason.empty() ? "its weights changed" : now.weightsReason;
    }
    const bool fleeing = now.action == Urge::Action::Flee;
    const bool goes = now.goesSomewhere();
    const bool thinksAgain = fleeing && (agent.errandState == Situation::Errand::There ||
                                         seconds() - agent.sentAt >= flightReview);
    const bool anew =
        now.action != before.action || now.place != before.place || now.attempt != before.attempt;
    if (now.action == Urge::Action::Follow) {
        keepStation(agent, now.action != before.action || edited_, stop);
    } else if (goes && (anew || edited_ || thinksAgain)) {
        now.tactical() ? sendOnTacticalErrand(agent, stop) : sendOnErrand(agent, stop);
        if (agent.unit.armed() && agent.errandState == Situation::Errand::UnderWay) {
            // It plans its way afresh when the fight lets it go on.
            agent.navigator.halt();
            agent.mind.brief(agent.unit, agent.errand.targets().back());
        }
    } else if (!goes &&
               std::exchange(agent.errandState, Situation::Errand::None) != Situation::Errand::None) {
        agent.errand.halt();
        agent.navigator.leaveRoute();
        agent.cause = leavingCover;
        agent.body.facing =
            agent.body.position == agent.unit.position && !agent.unit.armed() && !agent.taskMind
                ? directionOf(agent.unit.facing)
                : agent.body.facing;
    }
    if (const Point way = now.place - agent.body.position;
        now.action == Urge::Action::Stay && (!agent.evader || agent.taskMind) && length(way) > 1) {
        agent.body.facing = way * (1 / length(way));
    }
    reportDecision(agent, before);
}

void World::reportDecision(Agent& agent, const Urge& before) {
    const Urge& now = agent.urge;
    const bool fighting = now.stance != Stance::None || before.stance != Stance::None;
    if (fighting && (now.action != before.action || now.stance != before.stance || now.gait != before.gait)) {
        lively_ = true;
    }
    const bool same = now.action == before.action && now.gait == before.gait && now.reason == before.reason &&
                      now.tactical() == before.tactical();
    std::string words = !same && describeUrge(now) != describeUrge(before) ? describeUrge(now) : "";
    if (agent.taskMind) {
        words = now.reason != before.reason ? now.reason : "";
    } else if (agent.goals) {
        words = !now.reason.empty() && std::exchange(agent.fighting.announced, now.reason) != now.reason
                    ? now.reason
                    : "";
    } else if (fighting) {
        // A bound that comes to nothing is no news.
        const bool goes = agent.errandState == Situation::Errand::UnderWay;
        const bool balks = now.stance == Stance::HangingBack && agent.fighting.announced != "hangs back";
        words = now.reason != before.reason && (goes || !now.tactical()) ? now.reason : "";
        words = balks ? "hangs back" : words;
        agent.fighting.announced = words.empty() ? agent.fighting.announced : words;
    }
    if (!words.empty()) {
        raise(EventKind::Decided, agent, fmt::format("{} {}.", agent.unit.id.text, words));
    }
}

void World::sendOnErrand(Agent& agent, const std::stop_token& stop) const {
    const Point here = agent.body.position;
    const bool hiding = agent.urge.action == Urge::Action::TakeCover;
    const TerrainGraph graph = agent.plainGraph(*scenario_, hiding);
    // Ground that is out of sight now is no good if they may come past it: straight on, or this way.
    const auto inTheirWay = [&](Point spot) {
        double worst = 0;
        for (const Contact& contact : agent.beliefs.contacts()) {
            const Point ahead = contact.reckonedAt(seconds() + coverForesight);
            const auto gapFromWayTo = [&](Point end) {
                return distance(spot, nearestOnSegment(spot, contact.last.viewpoint.position, end));
            };
            const double gap = std::min(gapFromWayTo(ahead),
                                        gapFromWayTo(between(contact.last.viewpoint.position, here, 3)));
            worst = std::max(worst,
                             2 * visibility_.reach(contact.last.viewpoint.sensor, crawling::signature) - gap);
        }
        return 4 * worst;
    };
    std::optional<Point> place = graph.grid().clamp(agent.urge.place);
    if (hiding) {
        place = findCover(graph, here, coverReach, inTheirWay);
    } else if (agent.urge.action == Urge::Action::Flee) {
        Polyline threats;
        std::ranges::transform(agent.beliefs.contacts(), std::back_inserter(threats),
                               [&](const Contact& contact) { return contact.reckonedAt(seconds()); });
        place = findEscape(graph, here, coverReach, threats, agent.unit.goal.value_or(here));
    }
    agent.sentAt = seconds();
    agent.errand = {};
    if (place == here) {
        agent.errandState = Situation::Errand::There;
        return;
    }
    if (place && hiding) {
        agent.errand.steer(Planner::AStar, graph, here, std::array{*place}, stop);
    } else if (place) {
        agent.errand.headFor(graph, here, *place, stop);
    }
    agent.errandState = agent.errand.underWay() ? Situation::Errand::UnderWay : Situation::Errand::Impossible;
}

} // namespace defilade
