#include "core/sim/systems/danger_areas.h"

#include "core/sim/systems.h"
#include "core/sim/systems/following.h"

namespace defilade {
namespace {

/// The point of a shape's core that is nearest to `from`.
Point nearestOf(const Shape& shape, Point from) {
    const Polyline& core = shape.core();
    Point nearest = core.front();
    for (std::size_t i = 0; i < core.size(); ++i) {
        if (const Point place = nearestOnSegment(from, core[i], core[(i + 1) % core.size()]);
            distance(from, place) < distance(from, nearest)) {
            nearest = place;
        }
    }
    const double metres = distance(from, nearest);
    return metres > shape.margin() && shape.margin() > 10 ? between(nearest, from, shape.margin() / metres)
                                                          : nearest;
}

/// True if it is near enough to make it out in this light and weather, and has a line of sight.
bool makesOut(const Surroundings& world, const Agent& agent, const Hazard& hazard, const Shape& trigger,
              double gap) {
    constexpr double height = 0.5;
    Viewpoint view = agent.viewpoint();
    view.sensor.range = hazard.detectionRange;
    if (hazard.detectionRange == 0 || gap > world.visibility.reach(view.sensor, 1)) {
        return false;
    }
    view.sensor.range = std::numeric_limits<float>::max();
    const Point place = world.scenario->terrain.grid.clamp(nearestOf(trigger, agent.body.position));
    return gap <= 0 ||
           faintnessFrom(*world.scenario, agent.body, view, place, height + agent.body.aloft, false);
}

double chanceOfFinding(const Surroundings& world, const Agent& agent, const Hazard& hazard) {
    constexpr double briskWalk = 1.5; // Metres a second.
    const SensorKind kind = agent.unit.sensor.kind;
    const double ofLight = kind == SensorKind::NightSight || kind == SensorKind::Thermal
                               ? 1
                               : 0.4 + 0.6 * world.visibility.light;
    const double ofSpeed = std::sqrt(briskWalk / std::max(agent.body.speed, briskWalk));
    const double missed = 1 - hazard.detectionChance * ofLight * ofSpeed * (agent.body.hot ? 0.8 : 1);
    // A search is as good as three passes.
    return 1 - (agent.searching() ? missed * missed * missed : missed);
}

/// For any other unit, to come too close is just to enter the area.
bool mindsStandOffs(const Unit& unit) {
    return unit.heat != HeatModel::Off || unit.standOff != 0;
}

void watchStandOffs(const Surroundings& world, GroupTurn& turn, Agent& agent, Point from) {
    const Unit& unit = agent.unit;
    if (!mindsStandOffs(unit)) {
        return;
    }
    // It is no fault to find oneself there, or to be posted there.
    const bool excused = agent.decision.stance == Stance::Halted ||
                         agent.decision.stance == Stance::Clearing ||
                         (agent.decision.stance == Stance::Cordoning && !unit.follows.empty());
    const Point here = agent.body.position;
    std::set<HazardId>& tooClose = agent.exposure.tooClose;
    for (std::size_t i = 0; i < world.hazardShapes.size(); ++i) {
        const Shape& shape = world.hazardShapes[i];
        if (tooClose.empty() && shape.surelyBeyond(from, here, shape.margin() + unit.standOff)) {
            continue;
        }
        const Hazard& hazard = world.scenario->hazards[i];
        const double gap = shape.distanceToCore(from, here) - shape.margin() - unit.standOff;
        if (gap > world.scenario->terrain.grid.cellSize) {
            tooClose.erase(hazard.id);
        } else if ((gap < -1e-6 || shape.contains(here)) && !hazard.belongsTo(unit.side) &&
                   agent.beliefs.fears(hazard, unit.side) && tooClose.insert(hazard.id).second && !excused &&
                   agent.decision.stance != Stance::DrawingBack) {
            turn.raise(EventKind::TooClose, agent).subject = hazard.id.text;
        }
    }
}

/// Metres that it can go from where it is without anything changing between it and a danger area.
double clearanceOf(const Surroundings& world, const Agent& agent) {
    const Unit& unit = agent.unit;
    const Point here = agent.body.position;
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < world.hazardShapes.size(); ++i) {
        const Shape& shape = world.hazardShapes[i];
        const double farRim = unit.standOff + world.scenario->terrain.grid.cellSize;
        const Box& box = shape.bounds();
        if (const double atLeast =
                std::max({box.low.x - here.x, here.x - box.high.x, box.low.y - here.y, here.y - box.high.y}) -
                farRim;
            atLeast > 0) {
            least = std::min(least, atLeast);
            continue;
        }
        const double gap = shape.signedDistance(here);
        // It is too close as soon as it learns of the area.
        if (mindsStandOffs(unit) && gap < unit.standOff &&
            !agent.exposure.tooClose.contains(world.scenario->hazards[i].id)) {
            return 0;
        }
        least = std::min({least, std::abs(gap), std::abs(gap - unit.standOff), std::abs(gap - farRim),
                          std::abs(world.triggerShapes[i].signedDistance(here))});
    }
    return least - 0.01;
}

/// Keeps `within` up to date, and is true as the unit comes into the shape.
bool comesInto(const Shape& shape, Point from, Point to, const HazardId& id, std::set<HazardId>& within) {
    if (shape.enteredBy(from, to)) {
        return within.insert(id).second;
    }
    if (!within.empty()) {
        within.erase(id);
    }
    return false;
}

void harm(SimState& state, Agent& agent, const Hazard& hazard) {
    if (hazard.effect == HazardEffect::Stop) {
        agent.end(Outcome::Stopped, state.seconds);
        state.raise(EventKind::Stopped, agent).subject = hazard.id.text;
        return;
    }
    Tick& heldUntil = agent.exposure.heldUntil;
    heldUntil = std::max(heldUntil, state.now + Tick{1}) + state.tickLength.ticksIn(hazard.delay);
    Event& event = state.raise(EventKind::Delayed, agent);
    event.subject = hazard.id.text;
    event.duration = hazard.delay;
}

/// All its team-mates near by halt, and the nearest goes to it: one on foot, if there is any.
void seeTo(SimState& state, const Agent& casualty, const Hazard& hazard) {
    constexpr double near = 300;
    const auto rankOf = [&](const Agent& mate) {
        return std::tuple{mate.unit.platform != Platform::Foot,
                          distance(mate.body.position, casualty.body.position),
                          state.roll->ranks[mate.index]};
    };
    Agent* helper = nullptr;
    for (const std::size_t index : state.groups[casualty.group].agents) {
        Agent& mate = state.agents[index];
        std::optional<Drill>& drill = mate.exposure.drill;
        if (!mate.inPlay() || mate.riding() || mate.unit.aidTime == 0 ||
            distance(mate.body.position, casualty.body.position) > near ||
            (drill && drill->stage == Drill::Stage::Tend && drill->place)) {
            continue;
        }
        drill = Drill{Drill::Stage::Tend, hazard.id, state.seconds + mate.unit.aidTime};
        if (helper == nullptr || rankOf(mate) < rankOf(*helper)) {
            helper = &mate;
        }
    }
    // Nobody follows a casualty into a field.
    if (helper != nullptr && hazard.isDevice()) {
        // A vehicle pulls up short.
        const double gap = distance(helper->body.position, casualty.body.position);
        const double shortBy = helper->unit.platform == Platform::Foot ? 0 : std::min(gap, parkingSpace);
        helper->exposure.drill.value().place =
            between(casualty.body.position, helper->body.position, shortBy / std::max(gap, 1e-9));
    }
}

void resolveBlast(SimState& state, Agent& cause, const Hazard& hazard) {
    const Point centre = hazard.isDevice() ? hazard.centre() : cause.body.position;
    if (hazard.isDevice()) {
        state.safeHazards.insert(hazard.id);
    }
    state.raise(EventKind::WentOff, cause).subject = hazard.id.text;
    state.noises.push_back({.hazard = hazard.id,
                            .place = centre,
                            .range = hazard.noise,
                            .sound = {Cause::Explosion, hazard.id.text},
                            .spent = hazard.isDevice()});
    // Only a unit that sets an area off learns of it this way; one that is lucky walks on unaware.
    cause.beliefs.learnOf(hazard.id);
    cause.senses.percepts.hazardsTold.push_back({hazard.id, cause.unit.id, hazard.isDevice()});
    cause.navigation.cause = {Cause::SetOffHazard, hazard.id.text};
    std::vector<const Agent*> casualties;
    for (const std::size_t index : state.roll->byName) {
        Agent& agent = state.agents[index];
        const bool exposed = agent.inPlay() && !agent.riding() && !agent.body.underground() &&
                             !hazard.belongsTo(agent.unit.side);
        if ((&agent == &cause && !agent.ending) ||
            (exposed && distance(agent.body.position, centre) <= hazard.harmRange())) {
            harm(state, agent, hazard);
            if (agent.ending) {
                casualties.push_back(&agent);
            }
        }
    }
    for (const Agent* casualty : casualties) {
        seeTo(state, *casualty, hazard);
    }
}

} // namespace

