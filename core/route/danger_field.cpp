#include "core/route/danger_field.h"

#include "core/route/directions.h"

namespace defilade {

DangerField::DangerField(const Grid& grid) {
    // A blank one is wanted for nearly every short search.
    thread_local DangerField blank;
    if (blank.grid_ != grid || blank.seen_.cells().empty()) {
        blank.grid_ = grid;
        blank.seen_ = blank.standOffEdges_ = {grid, 0};
        blank.addedDanger_ = {grid, 0};
    }
    *this = blank;
}

DangerField DangerField::lastingPart() const {
    DangerField part(grid_);
    part.byCell_ = byCell_;
    part.addedDanger_ = part.lastingDanger_ = lastingDanger_;
    return part;
}

DangerField DangerField::withoutPassing() const {
    DangerField part = *this;
    part.seen_ = lastingSeen_.cells().empty() ? DangerField(grid_).seen_ : lastingSeen_;
    if (!lastingDanger_.cells().empty()) {
        part.addedDanger_ = lastingDanger_;
    }
    return part;
}

void DangerField::setStandOffs(std::vector<Shape> shapes, bool byCell) {
    if (byCell_ == byCell && shapes == *standOffs_) {
        return;
    }
    byCell_ = byCell;
    standOffEdges_ = {grid_, 0};
    for (const Shape& shape : shapes) {
        markEdges(shape, byCell ? CellRect() : grid_.cellsUnder(shape.bounds().grown(2 * grid_.cellSize)));
    }
    standOffs_ = std::make_shared<std::vector<Shape>>(std::move(shapes));
}

// Halves the block until it is wholly inside or well outside, so that the work grows with the shape's
// outline.
void DangerField::markEdges(const Shape& shape, const CellRect& block) {
    if (block.empty()) {
        return;
    }
    const Box box = grid_.boundsOf(block);
    const double reach = distance(box.low, box.high) / 2;
    const double gap = shape.signedDistance(box.centre());
    if (gap > reach + 1.5 * grid_.cellSize) {
        return;
    }
    if (gap < -reach) {
        standOffEdges_.write(block, std::vector<std::uint8_t>(block.count(), 0xFF));
    } else if (block.count() == 1) {
        const Cell cell{block.left, block.top};
        unsigned edges = standOffEdges_.at(cell);
        for (unsigned i = 0; i < neighbourSteps.size(); ++i) {
            const bool enters =
                shape.enteredBy(grid_.centreOf(cell), grid_.centreOf(cell + neighbourSteps[i]));
            if (enters) {
                edges |= 1U << i;
            }
        }
        standOffEdges_.set(cell, static_cast<std::uint8_t>(edges));
    } else {
        CellRect first = block;
        CellRect second = block;
        if (block.width() > block.height()) {
            first.right = second.left = (block.left + block.right) / 2;
        } else {
            first.bottom = second.top = (block.top + block.bottom) / 2;
        }
        markEdges(shape, first);
        markEdges(shape, second);
    }
}

} // namespace defilade
