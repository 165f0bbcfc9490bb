#include "core/io/gis/table.h"

#include "core/base/clock.h"
#include "core/base/problem.h"
#include "core/io/gis/gdal.h"

#include <fmt/format.h>
#include <ogr_api.h>

namespace defilade {
namespace {

using OwnedFeature = std::unique_ptr<void, gis::Releasing<OGR_F_Destroy>>;
using OwnedField = std::unique_ptr<void, gis::Releasing<OGR_Fld_Destroy>>;

void requireWritten(bool written) {
    if (!written) {
        throw Failure(fmt::format("GDAL could not make the GeoPackage: {}", CPLGetLastErrorMsg()));
    }
}

OGRwkbGeometryType typeOf(FeatureTable::Geometry geometry) {
    return std::array{wkbPoint, wkbLineString, wkbPolygon}.at(static_cast<std::size_t>(geometry));
}

OGRGeometryH geometryOf(FeatureTable::Geometry kind, const Polyline& points) {
    OGRGeometryH whole = OGR_G_CreateGeometry(typeOf(kind));
    OGRGeometryH line = kind == FeatureTable::Geometry::Area ? OGR_G_CreateGeometry(wkbLinearRing) : whole;
    std::ranges::for_each(points, [&](Point point) { OGR_G_AddPoint_2D(line, point.x, point.y); });
    if (line != whole) {
        OGR_G_AddGeometryDirectly(whole, line);
    }
    return whole;
}

void addRowTo(OGRLayerH layer, FeatureTable::Geometry kind, const FeatureTable::Row& row) {
    const OwnedFeature feature(OGR_F_Create(OGR_L_GetLayerDefn(layer)));
    for (int i = 0; i < std::ssize(row.cells); ++i) {
        if (const auto* number = std::get_if<double>(&row.cells[i])) {
            OGR_F_SetFieldDouble(feature.get(), i, *number);
        } else {
            const auto* text = std::get_if<std::string>(&row.cells[i]);
            OGR_F_SetFieldString(feature.get(), i,
                                 (text != nullptr ? *text : std::get<Instant>(row.cells[i]).iso()).c_str());
        }
    }
    if (!row.points.empty()) {
        OGR_F_SetGeometryDirectly(feature.get(), geometryOf(kind, row.points));
    }
    requireWritten(OGR_L_CreateFeature(layer, feature.get()) == OGRERR_NONE);
}

} // namespace

std::string Instant::iso() const {
    const std::int64_t part = (milliseconds % 1000 + 1000) % 1000;
    return fmt::format("{}.{:03}Z", ClockTime{(milliseconds - part) / 1000}.iso(), part);
}

std::string encodeGeoPackage(std::span<const FeatureTable> tables, const std::string& crs,
                             const std::function<void()>& step) {
    const gis::QuietGdal quiet(gis::QuietGdal::Formats::All);
    const gis::MemoryFile file(".gpkg");
    gis::Dataset dataset(
        GDALCreate(GDALGetDriverByName("GPKG"), file.name().c_str(), 0, 0, 0, GDT_Unknown, nullptr));
    requireWritten(dataset != nullptr);
    // With no system at all, a GeoPackage says that it is in degrees.
    const gis::Reference reference =
        gis::referenceFrom(crs.empty() ? R"(LOCAL_CS["Undefined Cartesian SRS",UNIT["metre",1]])" : crs);
    for (const FeatureTable& table : tables) {
        OGRLayerH layer = GDALDatasetCreateLayer(dataset.get(), table.name.c_str(), reference.get(),
                                                 typeOf(table.geometry), nullptr);
        requireWritten(layer != nullptr);
        for (const auto& [name, sample] : table.columns) {
            const OwnedField field(
                OGR_Fld_Create(name.c_str(), std::array{OFTString, OFTReal, OFTDateTime}.at(sample.index())));
            requireWritten(OGR_L_CreateField(layer, field.get(), TRUE) == OGRERR_NONE);
        }
        GDALDatasetStartTransaction(dataset.get(), FALSE);
        for (const FeatureTable::Row& row : table.rows) {
            step();
            addRowTo(layer, table.geometry, row);
        }
        requireWritten(GDALDatasetCommitTransaction(dataset.get()) == OGRERR_NONE);
    }
    dataset.reset();
    return file.bytes();
}

} // namespace defilade
