#include "core/io/gis/features.h"

#include "core/base/cancel.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <ogr_api.h>

namespace defilade::gis {
namespace {

using OgrFeature = std::unique_ptr<void, Releasing<OGR_F_Destroy>>;
using OgrGeometry = std::unique_ptr<void, Releasing<OGR_G_DestroyGeometry>>;

/// An attribute, or one of the OpenStreetMap tags that GDAL packs into other_tags; empty if there is none.
std::string tagOf(OGRFeatureH feature, const std::string& key) {
    if (const int field = OGR_F_GetFieldIndex(feature, key.c_str()); field >= 0) {
        return OGR_F_GetFieldAsString(feature, field);
    }
    const std::string packed = key == "other_tags" ? "" : tagOf(feature, "other_tags");
    const std::string lead = '"' + key + R"("=>")";
    const std::size_t start = packed.find(lead);
    return start == std::string::npos
               ? ""
               : std::string(split(std::string_view(packed).substr(start + lead.size()), '"').front());
}

std::optional<FeatureRole> roleOf(std::optional<Ground> ground) {
    const std::map<Ground, FeatureRole> roles{
        {Ground::Road, FeatureRole::Road},         {Ground::Bridge, FeatureRole::Road},
        {Ground::Water, FeatureRole::Water},       {Ground::Forest, FeatureRole::Forest},
        {Ground::Building, FeatureRole::Building}, {Ground::Scrub, FeatureRole::Scrub},
        {Ground::Marsh, FeatureRole::Marsh}};
    return ground && roles.contains(*ground) ? std::optional(roles.at(*ground)) : std::nullopt;
}

std::optional<FeatureRole> roleFromTags(OGRFeatureH feature) {
    const auto among = [](const std::string& value, std::initializer_list<std::string_view> list) {
        return std::ranges::count(list, value) > 0;
    };
    if (!among(tagOf(feature, "highway"), {"", "no", "proposed", "construction", "abandoned", "platform"})) {
        return FeatureRole::Road;
    }
    if (!among(tagOf(feature, "building"), {"", "no"})) {
        return FeatureRole::Building;
    }
    // A ditch or a drain can be stepped over, and a dam is not water.
    if (const std::string waterway = tagOf(feature, "waterway"); !waterway.empty()) {
        return among(waterway, {"river", "stream", "canal", "riverbank", "tidal_channel"})
                   ? std::optional(FeatureRole::Water)
                   : std::nullopt;
    }
    for (const char* key : {"natural", "landuse", "class", "fclass", "kind", "category", "ground", "type"}) {
        const std::string value = tagOf(feature, key);
        const std::optional<FeatureRole> role = roleOf(groundNamedIn(value));
        if (role && !among(value, {"tree", "tree_row", "waterway", "street", "associatedStreet"})) {
            return role;
        }
    }
    return std::nullopt;
}

/// Calls `take` with each simple part of a geometry, in the file's own coordinates.
void takeApart(OGRGeometryH geometry, const std::function<void(Feature)>& take) {
    const auto pointsOf = [](OGRGeometryH line) {
        Polyline points(OGR_G_GetPointCount(line));
        if (!points.empty()) {
            OGR_G_GetPoints(line, &points[0].x, sizeof(Point), &points[0].y, sizeof(Point), nullptr, 0);
        }
        return points;
    };
    const OGRwkbGeometryType type = OGR_GT_Flatten(OGR_G_GetGeometryType(geometry));
    if (type == wkbPoint || type == wkbLineString) {
        take({type == wkbPoint ? Feature::Form::Point : Feature::Form::Line, {pointsOf(geometry)}});
        return;
    }
    Feature area{Feature::Form::Area};
    for (int i = 0; i < OGR_G_GetGeometryCount(geometry); ++i) {
        if (type == wkbPolygon) {
            area.parts.push_back(pointsOf(OGR_G_GetGeometryRef(geometry, i)));
        } else {
            takeApart(OGR_G_GetGeometryRef(geometry, i), take);
        }
    }
    if (!area.parts.empty()) {
        take(std::move(area));
    }
}

class FeatureReader {
public:
    FeatureReader(const FeatureSource& source, ImportJob& job) : source_(&source), job_(&job) {}

    void read(GDALDatasetH dataset) {
        const std::string_view format = GDALGetDriverShortName(GDALGetDatasetDriver(dataset));
        tagged_ = format == "OSM";
        transforms_.clear();
        OGRLayerH layer = nullptr;
        // The only way to read OpenStreetMap's layers, which are interleaved.
        while (
            const OgrFeature feature{GDALDatasetGetNextFeature(dataset, &layer, nullptr, nullptr, nullptr)}) {
            throwIfCancelled(job_->stop);
            const std::string_view name = OGR_L_GetName(layer);
            // GPX lists each track's points again, and OpenStreetMap's routes repeat its roads.
            const bool repeats = (format == "GPX" && name.ends_with("_points")) ||
                                 (tagged_ && name != "lines" && name != "multipolygons" && name != "points");
            if (OGRGeometryH geometry = OGR_F_GetGeometryRef(feature.get());
                geometry != nullptr && !repeats) {
                readOne(feature.get(), geometry, layer);
            }
        }
        if (CPLGetLastErrorType() >= CE_Failure && tagged_) {
            job_->warn(source_->file, "It is damaged or cut short, so some of its features are missing.");
        }
    }