// One draw an approach, or the chance would depend on how often the unit looks. To approach again it must
// first go clearly out of range.
void findHazards(const Surroundings& world, Agent& agent) {
    Senses& senses = agent.senses;
    for (std::size_t i = 0; i < world.triggerShapes.size() && !agent.body.underground(); ++i) {
        const Hazard& hazard = world.scenario->hazards[i];
        const bool safe = !world.safeHazards.empty() && world.safeHazards.contains(hazard.id);
        if (safe ? !agent.beliefs.fears(hazard, agent.unit.side)
                 : agent.beliefs.knows(hazard, agent.unit.side)) {
            continue;
        }
        const Shape& trigger = world.triggerShapes[i];
        const double gap = trigger.signedDistance(agent.body.position);
        if (safe) {
            // A crater or a clearing party's marks are plain from the stand-off.
            if (world.hazardShapes[i].signedDistance(agent.body.position) <= hazard.detectionRange) {
                senses.percepts.hazardsTold.push_back({hazard.id, agent.unit.id, true});
            }
        } else if (gap > hazard.detectionRange * 1.25 *
                             (agent.unit.sensor.kind == SensorKind::Binoculars ? 2 : 1)) {
            senses.approached.erase(hazard.id);
        } else if (makesOut(world, agent, hazard, trigger, gap)) {
            const auto [draw, fresh] = senses.approached.try_emplace(hazard.id);
            if (fresh) {
                draw->second = senses.random.uniform();
            }
            if (draw->second < chanceOfFinding(world, agent, hazard)) {
                senses.percepts.hazardsFound.push_back(hazard.id);
            }
        }
    }
}

