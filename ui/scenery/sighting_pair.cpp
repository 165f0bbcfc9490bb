#include "ui/scenery/sighting_pair.h"

#include "core/base/text.h"
#include "core/unit/body.h"

namespace defilade::ui {
namespace {

/// Along the line from an eye to a head.
double metresOfWoods(const Scenario& scenario, Point from, double eye, Point to, double head) {
    constexpr double step = 2;
    const Terrain& terrain = scenario.terrain;
    const auto steps = static_cast<int>(distance(from, to) / step);
    double metres = 0;
    for (int i = 0; i < steps; ++i) {
        const double share = (i + 0.5) / steps;
        const Point place = between(from, to, share);
        const Cell cell = terrain.grid.cellAt(terrain.grid.clamp(place));
        const double above = std::lerp(terrain.heightAt(from) + eye, terrain.heightAt(to) + head, share) -
                             terrain.heightAt(place);
        if (terrain.ground.at(cell) != Ground::Building &&
            above < terrain.standingAt(cell, scenario.grounds)) {
            metres += step;
        }
    }
    return metres;
}

} // namespace

bool isInSight(const SightingPair& pair, const Frame& frame) {
    // A bystander is never a contact, and so is known to be in sight only as it is remarked on.
    const auto fresh = std::ranges::lower_bound(frame.events, frame.tick, {}, &Event::tick);
    if (std::any_of(fresh, frame.events.end(), [&](const Event& event) { return pairOf(event) == pair; })) {
        return true;
    }
    const UnitFrame* observer = frame.find(pair.observer);
    return observer != nullptr &&
           std::ranges::any_of(observer->status->contacts, [&](const ContactNote& contact) {
               return contact.id == pair.target && !contact.lastSeen;
           });
}

std::string verdictOn(const SightingPair& pair, const Frame& frame, const Terrain& terrain) {
    const UnitFrame* observer = frame.find(pair.observer);
    const UnitFrame* target = frame.find(pair.target);
    if (observer == nullptr || target == nullptr) {
        return {};
    }
    const Scenario& scenario = *frame.scenario;
    const Point from = terrain.grid.clamp(observer->pose.position);
    const Point to = terrain.grid.clamp(target->pose.position);
    const double eye = observer->viewpoint().sensor.eyeHeight;
    const double head = Silhouette::of(scenario, *target->unit, target->status->gait).height;
    const double woods = metresOfWoods(scenario, from, eye, to, head);
    const std::string through = woods > 0 ? ", through " + formatDistance(woods) + " of woods" : "";
    if (isInSight(pair, frame)) {
        return "in sight" + through;
    }
    GroundTable solid = scenario.grounds;
    for (const Ground ground : allGrounds) {
        if (ground != Ground::Building) {
            solid[ground].height = 0;
        }
    }
    const std::optional<Obstacle> obstacle = obstacleBetween(terrain, solid, from, eye, to, head);
    if (!obstacle) {
        return (observer->unit->looksFor(*target->unit) ? "not noticed" : "in line of sight") + through;
    }
    if (obstacle->wall) {
        return "hidden by a wall";
    }
    return obstacle->cover ? "hidden by a building" : "hidden by the ground";
}

} // namespace defilade::ui
