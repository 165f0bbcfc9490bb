#pragma once

#include "core/base/clock.h"
#include "core/base/id.h"
#include "core/base/shape.h"
#include "core/base/tick.h"
#include "core/route/leg_planner.h"
#include "core/route/route_planner.h"
#include "core/scenario/command.h"
#include "core/scenario/heat.h"
#include "core/scenario/mind_kind.h"
#include "core/scenario/teamwork.h"
#include "core/scenario/weather.h"
#include "core/sight/sight.h"
#include "core/terrain/backdrop.h"

#include <map>
#include <memory>

// What the author wrote. Each field's unit, range and meaning are in parameters.cpp.
namespace defilade {

enum class Side { Blue, Red, Neutral };

/// Blue and red are each other's opponents; neutrals are nobody's.
constexpr bool opposed(Side a, Side b) {
    return a != b && a != Side::Neutral && b != Side::Neutral;
}

/// In lower case.
const Names& sideNames();
std::string_view nameOf(Side side);

/// How a side is drawn. It has no effect on a run.
enum class Affiliation { Friend, Hostile, Neutral, Unknown };

/// What the map and the reports call a side, and how they draw it.
struct Force {
    std::string name; ///< Empty for its colour.
    Affiliation affiliation = Affiliation::Friend;

    bool operator==(const Force&) const = default;
};

enum class Symbol { Infantry, Reconnaissance, Motorised, Armour, Post, Checkpoint, Transport, Blank };
enum class Echelon { BySize, None, Team, Squad, Section, Platoon, Company, Battalion };
enum class PatrolMode { Loop, BackAndForth };
enum class PatrolLegs { Planned, Straight };

enum class GraphKind { Grid, MeshSides, MeshCorners };

/// What a unit does on seeing an opponent.
enum class Reaction { Ignore, Hold, Pursue, Intercept, Respond };

/// A weighting under a name.
struct Pin {
    Id<Pin> name;
    Weights weights;

    bool operator==(const Pin&) const = default;
};

/// Fastest, balanced and covert.
const std::vector<Pin>& presets();

/// What the analyst compares a unit's route with. It has no effect on a run.
struct Inquiry {
    Polyline ownRoute;
    std::vector<Pin> pins;
    Polyline recordedWalk; ///< Where a real walker was, every `walkInterval` seconds on the move.
    double walkInterval = 10;

    bool operator==(const Inquiry&) const = default;
};

struct Waypoint {
    Point position;
    double wait = 0;
    std::optional<double> deadline;

    bool operator==(const Waypoint&) const = default;
};

Polyline placesOf(const std::vector<Waypoint>& waypoints);

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): its fields are in the order of a file.
struct Unit {
    static constexpr std::string_view listKey = "units";
    static constexpr std::string_view noun = "unit";

    UnitId id;
    Side side = Side::Blue;
    Symbol symbol = Symbol::Infantry;
    Echelon echelon = Echelon::BySize;
    Platform platform = Platform::Foot;
    Point position;
    double facing = 0;
    std::optional<double> speed;
    double height = 1.7;
    std::optional<Point> goal;
    std::optional<double> deadline;
    std::vector<Waypoint> waypoints;
    Polyline patrol;
    PatrolMode patrolMode = PatrolMode::Loop;
    PatrolLegs patrolLegs = PatrolLegs::Planned;
    Weights weights;
    Planner planner = Planner::DStarLite;
    double standOff = 0;
    double memory = 1800;
    Sensor sensor;
    double lookInterval = 1;
    std::string mind = "simple"; ///< One of mindKinds().
    std::string script;
    GraphKind graph = GraphKind::Grid;
    Reaction reaction = Reaction::Ignore;
    bool smooth = true;
    HeatModel heat = HeatModel::Off;
    bool armoured = false;
    double catchRange = 20;
    double chaseTime = 900;
    double searchTime = 180;
    std::uint64_t seats = 8;
    double arrestTime = 60;
    double reactionTime = 2;

    std::string follows; ///< A unit's name; empty for none.
    bool rides = false;
    Comms comms = Comms::Radio;
    std::string goalArea; ///< A graphic's name; empty for none. `goal` is then derived from it.
    bool known = false;
    std::optional<Point> knownAt;
    bool acceptsRisk = false;
    double haltTime = 30;
    double aidTime = 600;
    GroupOrder groupOrder;
    Informing informing;
    bool missing = false;
    Wariness wariness;
    std::uint64_t whim = 0;

    Stamina stamina;
    Soldiering soldiering;
    Motivation motivation;
    Inquiry inquiry;
    Handling handling;

    bool operator==(const Unit&) const = default;

