#pragma once

#include "core/mind/situation.h"

namespace defilade::tasks {

/// What a command asks of one member.
struct Assignment {
    std::string role;
    std::uint64_t serial = 0; ///< Of the command's start, so that the same order can be given twice.
    Polyline way;
    std::optional<Point> front;  ///< What to face at the end of it.
    std::optional<Point> refuge; ///< Where to be when a charge goes off.
    Gait gait = Gait::Walk;
    bool patient = false; ///< With no route, it waits for one.
    std::string subject;  ///< Its leader, quarry, vehicle or barrier.
    Point station;        ///< Metres to the right of its leader, and behind.
    double delay = 0;     ///< The seconds of work that it is to do.
    Breach breach = Breach::Mechanical;
    Stance stance = Stance::None; ///< If it has one, that in place of merely moving or guarding.
    double caution = 1;           ///< Multiplies its weight for danger.

    bool operator==(const Assignment&) const = default;
};

/// What a behaviour keeps from one thought to the next, and while it is pre-empted.
struct Memory {
    std::size_t passed = 0; ///< Places of its way.
    double worked = 0;      ///< Seconds.
    double since = 0;       ///< When its present state was entered.
    double asideUntil = 0;  ///< Until then it leaves the unit to its other behaviours.
    int attempt = 0;        ///< A number that no other entry into a state has had.
    int shots = 0;          ///< Those that it had fired when a burst began.
    bool sidearm = false;
    Point place;
};

/// All that a state may read and write.
struct Thought {
    const Situation& situation;
    const Assignment& orders;
    Memory& memory;
    int& loadedAt; ///< The rounds that the unit had fired when it last reloaded.
    Decision& decision;
    double elapsed = 0; ///< Seconds since the unit last thought.
    bool fresh = false; ///< The state has just been entered, or resumed.

    Point here() const { return situation.body->position; }
    bool lasted(double seconds) const { return situation.now - memory.since >= seconds - 1e-6; }
};

enum class Step : std::uint8_t { Again, Done, Failed };

/// One state, which any behaviour may use.
struct State {
    std::string_view name;
    Step (*run)(Thought& thought);
};

/// A state machine. It starts in its first state.
struct Behaviour {
    /// Those that claim different things run side by side.
    enum class Claim : std::uint8_t { Legs = 1, Hands = 2, Both = 3 };

    /// Where each result of a state leads: to the state of that name, or to "success" or "failure".
    struct Node {
        State state;
        std::string_view done;
        std::string_view failed = "failure";
    };

    std::string name;
    std::string help;
    Claim claim = Claim::Legs;
    Stance stance = Stance::Moving; ///< Unless a state says otherwise.
    std::vector<Node> nodes;
    Cause news;        ///< What is reported when it takes over.
    std::string fault; ///< Why it failed, to follow the unit's name.
};

const std::vector<Behaviour>& allBehaviours();

/// Null if there is none.
const Behaviour* findBehaviour(std::string_view name);

} // namespace defilade::tasks
