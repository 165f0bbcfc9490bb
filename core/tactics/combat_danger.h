#pragma once

#include "core/unit/group.h"

#include <map>
#include <mutex>
#include <unordered_map>

namespace defilade {

/// The levels of one layer of danger that are not 0, over part of the map.
struct DangerPatch {
    /// Cells from west to east, in one tile of a Raster.
    struct Run {
        Cell first;
        std::size_t count = 0;
    };
    std::vector<Run> runs;
    std::vector<float> levels; ///< Of each run in turn.

    /// Cells must come row by row.
    void add(Cell cell, float level);
    /// Adds each level, times `scale`.
    void addTo(Raster<float>& sums, float scale) const;
};

/// The parts of combat danger that depend only on the land. What it holds never changes an answer, so units
/// on any thread may share one. Make another when the scenario changes.
class ViewCache {
public:
    /// The danger of being seen by a standing person in that cell, within the weapon's range.
    std::shared_ptr<const DangerPatch> sightFrom(const Scenario& scenario, Cell cell);

    /// The danger of open ground over the whole map, times `scale`. It is 0 on cells too large to tell the
    /// side of a wall from the open.
    Raster<float> openGround(const Scenario& scenario, double scale);

private:
    std::mutex turn_;
    std::unordered_map<std::size_t, std::shared_ptr<const DangerPatch>> sights_; ///< Only ever looked up in.
    std::size_t levelsKept_ = 0;
    std::map<double, Raster<float>> openGround_;
};

/// A strip along which a team-mate is firing, or is about to.
struct Lane {
    Point from;
    Point to;
    bool live = false;
};

/// Those of `self`'s team-mates.
std::vector<Lane> lanesOf(const Scenario& scenario, const Group& group, const UnitId& self);

/// The four layers of a tactical mind's danger. Each is defined over the whole map. A level of 1 is as bad as
/// being seen by one opponent at point-blank range.
class CombatDanger {
public:
    CombatDanger(const Scenario& scenario, const Unit& unit, const Beliefs& beliefs, const Group& group,
                 double now, ViewCache& views);

    /// One layer, over a window that is on the map.
    std::vector<float> levels(DangerLayer layer, const CellRect& window) const;

    /// The sum of the layers, each times the unit's fear of it.
    std::vector<float> fused(const CellRect& window) const;

    /// `field` with the fused danger added to the charge for each metre.
    DangerField addedTo(DangerField field) const;

private:
    double fearOf(DangerLayer layer) const { return fears_.at(static_cast<std::size_t>(layer)); }

    const Scenario* scenario_;
    ViewCache* views_;
    std::array<double, allDangerLayers.size()> fears_;
    std::vector<std::pair<DangerLayer, std::shared_ptr<const DangerPatch>>> patches_;
};

} // namespace defilade