    RouteStyle routeStyle() const { return smooth ? RouteStyle::Smooth : RouteStyle::Stepped; }
    bool isMissing() const { return missing && side == Side::Neutral; }
    /// True if that one is its opponent, or a missing person for whom it would look.
    bool looksFor(const Unit& other) const {
        return other.isMissing() ? side != Side::Neutral : opposed(side, other.side);
    }
    bool tires() const { return stamina.tires && platform == Platform::Foot; }

    const MindKind& mindKind() const { return mindKinds().at(mind); }
    bool armed() const;

    /// See MindKind.
    bool tactical() const { return mindKind().tactical; }

    /// True if one of `names` is its own, its team's or its element's.
    bool answersTo(const Names& names) const;

    /// What the units of one group, and no others, have in common.
    std::tuple<Side, std::string, std::string, UnitId> groupKey() const;

    /// The waypoints and then the goal; empty without a goal.
    std::vector<Waypoint> stops() const;

    /// Where they are.
    Polyline itinerary() const;
};

enum class HazardEffect { Stop, Delay };
enum class LaidBy { Nobody, Blue, Red };

/// An IED danger area: the polygon if it has one, or else a circle. That is the stand-off. Where it is set
/// off, and whom it harms, are nearer in.
struct Hazard {
    static constexpr std::string_view listKey = "hazards";
    static constexpr std::string_view noun = "danger area";

    HazardId id;
    std::optional<Point> position;
    double radius = 150;
    Polyline polygon;
    bool known = true;
    LaidBy laidBy = LaidBy::Nobody;
    double detectionRange = 60;
    double detectionChance = 1;
    HazardEffect effect = HazardEffect::Stop;
    double effectChance = 1;
    double delay = 600;
    double noise = 3000;
    bool field = false;
    double trigger = 3;
    std::optional<double> harm;
    double clearingTime = 900;
    Handling handling;

    bool operator==(const Hazard&) const = default;

    Shape shape() const;

    /// True if it is one thing at its middle, which goes off only once.
    bool isDevice() const { return position && !field; }

    /// Where it is set off, and the metres from where it goes off within which it harms.
    Shape triggerShape() const {
        return isDevice() ? Shape::circle(centre(), std::min(trigger, radius)) : shape();
    }
    double harmRange() const { return harm.value_or(isDevice() ? std::min(15.0, radius) : 3); }

    /// Where nobody who knows that it is live will go.
    Shape closedShape() const;

    /// The circle's radius, or the polygon's depth: twice its area over its perimeter, which for a square is
    /// half a side.
    double size() const;

    /// The circle's centre, or the middle of the polygon's bounds.
    Point centre() const { return shape().bounds().centre(); }

    /// True for the side that laid it, which knows of it and is never harmed by it.
    bool belongsTo(Side side) const {
        return (laidBy == LaidBy::Blue && side == Side::Blue) || (laidBy == LaidBy::Red && side == Side::Red);
    }

    /// True if that side knows of it from the start, or none is named.
    bool isBriefedTo(std::optional<Side> side) const { return !side || known || belongsTo(*side); }
};

enum class GraphicKind { NoGo, Corridor, Wall, Line, Text, Fence, Gate, Door, Place };

/// As files spell them, such as no-go.
const Names& graphicKindNames();

constexpr bool isBarrier(GraphicKind kind) {
    return kind == GraphicKind::Wall || kind == GraphicKind::Fence || kind == GraphicKind::Gate ||
           kind == GraphicKind::Door;
}

/// How a labelled line is drawn.
enum class LineStyle { Plain, PhaseLine, Boundary, Objective, Border };

/// The sides, in their order, and then all of them.
enum class Audience { Blue, Red, Neutral, All };

/// Something that is drawn on the map to say what is intended.
struct Graphic {
    static constexpr std::string_view listKey = "graphics";
    static constexpr std::string_view noun = "graphic";

    GraphicId id;
    GraphicKind kind = GraphicKind::Line;
    Audience side = Audience::All;
    Polyline points;
    double width = 200;
    double height = 2.5;
    std::string text;
    Handling handling;
    std::array<std::optional<double>, 2> delays; ///< For each kind of breach.
    LineStyle style = LineStyle::Plain;

    bool operator==(const Graphic&) const = default;

    /// True if its last point is joined to its first.
    bool isOutline() const {
        return kind == GraphicKind::NoGo || (kind == GraphicKind::Line && style == LineStyle::Objective);
    }

    bool isZone() const { return kind == GraphicKind::NoGo || kind == GraphicKind::Corridor; }

    /// Its points, and the first again if it is an outline.
    Polyline edge() const;

