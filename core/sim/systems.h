#pragma once

#include "core/sim/group_turn.h"

// The systems, in the order of a tick. Each is in a file of its own under systems/. One that takes a Snapshot
// is run for each group by runByGroup(). One that takes the state settles what lies between groups.
namespace defilade {

/// Takes in a revised scenario.
void applyEdit(SimState& state, const ScenarioPtr& revised, const std::stop_token& stop);

/// Takes in the reports of other simulators, and moves their entities on.
void updateOutsiders(SimState& state);

/// Follows the light and the heat, and marks who is due to look round. False if nobody is.
bool updateEnvironment(SimState& state);

/// Fills the percepts of those who look.
void perceive(const Snapshot& snapshot, GroupTurn& turn);

/// Passes news among the members, by voice and by radio.
void communicate(const Snapshot& snapshot, GroupTurn& turn);

/// Settles who follows whom in each party, and scatters and rallies those that evade.
void organiseParties(const Snapshot& snapshot, GroupTurn& turn);

/// Turns percepts into beliefs, and beliefs into danger maps.
void believe(const Snapshot& snapshot, GroupTurn& turn);

/// Finds the group's leader and its target, and tells each member of the others.
void lead(const Snapshot& snapshot, GroupTurn& turn);

/// Starts and ends commands, and gives out their tasks.
void runPlans(SimState& state, const std::stop_token& stop);

/// Lets each mind think, and finds the routes that its decision needs.
void decide(const Snapshot& snapshot, GroupTurn& turn);

/// Sends each follower under a command towards its station.
void keepStations(SimState& state, const std::stop_token& stop);
/// Does the same for each party, once a second, and has its leader wait for those who lag.
void keepPartiesTogether(const Snapshot& snapshot, GroupTurn& turn);

/// Holds each leader to its slowest follower's pace.
void keepPace(SimState& state);

/// Steps people and vehicles round each other, and slows them in a crowd, for the next move.
void makeRoom(SimState& state, bool lookRound);

/// Moves bodies along their routes for Surroundings::moveSeconds, through any danger areas on the way.
void moveUnits(const Snapshot& snapshot, GroupTurn& turn);

/// Harms those who were near the danger areas that went off in the latest move, and halts their team-mates.
void resolveBlasts(SimState& state);

/// Seizes those who came within reach of a catcher in the latest move, and ends the arrests that are due.
void capture(SimState& state);

/// Reports the deadlines that have passed.
void checkSchedules(SimState& state);

/// All shoot before any is struck, so that the order of the units favours nobody.
void shoot(const Snapshot& snapshot, GroupTurn& turn);
void applyHits(SimState& state, std::vector<Hit> hits);

/// Carries out what units do to barriers and vehicles.
void applyInteractions(SimState& state, const std::stop_token& stop);

/// Gives the verdict, or says that the time is up, if either is due.
void judgeRun(SimState& state);

// What the verdict is asked between ticks.

/// A side's armed units, or all its units if none is armed.
struct Strength {
    int all = 0;
    int left = 0;
    int arrived = 0; ///< Of those that are left, and so out of the fight.
};

Strength strengthOf(const SimState& state, Side side);

/// At the start, and after an edit.
void openBattle(SimState& state);

/// See World::finished().
bool isFinished(const SimState& state);

} // namespace defilade
