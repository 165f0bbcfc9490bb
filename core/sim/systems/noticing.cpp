#include "core/sim/systems/noticing.h"

#include "core/sight/detection.h"

namespace defilade {

// Each whole second is one glimpse, with a draw of its own for each pair. So the chance of being seen hangs
// neither on the tick nor on how often a unit looks.
namespace {

/// How many times sooner one is found who has been reported, or was seen lately.
constexpr double cued = 10;

Motion motionOf(const Presence& other) {
    if (other.firing) {
        return Motion::Firing;
    }
    if (!other.look.moving) {
        return Motion::Still;
    }
    return other.look.hurrying ? Motion::Running : Motion::Walking;
}

bool isCued(const Contact* contact, const Presence& other) {
    constexpr double nearEnough = 200;
    return contact != nullptr && distance(contact->place(), other.place()) < nearEnough + contact->last.error;
}

} // namespace

Look::Look(const Snapshot& snapshot, const Agent& agent)
    : world_(&snapshot.world),
      agent_(&agent),
      view_(world_->visibility.limited(agent.viewpoint(), 1)),
      first_(static_cast<std::int64_t>(std::floor(world_->seconds - sinceLastLook(*world_, agent) + 1e-6)) +
             1),
      last_(static_cast<std::int64_t>(std::ceil(world_->seconds - 1e-6))),
      luck_(Hash().addBits(world_->seed).add(agent.unit.id.text)) {
    for (const Contact& contact : agent.beliefs.contacts()) {
        contacts_.emplace_back(snapshot.poses.find(contact.last.id), &contact);
    }
    std::ranges::sort(contacts_);
}

const Contact* Look::contactWith(const Presence& other) const {
    const auto found =
        std::ranges::lower_bound(contacts_, &other, {}, [](const auto& entry) { return entry.first; });
    return found != contacts_.end() && found->first == &other ? found->second : nullptr;
}

std::optional<Point> Look::glimpse(const Presence& other, const Viewpoint& now, double boost) const {
    constexpr std::int64_t mostGlimpses = 120;
    const Agent& agent = *agent_;
    const Scenario& scenario = *world_->scenario;
    const Grid& grid = scenario.terrain.grid;
    const std::int64_t step = 1 + (last_ - first_) / mostGlimpses;
    std::optional<std::uint64_t> pair;
    for (std::int64_t second = last_; second >= first_; second -= step) {
        const double ago = std::max(0.0, world_->seconds - static_cast<double>(second));
        Viewpoint view = now;
        view.position = grid.clamp(now.position - agent.body.facing * (agent.body.speed * ago));
        const Point place = grid.clamp(other.place() - other.look.velocity * ago);
        const double metres = distance(view.position, place);
        if (metres >= view.sensor.range) {
            continue;
        }
        const double effort =
            static_cast<double>(step) * boost * attentionTo(place, view, agent.body.speed > 0) *
            contrastOf(view.sensor, scenario.grounds[scenario.terrain.groundAt(place)].exposure,
                       motionOf(other));
        if (!pair) {
            pair = Random(Hash(luck_).add(other.look.id.text).value()).next();
        }
        const double draw = Random(scramble(*pair + static_cast<std::uint64_t>(second))).uniform();
        // Most glimpses would fail with nothing in the way, and need no line of sight. What is needed is
        // never less than the draw, nor more than its odds.
        const double atBest = effort * noticeRate(metres, metres / view.sensor.range);
        const auto needed = [&] { return -portable::log(1 - draw); };
        if (atBest < 0.99 * draw || (atBest * (1 - draw) < 1.01 * draw && atBest <= needed())) {
            continue;
        }
        const std::optional<double> faintness =
            faintnessFrom(scenario, agent.body, view, place, other.look.height, other.underground);
        if (faintness && effort * noticeRate(metres, *faintness) > needed()) {
            return place;
        }
    }
    return std::nullopt;
}

double sinceLastLook(const Surroundings& world, const Agent& agent) {
    return agent.senses.lookedAt < 0 ? 1 : world.seconds - agent.senses.lookedAt;
}

std::optional<Point> Look::notice(const Presence& other) const {
    Viewpoint view = view_;
    if (other.look.signature != 1 || other.flashed) {
        Visibility visibility = world_->visibility;
        // One who hears a shot looks for its flash, which needs no light.
        if (other.flashed &&
            distance(view_.position, other.place()) < visibility.earshot(view_.sensor, gunfireNoise)) {
            visibility.light = 1;
        }
        view = visibility.limited(agent_->viewpoint(), other.look.signature);
    }
    const auto inView = [&] {
        return faintnessFrom(*world_->scenario, agent_->body, view, other.place(), other.look.height,
                             other.underground)
            .has_value();
    };
    const Contact* contact = contactWith(other);
    const bool certain = view.sensor.model == SensorModel::Certain;
    if ((certain || (contact != nullptr && contact->inSight)) && inView()) {
        return other.place();
    }
    if (certain) {
        return std::nullopt;
    }
    const std::optional<Point> glimpsed = glimpse(other, view, isCued(contact, other) ? cued : 1);
    return glimpsed && *glimpsed != other.place() && inView() ? other.place() : glimpsed;
}

bool hasGoodViewOf(const Surroundings& world, const Agent& agent, const Contact& contact) {
    constexpr double soon = 10; // Seconds.
    const Viewpoint view = world.visibility.limited(agent.viewpoint(), contact.last.signature);
    const double metres = distance(view.position, contact.place());
    const auto enough = [&](double faintness) {
        return view.sensor.model == SensorModel::Certain ||
               soon * cued * attentionTo(contact.place(), view, false) * noticeRate(metres, faintness) > 1;
    };
    if (metres > view.sensor.range || !enough(metres / std::max(view.sensor.range, 1e-3))) {
        return false;
    }
    const std::optional<double> faintness =
        faintnessFrom(*world.scenario, agent.body, view, contact.place(), contact.last.height, false);
    return faintness && enough(*faintness);
}

} // namespace defilade
