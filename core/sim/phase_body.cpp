// What heat and effort do to a unit, whatever its mind.
#include "core/base/text.h"
#include "core/sim/world.h"

#include <fmt/format.h>

namespace defilade {

void World::feelTheHeat(Agent& agent) const {
    const Heat& heat = scenario_->heat;
    const bool hot = heat.wbgtAt(seconds(), agent.unit.armoured) >= heat.hotFrom;
    if (std::exchange(agent.hot, hot) != hot && agent.unit.heat != HeatModel::Off && now_ > Tick()) {
        agent.cause = hot ? "it has grown hot" : "it has cooled down";
    }
}

void World::judgeStandOffs(Agent& agent) {
    std::map<HazardId, double> before;
    for (const Judgement& judged : agent.beliefs.judgements()) {
        before[judged.hazard] = judged.standOff;
    }
    agent.beliefs.judge(*scenario_, agent.unit, seed_, agent.hot);
    for (const Judgement& judged : agent.beliefs.judgements()) {
        if (const auto old = before.find(judged.hazard);
            old == before.end() || old->second != judged.standOff) {
            raise(EventKind::Judged, agent,
                  fmt::format("{}, {} at {} WBGT{}, chooses to keep {} from {}; {} is recommended.",
                              agent.unit.id.text, agent.hot ? "hot" : "at ease",
                              formatTemperature(scenario_->heat.wbgtAt(seconds(), agent.unit.armoured),
                                                scenario_->heat.scale),
                              agent.unit.armoured ? " with its armour" : "",
                              formatDistance(judged.standOff + agent.unit.standOff), judged.hazard.text,
                              formatDistance(scenario_->find(judged.hazard)->size() + agent.unit.standOff)));
        }
    }
}

void World::watchStandOffs(Agent& agent, Point from) {
    const Unit& unit = agent.unit;
    // For any other unit, this is just to enter the area.
    if (unit.heat == HeatModel::Off && unit.standOff == 0) {
        return;
    }
    for (std::size_t i = 0; i < hazardShapes_.size(); ++i) {
        if (agent.tooClose.empty() &&
            hazardShapes_[i].surelyBeyond(from, agent.body.position,
                                          hazardShapes_[i].margin() + unit.standOff)) {
            continue;
        }
        const Hazard& hazard = scenario_->hazards[i];
        const double gap = hazardShapes_[i].distanceToCore(from, agent.body.position) -
                           hazardShapes_[i].margin() - unit.standOff;
        if (gap > scenario_->terrain.grid.cellSize) {
            agent.tooClose.erase(hazard.id);
        } else if ((gap < -1e-6 || hazardShapes_[i].contains(agent.body.position)) &&
                   !hazard.belongsTo(unit.side) && agent.beliefs.knows(hazard, unit.side) &&
                   agent.tooClose.insert(hazard.id).second) {
            raise(EventKind::TooClose, agent,
                  fmt::format("{} comes closer to {} than the recommended {}.", unit.id.text, hazard.id.text,
                              formatDistance(hazard.size() + unit.standOff)));
        }
    }
}

void World::tire(Agent& agent, double work) {
    Tiredness& tiredness = agent.body.tiredness;
    if (!agent.unit.tires()) {
        tiredness = {};
        return;
    }
    const bool wasWeary = tiredness.weary;
    tiredness.exert(agent.unit.stamina, work / tickLength_.seconds, tickLength_.seconds);
    if (tiredness.weary && !wasWeary) {
        raise(EventKind::Tired, agent,
              fmt::format("{} is tired out, after {}.", agent.unit.id.text,
                          formatDistance(agent.body.travelled)));
    }
}

} // namespace defilade
