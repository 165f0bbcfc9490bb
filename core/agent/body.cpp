#include "core/agent/body.h"

#include "core/route/hiking.h"

namespace defilade {

double Body::walk(const Scenario& scenario, const Unit& unit, Point target, double seconds) {
    const Terrain& terrain = scenario.terrain;

    const double longestStride = terrain.grid.cellSize / 2;
    if (position == target) {
        return seconds;
    }
    const double gap = distance(position, target);
    facing = gap > 1e-3 ? (target - position) * (1 / gap) : facing;
    const Point ahead = position + facing * (longestStride / 2);
    const Point behind = position - facing * (longestStride / 2);
    const double gradient = (terrain.heightAt(ahead) - terrain.heightAt(behind)) / longestStride;
    // A stride along the very edge of a cell can end a hair inside one that cannot be entered.
    const GroundTraits& ground = scenario.grounds[terrain.groundAt(position)];
    const double pace = ground.paceOf(unit.platform) > 0 ? ground.paceOf(unit.platform) : ground.pace;
    const double speed = scenario.speedOf(unit) * pace /
                         Hiking::table().slowness(gradient * scenario.platforms[unit.platform].slopeEffect);

    const double reach = speed * seconds;
    const double stride = std::min({reach, longestStride, gap});
    position = stride == gap ? target : between(position, target, stride / gap);
    travelled += stride;
    return stride == reach ? 0 : seconds - stride / speed;
}

} // namespace defilade
