#include "core/agent/danger_map.h"

namespace defilade {
namespace {

/// Danger falls from full beside the observer to half at the limit of its range, so that a unit that cannot
/// stay hidden still keeps away.
void markSeen(const Grid& grid, const Viewpoint& viewpoint, const Viewshed& viewshed,
              Raster<std::uint8_t>& seen) {
    const double range = std::max(viewpoint.sensor.range, grid.cellSize);
    viewshed.window.forEach([&](Cell cell) {
        if (viewshed.contains(cell)) {
            const double away = std::min(distance(grid.centreOf(cell), viewpoint.position) / range, 1.0);
            const auto level = static_cast<std::uint8_t>(DangerField::fullView * (1 - away / 2));
            seen.set(cell, std::max(seen.at(cell), level));
        }
    });
}

} // namespace

void DangerMap::update(const Scenario& scenario, const Unit& unit, const Beliefs& beliefs,
                       const std::stop_token& stop) {
    forgetStaleViews(scenario, unit);
    const std::vector<View> earlier = std::exchange(views_, {});
    Raster<std::uint8_t> seen(terrain_.grid, 0);
    for (const Contact& contact : beliefs.contacts()) {
        const auto kept = std::ranges::find(earlier, contact.feared, &View::viewpoint);
        views_.push_back(kept != earlier.end()
                             ? *kept
                             : View{contact.feared, std::make_shared<Viewshed>(computeViewshed(
                                                        terrain_, grounds_, contact.feared, height_, stop))});
        markSeen(terrain_.grid, contact.feared, *views_.back().viewshed, seen);
    }
    field_.setSeen(std::move(seen));

    std::vector<Shape> standOffs;
    for (const Hazard& hazard : scenario.hazards) {
        if (beliefs.knows(hazard, unit.side)) {
            standOffs.push_back(hazard.shape().widened(unit.standOff));
        }
    }
    field_.setStandOffs(std::move(standOffs));
}

void DangerMap::forgetStaleViews(const Scenario& scenario, const Unit& unit) {
    if (scenario.terrain.grid != terrain_.grid) {
        field_ = DangerField(scenario.terrain.grid);
        views_.clear();
    } else if (scenario.grounds != grounds_ || unit.height != height_) {
        views_.clear();
    } else {
        const CellRect changed = scenario.terrain.differenceFrom(terrain_);
        std::erase_if(views_, [&](const View& view) {
            return !changed.within(view.viewshed->window.grown(2)).empty();
        });
    }
    terrain_ = scenario.terrain;
    grounds_ = scenario.grounds;
    height_ = unit.height;
}

} // namespace defilade
