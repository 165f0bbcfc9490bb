#include "ui/tools/unit_tools.h"

#include "core/base/problem.h"
#include "ui/document/group_edits.h"
#include "ui/document/unit_templates.h"
#include "ui/paint/symbols.h"
#include "ui/tools/picking.h"

namespace defilade::ui {
namespace {

/// Numbers go to the members of a group, so a second of its kind gets a letter.
std::string freshGroupName(const std::string& stem, const Names& taken) {
    for (char letter = 'B'; letter <= 'Z' && std::ranges::count(taken, stem) > 0; ++letter) {
        if (std::string name = stem + ' ' + letter; std::ranges::count(taken, name) == 0) {
            return name;
        }
    }
    return freshName(stem, taken);
}

Unit& addUnit(Scenario& scenario, Side side, Point position, std::optional<Unit> pattern = {}) {
    if (pattern) {
        pattern = templateFor(side, std::move(*pattern));
        const Names taken = namesOf(scenario.units);
        const bool group = std::ranges::count(scenario.units, pattern->id.text, &Unit::follows) > 0;
        pattern->id.text =
            group ? freshGroupName(pattern->id.text, taken) : freshName(pattern->id.text, taken);
        pattern->side = pattern->side == Side::Neutral ? Side::Neutral : side;
        pattern->position = position;
        // A villager does not inform on the watch to those who are evading it.
        const auto evades = [](const Unit& other) {
            return other.side == Side::Red && other.mind == "evader";
        };
        if (pattern->informing.side == Informs::Red && std::ranges::any_of(scenario.units, evades)) {
            pattern->informing.side = Informs::Blue;
        }
        return scenario.units.emplace_back(std::move(*pattern));
    }
    Unit unit{.id = {freshName(side == Side::Red ? "opponent" : "unit", namesOf(scenario.units))},
              .side = side,
              .position = position,
              .mind = side == Side::Red ? "simple" : "evader"};
    if (side == Side::Red) {
        // One that saw the whole map would leave nowhere to hide, and nothing to watch.
        const Box map = scenario.terrain.grid.bounds();
        unit.sensor.range = std::min(2000.0, roundNumberBelow(std::max(map.width(), map.height()) / 5));
    }
    return scenario.units.emplace_back(std::move(unit));
}

/// Orders go to a group's leader, whichever of it is selected.
template <class AnyScenario>
auto* leaderIn(AnyScenario& scenario, const Selection& selection) {
    auto* unit = scenario.find(selection.unit());
    return unit != nullptr ? scenario.find(scenario.leaderOf(*unit).id) : nullptr;
}

/// The leader of each of the selected units, once; that of the first comes first.
std::vector<Unit*> leadersIn(Scenario& scenario, const Selection& selection) {
    std::vector<Unit*> leaders;
    for (const Selection& item : selection.items()) {
        if (Unit* leader = leaderIn(scenario, item);
            leader != nullptr && std::ranges::count(leaders, leader) == 0) {
            leaders.push_back(leader);
        }
    }
    return leaders;
}

/// The place in the list of waypoints at which `place` makes the shortest detour.
std::size_t cheapestSlot(const Unit& unit, Point place) {
    const Polyline targets = unit.itinerary();
    std::pair best{std::numeric_limits<double>::max(), std::size_t{0}};
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const Point from = i == 0 ? unit.position : targets[i - 1];
        best = std::min(
            best, {distance(from, place) + distance(place, targets[i]) - distance(from, targets[i]), i});
    }
    return best.second;
}

} // namespace

QString UnitTool::hint() const {
    return side_ == Side::Red ? "Click to place an opponent, or drag to point its view one way."
                              : "Click where the unit starts.";
}

bool UnitTool::pressed(const Pointer& pointer) {
    Scenario next = scenario();
    const Selection added = Selection::of(addUnit(next, side_, onMapOrWay(pointer), *pattern_).id);
    try {
        for (const Unit& follower :
             *pattern_ ? followersOfTemplate(pattern_->value()) : std::vector<Unit>()) {
            addFollower(next, added.unit(), follower);
        }
    } catch (const Failure& failure) {
        tell(failure.what());
        return false;
    }
    return edit(side_ == Side::Red ? "Add Opponent" : "Add Unit", std::move(next), added);
}

void UnitTool::dragged(const Pointer& pointer) {
    Scenario next = scenario();
    if (Unit* unit = next.find(document().selection().unit()); unit != nullptr && side_ == Side::Red) {
        unit->facing = std::round(bearingOf(pointer.place - unit->position));
        if (unit->sensor.fieldOfView >= 360) {
            unit->sensor.fieldOfView = 120;
        }
    } else if (unit != nullptr) {
        unit->position = onMapOrWay(pointer);
    }
    edit({}, std::move(next));
}

void UnitTool::released(const Pointer& /*pointer*/) {
    finish();
    const Unit* placed = scenario().find(document().selection().unit());
    // Posts and reaction forces do their jobs as placed.
    const bool travels =
        placed != nullptr && placed->side == Side::Blue && placed->soldiering.team != "watch";
    Q_EMIT handOver(travels ? "goal" : "select");
}

