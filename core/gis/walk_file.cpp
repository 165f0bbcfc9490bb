#include "core/gis/walk_file.h"

#include "core/gis/locator.h"
#include "core/gis/source_file.h"
#include "core/gis/source_raster.h"

#include <cpl_time.h>
#include <ogr_api.h>

namespace defilade {
namespace {

std::optional<double> secondsOf(OGRFeatureH point) {
    std::tm time{};
    float second = 0;
    int zone = 0; // From 100 for UTC, in quarters of an hour.
    if (OGR_F_GetFieldAsDateTimeEx(point, OGR_F_GetFieldIndex(point, "time"), &time.tm_year, &time.tm_mon,
                                   &time.tm_mday, &time.tm_hour, &time.tm_min, &second, &zone) == 0) {
        return std::nullopt;
    }
    time.tm_year -= 1900;
    time.tm_mon -= 1;
    return static_cast<double>(CPLYMDHMSToUnixTime(&time)) + second - (zone > 1 ? 900 * (zone - 100) : 0);
}

/// Their places are in degrees east and north.
std::vector<RecordedWalk::Fix> fixesIn(const Path& file) {
    std::vector<RecordedWalk::Fix> fixes;
    for (const gis::NamedDataset& opened : gis::openAll(file, GDAL_OF_VECTOR)) {
        OGRLayerH layer = gis::formatOf(opened.dataset.get()) == "GPX"
                              ? GDALDatasetGetLayerByName(opened.dataset.get(), "track_points")
                              : nullptr;
        if (layer == nullptr) {
            throw Failure("It is not a GPX file. Export the walk as GPX.");
        }
        CPLErrorReset();
        while (const gis::OwnedFeature point{OGR_L_GetNextFeature(layer)}) {
            OGRGeometryH place = OGR_F_GetGeometryRef(point.get());
            const int height = OGR_F_GetFieldIndex(point.get(), "ele");
            if (const std::optional<double> seconds = secondsOf(point.get()); seconds && place != nullptr) {
                fixes.push_back({{OGR_G_GetX(place, 0), OGR_G_GetY(place, 0)}, *seconds});
                if (OGR_F_IsFieldSetAndNotNull(point.get(), height) != 0 &&
                    std::isfinite(OGR_F_GetFieldAsDouble(point.get(), height))) {
                    fixes.back().height = OGR_F_GetFieldAsDouble(point.get(), height);
                }
            }
        }
        if (CPLGetLastErrorType() >= CE_Failure) {
            throw Failure("It is damaged or cut short. Export it again.");
        }
    }
    if (fixes.empty() || (fixes.size() > 1 && fixes.front().seconds == fixes.back().seconds)) {
        throw Failure("It has no track with times, so it tells nothing of pace. Use a walk that was "
                      "recorded, and not one that was planned.");
    }
    return fixes;
}

/// Without those that the map's system cannot hold.
std::vector<RecordedWalk::Fix> placedOn(const Terrain& terrain, const std::vector<RecordedWalk::Fix>& fixes) {
    const Locator locator(terrain);
    std::vector<RecordedWalk::Fix> placed;
    for (const RecordedWalk::Fix& fix : fixes) {
        if (const std::optional<Point> place = locator.placeOf({fix.place.y, fix.place.x})) {
            placed.push_back({*place, fix.seconds, fix.height});
        }
    }
    return placed;
}

} // namespace

RecordedWalk readWalk(const Path& file, const Terrain& terrain) {
    const gis::QuietGdal quiet(gis::QuietGdal::Formats::All);
    return gis::about(file, [&] {
        const std::vector<RecordedWalk::Fix> fixes = fixesIn(file);
        const std::vector<RecordedWalk::Fix> placed = placedOn(terrain, fixes);
        if (10 * std::ranges::count_if(placed,
                                       [&](const auto& fix) { return terrain.grid.contains(fix.place); }) >=
            9 * std::ssize(fixes)) {
            return RecordedWalk{placed, true};
        }
        Terrain elsewhere = Terrain::flat({1, 1});
        elsewhere.crs = utmZoneAt({fixes.front().place.y, fixes.front().place.x});
        return RecordedWalk{placedOn(elsewhere, fixes), false};
    });
}

} // namespace defilade
