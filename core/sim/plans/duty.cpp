#include "core/sim/plans/duty.h"

#include "core/route/cover.h"
#include "core/sim/plans/doctrine.h"

namespace defilade {
namespace {

/// To the right of the leader, and behind it, for followers numbered from 1.
Point stationOf(Formation formation, std::size_t number, double spacing) {
    const std::size_t pair = (number + 1) / 2;
    const double out = spacing * static_cast<double>(pair);
    const double side = number % 2 == 1 ? 1 : -1;
    if (formation == Formation::File) {
        return {0, spacing * static_cast<double>(number)};
    }
    return formation == Formation::Line ? Point{side * out, 0}
                                        : Point{side * out, out} * (1 / std::numbers::sqrt2);
}

Point nearestWithinReach(const TerrainGraph& graph, Point from, Point wanted) {
    constexpr double widestCells = 400;
    const Grid& grid = graph.grid();
    const double reach = 2 * distance(from, wanted) + 20 * grid.cellSize;
    if (reach > 2 * widestCells * grid.cellSize) {
        return wanted;
    }
    Point best = from;
    spreadFrom(graph, from, std::min(reach, widestCells * grid.cellSize), [&](Cell cell, double /*cost*/) {
        best = distance(grid.centreOf(cell), wanted) < distance(best, wanted) ? grid.centreOf(cell) : best;
    });
    return best;
}

} // namespace

std::vector<Agent*> Duty::movers() const {
    std::vector<Agent*> free = members;
    std::erase_if(free, [](const Agent* member) { return member->riding(); });
    return free;
}

Agent* Duty::holderOf(std::string_view role) const {
    const auto found =
        std::ranges::find_if(members, [&](const Agent* member) { return member->plays(role, run.serial); });
    return found != members.end() ? *found : nullptr;
}

Agent* Duty::unitCalled(const std::string& name) const {
    const auto found =
        std::ranges::find_if(agents, [&](const Agent& agent) { return agent.unit.id.text == name; });
    return found != agents.end() ? &*found : nullptr;
}

void Duty::give(Agent& member, tasks::Assignment orders, std::size_t passed) const {
    orders.serial = run.serial;
    orders.gait = command.gait;
    orders.patient = command.timeout.has_value();
    member.takeOn(orders, doctrine.taskOf(orders.role), passed);
}

const Polyline& Duty::places() const {
    if (!command.toAlarm) {
        return command.points;
    }
    if (const auto alarm = wires.alarms.find(command.plan);
        run.places.empty() && alarm != wires.alarms.end() && !movers().empty()) {
        const Agent& first = *movers().front();
        run.places = {nearestWithinReach(first.plainGraph(scenario), first.body.position, alarm->second)};
    }
    return run.places;
}

void Duty::formUp(const std::string& leadRole) const {
    const std::vector<Agent*> team = movers();
    if (team.empty()) {
        return;
    }
    Agent* holder = holderOf(leadRole);
    Agent& leader = holder != nullptr ? *holder : *team.front();
    give(leader, {.role = leadRole, .way = places()}, run.passed);
    std::size_t number = 0;
    for (Agent* member : team) {
        if (member != &leader) {
            give(*member, {.role = "follower",
                           .subject = leader.unit.id.text,
                           .station = stationOf(command.formation, ++number, command.spacing)});
        }
    }
}

Point Duty::standingPlace(const Agent& member, Point anchor, Point wanted) const {
    const TerrainGraph graph = member.plainGraph(scenario);
    for (const double share : {1.0, 0.75, 0.5, 0.25}) {
        const Point place = between(anchor, wanted, share);
        if (graph.factorsAlong(anchor, place) && !scenario.terrain.wallBetween(anchor, place)) {
            return place;
        }
    }
    return anchor;
}

tasks::Assignment Duty::postRound(const Agent& member, Point centre, std::size_t index,
                                  std::size_t count) const {
    const Point out = directionOf(360.0 * static_cast<double>(index) / static_cast<double>(count));
    const double radius = command.spacing * std::max(1.0, static_cast<double>(count) / 6);
    const Point post = standingPlace(member, centre, centre + out * radius);
    return {.way = {post}, .front = post + out * scenario.combat.range};
}

Finding Duty::reportsOf(std::string_view role) const {
    Finding finding = Finding::success();
    for (const Agent* member : members) {
        if (!member->plays(role, run.serial)) {
            continue;
        }
        if (member->taskMind->result() == tasks::TaskMind::Result::Running) {
            return {};
        }
        if (member->taskMind->result() == tasks::TaskMind::Result::Failure) {
            const std::string& fault = member->taskMind->fault();
            finding = Finding::failure(member->unit.id.text + ' ' + (fault.empty() ? "has failed" : fault));
        }
    }
    return finding;
}

} // namespace defilade
