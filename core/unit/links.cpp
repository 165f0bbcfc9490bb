#include "core/unit/links.h"

#include "core/base/random.h"

namespace defilade {
namespace {

bool hillBetween(const Terrain& terrain, Point from, Point to) {
    // Metres. It allows for aerials, and for what bends over a crest.
    constexpr double clearance = 10;
    const int steps = static_cast<int>(distance(from, to) / terrain.grid.cellSize);
    const double start = terrain.heightAt(from);
    const double rise = terrain.heightAt(to) - start;
    for (int i = 1; i < steps; ++i) {
        const double share = 1.0 * i / steps;
        if (terrain.heightAt(between(from, to, share)) > start + rise * share + clearance) {
            return true;
        }
    }
    return false;
}

} // namespace

bool radioReaches(const Scenario& scenario, Point from, Point to) {
    const Links& links = scenario.links;
    return (!links.range || distance(from, to) <= *links.range) &&
           !(links.lineOfSight && hillBetween(scenario.terrain, from, to));
}

void blurForRadio(const Scenario& scenario, std::uint64_t seed, Sighting& sighting) {
    sighting.error = scenario.links.error * sighting.range;
    if (sighting.error > 0) {
        Random error(seed, sighting.toldBy.text, "reporting " + sighting.id.text);
        sighting.viewpoint.position =
            scenario.terrain.grid.clamp(sighting.viewpoint.position + error.inDisc() * sighting.error);
    }
}

} // namespace defilade
