#include "core/route/zone_field.h"

#include "core/terrain/drawing.h"

namespace defilade {

void ZoneField::addCorridor(std::span<const Point> line, double width) {
    forEachCellOfLine(grid_, line, width, [&](Cell cell) {
        hasCorridors_ = true;
        marks_.set(cell, std::max(marks_.at(cell), Mark::Corridor));
    });
}

void ZoneField::addNoGo(const Polyline& outline) {
    forEachRunOfArea(grid_, std::span(&outline, 1),
                     [&](const CellRect& run) { marks_.write(run, std::vector(run.count(), Mark::NoGo)); });
    Polyline ring = outline;
    ring.push_back(outline.front());
    forEachCellOfLine(grid_, ring, 0, [&](Cell cell) { marks_.set(cell, Mark::NoGo); });
}

} // namespace defilade
