#pragma once

#include "core/base/clock.h"
#include "core/base/id.h"
#include "core/base/shape.h"
#include "core/route/leg_planner.h"
#include "core/sight/sight.h"

#include <memory>

// What the author wrote. Each field's unit, range and meaning are in parameters.cpp.
namespace defilade {

enum class Side { Blue, Red, Neutral };

/// Blue and red are each other's opponents; neutrals are nobody's.
constexpr bool opposed(Side a, Side b) {
    return a != b && a != Side::Neutral && b != Side::Neutral;
}

enum class Symbol { Infantry, Reconnaissance, Motorised, Armour, Post };
enum class PatrolMode { Loop, BackAndForth };

struct Unit {
    UnitId id;
    Side side = Side::Blue;
    Symbol symbol = Symbol::Infantry;
    Point position;
    double facing = 0;
    double speed = 1.4;
    double height = 1.7;
    std::optional<Point> goal;
    Polyline waypoints;
    Polyline patrol;
    PatrolMode patrolMode = PatrolMode::Loop;
    Weights weights;
    Planner planner = Planner::DStarLite;
    double standOff = 0;
    double memory = 1800;
    Sensor sensor;
    double lookInterval = 1;

    bool operator==(const Unit&) const = default;

    /// The waypoints and then the goal; empty without a goal.
    Polyline itinerary() const;
};

enum class HazardEffect { Stop, Delay };
enum class LaidBy { Nobody, Blue, Red };

/// An IED danger area: the polygon if it has one, or else a circle.
struct Hazard {
    HazardId id;
    std::optional<Point> position;
    double radius = 150;
    Polyline polygon;
    bool known = true;
    LaidBy laidBy = LaidBy::Nobody;
    double detectionRange = 200;
    double detectionChance = 1;
    HazardEffect effect = HazardEffect::Stop;
    double effectChance = 0;
    double delay = 600;

    bool operator==(const Hazard&) const = default;

    Shape shape() const;

    /// The circle's centre, or the middle of the polygon's bounds.
    Point centre() const { return shape().bounds().centre(); }

    /// True for the side that laid it, which knows of it and is never harmed by it.
    bool belongsTo(Side side) const {
        return (laidBy == LaidBy::Blue && side == Side::Blue) || (laidBy == LaidBy::Red && side == Side::Red);
    }
};

/// A plain value. Copies share their terrain, and so are cheap.
struct Scenario {
    static constexpr double greatestSeed = 0x1p53 - 1; ///< Any JSON reader holds it exactly.
    static constexpr double longestRun = 30 * 86'400;  ///< Seconds.

    std::string name;
    std::string description;
    ClockTime start{.seconds = 1'748'757'600}; // 2025-06-01 06:00
    std::uint64_t seed = 1;
    double tick = 0.1;
    double timeLimit = 86'400;
    Terrain terrain;
    GroundTable grounds;
    std::vector<Unit> units;
    std::vector<Hazard> hazards;

    bool operator==(const Scenario&) const = default;

    /// Null if there is none.
    const Unit* find(const UnitId& id) const;
    Unit* find(const UnitId& id);
    const Hazard* find(const HazardId& id) const;
    Hazard* find(const HazardId& id);
};

using ScenarioPtr = std::shared_ptr<const Scenario>;

/// What a unit or an area of `after` was in `before`: the one of its name, or else one that stood in the same
/// place under a name that has since gone. Null if it is new.
const Unit* formerly(const Unit& unit, const Scenario& before, const Scenario& after);
const Hazard* formerly(const Hazard& hazard, const Scenario& before, const Scenario& after);

/// "stem", or "stem 2" and so on if that is among `taken`.
std::string freshName(const std::string& stem, const std::vector<std::string>& taken);

/// The text of the id of each item.
template <class Item>
std::vector<std::string> namesOf(const std::vector<Item>& items) {
    std::vector<std::string> names(items.size());
    std::ranges::transform(items, names.begin(), [](const Item& item) { return item.id.text; });
    return names;
}

} // namespace defilade
