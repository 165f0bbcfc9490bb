#include "core/gis/features.h"

#include "core/base/cancel.h"
#include "core/base/text.h"
#include "core/gis/ground_words.h"
#include "core/gis/vector_dialects.h"

#include <fmt/format.h>
#include <ogr_api.h>

namespace defilade::gis {
namespace {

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

bool isPoint(const Feature& feature) {
    return feature.form == Feature::Form::Point;
}

/// True for two lines of one name that start together and end together.
bool isSameTrip(const Feature& one, const Feature& other) {
    constexpr double metres = 100;
    return one.form == Feature::Form::Line && other.form == Feature::Form::Line && one.name == other.name &&
           distance(one.parts[0].front(), other.parts[0].front()) < metres &&
           distance(one.parts[0].back(), other.parts[0].back()) < metres;
}

/// A track is recorded in pieces, with a pause between each and the next.
void joinLines(std::vector<Feature>& pieces) {
    std::vector<Feature> joined;
    for (Feature& piece : pieces) {
        const auto line = std::ranges::find(joined, Feature::Form::Line, &Feature::form);
        if (piece.form == Feature::Form::Line && line != joined.end()) {
            std::ranges::copy(piece.parts.front(), std::back_inserter(line->parts.front()));
        } else {
            joined.push_back(std::move(piece));
        }
    }
    pieces = std::move(joined);
}

class FeatureReader {
public:
    FeatureReader(const FeatureSource& source, ImportJob& job) : source_(&source), job_(&job) {}

