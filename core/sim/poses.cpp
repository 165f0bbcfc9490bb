#include "core/sim/poses.h"

namespace defilade {
namespace {

/// Metres a second. One who is held to less by its group is waiting.
constexpr double standing = 0.05;

double noiseOf(const Agent& agent) {
    constexpr std::array ofGait{1.0, loudestGait, 0.25};
    const PlatformTraits& platform = agent.navigation.mobility.platform;
    return platform.noise *
           (platform.kind == Platform::Foot ? ofGait.at(static_cast<std::size_t>(agent.body.gait)) : 1);
}

/// One who is missing does so on seeing anyone.
bool callsOut(const Agent& agent, double now) {
    constexpr double lately = 60;
    return agent.unit.isMissing() && agent.inPlay() &&
           std::ranges::any_of(agent.senses.bystanders,
                               [&](const auto& seen) { return now - seen.second < lately; });
}

Presence presenceOf(const Agent& agent, const Surroundings& world) {
    const Silhouette shape = Silhouette::of(*world.scenario, agent.unit, agent.body.gait);
    const bool shooting = agent.weapon.firedAt && world.seconds - *agent.weapon.firedAt <= 1;
    // One who fires from a tower shows itself there.
    constexpr double exposedFor = 60;
    const Viewpoint view = agent.viewpoint();
    const bool exposed = agent.weapon.firedAt && world.seconds - *agent.weapon.firedAt <= exposedFor;
    const double muzzle = exposed && view.sensor.model == SensorModel::Chance ? view.sensor.eyeHeight : 0;
    constexpr double flashMarksFor = 5;
    const bool flashed = muzzle > 0 && world.seconds - agent.weapon.firedAt.value_or(0) <= flashMarksFor;
    const bool moving = agent.moving(world.now) && agent.body.speedLimit.value_or(1) > standing;
    const double speed = agent.body.speed > 0 ? agent.body.speed : world.scenario->speedOf(agent.unit);
    const double din = std::max(moving ? noiseOf(agent) : 0, callsOut(agent, world.seconds) ? shoutNoise : 0);
    const bool gone = agent.ending == Outcome::Killed || agent.ending == Outcome::Caught;
    const bool inPlay = agent.inPlay() && !agent.captive();
    return {.look = {.id = agent.unit.id,
                     .viewpoint = view,
                     .moving = moving,
                     .height = std::max(shape.height + agent.body.aloft, muzzle),
                     .signature =
                         flashed ? world.scenario->platforms[agent.unit.platform].signature : shape.signature,
                     .velocity = agent.body.facing * (moving ? speed : 0),
                     .finished = !inPlay,
                     .hurrying = moving && agent.body.gait == Gait::Run,
                     .neutral = agent.unit.side == Side::Neutral,
                     .missing = agent.unit.isMissing(),
                     .armoured = agent.unit.platform == Platform::Tracked,
                     .armed = shooting || (inPlay && agent.weapon.roundsLeft(agent.unit) != 0)},
            .side = agent.unit.side,
            .noise = shooting ? gunfireNoise : din,
            .stature = std::max(agent.unit.height + agent.body.aloft, muzzle),
            .sensible = !gone && !agent.riding(),
            .target = inPlay && !agent.riding(),
            .fallen = gone,
            .prone = agent.body.gait == Gait::Crawl,
            .pinned = agent.body.suppression.pinned,
            .wheeled = agent.unit.platform == Platform::Wheeled,
            .firing = shooting,
            .flashed = flashed,
            .shot = !agent.weapon.shots.empty(),
            .underground = agent.body.underground(),
            .travels = agent.travels(),
            .tactical = agent.kind->tactical,
            .agent = agent.index};
}

Presence presenceOf(const Outsider& outsider, const Scenario& scenario) {
    const Report& report = outsider.report;
    const Silhouette shape = Silhouette::of(scenario, outsider.asUnit(), Gait::Walk);
    const bool moving = report.velocity != Point();
    Sighting look{report.id, outsider.viewpoint(), moving, shape.height, shape.signature, report.velocity};
    look.neutral = report.side == Side::Neutral;
    look.armed = true; // DIS does not say.
    look.armoured = report.platform == Platform::Tracked;
    if (scenario.certainSight) {
        look.viewpoint.sensor.model = SensorModel::Certain;
    }
    return {.look = look,
            .side = report.side,
            .noise = moving ? scenario.platforms[report.platform].noise : 0,
            .stature = shape.height,
            .sensible = outsider.active() && scenario.terrain.grid.contains(outsider.position),
            .target = outsider.active(),
            .fallen = !outsider.active(),
            .travels = true,
            .tactical = true};
}

} // namespace

Poses::Poses(const SimState& state) : roll_(state.roll.get()), all_(state.agents.size()) {
    forEachAgent(std::span(state.agents),
                 [&](const Agent& agent) { all_[roll_->ranks[agent.index]] = presenceOf(agent, state); });
    for (const Outsider& outsider : state.outsiders) {
        all_.push_back(presenceOf(outsider, *state.scenario));
    }
    std::array<Polyline, 3> places;
    for (const Presence& presence : all_) {
        const auto side = static_cast<std::size_t>(presence.side);
        places.at(side).push_back(presence.place());
        sides_.at(side).members.push_back(static_cast<std::size_t>(&presence - all_.data()));
        greatestSignature_ = std::max(greatestSignature_, presence.look.signature);
        greatestNoise_ = std::max(greatestNoise_, presence.noise);
        greatestSpeed_ = std::max(greatestSpeed_, length(presence.look.velocity));
        if (!presence.shot) {
            continue;
        }
        for (const Shot& shot : state.agents[presence.agent.value()].weapon.shots) {
            if (shot.result != Shot::Result::Lost) {
                impacts_.emplace_back(presence.side, shot.to);
            }
        }
    }
    for (std::size_t side = 0; side < sides_.size(); ++side) {
        sides_.at(side).index =
            NeighbourIndex(std::move(places.at(side)), all_.size() - sides_.at(side).members.size());
    }
}

const Presence* Poses::find(const UnitId& id) const {
    if (const auto found = roll_->places.find(id.text); found != roll_->places.end()) {
        return &all_[roll_->ranks[found->second]];
    }
    for (const Presence& outsider : std::span(all_).subspan(roll_->ranks.size())) {
        if (outsider.look.id == id) {
            return &outsider;
        }
    }
    return nullptr;
}

template <class Test>
std::vector<const Presence*> Poses::near(Point place, double radius, Test ofSide) const {
    std::vector<const Presence*> found;
    for (const Side side : {Side::Blue, Side::Red, Side::Neutral}) {
        const OfSide& those = sides_.at(static_cast<std::size_t>(side));
        if (those.members.empty() || !ofSide(side)) {
            continue;
        }
        const auto earlier = std::ssize(found);
        those.index.forEachWithin(place, radius,
                                  [&](std::size_t i) { found.push_back(&all_[those.members[i]]); });
        if (earlier > 0) {
            std::ranges::inplace_merge(found, found.begin() + earlier);
        }
    }
    return found;
}

std::vector<const Presence*> Poses::opponentsNear(Side side, Point place, double radius) const {
    return near(place, radius, [&](Side other) { return opposed(side, other); });
}

std::vector<const Presence*> Poses::othersNear(Side side, Point place, double radius) const {
    return near(place, radius, [&](Side other) { return other != side; });
}

std::vector<const Presence*> Poses::friendsNear(Side side, Point place, double radius) const {
    return near(place, radius, [&](Side other) { return other == side; });
}

double Poses::reachOf(const Sensor& sensor) const {
    return std::max(sensor.farthest() * greatestSignature_, sensor.hearing * greatestNoise_) + 2;
}

} // namespace defilade
