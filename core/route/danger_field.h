#pragma once

#include "core/base/raster.h"
#include "core/base/shape.h"

#include <memory>

namespace defilade {

/// Danger as the planner meets it. Copies are cheap.
class DangerField {
public:
    /// The danger factor of one metre in full view of an opponent, and of one metre in a stand-off. Both add
    /// cost, but neither blocks a route, because a unit may start in one, or have no other way.
    static constexpr double seenCharge = 20;
    static constexpr double standOffCharge = 100;
    static constexpr std::uint8_t fullView = 255;

    DangerField() = default;
    explicit DangerField(const Grid& grid);

    bool operator==(const DangerField& other) const {
        return byCell_ == other.byCell_ && standOffs() == other.standOffs() &&
               addedDanger_ == other.addedDanger_ && seen_ == other.seen_;
    }

    /// How well each cell is believed to be seen, from 0 to fullView.
    const Raster<std::uint8_t>& seen() const { return seen_; }
    /// `lasting` is nowhere more, and is what is not expected to change, such as a post's view. It changes no
    /// cost.
    void setSeen(Raster<std::uint8_t> seen, Raster<std::uint8_t> lasting = {}) {
        seen_ = std::move(seen);
        lastingSeen_ = std::move(lasting);
    }

    /// The areas to keep out of.
    const std::vector<Shape>& standOffs() const { return *standOffs_; }
    /// If `byCell`, edges are not charged for entering them: the added danger must cover that.
    void setStandOffs(std::vector<Shape> shapes, bool byCell = false);

    /// A further danger factor for each metre in a cell; or, by cell, for each cell's width, charged on
    /// entering it.
    const Raster<float>& addedDanger() const { return addedDanger_; }
    void setAddedDanger(Raster<float> addedDanger) { addedDanger_ = std::move(addedDanger); }
    /// A part of the added danger that comes from the land alone, and so is there whatever is believed. It
    /// changes no cost, but lets landmarks allow for it.
    const Raster<float>& lastingDanger() const { return lastingDanger_; }
    void setLastingDanger(Raster<float> lasting) { lastingDanger_ = std::move(lasting); }

    /// A field of that and nothing else.
    DangerField lastingPart() const;
    /// The same field, with only what lasts of its sight and its added danger.
    DangerField withoutPassing() const;
    bool hasAddedDanger() const {
        return !addedDanger_.untouched() || (!addedDanger_.cells().empty() && addedDanger_.at({0, 0}) != 0);
    }
    bool byCell() const { return byCell_; }

    /// Bit i is set where the edge along neighbourSteps[i] enters a stand-off. Edges are tested against the
    /// true shapes, so that one smaller than a cell is not missed.
    const Raster<std::uint8_t>& standOffEdges() const { return standOffEdges_; }

    bool entersStandOff(Point a, Point b) const {
        return std::ranges::any_of(*standOffs_, [&](const Shape& shape) { return shape.enteredBy(a, b); });
    }

    /// The danger factor of one metre at a level of seen().
    static constexpr double chargeFor(double level) { return level * (seenCharge / fullView); }

private:
    void markEdges(const Shape& shape, const CellRect& block);

    Grid grid_;
    Raster<std::uint8_t> seen_;
    Raster<std::uint8_t> lastingSeen_; ///< It has no cells if there is none.
    Raster<std::uint8_t> standOffEdges_;
    Raster<float> addedDanger_;
    Raster<float> lastingDanger_; ///< It has no cells if there is none.
    bool byCell_ = false;
    std::shared_ptr<const std::vector<Shape>> standOffs_ = std::make_shared<std::vector<Shape>>();
};

} // namespace defilade