QString TargetTool::hint() const {
    const Selection& selection = document().selection();
    const QString name =
        selection.others.empty() ? QString::fromStdString(selection.unit().text) : "each of them";
    if (name.isEmpty()) {
        return "Select a unit first, on the map or in the outline.";
    }
    return (part_ == Selection::Part::Goal
                ? "Click where %1 is to go, or on a line if anywhere along it will do."
                : QString("Click each place that %1 must pass. Waits and deadlines are on the right."))
        .arg(name);
}

bool TargetTool::pressed(const Pointer& pointer) {
    Scenario next = scenario();
    std::vector<Unit*> units = leadersIn(next, document().selection());
    const bool goal = part_ == Selection::Part::Goal;
    const bool none = units.empty();
    std::erase_if(units, [&](const Unit* unit) { return !goal && !unit->goal; });
    if (units.empty()) {
        tell(none ? hint() : "Waypoints lead to a goal. Give the unit a goal first.");
        return false;
    }
    Selection placed{part_, units.front()->id.text};
    for (Unit* unit : units) {
        if (goal) {
            const Graphic* line = lineAt(next, pointer);
            unit->goalArea = line != nullptr ? line->id.text : "";
            unit->goal = onMapOrWay(pointer);
            // No one place on a line is the goal.
            if (line != nullptr) {
                placed = Selection::of(units.front()->id);
            }
            unit->patrol.clear();
        } else {
            placed.index = cheapestSlot(*unit, pointer.place);
            unit->waypoints.insert(unit->waypoints.begin() + static_cast<std::ptrdiff_t>(placed.index),
                                   {onMapOrWay(pointer)});
        }
    }
    const auto overrules = [&](const Command& command) {
        return command.byHand() && command.kind != "dismiss" && units.front()->answersTo(command.team);
    };
    if (std::ranges::any_of(next.commands, overrules)) {
        tell("An order comes before a goal, until you give the order Go Back to the Plan.");
    }
    return edit(goal ? "Set Goal" : "Add Waypoint", std::move(next),
                units.size() == 1 ? placed : document().selection());
}

void TargetTool::dragged(const Pointer& pointer) {
    if (const Selection& placed = document().selection();
        placed.part == part_ && placeOf(scenario(), placed) &&
        (part_ != Selection::Part::Goal || scenario().find(placed.unit())->goalArea.empty())) {
        Scenario next = scenario();
        movePart(next, placed, onMapOrWay(pointer));
        edit({}, std::move(next));
    }
}

void TargetTool::released(const Pointer& /*pointer*/) {
    finish();
    if (part_ == Selection::Part::Goal) {
        Q_EMIT handOver("select");
    }
}

const Unit* PatrolTool::patroller() const {
    const Unit* unit = leaderIn(scenario(), document().selection());
    return unit != nullptr && !unit->goal ? unit : nullptr;
}

QString PatrolTool::hint() const {
    if (drawing_) {
        return "Click each point of the patrol. Double-click or press Enter to finish, or Escape to cancel.";
    }
    const Unit* unit = patroller();
    return unit != nullptr ? QString("Click the points of a new patrol for %1.")
                                 .arg(QString::fromStdString(unit->id.text))
                           : "Click where a new patrolling opponent starts.";
}

void PatrolTool::finish() {
    const bool drew = std::exchange(drawing_, false) && underWay();
    Tool::finish();
    if (drew) {
        Q_EMIT handOver("select");
    }
}

bool PatrolTool::pressed(const Pointer& pointer) {
    Scenario next = scenario();
    const Point place = onMapOrWay(pointer);
    Unit& unit = patroller() != nullptr ? *next.find(patroller()->id) : addUnit(next, Side::Red, place);
    if (!drawing_ || unit.patrol.empty()) {
        unit.patrol = {unit.position};
    }
    const std::optional<QPointF> last = pointer.projection->project(unit.patrol.back());
    if (!last || QLineF(*last, pointer.pixel).length() > 8) {
        unit.patrol.push_back(place);
    }
    const std::vector<Unit*> fellows =
        patroller() != nullptr ? leadersIn(next, document().selection()) : std::vector<Unit*>();
    for (Unit* fellow : fellows) {
        if (!fellow->goal) {
            fellow->patrol = unit.patrol;
        }
    }
    const Selection selection = fellows.size() > 1 ? document().selection() : Selection::of(unit.id);
    drawing_ = edit("Draw Patrol", std::move(next), selection);
    return drawing_;
}

void PatrolTool::paintFeedback(QPainter& painter, const Projection& projection) const {
    const std::optional<Point> mouse = hover();
    if (const Unit* unit = patroller(); unit != nullptr && mouse) {
        const std::array line{drawing_ && !unit->patrol.empty() ? unit->patrol.back() : unit->position,
                              *mouse};
        strokeCased(painter, projection.trace(line),
                    linePen(lineOf(scenario().affiliationOf(unit->side)), 1.2, {2, 3}), colours::halo);
    }
}

} // namespace defilade::ui
