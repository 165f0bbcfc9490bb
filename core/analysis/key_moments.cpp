#include "core/analysis/key_moments.h"

#include <map>
#include <set>

namespace defilade {
namespace {

using Events = std::vector<const Event*>;

constexpr int ofFatalSighting = 8;
constexpr int ofTurningPoint = 6;
/// What is no weightier is told only of a run in which there was no turning point.
constexpr int ofPrecaution = 2;

/// For each arrest, the sighting with which that contact began: the first of those that followed each other
/// with no gap of five minutes.
std::set<const Event*> fatalSightings(const Events& events, const Recording& run) {
    const Scenario& scenario = run.scenarioAt(run.end());
    const Tick cold = run.tickLength().ticksIn(300);
    std::map<UnitId, std::pair<const Event*, Tick>> contacts;
    std::set<const Event*> fatal;
    for (const Event* event : events) {
        if (event->kind == EventKind::Detected) {
            auto& [first, latest] = contacts[scenario.groupOf(event->unit)];
            if (first == nullptr || event->tick - latest > cold) {
                first = event;
            }
            latest = event->tick;
        } else if (event->kind == EventKind::Seized && contacts.contains(scenario.groupOf(event->unit))) {
            fatal.insert(contacts.at(scenario.groupOf(event->unit)).first);
        }
    }
    return fatal;
}

bool isBystander(const Unit* unit) {
    return unit != nullptr && unit->side == Side::Neutral && !unit->isMissing();
}

/// True if its unit's group does something about it at once. `later` are the events after it.
bool isActedOn(const Event& sighting, std::span<const Event* const> later, const Recording& run) {
    const Scenario& scenario = run.scenarioAt(run.end());
    const Tick until = sighting.tick + run.tickLength().ticksIn(30);
    for (const Event* next : later) {
        if (next->tick > until) {
            break;
        }
        const bool acts = next->kind == EventKind::Decided || next->kind == EventKind::Replanned ||
                          next->kind == EventKind::OpenedFire;
        if (acts && scenario.groupOf(next->unit) == scenario.groupOf(sighting.unit)) {
            return true;
        }
    }
    return false;
}

/// As importanceOf(), given what came `later`.
int weightOf(const Event& event, std::span<const Event* const> later, const Recording& run) {
    const Scenario& scenario = run.scenarioAt(run.end());
    if (event.kind == EventKind::Told && isBystander(scenario.find(event.other))) {
        return ofTurningPoint;
    }
    if (event.kind == EventKind::CommandBegun) {
        const Command* command = scenario.find(CommandId{event.subject});
        return command != nullptr && command->byHand() ? ofTurningPoint : 0;
    }
    if (event.kind == EventKind::Sighted) {
        const Unit* seen = scenario.find(event.other);
        if (seen != nullptr && seen->isMissing()) {
            return ofTurningPoint;
        }
        // A bystander's glimpse counts when he goes to report it.
        if (isBystander(seen) || isBystander(scenario.find(event.unit)) || !isActedOn(event, later, run)) {
            return 0;
        }
    }
    const auto renews = [](const Event* next) {
        return next->kind == EventKind::Seized ||
               (next->kind == EventKind::Decided &&
                (next->cause.kind == Cause::Pursues || next->cause.kind == Cause::Intercepts));
    };
    const bool breaksOff = event.kind == EventKind::Decided && event.cause.kind == Cause::GivesUpChase;
    return breaksOff && std::ranges::any_of(later, renews) ? 0 : importanceOf(event);
}

} // namespace

int importanceOf(const Event& event) {
    using enum EventKind;
    static const std::map<EventKind, int> ofKinds{
        {WentOff, 9},  {Killed, 8},     {Seized, 7},     {CommandFailed, 7}, {Detected, 6},
        {Breached, 6}, {Freed, 6},      {NoRoute, 6},    {Overheated, 6},    {HazardFound, 5},
        {Cleared, 5},  {Scattered, 4},  {OpenedFire, 7}, {TookCommand, 4},   {RoleTaken, 4},
        {Late, 3},     {Suppressed, 3}, {Sighted, 2},    {Rallied, 1}};
    static const std::map<Cause::Kind, int> ofDecisions{{Cause::GoesToReport, 5},
                                                        {Cause::GivesUpChase, 4},
                                                        {Cause::Pursues, 3},
                                                        {Cause::Intercepts, 3},
                                                        {Cause::Flees, 2}};
    if (event.kind == Decided) {
        return ofDecisions.contains(event.cause.kind) ? ofDecisions.at(event.cause.kind) : 0;
    }
    if (event.kind == Replanned) {
        constexpr std::array telling{Cause::Saw, Cause::Heard, Cause::ToldOfOpponent, Cause::FoundHazard,
                                     Cause::ToldOfHazard};
        return event.turnedBack ? 3 : static_cast<int>(std::ranges::count(telling, event.cause.kind));
    }
    return ofKinds.contains(event.kind) ? ofKinds.at(event.kind) : 0;
}

// The first of each kind for each side, and the sightings that led to arrests; and of those, the weightiest.
Events keyMomentsOf(const Events& events, const Recording& run) {
    constexpr std::size_t most = 6;
    const Scenario& scenario = run.scenarioAt(run.end());
    const std::set<const Event*> fatal = fatalSightings(events, run);
    std::set<std::tuple<EventKind, Cause::Kind, std::optional<Side>, std::string>> met;
    std::vector<std::pair<int, const Event*>> candidates;
    for (std::size_t i = 0; i < events.size(); ++i) {
        const Event& event = *events[i];
        const int weight =
            fatal.contains(&event) ? ofFatalSighting : weightOf(event, std::span(events).subspan(i + 1), run);
        // A replan adds nothing to the sighting that has just caused it.
        const bool echo = event.kind == EventKind::Replanned && !candidates.empty() &&
                          event.tick - candidates.back().second->tick <= run.tickLength().ticksIn(30);
        if (weight == 0 || echo) {
            continue;
        }
        const Unit* unit = scenario.find(event.unit);
        const bool first =
            met.emplace(event.kind, event.kind == EventKind::Decided ? event.cause.kind : Cause::None,
                        unit != nullptr ? std::optional(unit->side) : std::nullopt, event.subject)
                .second;
        if (first || fatal.contains(&event)) {
            candidates.emplace_back(weight, &event);
        }
    }
    std::ranges::stable_sort(candidates, std::greater(), &std::pair<int, const Event*>::first);
    const int least =
        !candidates.empty() && candidates.front().first >= ofTurningPoint ? ofPrecaution + 1 : 1;
    Events moments;
    for (const auto& [weight, event] : candidates) {
        if (weight >= least && moments.size() < most) {
            moments.push_back(event);
        }
    }
    std::ranges::sort(moments);
    return moments;
}

} // namespace defilade
