#include "ui/scenery/hill_shadows.h"

namespace defilade::ui {

// Each line of cells takes its shadows from the one before it, on the side of the light.
HillShadows::HillShadows(const Scenery& land, QVector3D towardsLight) {
    constexpr int mostCells = 900;
    const Grid& fine = land.terrain.grid;
    const int stride = (std::max(fine.columns, fine.rows) + mostCells - 1) / mostCells;
    const Grid grid{(fine.columns + stride - 1) / stride, (fine.rows + stride - 1) / stride,
                    fine.cellSize * stride, fine.origin};
    const bool byColumns = std::abs(towardsLight.x()) > std::abs(towardsLight.z());
    const double onwards = byColumns ? towardsLight.x() : towardsLight.z();
    if (std::abs(onwards) < 1e-3) {
        return;
    }
    const double aside = (byColumns ? towardsLight.z() : towardsLight.x()) / std::abs(onwards);
    const double fall = towardsLight.y() / std::abs(onwards) * grid.cellSize;
    const int lines = byColumns ? grid.columns : grid.rows;
    const int across = byColumns ? grid.rows : grid.columns;

    Terrain& depths = depths_.emplace(Terrain::flat(grid));
    std::vector<double> before;
    std::vector<double> tops(across);
    for (int done = 0; done < lines; ++done) {
        const int line = onwards > 0 ? lines - 1 - done : done;
        for (int i = 0; i < across; ++i) {
            const Cell cell = byColumns ? Cell{line, i} : Cell{i, line};
            const double ground = land.heightAt(grid.centreOf(cell));
            const double from = std::clamp(i + aside, 0.0, across - 1.0);
            const auto whole = static_cast<int>(from);
            const double shadow =
                done == 0
                    ? ground - fall
                    : std::lerp(before[whole], before[std::min(whole + 1, across - 1)], from - whole) - fall;
            depths.elevation.set(cell, static_cast<float>(shadow - ground));
            tops[i] = std::max(ground, shadow);
        }
        before = tops;
    }
}

float HillShadows::sunlightAt(Point place, double above) const {
    if (!depths_ || !depths_->grid.contains(place)) {
        return 1;
    }
    const double soft = 0.1 + depths_->grid.cellSize / 12;
    return static_cast<float>(std::clamp(1 + (above - depths_->heightAt(place)) / soft, 0.0, 1.0));
}

} // namespace defilade::ui