    /// True for a gate or a door that this side can open.
    bool belongsTo(Side who) const { return isEntrance() && side == static_cast<Audience>(who); }

    /// True if it is only words at one point.
    bool isLettering() const { return kind == GraphicKind::Text || kind == GraphicKind::Place; }

    /// True for a barrier that a breach opens from end to end.
    bool isEntrance() const { return kind == GraphicKind::Gate || kind == GraphicKind::Door; }

    /// The seconds that it takes to breach: its own, or those that are usual for its kind.
    double delayOf(Breach breach) const;

    /// True if it is a zone that this side must heed.
    bool binds(Side who) const {
        return isZone() && (side == Audience::All || side == static_cast<Audience>(who));
    }

    /// True if it is on that side's map, or none is named. Anybody can see a barrier.
    bool isBriefedTo(std::optional<Side> who) const {
        return !who || isBarrier(kind) || side == Audience::All || side == static_cast<Audience>(*who);
    }

    /// What the map says beside it.
    const std::string& caption() const { return text.empty() ? id.text : text; }
};

/// The gap that a breach has left in a barrier.
struct Opening {
    Tick tick;
    GraphicId barrier;
    Point place;
    double radius = 0;

    bool operator==(const Opening&) const = default;
};

/// The five paragraphs of an order.
struct Briefing {
    std::string situation;
    std::string mission;
    std::string execution;
    std::string sustainment;
    std::string command;

    bool operator==(const Briefing&) const = default;
};

/// Another way to set out a scenario on the same land, which is kept with it for comparison. It has no effect
/// on a run.
struct Alternative {
    std::string name;
    std::vector<Unit> units;
    std::vector<Hazard> hazards;
    std::vector<Graphic> graphics;
    std::vector<Command> commands;

    bool operator==(const Alternative&) const = default;
};

struct Thinker;

/// A plain value. Copies share their terrain, and so are cheap.
struct Scenario {
    static constexpr double greatestSeed = 0x1p53 - 1; ///< Any JSON reader holds it exactly.
    static constexpr double longestRun = 30 * 86'400;  ///< Seconds.

