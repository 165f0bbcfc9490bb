#include "core/tactics/combat_danger.h"

#include "core/base/gaps.h"
#include "core/tactics/corners.h"

namespace defilade {
namespace {

/// What one fresh shot adds where it lands, and what a lane counts for before anyone fires along it.
constexpr double impactLevel = 0.5;
constexpr double idleLaneLevel = 0.3;

/// `strength` along a segment, falling to nothing `reach` metres from it.
std::shared_ptr<const DangerPatch> patchNear(const Grid& grid, Point from, Point to, double reach,
                                             double strength) {
    DangerPatch patch;
    grid.cellsUnder(boundsOf(from, to).grown(reach)).forEach([&](Cell cell) {
        const Point centre = grid.centreOf(cell);
        const double gap = distance(centre, nearestOnSegment(centre, from, to));
        if (gap < reach) {
            patch.add(cell, static_cast<float>(strength * (1 - gap / reach)));
        }
    });
    return std::make_shared<DangerPatch>(std::move(patch));
}

DangerPatch patchOfSight(const Scenario& scenario, Point enemy) {
    const Combat& combat = scenario.combat;
    const Viewpoint viewpoint{.position = enemy, .sensor = {.range = combat.range}};
    const Viewshed viewshed =
        computeViewshed(scenario.terrain, scenario.grounds, viewpoint, viewpoint.sensor.eyeHeight);
    DangerPatch patch;
    viewshed.window.forEach([&](Cell cell) {
        if (viewshed.contains(cell)) {
            const double closeness = combat.killChance(distance(scenario.terrain.grid.centreOf(cell), enemy));
            patch.add(cell, static_cast<float>(combat.literalDistance ? 1 - closeness : closeness));
        }
    });
    return patch;
}

/// Each cell that is solid, or that a wall runs through.
Raster<std::uint8_t> shelterOf(const Scenario& scenario) {
    const Terrain& terrain = scenario.terrain;
    Raster<std::uint8_t> shelter(terrain.grid, 0);
    terrain.grid.cells().forEach([&](Cell cell) {
        if (isSolid(scenario, cell)) {
            shelter.set(cell, 1);
        }
    });
    for (const Wall& wall : terrain.walls) {
        walkCells(terrain.grid, wall.from, wall.to, [&](Cell cell, double /*share*/) {
            if (wall.height > 0 && terrain.grid.contains(cell)) {
                shelter.set(cell, 1);
            }
            return true;
        });
    }
    return shelter;
}

Raster<float> measureOpenGround(const Scenario& scenario, double scale) {
    const Grid& grid = scenario.terrain.grid;
    const double reach = scenario.combat.wallReach / grid.cellSize;
    if (reach <= 1 || scale == 0) {
        return {grid, 0};
    }
    const int margin = static_cast<int>(std::min<double>(reach, Grid::largestSide)) + 2;
    const Raster<std::uint8_t> shelter = shelterOf(scenario);
    Raster<float> open(grid, static_cast<float>(scale));
    for (const CellRect& tile : shelter.tilesThatDiffer({grid, 0})) {
        const CellRect around = tile.grown(margin).within(grid.cells());
        std::vector<float> gaps;
        around.forEach([&](Cell cell) { gaps.push_back(shelter.at(cell) != 0 ? 0 : 1e9F); });
        measureGaps(around, gaps);
        std::vector<float> levels = open.read(around);
        for (std::size_t i = 0; i < levels.size(); ++i) {
            levels[i] = std::min(levels[i], static_cast<float>(scale * (gaps[i] / reach)));
        }
        open.write(around, levels);
    }
    return open;
}

} // namespace

void DangerPatch::add(Cell cell, float level) {
    if (level == 0) {
        return;
    }
    if (runs.empty() || cell.column % Raster<float>::tileSide == 0 ||
        cell != runs.back().first + Cell{static_cast<int>(runs.back().count), 0}) {
        runs.push_back({cell});
    }
    ++runs.back().count;
    levels.push_back(level);
}

void DangerPatch::addTo(Raster<float>& sums, float scale) const {
    if (scale == 0) {
        return;
    }
    const float* level = levels.data();
    for (const Run& run : runs) {
        for (float& sum : sums.editRunFrom(run.first).first(run.count)) {
            sum += scale * *level++;
        }
    }
}

std::shared_ptr<const DangerPatch> ViewCache::sightFrom(const Scenario& scenario, Cell cell) {
    constexpr std::size_t mostLevels = 16'000'000;
    const Grid& grid = scenario.terrain.grid;
    const std::size_t place = grid.cells().grown(1).indexOf(
        {std::clamp(cell.column, -1, grid.columns), std::clamp(cell.row, -1, grid.rows)});
    std::unique_lock lock(turn_);
    if (const auto found = sights_.find(place); found != sights_.end()) {
        return found->second;
    }
    lock.unlock();
    const auto patch = std::make_shared<DangerPatch>(patchOfSight(scenario, grid.centreOf(cell)));
    lock.lock();
    if (levelsKept_ > mostLevels) {
        sights_.clear();
        levelsKept_ = 0;
    }
    levelsKept_ += patch->levels.size() + 100;
    return sights_[place] = patch;
}

Raster<float> ViewCache::openGround(const Scenario& scenario, double scale) {
    const std::scoped_lock lock(turn_);
    if (!openGround_.contains(scale)) {
        openGround_[scale] = measureOpenGround(scenario, scale);
    }
    return openGround_[scale];
}

std::vector<Lane> lanesOf(const Scenario& scenario, const Group& group, const UnitId& self) {
    std::vector<Lane> lanes;
    for (const TeamMember& member : group.members) {
        if (member.id != self && member.aim) {
            lanes.push_back(
                {member.position, endOfShot(scenario, member.position, *member.aim), member.firing});
        }
    }
    return lanes;
}

CombatDanger::CombatDanger(const Scenario& scenario, const Unit& unit, const Beliefs& beliefs,
                           const Group& group, double now, ViewCache& views)
    : scenario_(&scenario), views_(&views), fears_(unit.soldiering.fears) {
    const Grid& grid = scenario.terrain.grid;
    const Combat& combat = scenario.combat;
    for (const Impact& impact : beliefs.impacts()) {
        patches_.emplace_back(DangerLayer::Fire,
                              patchNear(grid, impact.place, impact.place, combat.near + grid.cellSize,
                                        impactLevel * (1 - (now - impact.at) / combat.fireMemory)));
    }
    for (const Contact& contact : beliefs.contacts()) {
        // One that was standing still is feared until its place is seen to be empty.
        if (!contact.last.finished && !contact.last.missing &&
            (!contact.last.moving || now - contact.seenAt <= combat.spotMemory)) {
            patches_.emplace_back(DangerLayer::Sight,
                                  views.sightFrom(scenario, grid.cellAt(contact.place())));
        }
    }
    for (const Lane& lane : lanesOf(scenario, group, unit.id)) {
        patches_.emplace_back(DangerLayer::Friends, patchNear(grid, lane.from, lane.to, combat.laneWidth / 2,
                                                              lane.live ? 1 : idleLaneLevel));
    }
}

std::vector<float> CombatDanger::levels(DangerLayer layer, const CellRect& window) const {
    if (layer == DangerLayer::Terrain) {
        return views_->openGround(*scenario_, 1).read(window);
    }
    Raster<float> sums(scenario_->terrain.grid, 0);
    for (const auto& [own, patch] : patches_) {
        if (own == layer) {
            patch->addTo(sums, 1);
        }
    }
    return sums.read(window);
}

std::vector<float> CombatDanger::fused(const CellRect& window) const {
    std::vector<float> sums(window.count());
    for (const DangerLayer layer : allDangerLayers) {
        const std::vector<float> own = levels(layer, window);
        for (std::size_t i = 0; i < sums.size(); ++i) {
            sums[i] += static_cast<float>(fearOf(layer)) * own[i];
        }
    }
    return sums;
}

DangerField CombatDanger::addedTo(DangerField field) const {
    Raster<float> charges =
        views_->openGround(*scenario_, DangerField::seenCharge * fearOf(DangerLayer::Terrain));
    field.setLastingDanger(charges);
    if (field.hasAddedDanger()) {
        for (const CellRect& tile : field.addedDanger().tilesThatDiffer({scenario_->terrain.grid, 0})) {
            std::vector<float> sums = charges.read(tile);
            std::ranges::transform(sums, field.addedDanger().read(tile), sums.begin(), std::plus());
            charges.write(tile, sums);
        }
    }
    for (const auto& [layer, patch] : patches_) {
        patch->addTo(charges, static_cast<float>(DangerField::seenCharge * fearOf(layer)));
    }
    field.setAddedDanger(std::move(charges));
    return field;
}

} // namespace defilade