    void read(const ReadableVectors& vectors) {
        GDALDatasetH dataset = vectors.get();
        const std::string_view format = formatOf(dataset);
        recording_ = recording_ || vectors.isRecording();
        tagged_ = format == "OSM";
        transforms_.clear();
        OGRLayerH layer = nullptr;
        // The only way to read OpenStreetMap's layers, which are interleaved.
        while (const OwnedFeature feature{
            GDALDatasetGetNextFeature(dataset, &layer, nullptr, nullptr, nullptr)}) {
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
        if (CPLGetLastErrorType() >= CE_Failure && (tagged_ || format == "GPX")) {
            job_->warn(source_->file, "It is damaged or cut short, so some of its features are missing.");
        }
    }

    std::vector<Feature> finish() {
        if (onTheMap_ == 0 && leftOut_ > 0) {
            job_->warn(source_->file, "It adds nothing, as it has only what is left out, such as ditches, "
                                      "pipes and what is underground.");
        } else if (onTheMap_ == 0) {
            job_->warn(
                source_->file,
                "None of its features is on the map, so it adds nothing. Use features of the same area.");
        } else if (unplaced_ > 0) {
            job_->warn(source_->file,
                       fmt::format("Features left out, as their tags do not say what they are: {}. Say "
                                   "what they are, as in --features {}=road.",
                                   unplaced_, source_->file.filename().string()));
        }
        if (onTheMap_ > 0 && !offTheMap_.empty()) {
            job_->warn(source_->file,
                       "These are off the map, and are left out: " + shortListOf(offTheMap_) + '.');
        }
        leaveOutLandmarks();
        leaveOutRoutesOfTracks();

        return std::move(features_);
    }

private:
    void leaveOutLandmarks() {

        if (!recording_ || !makesThings(source_->role) || source_->role == FeatureRole::Danger ||
            source_->role == FeatureRole::Opponent || std::ranges::all_of(features_, isPoint)) {
            return;
        }
        if (const std::size_t points = std::erase_if(features_, isPoint); points > 0) {
            job_->warn(source_->file,
                       fmt::format("Points beside its tracks are taken for landmarks, and are left out: {}.",
                                   points));
        }
    }

    /// A route planner writes one trip twice: as the route that was asked for, and as a track that follows
    /// it.
    void leaveOutRoutesOfTracks() {
        if (!recording_) {
            return;
        }
        std::vector<Feature> kept;
        std::vector<std::string> repeated;
        for (const Feature& feature : features_) {
            const auto isItsTrack = [&](const Feature& other) {
                return !other.planned && isSameTrip(feature, other);
            };
            if (feature.planned && std::ranges::any_of(features_, isItsTrack)) {
                repeated.push_back(inQuotes(feature.name));
            } else {
                kept.push_back(feature);
            }
        }
        if (!repeated.empty()) {
            features_ = std::move(kept);
            job_->warn(source_->file,
                       "These are there both as a route and as a track, and the track is used: " +
                           shortListOf(repeated) + '.');
        }
    }

    /// By the layer's name, or failing that by the file's.
    std::optional<FeatureRole> roleByName(OGRLayerH layer) {
        const std::string name = OGR_L_GetName(layer);
        const auto [known, fresh] = layerRoles_.try_emplace(name);
        if (fresh) {
            known->second =
                groundOfLayer(name) ? roleOfLayer(name) : roleOfLayer(source_->file.stem().string());
        }
        return known->second;
    }

    void readOne(OGRFeatureH feature, OGRGeometryH geometry, OGRLayerH layer) {
        const Tags tags = [feature](const std::string& key) { return tagOf(feature, key); };
        std::optional<FeatureRole> role = source_->role;
        Landmark landmark = Landmark::None;
        if (role == FeatureRole::Automatic) {
            if (isLeftOut(tags)) {
                ++leftOut_;
                return;
            }
            role = roleFromTags(tags, OGR_G_GetDimension(geometry) == 2);
            landmark = landmarkOf(tags);
            if (!role && landmark != Landmark::None) {
                role = FeatureRole::Automatic;
            }
            if (!role && tagged_) {
                return;
            }
            if (!role) {
                role = roleByName(layer);
            }
        }
        const Transform& transform = transformFor(layer, geometry);
        const OgrGeometry straightened(OGR_G_GetLinearGeometry(geometry, 0, nullptr));
        std::vector<Feature> pieces;
        takeApart(straightened.get(), [&](Feature piece) { pieces.push_back(std::move(piece)); });
        if (makesThings(source_->role) && !std::ranges::all_of(pieces, isPoint)) {
            // A point in one feature with a line or an outline is where its label goes.
            std::erase_if(pieces, isPoint);
        }
        if (makesThings(source_->role) && source_->role != FeatureRole::Danger) {
            joinLines(pieces);
        }
        for (Feature& piece : pieces) {
            for (Polyline& points : piece.parts) {
                points = transform(points);
            }
            const Polyline& outline = piece.parts.front();
            if (!outline.empty() && boundsOf(outline).overlaps(job_->plan.grid.bounds())) {
                piece.planned = recording_ && std::string_view(OGR_L_GetName(layer)) == "routes";
                piece.landmark = landmark;
                keep(std::move(piece), feature, tags, role);
            } else if (makesThings(source_->role)) {
                const std::string name = asName(tagOf(feature, "name"));
                offTheMap_.push_back(name.empty() ? "one with no name" : name);
            }
        }
    }

    void keep(Feature piece, OGRFeatureH feature, const Tags& tags, std::optional<FeatureRole> role) {
        ++onTheMap_;
        if (!role) {
            ++unplaced_;
            return;
        }

        piece.role = *role;
        piece.name = tagOf(feature, "name");
        piece.width = std::clamp(parseLength(tags("width")).value_or(0), 0.0, 500.0);
        piece.height = heightOf(tags);
        if (piece.form == Feature::Form::Line || role == FeatureRole::Cliff) {
            piece.way = wayOf(tags, *role);
        }
        if (makesThings(*role)) {
            piece.radius =
                tagOf(feature, OGR_F_GetFieldIndex(feature, "radius_m") >= 0 ? "radius_m" : "radius");
            piece.side = tagOf(feature, "side");
        }
        features_.push_back(std::move(piece));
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
    bool recording_ = false;
    std::map<OGRLayerH, Transform> transforms_;
    std::map<std::string, std::optional<FeatureRole>> layerRoles_;
    std::vector<std::string> offTheMap_;
    std::vector<Feature> features_;
    std::size_t onTheMap_ = 0;
    std::size_t unplaced_ = 0;
    std::size_t leftOut_ = 0; ///< As their tags say that they are not there on the ground.
};

} // namespace

std::vector<Feature> readFeatures(const FeatureSource& source, ImportJob& job) {
    return about(source.file, [&] {
        FeatureReader reader(source, job);
        for (NamedDataset& opened : openAll(source.file, GDAL_OF_VECTOR)) {
            const ReadableVectors vectors(std::move(opened.dataset));
            CPLErrorReset();
            reader.read(vectors);
        }
        return reader.finish();
    });
}

} // namespace defilade::gis
