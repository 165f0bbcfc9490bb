#include "core/base/text.h"
#include "core/io/gis/import_steps.h"

#include <fmt/format.h>
#include <gdal_utils.h>

#include <deque>

namespace defilade::gis {
namespace {

constexpr float missing = std::numeric_limits<float>::quiet_NaN();

/// A void of up to this many cells is filled and forgotten. Across a larger one the land is a guess.
constexpr std::size_t largestSmallVoid = 64;

/// The metres in one of the tile's units of height.
double heightUnitOf(const SourceRaster& tile, ImportJob& job) {
    constexpr double foot = 0.3048;
    if (job.request->heightUnit) {
        return job.request->heightUnit == HeightUnit::Foot ? foot : 1;
    }
    const std::string unit = lowered(GDALGetRasterUnitType(tile.band()));
    if (meansFeet(unit)) {
        return unit.find("us") != std::string::npos ? 1200.0 / 3937 : foot;
    }
    const std::map<std::string, double> metric{{"m", 1},      {"metre", 1}, {"meter", 1}, {"metres", 1},
                                               {"meters", 1}, {"dm", 0.1},  {"cm", 0.01}};
    if (const auto found = metric.find(unit); found != metric.end()) {
        return found->second;
    }
    OGRSpatialReferenceH own = GDALGetSpatialRef(tile.dataset.get());
    if (own != nullptr && OSRIsVertical(own) != 0) {
        return OSRGetTargetLinearUnits(own, "VERT_CS", nullptr);
    }
    const Reference across = referenceFrom(tile.crs);
    if (across && OSRIsProjected(across.get()) != 0 &&
        std::abs(OSRGetLinearUnits(across.get(), nullptr) - foot) < 1e-3) {
        job.warn(
            tile.file,
            "It is in feet across and does not say what its heights are in, so they are taken as feet too. "
            "If they are metres, set the height unit (--z-unit m).");
        return OSRGetLinearUnits(across.get(), nullptr);
    }
    return 1;
}

void toMetres(HeightSheet& sheet, const SourceRaster& tile, ImportJob& job) {
    const double unit = heightUnitOf(tile, job);
    const double scale = GDALGetRasterScale(tile.band(), nullptr);
    const double offset = GDALGetRasterOffset(tile.band(), nullptr);
    const auto inMetres = [&](float stored) { return (stored * scale + offset) * unit; };
    for (float& value : sheet.values) {
        const bool sentinel =
            value == -32768.0F || value == -32767.0F || value == 32767.0F || value == 65535.0F;
        value =
            !sentinel && inMetres(value) >= Terrain::lowestHeight && inMetres(value) <= Terrain::highestHeight
                ? value
                : missing;
    }
    while (const std::optional<float> fill = voidUndeclaredFill(sheet)) {
        job.warn(
            tile.file,
            fmt::format("Cells that hold {} are far from all its other heights, and are taken for voids.",
                        *fill));
    }
    std::ranges::for_each(sheet.values, [&](float& value) { value = static_cast<float>(inMetres(value)); });
}

void fillSmallVoids(HeightSheet& sheet, const Path& file, ImportJob& job) {
    std::vector<bool> large(sheet.cells.count());
    std::array<std::size_t, 2> voids{};
    std::array<std::size_t, 2> cells{};
    forEachRegion(
        sheet.cells, [&](Cell cell) { return std::isnan(sheet.at(cell)); },
        [&](const std::vector<Cell>& region) {
            const bool isLarge = region.size() > largestSmallVoid;
            ++voids.at(isLarge ? 1 : 0);
            cells.at(isLarge ? 1 : 0) += region.size();
            std::ranges::for_each(region, [&](Cell cell) { large[sheet.cells.indexOf(cell)] = isLarge; });
        });
    if (voids[0] > 0) {
        job.warn(file, fmt::format(
                           "Small voids were filled from the land round them: {} of them, covering {} cells.",
                           voids[0], cells[0]));
        fillVoids(sheet, job.stop);
        for (std::size_t i = 0; i < large.size(); ++i) {
            sheet.values[i] = large[i] ? missing : sheet.values[i];
        }
    }
    if (voids[1] > 0) {
        job.warn(file, fmt::format("Large voids are marked as unknown ground, which cannot be entered: {} of "
                                   "them, covering {} cells.",
                                   voids[1], cells[1]));
    }
}

/// Tiles of one grid are joined before they are resampled, so that no seam shows. Null if they are not of one
/// grid.
Dataset mosaicOf(const std::vector<Dataset>& parts) {
    std::vector<GDALDatasetH> handles;
    Placement first;
    for (const Dataset& part : parts) {
        Placement own;
        GDALGetGeoTransform(part.get(), (handles.empty() ? first : own).terms.data());
        own = handles.empty() ? first : own;
        const auto alike = [&](std::size_t term) {
            return std::abs(own.terms.at(term) / first.terms.at(term) - 1) < 1e-6;
        };
        const auto aligned = [&](std::size_t start, std::size_t step) {
            return std::abs(std::remainder(
                       (own.terms.at(start) - first.terms.at(start)) / first.terms.at(step), 1)) < 0.01;
        };
        if (own.terms[2] != 0 || own.terms[4] != 0 || own.terms[5] > 0 || !alike(1) || !alike(5) ||
            !aligned(0, 1) || !aligned(3, 5) ||
            std::string_view(GDALGetProjectionRef(part.get())) != GDALGetProjectionRef(parts.front().get())) {
            return nullptr;
        }
        handles.push_back(part.get());
    }
    return Dataset(handles.size() < 2 ? nullptr
                                      : GDALBuildVRT("", static_cast<int>(handles.size()), handles.data(),
                                                     nullptr, nullptr, nullptr));
}

/// SRTM and DTED store the sea as exactly zero.
void floodTheSea(const HeightSheet& heights, const Path& file, ImportJob& job) {
    const CellRect inner = heights.cells.grown(-2);
    const auto atShore = [&](Cell cell) {
        return !inner.contains(cell) || std::isnan(heights.at(cell + Cell{1, 0})) ||
               std::isnan(heights.at(cell - Cell{1, 0}));
    };
    std::size_t sea = 0;
    forEachRegion(
        heights.cells, [&](Cell cell) { return heights.at(cell) == 0; },
        [&](const std::vector<Cell>& region) {
            if (region.size() > largestSmallVoid && region.size() < heights.cells.count() &&
                std::ranges::any_of(region, atShore)) {
                std::ranges::for_each(
                    region, [&](Cell cell) { job.result.scenario.terrain.ground.set(cell, Ground::Water); });
                sea += region.size();
            }
        });
    if (sea > 0) {
        job.warn(file,
                 fmt::format("Flat ground at 0 m that runs off the map is taken for sea: {}% of the map.",
                             100 * sea / heights.cells.count()));
    }
}

HeightSheet resampled(ImportJob& job, const std::vector<SourceRaster>& tiles) {
    const Grid& grid = job.plan.grid;
    std::deque<SourceRaster::Part> parts;
    std::vector<Dataset> rasters;
    for (const SourceRaster& tile : tiles) {
        if (std::optional<SourceRaster::Part> read =
                about(tile.file, [&] { return tile.read(job.plan, job.stop); })) {
            SourceRaster::Part& part = parts.emplace_back(std::move(*read));
            toMetres(part.sheet, tile, job);
            fillSmallVoids(part.sheet, tile.file, job);
            rasters.push_back(rasterOver(part.sheet.values, part.sheet.cells, part.placement, tile.crs));
        }
    }
    // Left to itself GDAL widens its bilinear kernel to coarsen, which puts ripples into an even slope.
    const std::vector<std::string> options{"-r",  "bilinear", "-et", "0.002",
                                           "-wo", "XSCALE=1", "-wo", "YSCALE=1"};
    HeightSheet heights{grid.cells(), std::vector(grid.cells().count(), missing)};
    const Dataset target = rasterOver(heights.values, heights.cells, Placement::of(grid), job.plan.crs);
    if (const Dataset mosaic = mosaicOf(rasters)) {
        warp(mosaic.get(), target.get(), options, job.stop);
    } else {
        std::ranges::for_each(
            rasters, [&](const Dataset& raster) { warp(raster.get(), target.get(), options, job.stop); });
    }
    return heights;
}

} // namespace

void importElevation(ImportJob& job, const std::vector<SourceRaster>& tiles) {
    HeightSheet heights = resampled(job, tiles);
    if (std::ranges::all_of(heights.values, [](float height) { return std::isnan(height); })) {
        throw Failure(tiles.front().file.string() +
                      ": It has no heights in this area. Choose another part, or another file.");
    }
    Terrain& terrain = job.result.scenario.terrain = Terrain::flat(job.plan.grid);
    terrain.crs = job.plan.crs;
    heights.cells.forEach([&](Cell cell) {
        terrain.ground.set(cell, std::isnan(heights.at(cell)) ? Ground::Unknown : Ground::Open);
    });
    const std::string_view format = GDALGetDriverShortName(GDALGetDatasetDriver(tiles.front().dataset.get()));
    if (format == "SRTMHGT" || format == "DTED") {
        floodTheSea(heights, tiles.front().file, job);
    }
    fillVoids(heights, job.stop);
    terrain.elevation.write(heights.cells, heights.values);
}

} // namespace defilade::gis
