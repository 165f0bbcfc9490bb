// Whether a scenario with sound values makes sense on its land.
#include "core/base/text.h"
#include "core/route/a_star.h"
#include "core/scenario/check.h"
#include "core/scenario/item_path.h"

namespace defilade {
namespace {

/// Checks the places that one unit starts at or is sent to.
struct PlaceCheck {
    const Scenario* scenario;
    const Unit* unit;
    ZoneField zones;
    const TerrainGraph* graph;
    Problems* problems;

    void operator()(Point point, const std::string& key) const {
        const Terrain& terrain = scenario->terrain;
        const Ground ground = terrain.groundAt(point);
        const GroundTraits& traits = scenario->grounds[ground];
        const std::string where = pathOf(*unit) + key;
        if (!terrain.grid.contains(point)) {
            problems->push_back({where, offTheMap(terrain.grid, point)});
        } else if (const Obstruction met = terrain.ways().obstacles().along(point, point);
                   !graph->pace().canCross(met.depth) && !graph->admits(point)) {
            const Way& way = scenario->ways.at(met.way);
            problems->push_back(
                {where, fmt::format("{} is in a {} ({}) that it cannot cross. Move it to one side.",
                                    formatPoint(point), nameOf(way.kind), way.id.text)});
        } else if (traits.paceOf(unit->platform) == 0 && !graph->admits(point)) {
            constexpr std::array ways{"", " on wheels", " on tracks"};
            problems->push_back(
                {where,
                 fmt::format(
                     "{} is on ground that cannot be entered{} ({}). Move it, or paint other ground there.",
                     formatPoint(point),
                     ways.at(traits.passable ? static_cast<std::size_t>(unit->platform) : 0),
                     nameOf(ground))});
        } else if (zones.forbids(terrain.grid.cellAt(point))) {
            const bool start = key == "position";
            problems->push_back(
                {where,
                 fmt::format("{} is in a cell that a no-go area touches. {}", formatPoint(point),
                             start ? "The unit can leave, but not come back." : "Move it, or the area."),
                 start ? Severity::Warning : Severity::Error});
        }
    }
};

/// Warns of a deadline that the unit would miss even on a straight, level road.
void checkDeadlines(const Scenario& scenario, const Unit& unit, Problems& problems) {
    const std::vector<Waypoint> stops = unit.stops();
    Point from = unit.position;
    double soonest = 0;
    for (std::size_t i = 0; i < stops.size(); ++i) {
        soonest +=
            distance(std::exchange(from, stops[i].position), stops[i].position) / scenario.speedOf(unit);
        if (const double deadline = stops[i].deadline.value_or(soonest); deadline < soonest) {
            problems.push_back(
                {pathOf(unit) + (i + 1 == stops.size() ? "goal" : fmt::format("waypoints[{}]", i)),
                 fmt::format(
                     "It is due at {}, but a straight, level road would take until {}. Allow more time.",
                     formatMoment(scenario.start, deadline), formatMoment(scenario.start, soonest)),
                 Severity::Warning});
        }
        soonest += stops[i].wait;
    }
    if (soonest > scenario.timeLimit && std::ranges::any_of(stops, &Waypoint::wait)) {
        problems.push_back({pathOf(unit) + "goal",
                            fmt::format("With its waits it needs at least {}, but a run ends after {}. Raise "
                                        "the scenario's time limit.",
                                        formatSpan(std::floor(soonest)), formatSpan(scenario.timeLimit)),
                            Severity::Warning});
    }
}

void checkSeats(const Scenario& scenario, const Unit& unit, Problems& problems) {
    const Unit& leader = scenario.leaderOf(unit);
    if (!unit.rides || leader.id == unit.id) {
        return;
    }
    std::vector<const Unit*> riders = scenario.followersOf(leader);
    std::erase_if(riders, [](const Unit* follower) { return !follower->rides; });
    if (riders.back() != &unit) {
        return;
    }
    if (leader.platform == Platform::Foot) {
        problems.push_back(
            {pathOf(unit) + "rides",
             fmt::format("{} is on foot, so nobody can ride with it.", inQuotes(leader.id.text)),
             Severity::Warning});
    } else if (riders.size() > leader.seats) {
        problems.push_back({pathOf(leader) + "seats",
                            fmt::format("It has seats for {}, and {} are to ride. The rest will walk.",
                                        leader.seats, riders.size()),
                            Severity::Warning});
    }
}

/// A vehicle that is to answer calls has no goal, so nothing else would show that it is stuck.
void checkWayOut(const Scenario& scenario, const TerrainGraph& bare, const Unit& unit, Problems& problems) {
    if (unit.platform == Platform::Foot || unit.reaction != Reaction::Respond ||
        !bare.admits(unit.position)) {
        return;
    }
    const std::shared_ptr<const Terrain> opened = scenario.landFor(unit.side, {});
    const TerrainGraph graph(opened ? *opened : bare.terrain(), bare.grounds(), bare.weights(), bare.danger(),
                             Heuristic::Octile, bare.mobility());
    // The cells of a square of 500 m.
    const auto ample = static_cast<std::int64_t>(
        std::min(250'000 / (graph.grid().cellSize * graph.grid().cellSize), 20'000.0));
    const Unguided<TerrainGraph, false> outwards{&graph};
    const NodeId start = graph.nodeAt(graph.footholdOf(unit.position).value_or(unit.position));
    double farthest = 0;
    const auto note = [&](NodeId node, NodeStatus /*status*/, Cost /*g*/, Cost /*h*/) {
        farthest = std::max(farthest, distance(unit.position, graph.placeOf(node)));
    };
    const SearchResult spread =
        AStar<Unguided<TerrainGraph, false>>().search(outwards, start, outwards.nowhere(), note, {}, ample);
    if (spread.expanded < ample && farthest < graph.grid().bounds().width() / 4) {
        problems.push_back(
            {pathOf(unit) + "position",
             fmt::format(
                 "It is shut in, and can drive only {} from here. Move it onto a road, or give it a gate.",
                 formatDistance(farthest + graph.grid().cellSize)),
             Severity::Warning});
    }
}

/// Its leader and its goal area.
void checkNamesIn(const Scenario& scenario, const Unit& unit, Problems& problems) {
    if (const Graphic* area = scenario.goalAreaOf(unit); area == nullptr && !unit.goalArea.empty()) {
        std::vector<std::string> lines;
        for (const Graphic& graphic : scenario.graphics) {
            if (graphic.points.size() > 1) {
                lines.push_back(graphic.id.text);
            }
        }
        problems.push_back({pathOf(unit) + "goal_area",
                            fmt::format("There is no line or outline called {}. {}", inQuotes(unit.goalArea),
                                        suggestion(unit.goalArea, lines))});
    } else if (area != nullptr && area->kind == GraphicKind::NoGo && area->binds(unit.side)) {
        problems.push_back(
            {pathOf(unit) + "goal_area",
             fmt::format("{} is a no-go area for its side. Choose another, or change that area's side.",
                         inQuotes(unit.goalArea))});
    }
    if (unit.follows.empty()) {
        return;
    }
    checkSeats(scenario, unit, problems);
    const std::string where = pathOf(unit) + "follows";
    const Unit* named = scenario.find(UnitId{unit.follows});
    const Unit& leader = scenario.leaderOf(unit);
    if (named == nullptr) {
        problems.push_back({where, fmt::format("There is no unit called {}. {}", inQuotes(unit.follows),
                                               suggestion(unit.follows, namesOf(scenario.units)))});
    } else if (named->side != unit.side) {
        problems.push_back(
            {where, fmt::format("{} is on another side. A unit can follow only one of its own.",
                                inQuotes(unit.follows))});
    } else if (leader.id == unit.id) {
        problems.push_back(
            {where, fmt::format("Following {} leads to no leader. One unit of a group must follow nobody.",
                                inQuotes(unit.follows))});
    } else if ((unit.goal &&
                (unit.goalArea.empty() ? unit.goal != leader.goal : unit.goalArea != leader.goalArea)) ||
               (!unit.patrol.empty() && unit.patrol != leader.patrol)) {
        problems.push_back({where,
                            fmt::format("It goes where {} goes, so its own {} is not used.",
                                        inQuotes(leader.id.text), unit.goal ? "goal" : "patrol"),
                            Severity::Warning});
    }
}

void checkHazards(const Scenario& scenario, Problems& problems) {
    for (const Hazard& hazard : scenario.hazards) {
        if (hazard.isDevice() && hazard.harmRange() > hazard.radius) {
            problems.push_back({pathOf(hazard) + "effect.harm",
                                fmt::format("It harms within {:g} m, but its radius says to keep only {:g} m "
                                            "away. Raise the radius.",
                                            hazard.harmRange(), hazard.radius),
                                Severity::Warning});
        }
    }
}

void checkSearch(const Scenario& scenario, Problems& problems) {

    for (const Unit& unit : scenario.units) {
        if (unit.missing && unit.side != Side::Neutral) {
            problems.push_back({pathOf(unit) + "missing", "Only a neutral can be missing. Change its side.",
                                Severity::Warning});
        }
    }
}

void checkBattle(const Scenario& scenario, Problems& problems) {
    const auto warn = [&](std::string where, std::string message) {
        problems.push_back({std::move(where), std::move(message), Severity::Warning});
    };
    const auto fighter = std::ranges::find_if(scenario.units, &Unit::armed);
    if (!scenario.hasFighters()) {
        return;
    }
    const bool alone = std::ranges::none_of(
        scenario.units, [&](const Unit& unit) { return opposed(unit.side, fighter->side); });
    const bool fight = std::ranges::any_of(
        scenario.units, [&](const Unit& unit) { return unit.armed() && opposed(unit.side, fighter->side); });
    if (const double cell = scenario.terrain.grid.cellSize; cell > Combat::largestFairCell && fight) {
        warn(pathOf(*fighter) + "mind",
             fmt::format("It fights on cells of {} m, which are too coarse for corners and cover. Use a map "
                         "with cells of {} m or less.",
                         cell, Combat::largestFairCell));
    }
    if (scenario.combat.leastFiring > scenario.combat.mostFiring && !alone) {
        warn("combat.movement.least_firing",
             "The least time to fire is more than the most. Lower it, or raise that.");
    }
    if (scenario.combat.release > scenario.combat.threshold && !alone) {
        warn("combat.suppression.release",
             "A unit recovers at a higher level than pins it. Lower it, or raise the threshold.");
    }
    if (scenario.tick > scenario.combat.interval && !alone) {
        warn("tick",
             fmt::format(
                 "A tick of {} s is longer than a shot takes, so units react late. Use 0.1 s for a fight.",
                 scenario.tick));
    }
    const bool marches = std::ranges::any_of(
        scenario.units, [](const Unit& unit) { return unit.goal || !unit.patrol.empty(); });
    if (alone && !marches && scenario.commands.empty() && scenario.hazards.empty()) {
        warn(pathOf(*fighter) + "mind", fmt::format("It has nobody to fight. Place a {} unit.",
                                                    fighter->side == Side::Red ? "blue" : "red"));
    }
}

} // namespace

std::string offTheMap(const Grid& grid, Point point) {
    const Box box = grid.bounds().grown(-grid.cellSize / 2);
    const bool likeDegrees = std::abs(point.x) <= 180 && std::abs(point.y) <= 180 &&
                             std::max(std::abs(box.low.x), std::abs(box.low.y)) > 1000;
    const char* hint = "";
    if (grid.contains(Point{point.y, point.x})) {
        hint = " Its x and y look swapped.";
    } else if (likeDegrees) {
        hint = " Positions are in the terrain's metres, not in degrees.";
    }
    return fmt::format("{} is off the map.{} Move it to between {} and {}.", formatPoint(point), hint,
                       formatPoint(box.low), formatPoint(box.high));
}

Problems checkPlacement(const Scenario& scenario) {
    Problems problems;
    const std::array zones{scenario.zonesOf(Side::Blue), scenario.zonesOf(Side::Red),
                           scenario.zonesOf(Side::Neutral)};
    const std::array graphs{scenario.bareGraph(Platform::Foot), scenario.bareGraph(Platform::Wheeled),
                            scenario.bareGraph(Platform::Tracked)};
    for (const Unit& unit : scenario.units) {
        const PlaceCheck checkPlace{&scenario, &unit, zones.at(static_cast<std::size_t>(unit.side)),
                                    &graphs.at(static_cast<std::size_t>(unit.platform)), &problems};
        checkPlace(unit.position, "position");
        checkWayOut(scenario, *checkPlace.graph, unit, problems);
        checkNamesIn(scenario, unit, problems);
        if (unit.goal && unit.goalArea.empty()) {
            checkPlace(*unit.goal, "goal");
        }
        if (unit.groupOrder.rally) {
            checkPlace(*unit.groupOrder.rally, "group.rally");
        }
        if (unit.knownAt && !scenario.terrain.grid.contains(*unit.knownAt)) {
            problems.push_back({pathOf(unit) + "known_at", offTheMap(scenario.terrain.grid, *unit.knownAt)});
        }
        for (const auto& [key, places] :
             {std::pair{"waypoints", placesOf(unit.waypoints)}, {"patrol", unit.patrol}}) {
            for (std::size_t i = 0; i < places.size(); ++i) {
                checkPlace(places[i], fmt::format("{}[{}]", key, i));
            }
        }
        checkDeadlines(scenario, unit, problems);
    }
    for (const Graphic& graphic : scenario.graphics) {
        if (!boundsOf(graphic.points).overlaps(scenario.terrain.grid.bounds())) {
            problems.push_back({pathOf(graphic) + "points",
                                offTheMap(scenario.terrain.grid, graphic.points.front()), Severity::Warning});
        }
    }
    for (const Hazard& hazard : scenario.hazards) {
        if (!hazard.shape().bounds().overlaps(scenario.terrain.grid.bounds())) {
            problems.push_back({pathOf(hazard) + (hazard.position ? "position" : "polygon"),
                                offTheMap(scenario.terrain.grid, hazard.centre()), Severity::Warning});
        }
    }
    checkHazards(scenario, problems);
    checkSearch(scenario, problems);
    checkBattle(scenario, problems);
    return problems;
}

} // namespace defilade
