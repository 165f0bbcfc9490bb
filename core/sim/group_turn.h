#pragma once

#include "core/sim/poses.h"

#include <ranges>

// What a system is given, so that groups can take their turns in any order and on any thread.
namespace defilade {

/// All that a system may read besides its own group.
struct Snapshot {
    const Surroundings& world;
    const Poses& poses;
    std::span<const Noise> noises;
    const std::stop_token& stop;

    const Scenario& scenario() const { return *world.scenario; }
};

/// What a shot does to one unit.
struct Hit {
    std::size_t victim = 0; ///< Places among the agents.
    std::size_t shooter = 0;
    bool kills = false;
    bool sheltered = false;
};

/// All that a system does to anything outside its own group.
struct Outbox {
    std::vector<std::pair<std::size_t, Event>> events; ///< Each with the place of the agent that raised it.
    std::vector<Noise> noises;
    std::vector<Hit> hits;
    std::vector<Blast> blasts;
    std::vector<std::pair<Side, Message>> tips; ///< For every radio of a side.
    bool lively = false;                        ///< See SimState.
    bool replans = false; ///< Someone has reached the end of a route, and may need another.

    bool empty() const {
        return events.empty() && noises.empty() && hits.empty() && blasts.empty() && tips.empty() &&
               !lively && !replans;
    }
};

/// All that a system may write.
class GroupTurn {
public:
    GroupTurn(Group& own, std::span<Agent> agents, Outbox& out, Tick now)
        : group(own), outbox(out), agents_(agents), now_(now) {}

    Group& group;
    Outbox& outbox;

    /// The group's units, in the scenario's order.
    auto members() const {
        return std::views::transform(group.agents,
                                     [all = agents_](std::size_t i) -> Agent& { return all[i]; });
    }

    /// `index` must be one of the group's.
    Agent& member(std::size_t index) const { return agents_[index]; }

    /// An event about that member, here and now. Fill in the rest before raising another.
    Event& raise(EventKind kind, const Agent& member) {
        return outbox.events
            .emplace_back(member.index, Event{now_, kind, member.unit.id, member.body.position})
            .second;
    }

private:
    std::span<Agent> agents_;
    Tick now_;
};

using GroupSystem = void (*)(const Snapshot& snapshot, GroupTurn& turn);

enum class Effort : std::uint8_t { Light, Heavy };

/// Gives each group its turn, and merges their outboxes into the state, with events in the order of the
/// units. Heavy work on a crowd is shared among threads, and any on a large one. Returns the hits. Throws
/// Cancelled.
std::vector<Hit> runByGroup(SimState& state, const Poses& poses, GroupSystem system, Effort effort,
                            const std::stop_token& stop);

} // namespace defilade
