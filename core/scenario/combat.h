#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>

// Fighting, as the author set it. Each field's unit, range and meaning are in combat_parameters.cpp.
namespace defilade {

/// What holds for all who fight.
struct Combat {
    /// Metres. On larger cells, corners and cover are too coarse to mean much.
    static constexpr double largestFairCell = 2;

    double range = 100;
    double spread = 2;
    double hitRadius = 0.56;
    double interval = 1;
    double proneTarget = 0.4;
    double pointBlank = 10;
    double vehicleKill = 0.2;

    double near = 5;
    double shock = 4;
    double sheltered = 0.1;
    double recovery = 2;
    double most = 10;
    double threshold = 0.5;
    double release = 0.1;
    double coverReach = 6;

    bool baseHalts = false;
    double bound = 18;
    double step = 4;
    double leastFiring = 5;
    double mostFiring = 15;
    std::uint64_t spots = 3;
    double spotMemory = 30;

    double wallReach = 5;
    double fireMemory = 10;
    double laneWidth = 3;
    bool literalDistance = false;

    double reload = 3;
    double sidearmRange = 25;
    double provocation = 60;
    double mounting = 3;
    double breachWidth = 3;
    double mechanicalNoise = 40;
    double explosiveNoise = 1500;

    double stalemate = 300;

    bool operator==(const Combat&) const = default;

    /// The chance that a hit from that far kills.
    double killChance(double metres, bool sidearm = false) const {
        return std::max(0.0, 1 - metres / (sidearm ? sidearmRange : range));
    }

    /// Opponents farther off than this are no part of a unit's fight.
    double horizon() const { return 2 * range; }

    /// Beyond this, so few hits kill that it is worth getting nearer.
    double usefulRange() const { return 0.7 * range; }
};

enum class Behaviour : std::uint8_t { Base, BasePlus, Individual, IndividualPlus, Team, TeamPlus };
enum class Readiness : std::uint8_t { Patrol, Engage };

/// Whether a unit has a weapon.
enum class Armament : std::uint8_t { AsMind, SmallArms, None };

enum class Engagement : std::uint8_t { Hold, ReturnFire, Free, ArmedOnly };

enum class DangerLayer : std::uint8_t { Terrain, Fire, Sight, Friends };

inline constexpr std::array allDangerLayers{DangerLayer::Terrain, DangerLayer::Fire, DangerLayer::Sight,
                                            DangerLayer::Friends};

struct Morale {
    bool counts = false;
    double level = 0.5;
    double loss = 0.1;
    double patience = 20;

    bool operator==(const Morale&) const = default;
};

/// How one unit fights.
struct Soldiering {
    std::string team;
    std::string element;
    bool leader = false;
    Armament weapon = Armament::AsMind;
    Behaviour behaviour = Behaviour::TeamPlus;
    Readiness start = Readiness::Patrol;
    std::optional<double> rounds;
    std::uint64_t magazine = 30;
    std::uint64_t sidearmRounds = 0;
    Engagement engagement = Engagement::Free;
    std::array<double, allDangerLayers.size()> fears{0.1, 1, 1, 3}; ///< The weight of each layer.
    Morale morale;

    bool operator==(const Soldiering&) const = default;

    bool bounds() const { return behaviour != Behaviour::Base && behaviour != Behaviour::BasePlus; }
    bool waitsForCover() const { return behaviour == Behaviour::Team || behaviour == Behaviour::TeamPlus; }
    bool seeksShelter() const {
        return behaviour == Behaviour::BasePlus || behaviour == Behaviour::IndividualPlus ||
               behaviour == Behaviour::TeamPlus;
    }
};

/// Replays store these by number.
enum class Goal : std::uint8_t { Advance, Attack, Avoid, Rest };

inline constexpr std::array allGoals{Goal::Advance, Goal::Attack, Goal::Avoid, Goal::Rest};

/// In lower case.
std::string_view nameOf(Goal goal);

/// What a goal's expectation is made of. Each is from 0 to 1.
enum class Stimulus : std::uint8_t {
    Duty,
    Quiet,
    Energy,
    Ammunition,
    Enemy,
    Outnumbered,
    Suppression,
    Helplessness,
    Tiredness,
    Weariness,
};

inline constexpr std::size_t stimulusCount = 10;

/// The goal that it rouses.
Goal goalOf(Stimulus stimulus);

/// How strongly one goal pulls.
struct Drive {
    double gain = 1;
    double inertia = 0.5;
    double fatigue = 0.01;

    bool operator==(const Drive&) const = default;
};

/// How a unit chooses among its goals.
struct Motivation {
    std::array<Drive, allGoals.size()> drives{{{.fatigue = 0.0005}, {}, {}, {.fatigue = 0}}};
    std::array<double, stimulusCount> stimuli{0.3, 0.3, 0.3, 0.3, 1, 2, 1, 1.5, 0.4, 1}; ///< Their weights.
    double persistence = 0.5;
    double recovery = 0.05;
    double cycle = 1;
    double noise = 0;

    bool operator==(const Motivation&) const = default;

    const Drive& operator[](Goal goal) const { return drives.at(static_cast<std::size_t>(goal)); }
    Drive& operator[](Goal goal) { return drives.at(static_cast<std::size_t>(goal)); }
};

} // namespace defilade
