#pragma once

#include "core/base/parallel.h"
#include "core/plans/plan_runner.h"
#include "core/route/landmark_store.h"
#include "core/sim/outsider.h"
#include "core/tactics/combat_danger.h"

#include <unordered_map>

namespace defilade {

/// Finds units by name. It changes only with an edit.
struct Roll {
    std::unordered_map<std::string, std::size_t> places; ///< Only ever looked up in.

    /// Where units of several groups act on one thing, they take turns in the order of their names, so that
    /// the order of the file decides nothing.
    std::vector<std::size_t> byName;
    std::vector<std::size_t> ranks; ///< For each agent, its place in that order.
};

/// What is the same for every unit in a tick.
struct Surroundings {
    ScenarioPtr scenario; ///< As it now stands, with the gaps that breaches have left.
    ScenarioPtr authored; ///< As it was given.
    std::vector<Opening> openings;
    std::uint64_t seed = 0;
    TickLength tickLength;
    Tick now;
    double seconds = 0;
    double moveSeconds = 0; ///< A long tick is walked in several moves of this length.
    bool edited = false;    ///< In this tick.
    bool shaken =
        false; ///< That edit may bear at once on everybody, and not only on the units that it changed.
    Visibility visibility;
    std::optional<double>
        darkAt; ///< When it is next dark, in seconds from the start; in the dark, when it last became so.
    std::vector<Shape> hazardShapes;
    std::vector<Shape> triggerShapes;
    std::set<HazardId> safeHazards; ///< Those that are spent, or have been cleared.

    bool skips = true;               ///< If not, every system does all its work at every tick.
    std::size_t mostSearchBytes = 0; ///< That one unit may keep.
    // None of these changes any result, so copies of a world share them.
    std::shared_ptr<Commons> commons;
    std::shared_ptr<LandmarkStore> landmarks; ///< Null unless enough units plan with D* Lite to repay them.
    std::shared_ptr<ViewCache> views;

    bool editTouches(const Agent& agent) const {
        return shaken || (edited && agent.navigation.revisedAt == now);
    }
};

/// A danger area going off.
struct Blast {
    std::size_t hazard = 0; ///< Its place among the scenario's.
    std::size_t agent = 0;  ///< Who set it off.
};

/// What the verdict is judged by.
struct Battle {
    bool opposed = false; ///< Both blue and red have armed units. Otherwise there is no battle.
    std::optional<EventKind> verdict;

    /// For each side, when one of its units was last killed, or getting on with its orders.
    std::array<double, 3> progressAt{};

    /// The nearest that each has bounded to its target since anyone was killed.
    std::map<UnitId, double> closedTo;

    void noteProgress(Side side, double now) { progressAt.at(static_cast<std::size_t>(side)) = now; }
};

/// The most that any unit of a run could show, sound or do.
struct Extremes {
    double signature = 1;
    double noise = 0; ///< Metres within which it is heard.
    double speed = 0;
    double shotReach = 0; ///< Metres from a shooter within which its shots are noticed.
    bool anyMissing = false;
    bool instantTips = false; ///< An informer is believed in the very tick in which it sees.
};

/// See quiet.h.
struct Quiet {

    Tick until;            ///< Before this tick, bodies only move, apart from on the second.
    bool finished = false; ///< As World::finished() is meanwhile.
    bool carrying = false; ///< Someone rides in a vehicle, or is to get in or out.
    Tick lastEvent;
    double skyDueAt = 0; ///< The light is the same until then.
    double skyProbeAt = 0;
};

/// All that there is of a run at one moment. It is a plain value.
struct SimState : Surroundings {

    std::vector<Agent> agents; ///< In the scenario's order.
    std::vector<Group> groups;
    std::shared_ptr<const Roll> roll;
    std::array<std::shared_ptr<const Mesh>, 3>
        meshes;            ///< For each side; null until one of its units needs it.
    bool threaded = false; ///< Its groups are worth sharing out among threads.

    std::vector<Outsider> outsiders;
    std::vector<Report> reports; ///< To be taken in at the next tick.
    bool joined = false;         ///< An outsider appeared in this tick.

    PlanRunner plans;

    std::vector<Noise> noises; ///< To be heard at the next look.
    std::vector<Blast> blasts; ///< Of the latest move, until they have done their harm.
    Battle battle;
    Extremes extremes;
    Quiet quiet;
    bool timeUp = false; ///< It has been said that the time is up.

    std::vector<Event> events; ///< Of this tick.
    bool lively = false;       ///< In this tick of a fight, someone turned a corner or changed what it does.
    Hash history;              ///< Of the state at each tick that had events.

    /// Null if there is none.
    const Agent* find(const UnitId& id) const {
        const auto found = roll->places.find(id.text);
        return found != roll->places.end() ? &agents[found->second] : nullptr;
    }

    /// Of the agents, in order.
    Polyline places() const {
        Polyline all(agents.size());
        std::ranges::transform(agents, all.begin(), [](const Agent& agent) { return agent.body.position; });
        return all;
    }
    /// An event about that unit, here and now. Fill in the rest before raising another.
    Event& raise(EventKind kind, const Agent& agent) {
        return events.emplace_back(Event{now, kind, agent.unit.id, agent.body.position});
    }
};

/// From this many units, even light work is worth sharing among threads.
inline constexpr std::size_t largeCrowd = 400;

/// Calls `visit` for each unit, on any thread. It must write nothing that another call reads.
template <class Each, class Visit>
void forEachAgent(std::span<Each> agents, Visit visit) {
    constexpr std::size_t batch = 128;
    if (agents.size() < largeCrowd) {
        std::ranges::for_each(agents, visit);
        return;
    }
    inParallel((agents.size() + batch - 1) / batch, [&](std::size_t i) {
        std::ranges::for_each(agents.subspan(i * batch, std::min(batch, agents.size() - i * batch)), visit);
    });
}

} // namespace defilade
