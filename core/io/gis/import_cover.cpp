#include "core/io/gis/import_steps.h"

#include <fmt/format.h>

#include <set>

namespace defilade::gis {
namespace {

constexpr std::size_t mostCoverClasses = 256;

std::vector<std::string> classNamesOf(const SourceRaster& raster) {
    std::vector<std::string> names;
    for (char** name = GDALGetRasterCategoryNames(raster.band()); name != nullptr && *name != nullptr;
         ++name) {
        names.emplace_back(*name);
    }
    return names;
}

std::vector<int> codesIn(const std::vector<float>& values) {
    std::set<int> codes;
    float previous = std::numeric_limits<float>::quiet_NaN();
    for (const float value : values) {
        if (std::isnan(value) || std::exchange(previous, value) == value) {
            continue;
        }
        if (value != std::floor(value) || std::abs(value) > 1e7 ||
            (codes.insert(static_cast<int>(value)), codes.size() > mostCoverClasses)) {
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

} // namespace

void importCover(ImportJob& job) {
    const Path& file = job.request->cover;
    const std::vector<SourceRaster> rasters =
        SourceRaster::in(file, job.plan.crs.empty() ? "local" : job.request->crs);
    const std::vector<float> codes = about(file, [&] { return codesOnTheMap(rasters, job); });
    const std::vector<int> met = about(file, [&] { return codesIn(codes); });
    if (met.empty()) {
        throw Failure(file.string() +
                      ": It covers no part of the elevation. Use land cover of the same area.");
    }
    CoverTable& table = job.result.cover;
    std::string standard;
    std::tie(table, standard) = recogniseCover(met, classNamesOf(rasters.front()), file);
    if (!standard.empty()) {
        job.warn(file, "Its codes are taken to be those of " + standard + '.');
    }
    for (const auto& [code, ground] : job.request->coverClasses) {
        if (table.contains(code)) {
            table[code].ground = ground;
        }
    }

    Terrain& terrain = job.result.scenario.terrain;
    std::size_t uncovered = 0;
    terrain.grid.cells().forEach([&](Cell cell) {
        const float code = codes[terrain.grid.cells().indexOf(cell)];
        if (terrain.ground.at(cell) != Ground::Unknown) {
            uncovered += std::isnan(code) ? 1 : 0;
            terrain.ground.set(cell, std::isnan(code)
                                         ? terrain.ground.at(cell)
                                         : table[static_cast<int>(code)].ground.value_or(Ground::Open));
        }
    });
    if (const std::size_t percent = 100 * uncovered / codes.size(); percent > 0) {
        job.warn(file, fmt::format("It says nothing of {}% of the map, which is made open ground.", percent));
    }
}

} // namespace defilade::gis
