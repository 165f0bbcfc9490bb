#include "core/base/cancel.h"
#include "core/base/text.h"
#include "core/gis/backdrop_file.h"
#include "core/gis/import_steps.h"
#include "core/gis/moving_ai.h"

#include <fmt/format.h>

namespace defilade {
namespace {

using gis::QuietGdal;

bool isMovingAiMap(const Path& file) {
    std::error_code absent;
    return lowered(file.extension().string()) == ".map" && std::filesystem::is_regular_file(file, absent) &&
           lowered(gis::about(file, [&] { return readFile(file, 64); })).find("type") != std::string::npos;
}

/// Nothing unless the request is for one.
std::optional<Terrain> movingAiTerrain(const ImportRequest& request) {
    if (request.elevation.size() != 1 || !isMovingAiMap(request.elevation.front())) {
        return std::nullopt;
    }
    Loaded<Terrain> loaded = loadMovingAiMap(request.elevation.front());
    if (!loaded.value) {
        throw Failure(loaded.problems.front().text());
    }
    // Its cells have no size of their own.
    Grid& grid = loaded.value->grid;
    grid.cellSize = request.cellSize.value_or(1);
    grid.origin.y = grid.rows * grid.cellSize;
    return loaded.value;
}

ImportPlan planOf(const Terrain& terrain) {
    return {{}, terrain.grid.bounds(), terrain.grid};
}

/// Nobody knows how many long calls a stage will make, so each takes the bar half of the way to its end.
class StageProgress {
public:
    StageProgress(ImportProgress tell, std::stop_token stop)
        : tell_(std::move(tell)), stop_(std::move(stop)) {}

    void begin(std::string_view doing, double from, double to) {
        throwIfCancelled(stop_);
        doing_ = doing;
        callFrom_ = from;
        end_ = to;
        share_ = 0;
        report();
    }

    void advance(double share) {
        const bool newCall = share < share_;
        if (newCall || share >= share_ + 0.02) {
            if (newCall) {
                callFrom_ = reached();
            }
            share_ = share;
            report();
        }
    }

private:
    double reached() const { return callFrom_ + (end_ - callFrom_) * share_ / 2; }
    void report() const {
        if (tell_) {
            tell_(doing_, reached());
        }
    }

    ImportProgress tell_;
    std::stop_token stop_;
    std::string_view doing_;
    double callFrom_ = 0;
    double end_ = 0;
    double share_ = 0;
};

} // namespace

const std::vector<std::string>& featureRoleNames() {
    static const std::vector<std::string> names{"automatic", "road",  "water", "forest",   "building",
                                                "scrub",     "marsh", "unit",  "opponent", "patrol",
                                                "danger",    "track", "path",  "stream",   "cliff"};
    return names;
}

ImportPlan planImport(const ImportRequest& request) {
    if (const std::optional<Terrain> terrain = movingAiTerrain(request)) {
        return planOf(*terrain);
    }
    const QuietGdal quiet(QuietGdal::Formats::All);
    return gis::planFor(request, gis::openElevation(request));
}

Imported importScenario(const ImportRequest& request, const ImportProgress& progress,
                        const std::stop_token& stop) {
    StageProgress stages(progress, stop);
    const gis::ProgressRelay relay([&](double share) { stages.advance(share); });
    const QuietGdal quiet(QuietGdal::Formats::All);
    gis::ImportJob job{.request = &request, .stop = stop};
    if (const std::optional<Terrain> terrain = movingAiTerrain(request)) {
        job.plan = planOf(*terrain);
        job.result.scenario.terrain = *terrain;
    } else {
        const std::vector<gis::SourceRaster> tiles = gis::openElevation(request);
        job.plan = gis::planFor(request, tiles);
        if (!job.plan.fits()) {
            throw Failure(fmt::format("{}: That would be {} by {} cells, and a map can be at most {} each "
                                      "way. Crop it (--crop), or "
                                      "coarsen it to cells of {} m or more (--cell).",
                                      tiles.front().file.string(), job.plan.grid.columns, job.plan.grid.rows,
                                      Grid::largestSide, job.plan.cellThatFits()));
        }
        stages.begin("Reading the heights", 0, 0.6);
        gis::importElevation(job, tiles);
    }
    if (!request.cover.empty()) {
        stages.begin("Reading the land cover", 0.6, 0.75);
        gis::importCover(job);
    }
    if (!request.features.empty()) {
        stages.begin("Drawing the features", 0.75, 0.9);
        gis::importFeatures(job);
    }
    if (!request.backdrop.empty()) {
        stages.begin("Laying the backdrop", 0.9, 1);
        job.result.scenario.backdrop =
            importBackdrop(request.backdrop, job.result.scenario.terrain, request.crs, stop);
    }
    // The largest place comes first.
    const std::vector<Graphic>& graphics = job.result.scenario.graphics;
    const auto town = std::ranges::find(graphics, GraphicKind::Place, &Graphic::kind);
    job.result.scenario.name = town != graphics.end() ? town->text : baseNameOf(request.elevation.front());
    return std::move(job.result);
}

SourceKind kindOfSource(const Path& file) {
    if (isMovingAiMap(file)) {
        return SourceKind::Elevation;
    }
    const QuietGdal quiet(QuietGdal::Formats::All);
    if (!std::filesystem::is_directory(file)) {
        gis::about(file, [&] { requireReadable(file); });
    }
    try {
        const std::vector<gis::NamedDataset> rasters =
            gis::withoutCompanions(gis::openAll(file, GDAL_OF_RASTER));
        GDALDatasetH first = rasters.front().dataset.get();
        GDALRasterBandH band = GDALGetRasterBand(first, 1);
        if (GDALGetRasterCount(first) >= 3 && GDALGetRasterDataType(band) != GDT_Float32) {
            return SourceKind::Backdrop;
        }
        const bool classed = GDALGetRasterDataType(band) == GDT_Byte ||
                             GDALGetRasterColorTable(band) != nullptr ||
                             GDALGetRasterCategoryNames(band) != nullptr;
        return classed ? SourceKind::Cover : SourceKind::Elevation;
    } catch (const Failure&) {
        try {
            gis::openAll(file, GDAL_OF_VECTOR);
        } catch (const Failure&) {
            throw Failure(file.string() + ": It holds no heights, land cover or features that can be read.");
        }
        return SourceKind::Features;
    }
}

std::string codeOfCrs(const std::string& crs) {
    const QuietGdal quiet;
    const gis::Reference reference = gis::referenceFrom(crs);
    if (!reference) {
        return "local";
    }
    const char* authority = OSRGetAuthorityName(reference.get(), nullptr);
    return authority != nullptr
               ? fmt::format("{}:{}", authority, OSRGetAuthorityCode(reference.get(), nullptr))
               : crs;
}

} // namespace defilade
