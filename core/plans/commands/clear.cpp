#include "core/base/clock.h"
#include "core/base/text.h"
#include "core/plans/command_kind.h"
#include "core/tactics/cover.h"

namespace defilade {

// Cordon and Clear.
namespace {

/// One who is sent to a post goes round the stand-off, but not far out of its way to cut less of its own.
constexpr double cautionAtCordon = 0.05;

/// The one that it names; or else the nearest live one that its leader knows of. Null if there is none.
const Hazard* hazardFor(const CommandContext& context) {
    const Scenario& scenario = context.scenario;
    if (!context.command.subject.empty() || !context.run.hazard.text.empty()) {
        return scenario.find(context.command.subject.empty() ? context.run.hazard
                                                             : HazardId{context.command.subject});
    }
    if (context.members.empty()) {
        return nullptr;
    }
    const Agent& leader = *context.members.front();
    std::pair<double, const Hazard*> nearest{std::numeric_limits<double>::infinity(), nullptr};
    for (const Hazard& hazard : scenario.hazards) {
        const double gap = hazard.shape().signedDistance(leader.body.position);
        if (gap < nearest.first && leader.fearsHarmFrom(hazard)) {
            nearest = {gap, &hazard};
        }
    }
    return nearest.second;
}

/// Metres from `here` within which all of the stand-off lies.
double reachOver(const Shape& kept, Point here, const Grid& grid) {
    return std::max(0.0, kept.signedDistance(here)) + 1.5 * distance(kept.bounds().low, kept.bounds().high) +
           3 * grid.cellSize + 2;
}

Point placeToWork(const Scenario& scenario, const Agent& first, const Hazard& hazard) {
    const TerrainGraph graph = first.quickGraph(scenario);
    const Shape closed = hazard.closedShape();
    const Point here = first.body.position;
    std::pair work{std::numeric_limits<double>::infinity(), here};
    spreadFrom(graph, here, reachOver(first.standOffFrom(hazard), here, graph.grid()),
               [&](Point place, double cost) {
                   if (const double gap = closed.signedDistance(place);
                       gap > 0.5 + 0.75 * graph.grid().cellSize && cost + 20 * gap < work.first &&
                       graph.ways().levelAt(place) != WayLevel::Tunnel) {
                       work = {cost + 20 * gap, place};
                   }
               });
    return work.second;
}

/// The places just outside a stand-off, nearest first, that can be reached by going round it. Nobody scales a
/// mountainside to get to one.
Polyline rimOf(const Scenario& scenario, const Agent& first, const Shape& kept) {
    const Grid& grid = scenario.terrain.grid;
    DangerField danger(grid);
    danger.setStandOffs({kept});
    const TerrainGraph graph(first.land(scenario), scenario.grounds, {1, 1, 1, 0, cautionAtCordon, 0}, danger,
                             Heuristic::Octile, first.mobility(false));
    // Metres of road: about three times the way to the far side.
    const double farthest = 3.5 * distance(kept.bounds().low, kept.bounds().high);
    double toRim = 0;
    Polyline rim;
    spreadFrom(graph, first.body.position, reachOver(kept, first.body.position, grid),
               [&](Point place, double cost) {
                   const double gap = kept.signedDistance(place);
                   if (gap <= 1 || gap > 1 + 1.5 * grid.cellSize ||
                       graph.ways().levelAt(place) == WayLevel::Tunnel) {
                       return;
                   }
                   if (rim.empty()) {
                       toRim = cost;
                   }
                   if (cost <= toRim + farthest) {
                       rim.push_back(place);
                   }
               });
    return rim;
}

/// Where the clearer works, and then posts round the stand-off as `first` judges it, each as far as can be
/// from those before it. All can be reached on foot.
Polyline surveyPosts(const Scenario& scenario, const Agent& first, const Hazard& hazard, std::size_t count) {
    const Polyline rim = rimOf(scenario, first, first.standOffFrom(hazard));
    Polyline places{placeToWork(scenario, first, hazard)};
    if (rim.empty()) {
        return places;
    }
    places.push_back(rim.front());
    while (places.size() <= count) {
        const auto roomAt = [&](Point place) {
            return distance(place,
                            *std::ranges::min_element(places.begin() + 1, places.end(), {},
                                                      [&](Point post) { return distance(post, place); }));
        };
        places.push_back(std::ranges::max(rim, {}, roomAt));
    }
    return places;
}

template <bool Clears>
void postCordon(CommandContext& context) {
    const Hazard* hazard = hazardFor(context);
    std::vector<Agent*> team = context.movers();
    // A vehicle waits where it is.
    const auto vehicles = std::ranges::stable_partition(
        team, [](const Agent* member) { return member->unit.platform == Platform::Foot; });
    for (Agent* vehicle : vehicles) {
        context.give(*vehicle, {.role = "sentry", .stance = Stance::Cordoning});
    }
    team.erase(vehicles.begin(), vehicles.end());
    if (hazard == nullptr || team.empty()) {
        return;
    }
    context.run.hazard = hazard->id;
    for (Agent* member : context.members) {
        member->beliefs.learnOf(hazard->id);
        member->closeLiveAreas(context.scenario);
    }
    Polyline& places = context.run.places;
    if (places.empty()) {
        places = surveyPosts(context.scenario, *team.front(), *hazard, team.size());
    }
    if (Clears) {
        // The leader is the last to be sent in. Another begins the work again.
        Agent* clearer = context.holderOf("clearer");
        if (clearer == nullptr) {
            clearer = team.back();
            context.run.workingSince.reset();
        }
        context.give(*clearer, {.role = "clearer",
                                .way = {places.front()},
                                .front = hazard->centre(),
                                .stance = Stance::Clearing,
                                .caution = cautionAtCordon});
        std::erase(team, clearer);
    }
    for (std::size_t i = 0; i < team.size(); ++i) {
        tasks::Assignment orders{.role = "sentry", .stance = Stance::Cordoning, .caution = cautionAtCordon};
        if (places.size() > 1) {
            orders.way = {places[1 + i % (places.size() - 1)]};
            orders.front = orders.way.front() + (orders.way.front() - hazard->centre());
        }
        context.give(*team[i], orders);
    }
}

/// Whoever comes up to the cordon is told what it is for, unless they are opponents.
void warnThoseWhoCome(const CommandContext& context, const Hazard& hazard) {
    const Agent& teller = *context.members.front();
    const Shape outside = hazard.shape().widened(context.scenario.links.voice);
    for (Agent& agent : context.agents) {
        std::vector<HazardNews>& told = agent.senses.percepts.hazardsTold;
        if (agent.inPlay() && !opposed(agent.unit.side, teller.unit.side) &&
            !agent.beliefs.knows(hazard, agent.unit.side) && outside.contains(agent.body.position) &&
            std::ranges::count(told, hazard.id, &HazardNews::hazard) == 0) {
            told.push_back({hazard.id, teller.unit.id});
        }
    }
}

template <bool Clears>
CommandResult judgeCordon(CommandContext& context) {
    const Hazard* hazard = hazardFor(context);
    if (hazard == nullptr) {
        return context.command.subject.empty()
                   ? CommandResult{Progress::Succeeded,
                                   {Cause::Stated, "its team knows of no live danger area"}}
                   : CommandResult::failure("its danger area is not there");
    }
    if (std::ranges::none_of(context.movers(),
                             [](const Agent* member) { return member->unit.platform == Platform::Foot; })) {
        return CommandResult::failure("nobody in its team is on foot");
    }
    if (context.run.places.empty()) {
        postCordon<Clears>(context);
    }
    warnThoseWhoCome(context, *hazard);
    // One who cannot get to a post does not hold up the others.
    const bool posted = context.reportsOf("sentry").progress != Progress::Running;
    if (!Clears) {
        return posted && (!context.command.duration || context.lapsed()) ? CommandResult::success()
                                                                         : CommandResult();
    }
    const Agent* clearer = context.holderOf("clearer");
    if (CommandResult there = context.reportsOf("clearer");
        clearer == nullptr || there.progress != Progress::Succeeded) {
        return clearer == nullptr ? CommandResult() : there;
    }
    if (hazard->closedShape().signedDistance(context.run.places.front()) >
        3 * context.scenario.terrain.grid.cellSize + 5) {
        return CommandResult::failure("cannot get to " + hazard->id.text, clearer->unit.id);
    }
    std::optional<double>& since = context.run.workingSince;
    if (!since && posted) {
        since = context.now;
        return {Progress::Running,
                {Cause::Stated,
                 "begins to clear " + hazard->id.text + ", which takes " + formatSpan(hazard->clearingTime)},
                clearer->unit.id};
    }
    if (!since || context.now - *since < hazard->clearingTime - 1e-6) {
        return {};
    }
    if (clearer->beliefs.knowsSafe(hazard->id)) {
        return CommandResult::success();
    }
    context.planSignals.cleared.emplace_back(hazard->id, clearer->index);
    return {};
}

void checkHazard(const Command& command, const Scenario& scenario, const Complain& complain) {
    if (!command.subject.empty() && scenario.find(HazardId{command.subject}) == nullptr) {
        complain("subject", "There is no danger area called " + inQuotes(command.subject) + ". " +
                                suggestion(command.subject, namesOf(scenario.hazards)));
    }
}

} // namespace

CommandKind cordonKind() {
    return {.name = "cordon",
            .title = "Cordon",
            .help = "Those on foot take posts round the stand-off of a danger area, and warn whoever comes. "
                    "With none named, it is the nearest that they know to be live.",
            .keys = {"team", "subject", "duration", "gait"},
            .subjectIsHazard = true,
            .roles = {{"sentry", "guard"}},
            .cast = postCordon<false>,
            .judge = judgeCordon<false>,
            .check = checkHazard};
}

CommandKind clearKind() {
    return {.name = "clear",
            .title = "Clear",
            .help = "The team cordons a danger area, while one goes in and works for its clearing time. It "
                    "is then safe. With none named, it is the nearest that they know to be live.",
            .keys = {"team", "subject", "gait"},
            .subjectIsHazard = true,
            .opensRoute = true,
            .roles = {{"clearer", "guard"}, {"sentry", "guard"}},
            .cast = postCordon<true>,
            .judge = judgeCordon<true>,
            .check = checkHazard};
}

} // namespace defilade
