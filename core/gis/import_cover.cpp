#include "core/gis/cover_reading.h"
#include "core/gis/import_steps.h"

#include <fmt/format.h>

#include <set>

namespace defilade::gis {
namespace {

constexpr std::size_t mostCoverClasses = 256;

std::vector<int> codesIn(const std::vector<float>& values) {
    std::set<int> codes;
    float previous = std::numeric_limits<float>::quiet_NaN();
    for (const float value : values) {
        if (std::isnan(value) || previous == value) {
            continue;
        }
        previous = value;
        const bool isCode = value == std::floor(value) && std::abs(value) <= 1e7;
        if (isCode) {
            codes.insert(static_cast<int>(value));
        }
        if (!isCode || codes.size() > mostCoverClasses) {
            throw Failure("It holds measurements, and not classes of land cover. If they are heights, import "
                          "it as elevation.");
        }
    }
    return {codes.begin(), codes.end()};
}

std::vector<float> codesOnTheMap(const std::vector<SourceRaster>& rasters, const ImportJob& job) {
    const Grid& grid = job.plan.grid;
    std::vector codes(grid.cells().count(), std::numeric_limits<float>::quiet_NaN());
    const Dataset target = rasterOver(codes, grid.cells(), Placement::of(grid), job.plan.crs);
    for (const SourceRaster& raster : rasters) {
        if (std::optional<SourceRaster::Part> part = raster.read(job.plan, job.stop)) {
            const bool finer = grid.cellSize > 2 * raster.cellSidesIn(job.plan.crs).first;
            const Dataset source = rasterOver(part->sheet.values, part->sheet.cells, part->placement,
                                              job.plan.crs.empty() ? "" : raster.crs);
            warp(source.get(), target.get(), {"-r", finer ? "mode" : "near", "-et", "0.01"}, job.stop);
        }
    }
    return codes;
}

/// Turns into road the long, thin parts of a class that takes in roads with its buildings. `built` marks its
/// cells. Says how many it turned.
std::size_t openUpRoads(Terrain& terrain, std::vector<bool> built, double sourceCell) {
    const CellRect cells = terrain.grid.cells();
    const double widest = std::max({40.0, 2 * sourceCell, 2 * terrain.grid.cellSize});
    const int side = static_cast<int>(std::lround(widest / terrain.grid.cellSize));
    // The side of the largest solid square that ends at each cell, and then how far any large enough reaches
    // back.
    std::vector<std::uint16_t> square(cells.count());
    const auto at = [&](Cell cell) { return cells.contains(cell) ? int{square[cells.indexOf(cell)]} : 0; };
    cells.forEach([&](Cell cell) {
        const int smallest = std::min({at(cell - Cell{1, 0}), at(cell - Cell{0, 1}), at(cell - Cell{1, 1})});
        square[cells.indexOf(cell)] =
            static_cast<std::uint16_t>(built[cells.indexOf(cell)] ? std::min(smallest + 1, side) : 0);
    });
    for (int row = cells.bottom - 1; row >= 0; --row) {
        for (int column = cells.right - 1; column >= 0; --column) {
            const Cell cell{column, row};
            const int inherited =
                std::max({at(cell + Cell{1, 0}), at(cell + Cell{0, 1}), at(cell + Cell{1, 1}), 1}) - 1;
            square[cells.indexOf(cell)] = static_cast<std::uint16_t>(at(cell) == side ? side : inherited);
        }
    }
    std::size_t turned = 0;
    std::vector<Cell> strip;
    const auto join = [&](Cell cell) {
        if (cells.contains(cell) && built[cells.indexOf(cell)] && at(cell) == 0) {
            built[cells.indexOf(cell)] = false;
            strip.push_back(cell);
        }
    };
    cells.forEach([&](Cell seed) {
        strip.clear();
        join(seed);
        Polyline places;
        while (places.size() < strip.size()) {
            const Cell cell = strip[places.size()];
            places.push_back(terrain.grid.centreOf(cell));
            CellRect{cell.column - 1, cell.row - 1, cell.column + 2, cell.row + 2}.forEach(join);
        }
        // A short one is a house, or the ragged edge of a town.
        if (!strip.empty() && distance(boundsOf(places).low, boundsOf(places).high) >= 2 * widest) {
            for (const Cell cell : strip) {
                terrain.ground.set(cell, Ground::Road);
            }
            turned += strip.size();
        }
    });
    return turned;
}

void layCover(const std::vector<float>& codes, double sourceCell, ImportJob& job) {
    Terrain& terrain = job.result.scenario.terrain;
    const CellRect cells = terrain.grid.cells();
    std::vector<bool> built(cells.count());
    bool anyBuilt = false;
    std::size_t uncovered = 0;
    cells.forEach([&](Cell cell) {
        const float code = codes[cells.indexOf(cell)];
        if (terrain.ground.at(cell) == Ground::Unknown) {
            return;
        }
        const CoverClass* kind = std::isnan(code) ? nullptr : &job.result.cover.at(static_cast<int>(code));
        if (kind == nullptr || kind->noData) {
            if (terrain.ground.at(cell) == Ground::Open) {
                ++uncovered;
            }
            return;
        }
        terrain.ground.set(cell, kind->ground.value_or(Ground::Open));
        built[cells.indexOf(cell)] = kind->withRoads;
        anyBuilt = anyBuilt || kind->withRoads;
    });
    const Path& file = job.request->cover;
    if (const std::size_t percent = 100 * uncovered / codes.size(); percent > 0) {
        job.warn(file, fmt::format("It says nothing of {}% of the map, which is made open ground.", percent));
    }
    if (const std::size_t turned = anyBuilt ? openUpRoads(terrain, std::move(built), sourceCell) : 0;
        turned > 0) {
        job.warn(file,
                 fmt::format(
                     "Its built-up land takes in roads, so long, thin lines of it are made road: {} cells.",
                     turned));
    }
}

} // namespace

void importCover(ImportJob& job) {
    const Path& file = job.request->cover;
    const std::vector<SourceRaster> rasters = SourceRaster::in(
        file, job.plan.crs.empty() ? "local" : job.request->crs, Holding::Cover, job.request->rasters);
    const std::vector<float> codes = about(file, [&] { return codesOnTheMap(rasters, job); });
    const std::vector<int> met = about(file, [&] { return codesIn(codes); });
    if (met.empty()) {
        throw Failure(file.string() +
                      ": It covers no part of the elevation. Use land cover of the same area.");
    }
    const CoverEvidence evidence = about(file, [&] { return evidenceIn(rasters.front(), job.plan.crs); });
    CoverReading reading = readCover(met, evidence, job.request->legend);
    if (!reading.reason.empty()) {
        job.warn(file, reading.legend.empty() ? "Its classes were matched by name."
                                              : fmt::format("It is taken to be {}, going by {}.",
                                                            reading.legend, reading.reason));
    }
    for (const auto& [code, ground] : job.request->coverClasses) {
        if (reading.table.contains(code)) {
            reading.table[code] = {reading.table[code].name, ground};
        }
    }
    job.result.cover = std::move(reading.table);
    job.result.legend = reading.legend;
    job.result.fittingLegends = reading.fitting;
    layCover(codes, evidence.cellSize, job);
}

} // namespace defilade::gis
