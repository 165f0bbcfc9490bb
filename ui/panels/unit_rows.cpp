#include "ui/panels/unit_rows.h"

namespace defilade::ui {

std::vector<std::string> mindKeys(const Unit& unit) {
    const MindKind& kind = unit.mindKind();
    return kind.settings != nullptr ? kind.settings(unit) : std::vector<std::string>();
}

Names choicesOfUnit(const std::string& key, const Unit& unit, const Scenario& scenario) {
    Names names;
    for (const Unit& other : scenario.units) {
        if (key == "follows" && (other.id.text == unit.follows ||
                                 (other.side == unit.side && other.follows.empty() && other.id != unit.id))) {
            names.push_back(other.id.text);
        }
    }
    for (const Graphic& graphic : scenario.graphics) {
        if (key == "goal_area" && (graphic.id.text == unit.goalArea || graphic.kind == GraphicKind::Line ||
                                   (graphic.kind == GraphicKind::NoGo && !graphic.binds(unit.side)))) {
            names.push_back(graphic.id.text);
        }
    }
    return names;
}

bool isCommanded(const Unit& unit, const Scenario& scenario) {
    return std::ranges::any_of(scenario.commands,
                               [&](const Command& command) { return unit.answersTo(command.team); });
}

Names shapeOfForm(const Unit& unit, const Scenario& scenario) {
    Names shape = mindKeys(unit);
    for (const char* key : {"follows", "goal_area"}) {
        std::ranges::copy(choicesOfUnit(key, unit, scenario), std::back_inserter(shape));
    }
    return shape;
}

std::vector<std::string> commonKeys(const Unit& unit, bool atGoal) {
    std::vector<std::string> keys{"Seeing and hearing",
                                  "sensor.",
                                  "Place, pace and symbol",
                                  "position",
                                  "facing",
                                  "speed",
                                  "height",
                                  unit.platform == Platform::Foot ? "" : "seats",
                                  "symbol",
                                  "echelon"};
    if (unit.goal) {
        keys.insert(keys.end(),
                    {"Goal and planning", unit.goalArea.empty() ? "goal" : "", atGoal ? "" : "deadline",
                     unit.waypoints.empty() ? "" : "waypoints", "planner", "graph", "smooth", "stand_off",
                     "memory", "Keeps away from", "wary."});
    } else if (!unit.patrol.empty()) {
        keys.insert(keys.end(), {"Patrol", "patrol", "patrol_mode", "patrol_legs"});
    }
    keys.insert(keys.end(), {"Danger areas", "danger_areas.", "Load, heat and tiredness", "heat."});
    if (unit.platform == Platform::Foot) {
        keys.insert(keys.end(), {"load_kg", "body_kg", unit.stamina.tires ? "tiredness." : "tiredness.on"});
    }
    keys.insert(keys.end(), {"In a team", unit.follows.empty() ? "team" : "", "element", "leader", "comms",
                             "What others know", "known", unit.known ? "known_at" : "",
                             unit.side == Side::Neutral || unit.missing ? "missing" : "",
                             unit.side == Side::Neutral ? "informs." : ""});
    return keys;
}

} // namespace defilade::ui