    std::vector<Feature> finish() {
        if (onTheMap_ == 0) {
            job_->warn(
                source_->file,
                "None of its features is on the map, so it adds nothing. Use features of the same area.");
        } else if (unplaced_ > 0) {
            job_->warn(source_->file,
                       fmt::format("Features left out, as their tags do not say what they are: {}. Say "
                                   "what they are, as in --features {}=road.",
                                   unplaced_, source_->file.filename().string()));
        }
        if (tunnels_ > 0) {
            job_->warn(source_->file,
                       fmt::format("A map has only one level, so its tunnels are roads over the ground above "
                                   "them. Paint them out where that matters. Tunnels over 500 m: {}.",
                                   tunnels_));
        }
        return std::move(features_);
    }

private:
    void readOne(OGRFeatureH feature, OGRGeometryH geometry, OGRLayerH layer) {
        std::optional<FeatureRole> role = source_->role;
        if (role == FeatureRole::Automatic) {
            role = roleFromTags(feature);
            if (!role && tagged_) {
                return;
            }
            role = role ? role
                        : roleOf(groundNamedIn(OGR_L_GetName(layer) + (' ' + source_->file.stem().string())));
        }
        const Transform& transform = transformFor(layer, geometry);
        const OgrGeometry straightened(OGR_G_GetLinearGeometry(geometry, 0, nullptr));
        takeApart(straightened.get(), [&](Feature part) {
            std::ranges::for_each(part.parts, [&](Polyline& points) { points = transform(points); });
            if (part.parts.front().empty() ||
                !boundsOf(part.parts.front()).overlaps(job_->plan.grid.bounds())) {
                return;
            }
            ++onTheMap_;
            unplaced_ += role ? 0 : 1;
            if (role) {
                tunnels_ += role == FeatureRole::Road && tagOf(feature, "tunnel") == "yes" &&
                                    length(part.parts.front()) > 500
                                ? 1
                                : 0;
                part.role = *role;
                part.name = tagOf(feature, "name");
                part.width = std::clamp(parseNumber(tagOf(feature, "width")).value_or(usualWidthOf(feature)),
                                        0.0, 500.0);
                features_.push_back(std::move(part));
            }
        });
    }

    static double usualWidthOf(OGRFeatureH feature) {
        const std::map<std::string, double> widths{{"motorway", 14}, {"trunk", 10},   {"primary", 8},
                                                   {"secondary", 7}, {"tertiary", 6}, {"residential", 5},
                                                   {"river", 10},    {"canal", 8}};
        const auto found = widths.find(tagOf(feature, "highway") + tagOf(feature, "waterway"));
        return found == widths.end() ? 0 : found->second;
    }

    const Transform& transformFor(OGRLayerH layer, OGRGeometryH first) {
        if (!transforms_.contains(layer)) {
            OGREnvelope extent;
            OGR_G_GetEnvelope(first, &extent);
            const Box box{{extent.MinX, extent.MinY}, {extent.MaxX, extent.MaxY}};
            OGRSpatialReferenceH own = OGR_L_GetSpatialRef(layer);
            // One that does not say, or that says degrees by default, but lies right on the map, is in the
            // map's system.
            const bool unsaid = own == nullptr || (OSRIsGeographic(own) != 0 && length(box.centre()) > 500);
            const bool asTheMap = job_->plan.crs.empty() || (unsaid && box.overlaps(job_->plan.whole));
            transforms_.try_emplace(
                layer, asTheMap ? "" : crsOfSource(unsaid ? nullptr : own, job_->request->crs, box),
                job_->plan.crs);
        }
        return transforms_.at(layer);
    }

    const FeatureSource* source_;
    ImportJob* job_;
    bool tagged_ = false; ///< OpenStreetMap, most of which is of no use here and not worth a warning.
    std::map<OGRLayerH, Transform> transforms_;
    std::vector<Feature> features_;
    std::size_t onTheMap_ = 0;
    std::size_t unplaced_ = 0;
    std::size_t tunnels_ = 0; ///< Long ones.
};

} // namespace

std::vector<Feature> readFeatures(const FeatureSource& source, ImportJob& job) {
    return about(source.file, [&] {
        FeatureReader reader(source, job);
        for (const Dataset& dataset : openAll(source.file, GDAL_OF_VECTOR)) {
            CPLErrorReset();
            reader.read(dataset.get());
        }
        return reader.finish();
    });
}

} // namespace defilade::gis
