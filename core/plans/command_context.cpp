#include "core/plans/command_context.h"

#include "core/plans/doctrine.h"
#include "core/tactics/cover.h"
#include "core/tactics/stations.h"

namespace defilade {
namespace {

Point nearestWithinReach(const TerrainGraph& graph, Point from, Point wanted) {
    constexpr double widestCells = 400;
    const Grid& grid = graph.grid();
    const double reach = 2 * distance(from, wanted) + 20 * grid.cellSize;
    if (reach > 2 * widestCells * grid.cellSize) {
        return wanted;
    }
    Point best = from;
    spreadFrom(graph, from, std::min(reach, widestCells * grid.cellSize), [&](Point place, double /*cost*/) {
        if (distance(place, wanted) < distance(best, wanted) &&
            graph.ways().levelAt(place) == WayLevel::Ground) {
            best = place;
        }
    });
    return best;
}

} // namespace

std::vector<Agent*> CommandContext::movers() const {
    std::vector<Agent*> free = members;
    std::erase_if(free, [](const Agent* member) { return member->riding(); });
    return free;
}

Agent* CommandContext::holderOf(std::string_view role) const {
    const auto found = std::ranges::find_if(
        members, [&](const Agent* member) { return member->orders.plays(role, run.serial); });
    return found != members.end() ? *found : nullptr;
}

Agent* CommandContext::unitCalled(const std::string& name) const {
    const auto found =
        std::ranges::find_if(agents, [&](const Agent& agent) { return agent.unit.id.text == name; });
    return found != agents.end() ? &*found : nullptr;
}

void CommandContext::give(Agent& member, tasks::Assignment orders, std::size_t passed) const {
    orders.serial = run.serial;
    orders.gait = command.gait;
    orders.stance = orders.stance == Stance::None ? run.stance : orders.stance;
    orders.patient = command.timeout.has_value();
    member.orders.assign(orders, doctrine.taskOf(orders.role), passed);
}

const Polyline& CommandContext::places() const {
    if (!command.toAlarm) {
        return command.points;
    }
    if (const auto alarm = planSignals.alarms.find(command.plan);
        run.places.empty() && alarm != planSignals.alarms.end() && !movers().empty()) {
        const Agent& first = *movers().front();
        run.places = {nearestWithinReach(first.plainGraph(scenario), first.body.position, alarm->second)};
    }
    return run.places;
}

void CommandContext::formUp(const std::string& leadRole, const std::vector<Agent*>& team,
                            const Polyline& way) const {
    if (team.empty()) {
        return;
    }
    Agent* holder = holderOf(leadRole);
    Agent& leader = holder != nullptr ? *holder : *team.front();
    give(leader, {.role = leadRole, .way = way}, run.passed);
    std::size_t number = 0;
    for (Agent* member : team) {
        if (member != &leader) {
            give(*member, {.role = "follower",
                           .subject = leader.unit.id.text,
                           .station = stationOf(leader.unit, &command, ++number)});
        }
    }
}

Point CommandContext::standingPlace(const Agent& member, Point anchor, Point wanted) const {
    const TerrainGraph graph = member.plainGraph(scenario);
    for (const double share : {1.0, 0.75, 0.5, 0.25}) {
        const Point place = between(anchor, wanted, share);
        if (graph.factorsAlong(anchor, place) && !scenario.terrain.wallBetween(anchor, place)) {
            return place;
        }
    }
    return anchor;
}

tasks::Assignment CommandContext::postRound(const Agent& member, Point centre, std::size_t index,
                                            std::size_t count) const {
    const Point out = directionOf(360.0 * static_cast<double>(index) / static_cast<double>(count));
    const double radius =
        command.spacing.value_or(Command::closeSpacing) * std::max(1.0, static_cast<double>(count) / 6);
    const Point post = standingPlace(member, centre, centre + out * radius);
    return {.way = {post}, .front = post + out * scenario.combat.range};
}

CommandResult CommandContext::reportsOf(std::string_view role) const {
    CommandResult result = CommandResult::success();
    for (const Agent* member : members) {
        if (!member->orders.plays(role, run.serial)) {
            continue;
        }
        if (member->orders.task->result() == tasks::TaskRunner::Result::Running) {
            return {};
        }
        if (member->orders.task->result() == tasks::TaskRunner::Result::Failure) {
            const std::string& fault = member->orders.task->fault();
            result = CommandResult::failure(fault.empty() ? "has failed" : fault, member->unit.id);
        }
    }
    return result;
}

} // namespace defilade