void crossDangerAreas(const Surroundings& world, GroupTurn& turn, Agent& agent, Point from) {
    Exposure& exposure = agent.exposure;
    const Point to = agent.body.position;
    const auto isClear = [&](Point place) {
        const Point gap = place - exposure.clearRound;
        return dot(gap, gap) < exposure.clearFor * exposure.clearFor;
    };
    if (world.edited) {
        exposure.clearFor = 0;
    }
    if (agent.body.underground() || (isClear(from) && isClear(to))) {
        return;
    }
    watchStandOffs(world, turn, agent, from);
    for (std::size_t i = 0; i < world.hazardShapes.size() && !exposure.blasted; ++i) {
        const Hazard& hazard = world.scenario->hazards[i];
        if (hazard.belongsTo(agent.unit.side) ||
            (!world.safeHazards.empty() && world.safeHazards.contains(hazard.id))) {
            continue;
        }
        const bool wasIn = !exposure.inside.empty() && exposure.inside.contains(hazard.id);
        if (comesInto(world.hazardShapes[i], from, to, hazard.id, exposure.inside) &&
            !agent.followsAnother() && agent.decision.stance != Stance::Cordoning) {
            turn.raise(EventKind::HazardEntered, agent).subject = hazard.id.text;
        }
        if (!wasIn && (exposure.inside.empty() || !exposure.inside.contains(hazard.id))) {
            continue;
        }
        if (comesInto(world.triggerShapes[i], from, to, hazard.id, exposure.onTrigger) &&
            exposure.triggerRandom.chance(hazard.effectChance)) {
            turn.outbox.blasts.push_back({i, agent.index});
            exposure.blasted = true;
        }
    }
    const double clearance = exposure.blasted || !world.skips ? 0 : clearanceOf(world, agent);
    exposure.clearRound = to;
    exposure.clearFor = clearance > distance(from, to) ? clearance : 0;
}

void resolveBlasts(SimState& state) {
    std::ranges::sort(state.blasts, {}, [&](const Blast& blast) { return state.roll->ranks[blast.agent]; });
    for (const Blast& blast : std::exchange(state.blasts, {})) {
        Agent& agent = state.agents[blast.agent];
        agent.exposure.blasted = false;
        if (const Hazard& hazard = state.scenario->hazards[blast.hazard];
            !state.safeHazards.contains(hazard.id)) {
            resolveBlast(state, agent, hazard);
        }
    }
}

} // namespace defilade