    std::string name;
    std::string description;
    Briefing briefing;
    std::array<Force, 3> forces{
        {{"", Affiliation::Friend}, {"", Affiliation::Hostile}, {"", Affiliation::Neutral}}};
    ClockTime start{.seconds = 1'748'757'600}; // 2025-06-01 06:00
    std::uint64_t seed = 1;
    double tick = 0.1;
    double timeLimit = 86'400;
    Weather weather;
    Heat heat;
    Combat combat;
    Links links;
    bool certainSight = false;
    double lossLimit = 0.5;
    std::string rules; ///< The text of its own rules for evaders; empty for those that come with Defilade.
    Terrain terrain;
    Backdrop backdrop;
    GroundTable grounds;
    PlatformTable platforms;
    std::vector<Unit> units;
    std::vector<Hazard> hazards;
    std::vector<Graphic> graphics;
    std::vector<Command> commands;
    std::vector<Way> ways;
    Overrides overrides;
    std::vector<Alternative> alternatives;

    /// For units whose mind is "script". No file holds them.
    std::map<UnitId, std::shared_ptr<const Thinker>> thinkers;

    bool operator==(const Scenario&) const = default;

    Affiliation affiliationOf(Side side) const {
        return forces.at(static_cast<std::size_t>(side)).affiliation;
    }

    /// Its own name, or else Blue, Red or Neutral.
    std::string titleOf(Side side) const;

    /// What is now placed, under that name.
    Alternative asAlternative(std::string called) const {
        return {std::move(called), units, hazards, graphics, commands};
    }

    /// Puts what that holds in the place of what is now placed.
    void adopt(const Alternative& alternative);

    /// Adds what is now placed to the alternatives, in the place of any of that name.
    void keepAs(const std::string& called);
    bool isKept() const;
    std::string freshAlternativeName() const;

    /// Null if there is none.
    const Unit* find(const UnitId& id) const;
    Unit* find(const UnitId& id);
    const Hazard* find(const HazardId& id) const;
    Hazard* find(const HazardId& id);
    const Graphic* find(const GraphicId& id) const;
    Graphic* find(const GraphicId& id);
    const Command* find(const CommandId& id) const;
    Command* find(const CommandId& id);
    const Way* find(const WayId& id) const;
    Way* find(const WayId& id);

    /// The unit at the head of the chain that it follows; itself if it follows none, or the chain is broken.
    const Unit& leaderOf(const Unit& unit) const;

    /// True if it answers to one of those names, or its leader does.
    bool obeys(const Unit& unit, const Names& names) const {
        return unit.answersTo(names) || leaderOf(unit).answersTo(names);
    }

    /// The name of that unit's leader; or its own, if there is no such unit.
    UnitId groupOf(const UnitId& id) const {
        const Unit* unit = find(id);
        return unit != nullptr ? leaderOf(*unit).id : id;
    }

    /// All those whose leader it is, in order.
    std::vector<const Unit*> followersOf(const Unit& leader) const;

    /// The unit as a run takes it: with its leader's team and orders, and with sight that is certain if all
    /// is.
    Unit asRun(const Unit& unit) const;

    /// Mends the groups of `before` whose `lost` units are no longer here. The first who is left takes a lost
    /// leader's orders and place.
    void handOver(const Scenario& before, std::span<const UnitId> lost);

    /// Null unless it names a line or an outline that exists.
    const Graphic* goalAreaOf(const Unit& unit) const;

    /// The names of its plans, in the order of their first commands.
    std::vector<PlanId> plans() const;

    /// That of the first unit that the plan commands; nothing if there is none.
    std::optional<Side> sideOf(const PlanId& plan) const;

    /// That of its plan; but orders may be given by hand to each side in turn.
    std::optional<Side> sideOf(const Command& command) const;

    /// True if that unit has a search or a danger map to show.
    bool plansRoutes(const Unit& unit) const;

    /// Metres a second on a level road: its own speed, or else its platform's.
    double speedOf(const Unit& unit) const { return unit.speed.value_or(platforms[unit.platform].speed); }

    /// Its speed in a hurry, as a multiple of that. A vehicle that patrols slowly can go as fast as any
    /// other.
    double runningOf(const Unit& unit) const {
        const PlatformTraits& platform = platforms[unit.platform];
        const bool cruises = unit.platform != Platform::Foot && !unit.patrol.empty();
        return platform.running * (cruises ? std::max(1.0, platform.speed / speedOf(unit)) : 1);
    }

    /// That many seconds after the start.
    Visibility visibilityAt(double seconds) const {
        return Visibility::of(weather, terrain.site.value, start.after(seconds));
    }

    double wbgtAt(double seconds, bool armoured) const { return heat.wbgtAt(start, seconds, armoured); }

    /// The map as a unit on that platform would price it if only distance counted, and it had no orders.
    TerrainGraph bareGraph(Platform platform) const;

    /// Guards who only fire back start no fight, and do not count.
    bool hasFighters() const {
        return std::ranges::any_of(units, [](const Unit& unit) {
            return unit.armed() && (unit.tactical() || unit.soldiering.engagement != Engagement::ReturnFire);
        });
    }

    /// True if there is a no-go area or a corridor for that side.
    bool hasZonesFor(Side side) const;
    ZoneField zonesOf(Side side) const;

    /// Makes the terrain's walls those of `graphics`, with those gaps.
    void raiseWalls(std::span<const Opening> openings = {});

    /// Makes the terrain's walls and ways those of `graphics` and `ways`, and puts the goal of each unit that
    /// has a goal area at the nearest point of it. Call it after changing any of these.
    void derive();

    /// The gap that opening a gate or a door leaves, or that a breach at `place` leaves in another barrier.
    Opening openingIn(const Graphic& barrier, Point place) const;

    /// The terrain with those gaps, and with the gates and doors of that side open. Null if there are none of
    /// either.
    std::shared_ptr<const Terrain> landFor(Side side, std::vector<Opening> gaps) const;

    /// The lines of a barrier that still stand.
    std::vector<Polyline> remainsOf(const Graphic& barrier, std::span<const Opening> openings) const;
};

/// Calls `visit` with the list of units of each scenario, and then with each of their other lists.
template <class Visit, class... Scenarios>
void forEachList(Visit visit, Scenarios&... scenarios) {
    visit(scenarios.units...);
    visit(scenarios.hazards...);
    visit(scenarios.graphics...);
    visit(scenarios.commands...);
    visit(scenarios.ways...);
}

/// The listKey of each.
std::vector<std::string> listKeys();

using ScenarioPtr = std::shared_ptr<const Scenario>;

/// What an item of `after` was in `before`: the one of its name, or else one that stood in the same
/// place under a name that has since gone. Null if it is new.
const Unit* formerly(const Unit& unit, const Scenario& before, const Scenario& after);
const Hazard* formerly(const Hazard& hazard, const Scenario& before, const Scenario& after);
const Graphic* formerly(const Graphic& graphic, const Scenario& before, const Scenario& after);
const Command* formerly(const Command& command, const Scenario& before, const Scenario& after);

/// With those gaps in its terrain's walls. It is the same object if there are none.
ScenarioPtr breached(const ScenarioPtr& scenario, std::span<const Opening> openings);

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
