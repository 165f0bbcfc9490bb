#include "core/gis/table.h"

#include "core/base/clock.h"
#include "core/base/problem.h"
#include "core/files/files.h"
#include "core/gis/gdal.h"
#include "core/gis/streamed_file.h"

#include <cpl_conv.h>
#include <cpl_json.h>
#include <cpl_string.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <ogr_api.h>

#include <set>

namespace defilade {
namespace {

using OwnedField = std::unique_ptr<void, gis::Releasing<OGR_Fld_Destroy>>;

void requireWritten(bool written) {
    if (!written) {
        throw Failure(
            fmt::format("The export could not be written, as on a full disk: {}", CPLGetLastErrorMsg()));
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

void addField(OGRLayerH layer, const std::string& name, OGRFieldType type) {
    const OwnedField field(OGR_Fld_Create(name.c_str(), type));
    requireWritten(OGR_L_CreateField(layer, field.get(), TRUE) == OGRERR_NONE);
}

void setField(OGRFeatureH feature, int field, const FeatureTable::Cell& cell) {
    if (const auto* number = std::get_if<double>(&cell)) {
        OGR_F_SetFieldDouble(feature, field, *number);
    } else if (const auto* text = std::get_if<std::string>(&cell)) {
        OGR_F_SetFieldString(feature, field, text->c_str());
    } else {
        OGR_F_SetFieldString(feature, field, std::get<Instant>(cell).iso().c_str());
    }
}

void addFeature(OGRLayerH layer, OGRFeatureH feature, FeatureTable::Geometry kind, const Polyline& points) {
    if (!points.empty()) {
        OGR_F_SetGeometryDirectly(feature, geometryOf(kind, points));
    }
    requireWritten(OGR_L_CreateFeature(layer, feature) == OGRERR_NONE);
}

/// GDAL before 3.8 writes a name such as [1] into GeoJSON as a list. A space after it keeps it text.
FeatureTable::Cell keptAsText(FeatureTable::Cell cell) {
    auto* text = std::get_if<std::string>(&cell);
    if (text != nullptr && (text->starts_with('[') || text->starts_with('{')) &&
        CPLJSONDocument().LoadMemory(*text)) {
        *text += ' ';
    }
    return cell;
}

void writeAsGeoJson(const FeatureTable& table, OGRLayerH layer, const Globe& globe,
                    const gis::StreamedFile& stream) {
    std::vector<int> fields;
    fields.reserve(table.columns.size());
    for (const auto& [name, sample] : table.columns) {
        fields.push_back(OGR_L_FindFieldIndex(layer, name.c_str(), TRUE));
    }
    table.writeRows([&](const FeatureTable::Row& row) {
        const gis::OwnedFeature feature(OGR_F_Create(OGR_L_GetLayerDefn(layer)));
        OGR_F_SetFieldString(feature.get(), 0, table.name.c_str());
        for (std::size_t i = 0; i < row.cells.size(); ++i) {
            setField(feature.get(), fields[i], keptAsText(row.cells[i]));
        }
        Polyline places;
        for (const Point point : row.points) {
            const Degrees degrees = globe.degreesOf(point);
            places.push_back({degrees.longitude, degrees.latitude});
        }
        addFeature(layer, feature.get(), table.geometry, places);
        stream.throwIfFailed();
    });
}

/// Its layers, with the columns and the number of rows of each.
std::string outlineOf(GDALDatasetH dataset) {
    std::set<std::string> layers;
    for (int i = 0; i < GDALDatasetGetLayerCount(dataset); ++i) {
        OGRLayerH layer = GDALDatasetGetLayer(dataset, i);
        layers.insert(fmt::format("{} {}x{}", OGR_L_GetName(layer),
                                  OGR_FD_GetFieldCount(OGR_L_GetLayerDefn(layer)),
                                  OGR_L_GetFeatureCount(layer, TRUE)));
    }
    return fmt::format("{}", fmt::join(layers, ", "));
}

/// In the table where QGIS looks for them.
void writeStyles(std::span<const FeatureTable> tables, GDALDatasetH dataset) {
    OGRLayerH layer = GDALDatasetCreateLayer(dataset, "layer_styles", nullptr, wkbNone, nullptr);
    requireWritten(layer != nullptr);
    for (const char* name : {"f_table_catalog", "f_table_schema", "f_table_name", "f_geometry_column",
                             "styleName", "styleQML", "styleSLD", "description", "owner", "ui"}) {
        addField(layer, name, OFTString);
    }
    addField(layer, "useAsDefault", OFTInteger);
    addField(layer, "update_time", OFTDateTime);
    for (const FeatureTable& table : tables) {
        const gis::OwnedFeature feature(OGR_F_Create(OGR_L_GetLayerDefn(layer)));
        int field = 0;
        for (const std::string& text :
             std::array<std::string, 6>{"", "", table.name, "geom", table.name, table.qgisStyle}) {
            setField(feature.get(), field++, text);
        }
        setField(feature.get(), OGR_F_GetFieldIndex(feature.get(), "useAsDefault"), 1.0);
        addFeature(layer, feature.get(), table.geometry, {});
    }
}

constexpr const char* outlineKey = "AS_EXPORTED";

} // namespace

std::string Instant::iso() const {
    const std::int64_t part = (milliseconds % 1000 + 1000) % 1000;
    return fmt::format("{}.{:03}Z", ClockTime{(milliseconds - part) / 1000}.iso(), part);
}

void writeGeoPackage(std::span<const FeatureTable> tables, const std::string& crs, DraftFile& file) {
    const gis::QuietGdal quiet(gis::QuietGdal::Formats::All);
    // A draft that fails is thrown away, so SQLite need not be able to roll it back.
    const CPLConfigOptionSetter noJournal("OGR_SQLITE_JOURNAL", "OFF", false);
    // GDAL makes one only where there is no file.
    std::filesystem::remove(file.path());
    gis::Dataset dataset(
        GDALCreate(GDALGetDriverByName("GPKG"), file.path().c_str(), 0, 0, 0, GDT_Unknown, nullptr));
    requireWritten(dataset != nullptr);
    // With no system at all, a GeoPackage says that it is in degrees.
    const gis::Reference reference =
        gis::referenceFrom(crs.empty() ? R"(LOCAL_CS["Undefined Cartesian SRS",UNIT["metre",1]])" : crs);
    CPLStringList options;
    options.SetNameValue("DESCRIPTION", makersMark);
    for (const FeatureTable& table : tables) {
        OGRLayerH layer = GDALDatasetCreateLayer(dataset.get(), table.name.c_str(), reference.get(),
                                                 typeOf(table.geometry), options.List());
        requireWritten(layer != nullptr);
        for (const auto& [name, sample] : table.columns) {
            addField(layer, name, std::array{OFTString, OFTReal, OFTDateTime}.at(sample.index()));
        }
        GDALDatasetStartTransaction(dataset.get(), FALSE);
        table.writeRows([&](const FeatureTable::Row& row) {
            const gis::OwnedFeature feature(OGR_F_Create(OGR_L_GetLayerDefn(layer)));
            for (int i = 0; i < std::ssize(row.cells); ++i) {
                setField(feature.get(), i, row.cells[i]);
            }
            addFeature(layer, feature.get(), table.geometry, row.points);
        });
        requireWritten(GDALDatasetCommitTransaction(dataset.get()) == OGRERR_NONE);
    }
    writeStyles(tables, dataset.get());
    GDALSetMetadataItem(dataset.get(), outlineKey, outlineOf(dataset.get()).c_str(), nullptr);
    // The spatial index is written as it closes.
    CPLErrorReset();
    dataset.reset();
    requireWritten(CPLGetLastErrorType() < CE_Failure);
}

bool isAsExported(const Path& geoPackage) {
    const gis::QuietGdal quiet(gis::QuietGdal::Formats::All);
    const std::array<const char*, 2> drivers{"GPKG", nullptr};
    const std::array<const char*, 2> options{"LIST_ALL_TABLES=YES", nullptr};
    const gis::Dataset dataset(GDALOpenEx(geoPackage.c_str(), GDAL_OF_VECTOR | GDAL_OF_RASTER, drivers.data(),
                                          options.data(), nullptr));
    const char* outline = dataset ? GDALGetMetadataItem(dataset.get(), outlineKey, nullptr) : nullptr;
    return outline != nullptr && outline == outlineOf(dataset.get()) &&
           GDALGetRasterCount(dataset.get()) == 0;
}

void writeGeoJson(std::span<const FeatureTable> tables, const Globe& globe, DraftFile& file) {
    const gis::QuietGdal quiet(gis::QuietGdal::Formats::All);
    gis::StreamedFile stream(file);
    gis::Dataset dataset(
        GDALCreate(GDALGetDriverByName("GeoJSON"), gis::StreamedFile::name, 0, 0, 0, GDT_Unknown, nullptr));
    requireWritten(dataset != nullptr);
    CPLStringList options;
    options.SetNameValue("DESCRIPTION", makersMark);
    options.SetNameValue("WRITE_NAME", "NO");
    options.SetNameValue("RFC7946", "YES");
    options.SetNameValue("COORDINATE_PRECISION", "8");
    options.SetNameValue("SIGNIFICANT_FIGURES", "15");
    OGRLayerH layer = GDALDatasetCreateLayer(dataset.get(), "run", gis::referenceFrom("EPSG:4326").get(),
                                             wkbUnknown, options.List());
    requireWritten(layer != nullptr);
    addField(layer, "layer", OFTString);
    for (const FeatureTable& table : tables) {
        for (const auto& [name, sample] : table.columns) {
            if (OGR_L_FindFieldIndex(layer, name.c_str(), TRUE) < 0) {
                addField(layer, name, std::holds_alternative<double>(sample) ? OFTReal : OFTString);
            }
        }
    }
    for (const FeatureTable& table : tables) {
        writeAsGeoJson(table, layer, globe, stream);
    }
    dataset.reset();
    stream.throwIfFailed();
}

} // namespace defilade
