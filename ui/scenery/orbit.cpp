#include "ui/scenery/orbit.h"

#include <QtMath>

namespace defilade::ui {

Orbit Orbit::overAll(const Terrain& terrain, QSize size) {
    const Box map = terrain.grid.bounds();
    const double narrowness =
        std::max(1.0, 1.35 * size.height() / std::max(size.width(), 1) * map.width() / map.height());
    Orbit orbit{.range = 1.5 * narrowness * map.height()};
    orbit.centreOn(terrain, map.centre() - Point{0, map.height() / 14});
    return orbit;
}

Orbit Orbit::along(const Terrain& terrain, const Polyline& line, double share) {
    constexpr int samples = 8;
    const double whole = length(line);
    Orbit orbit{.tilt = 20, .range = std::clamp(whole / 16, 45.0, 900.0)};
    // It goes by the mean of the places round about, and so rounds the corners.
    Point ahead;
    Point sum;
    for (int i = -samples; i <= samples; ++i) {
        const Point place = placeAlong(line, std::max(0.0, share * whole + orbit.range * i / samples));
        sum = sum + place;
        ahead = ahead + (place - line.front()) * i;
        orbit.targetHeight += terrain.heightAt(place) / (2 * samples + 1);
    }
    orbit.target = sum * (1.0 / (2 * samples + 1));
    orbit.heading = bearingOf(ahead);
    return orbit;
}

CameraPose Orbit::poseOver(const Scenery& land) const {
    const double angle = qDegreesToRadians(tilt);
    const double height = targetHeight * land.exaggeration + std::min(1.0, range / 20);
    CameraPose pose{target - directionOf(heading) * (range * std::cos(angle)),
                    height + range * std::sin(angle),
                    heading,
                    -tilt,
                    lens,
                    range / 40};
    const double standing =
        std::max(land.canopyAt(pose.place), land.buildingAt(land.terrain.grid.cellAt(pose.place)));
    if (const double least = land.heightAt(pose.place) + standing + range / 20; pose.height < least) {
        pose.height = least;
        pose.pitch = pose.aimedAt(target, height).pitch;
    }
    return pose;
}

void Orbit::centreOn(const Terrain& terrain, Point place) {
    target = terrain.grid.clamp(place);
    targetHeight = std::max(terrain.heightAt(target), terrain.heightOnLevel(target, WayLevel::Bridge));
}

void Orbit::turn(double degreesRound, double degreesDown) {
    heading = std::fmod(heading + degreesRound + 360, 360);
    tilt = std::clamp(tilt + degreesDown, 3.0, 90.0);
}

void Orbit::zoom(const Camera& camera, QPointF pixel, double factor) {
    const Terrain& terrain = camera.land()->terrain;
    const Box map = terrain.grid.bounds();
    const double wanted =
        std::clamp(range / factor, 5.0, std::max(5.0, 5 * std::max(map.width(), map.height())));
    const Point anchor = terrain.grid.clamp(camera.pick(pixel).value_or(target));
    const double kept = wanted / range;
    range = wanted;
    target = terrain.grid.clamp(between(anchor, target, kept));
    if (kept < 1) {
        targetHeight = std::lerp(terrain.heightAt(anchor), targetHeight, kept);
    }
}

void Orbit::pan(const Camera& camera, QPointF from, QPointF to) {
    const Scenery& land = *camera.land();
    const std::optional<Point> held = camera.pickLevel(from, targetHeight * land.exaggeration);
    const std::optional<Point> now = camera.pickLevel(to, targetHeight * land.exaggeration);
    // Near the horizon one pixel is any distance at all.
    if (held && now && distance(*held, *now) < range) {
        target = land.terrain.grid.clamp(target + *held - *now);
        const double ground = land.terrain.heightAt(target);
        targetHeight = std::clamp(targetHeight, ground - range / 8, ground + range / 8);
    }
}

} // namespace defilade::ui
