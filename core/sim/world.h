#pragma once

#include "core/sim/state.h"

namespace defilade {

/// A run in progress. It is a value: a copy is cheap, and goes on by itself exactly as the original would.
///
/// Whatever takes a stop token throws Cancelled, after which that world must be thrown away.
class World {
public:
    /// Tick 0, when every unit has looked round and planned. The scenario's values must be sound
    /// (checkValues); a unit that is badly placed merely has no route.
    explicit World(ScenarioPtr scenario, const std::stop_token& stop = {},
                   std::shared_ptr<Commons> commons = {});

    /// A unit, which must exist, or else its leader, when it has first looked round. This plans no routes.
    static Agent agentAtStart(ScenarioPtr scenario, const UnitId& unit);

    /// Goes on by one tick. A `revised` scenario is an edit, which takes effect first; its seed and tick
    /// length wait for the next run, and its grid must be the same.
    void step(const ScenarioPtr& revised = nullptr, const std::stop_token& stop = {});

    /// From now on every system runs at every tick, and nobody sleeps. It is slower, and changes nothing
    /// else.
    void skipNothing();

    /// Takes these in at the next step, whatever their ticks.
    void hear(std::span<const Report> reports) {
        state_.reports.insert(state_.reports.end(), reports.begin(), reports.end());
    }

    Tick now() const { return state_.now; }
    TickLength tickLength() const { return state_.tickLength; }
    double seconds() const { return state_.seconds; }

    /// True at the time limit; and once every unit with a goal has an outcome other than Active, no
    /// command that ends by itself is running, and any battle is over.
    bool finished() const;

    /// Whether it has run for that long; or, with no time given, whether it is finished().
    bool reached(std::optional<double> seconds) const {
        return seconds ? now() >= tickLength().ticksIn(*seconds) : finished();
    }

    /// How the battle ended: BlueWon, RedWon or Drawn. Nothing until then, or unless both sides are armed.
    const std::optional<EventKind>& verdict() const { return state_.battle.verdict; }

    /// Covers the present state, and the state at every event so far. Quiet ticks leave no trace in it.
    std::uint64_t hash() const;

    /// As it now stands, with the gaps that breaches have left; and as it was given.
    const ScenarioPtr& scenario() const { return state_.scenario; }
    const ScenarioPtr& authored() const { return state_.authored; }

    const std::vector<Agent>& agents() const { return state_.agents; }
    const Group& groupOf(const Agent& agent) const { return state_.groups[agent.group]; }
    const PlanRunner& plans() const { return state_.plans; }
    const std::vector<Opening>& openings() const { return state_.openings; }

    /// Null if there is none.
    const Agent* find(const UnitId& id) const { return state_.find(id); }

    /// What happened in the latest tick.
    const std::vector<Event>& events() const { return state_.events; }

    const SimState& state() const { return state_; }

private:
    SimState state_;
};

} // namespace defilade
