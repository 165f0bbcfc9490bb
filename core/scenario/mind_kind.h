#pragma once

#include "core/base/registry.h"

#include <memory>

namespace defilade {

class Mind;
struct Scenario;
struct Unit;

/// What files, the inspector and the systems need to know of one kind of mind.
struct MindKind {
    std::string name; ///< As files spell it.
    std::string help; ///< One sentence, which begins with its name.

    /// A unit with this mind has a weapon, unless its author says otherwise.
    bool armed = false;

    /// It fights by its own decisions. So it looks round at every tick, deals with being pinned, prices
    /// opponents by the layers of combat danger, and plans its route only while it is following it.
    bool tactical = false;

    /// It fires only when it has been fired on, unless a command tells it otherwise.
    bool onlyFiresBack = false;

    /// It keeps out of the sight of neutrals too, and its group scatters when an opponent falls on it.
    bool evades = false;

    /// It judges by the profile of its route, which is therefore made afresh at each waypoint.
    bool readsRoute = false;
    /// Units of a side that have this mind, and name no team, are one group.
    bool teamsUp = false;

    /// In a battle its goal is ground to take and hold, and not a place to get through to.
    bool holdsGround = false;

    /// The role that it is given while no command holds it; empty if it then thinks for itself.
    std::string standingRole;

    /// The keys of the settings that the inspector shows for it. One that begins with a capital is a heading,
    /// and one that ends with a dot is a whole group.
    std::vector<std::string> (*settings)(const Unit& unit) = nullptr;

    /// Throws Failure.
    std::unique_ptr<Mind> (*make)(const Scenario& scenario, const Unit& unit, std::uint64_t seed) = nullptr;
};

/// The list is in core/mind/registry.cpp, beside the minds. This is the one call from an earlier folder to a
/// later, so that a new mind changes nothing here.
Registry<MindKind>& mindKinds();

} // namespace defilade
