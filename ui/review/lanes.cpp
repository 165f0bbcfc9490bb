#include "ui/review/lanes.h"

#include <ranges>

namespace defilade::ui {

std::vector<Lane> lanesOf(const Recording& run, const Recording* other, const EventFilter& filter) {
    std::vector<Lane> lanes(1);
    std::map<UnitId, std::size_t> places{{UnitId(), 0}};
    const auto laneFor = [&](const UnitId& name) -> Lane& {
        const auto [entry, added] = places.try_emplace(name, lanes.size());
        return added ? lanes.emplace_back(Lane{name}) : lanes[entry->second];
    };
    const std::array runs{&run, other};
    for (std::size_t which = 0; which < runs.size() && runs[which] != nullptr; ++which) {
        const Recording& recording = *runs[which];
        // A unit that was renamed keeps one lane, under its last name.
        std::map<UnitId, UnitId> lastNames;
        std::map<UnitId, UnitId> aliases;
        for (const Order& order : std::views::reverse(recording.orders)) {
            for (std::size_t i = 0; i < order.records.size(); ++i) {
                const Unit& unit = order.scenario->units[i];
                const UnitId& name = lastNames.try_emplace(order.records[i], unit.id).first->second;
                aliases.try_emplace(unit.id, name);
                if (Lane& lane = laneFor(name); lane.strands[which].record.text.empty()) {
                    lane.strands[which].record = order.records[i];
                    lane.side = lane.side.value_or(unit.side);
                }
            }
        }
        for (std::size_t i = 0; i < recording.events.size(); ++i) {
            if (const Event& event = recording.events[i];
                filter.passes(event, *recording.orders.back().scenario)) {
                laneFor(aliases.try_emplace(event.unit, event.unit).first->second)
                    .strands[which]
                    .events.push_back(i);
            }
        }
    }
    for (const Report& report : run.reports) {
        if (const auto known = places.find(report.id); known != places.end()) {
            lanes[known->second].side = report.side;
        }
    }
    // A group's leader stands for those of it to whom nothing happens, and those with somewhere to go come
    // first.
    const Scenario& scenario = *run.orders.back().scenario;
    std::stable_partition(lanes.begin() + 1, lanes.end(), [&](const Lane& lane) {
        const Unit* unit = scenario.find(lane.unit);
        return unit != nullptr && scenario.leaderOf(*unit).goal;
    });
    std::erase_if(lanes, [&](const Lane& lane) {
        const Unit* unit = scenario.find(lane.unit);
        const bool follows = unit != nullptr && !unit->follows.empty();
        const bool quiet = lane.strands[0].events.empty() && lane.strands[1].events.empty();
        const bool fogged = filter.fog && lane.side && opposed(*lane.side, *filter.fog);
        return quiet && (!lane.side || fogged || follows || !filter.mentions(lane.unit.text));
    });
    return lanes;
}

const std::vector<EventGroup>& eventGroups() {
    using enum EventKind;
    static const std::vector<EventGroup> groups{
        {"Seeing and hearing", {Sighted, Detected, Heard, Told}},
        {"Danger areas", {HazardFound, HazardEntered, WentOff, Cleared, Delayed, Stopped, Judged, TooClose}},
        {"Routes", {Replanned, NoRoute, RouteFound, Waypoint, Late}},
        {"Decisions", {Decided, RuleRemark, RuleError, Tired, Overheated, Scattered, Rallied}},
        {"Fire", {OpenedFire, Suppressed, Recovered, OutOfRounds, TookCommand}},
        {"Plans", {CommandBegun, CommandDone, CommandFailed, RoleTaken, Breached, Mounted}},
        {"Outcomes",
         {Arrived, Seized, Freed, Caught, LedAway, GaveUp, Killed, BlueWon, RedWon, Drawn, PlanSucceeded,
          PlanFailed, TimeUp}},
        {"Edits and other simulators", {Edited, Reopened, Joined, Left}}};
    return groups;
}

} // namespace defilade::ui
