#include "core/gis/geotiff.h"

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/files/files.h"
#include "core/gis/gdal.h"

#include <cpl_conv.h>
#include <fmt/format.h>

namespace defilade {
namespace {

using namespace gis;
using ColourTable = std::unique_ptr<void, Releasing<GDALDestroyColorTable>>;

[[noreturn]] void refuse(std::string_view cause) {
    throw Failure(fmt::format(
        "{} Import it (File ▸ Import Terrain, or \"defilade-cli import\"), which makes square cells in UTM.",
        cause));
}

Grid gridOf(GDALDatasetH dataset) {
    std::array<double, 6> transform{};
    if (GDALGetGeoTransform(dataset, transform.data()) != CE_None) {
        throw Failure(
            "The raster does not say where it lies or how large its cells are. Georeference it in a GIS.");
    }
    if (OGRSpatialReferenceH reference = GDALGetSpatialRef(dataset)) {
        char* unit = nullptr;
        if (OSRIsGeographic(reference) != 0) {
            refuse("The raster is in degrees.");
        }
        if (std::abs(OSRGetLinearUnits(reference, &unit) - 1) > 1e-9) {
            refuse(fmt::format("The raster's unit is the {}, not the metre.",
                               unit != nullptr ? unit : "unknown"));
        }
    }
    const auto [west, across, skewX, north, skewY, down] = transform;
    if (skewX != 0 || skewY != 0 || !(across > 0) || !(down < 0)) {
        refuse("The raster is turned or mirrored, and not north-up.");
    }
    const Grid grid{GDALGetRasterXSize(dataset), GDALGetRasterYSize(dataset), across, {west, north}};
    if (std::abs(across + down) * grid.rows > across / 100) {
        refuse(fmt::format("The raster's cells are {:g} by {:g} m, and not square.", across, -down));
    }
    if (across < Grid::smallestCell || across > Grid::largestCell || !(length(grid.origin) < 1e9)) {
        refuse(fmt::format("Cells of {:g} at {} are not plausible as metres.", across,
                           formatPoint(grid.origin)));
    }
    if (std::max(grid.columns, grid.rows) > Grid::largestSide) {
        throw Failure(fmt::format(
            "The raster is {} by {} cells, and a map can be at most {} each way. Crop or coarsen it.",
            grid.columns, grid.rows, Grid::largestSide));
    }
    return grid;
}

template <class T, class Decorate>
std::string encode(const Grid& grid, const std::string& crs, const Raster<T>& values, Decorate decorate) {
    const QuietGdal quiet;
    const MemoryFile file(".tif");
    constexpr bool real = std::is_same_v<T, float>;
    constexpr GDALDataType type = real ? GDT_Float32 : GDT_Byte;
    const std::array<const char*, 4> options{"COMPRESS=DEFLATE", real ? "PREDICTOR=3" : "PREDICTOR=1",
                                             "TILED=YES", nullptr};
    Dataset dataset(GDALCreate(GDALGetDriverByName("GTiff"), file.name().c_str(), grid.columns, grid.rows, 1,
                               type, options.data()));
    bool written = false;
    if (dataset) {
        Placement placement = Placement::of(grid);
        GDALSetGeoTransform(dataset.get(), placement.terms.data());
        GDALSetProjection(dataset.get(), crs.c_str());
        GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
        decorate(band);
        std::vector<T> cells = values.read(grid.cells());
        written = GDALRasterIO(band, GF_Write, 0, 0, grid.columns, grid.rows, cells.data(), grid.columns,
                               grid.rows, type, 0, 0) == CE_None;
        dataset.reset();
    }
    if (!written || CPLGetLastErrorType() >= CE_Failure) {
        throw Failure(fmt::format("A raster could not be encoded: {}", CPLGetLastErrorMsg()));
    }
    return file.bytes();
}

void markAsResult(GDALRasterBandH band) {
    GDALSetMetadataItem(GDALGetBandDataset(band), "TIFFTAG_SOFTWARE", makersMark, nullptr);
}

GeoRaster rasterIn(const Dataset& dataset) {
    GeoRaster raster{gridOf(dataset.get()), GDALGetProjectionRef(dataset.get())};
    const Grid& grid = raster.grid;
    GDALRasterBandH band = GDALGetRasterBand(dataset.get(), 1);
    raster.values.resize(grid.cells().count());
    if (GDALRasterIO(band, GF_Read, 0, 0, grid.columns, grid.rows, raster.values.data(), grid.columns,
                     grid.rows, GDT_Float32, 0, 0) != CE_None) {
        throw Failure("The raster is damaged or cut short. Copy or export it again.");
    }

    const double scale = GDALGetRasterScale(band, nullptr);
    const double offset = GDALGetRasterOffset(band, nullptr);
    const auto scaled = [&](double value) {
        constexpr double most = std::numeric_limits<float>::max();
        return static_cast<float>(std::clamp(value * scale + offset, -most, most));
    };
    if (scale != 1 || offset != 0) {
        std::ranges::transform(raster.values, raster.values.begin(), scaled);
    }
    int hasNoData = 0;
    const double noData = GDALGetRasterNoDataValue(band, &hasNoData);
    raster.noData = hasNoData != 0 ? std::optional(scaled(noData)) : std::nullopt;
    raster.unit = GDALGetRasterUnitType(band);
    raster.webMercator = raster.crs.find("Pseudo-Mercator") != std::string::npos;
    return raster;
}

} // namespace

GeoRaster readGeoTiff(const Path& path) {
    requireReadable(path);
    const QuietGdal quiet;
    // An absolute path, which GDAL cannot take for one of its own prefixes.
    return rasterIn(openGeoTiff(std::filesystem::absolute(path)));
}

GeoRaster geoRasterOf(const Grid& grid, const std::string& crs, std::vector<float> values) {
    const QuietGdal quiet(QuietGdal::Formats::All);
    if (grid.cells().empty()) {
        throw Failure("It has no cells.");
    }
    const Dataset dataset(
        GDALCreate(GDALGetDriverByName("MEM"), "", grid.columns, grid.rows, 0, GDT_Byte, nullptr));
    Placement placement = Placement::of(grid);
    GDALSetGeoTransform(dataset.get(), placement.terms.data());
    if (!crs.empty() && GDALSetProjection(dataset.get(), crs.c_str()) != CE_None) {
        throw Failure(
            inQuotes(crs) +
            " is not a coordinate system. Give its code, as in EPSG:32631, or its well-known text.");
    }
    return {gridOf(dataset.get()), GDALGetProjectionRef(dataset.get()), std::move(values)};
}

GeoRaster decodeGeoTiff(std::string_view bytes) {
    const QuietGdal quiet;
    const MemoryFile file(".tif", bytes);
    return rasterIn(openGeoTiff(file.name()));
}

std::string encodeGeoTiff(const Grid& grid, const std::string& crs, const Raster<float>& values) {
    return encode(grid, crs, values, [](GDALRasterBandH /*band*/) {});
}

std::string encodeGeoTiff(const Grid& grid, const std::string& crs, const Raster<std::uint8_t>& values) {
    return encode(grid, crs, values, [](GDALRasterBandH /*band*/) {});
}

std::string encodeGeoTiff(const Grid& grid, const std::string& crs, const Raster<Ground>& values) {
    return encode(grid, crs, values, [](GDALRasterBandH band) {
        const ColourTable table(GDALCreateColorTable(GPI_RGB));
        for (std::size_t code = 0; code < groundPalette.size(); ++code) {
            const auto part = [&](unsigned shift) {
                return static_cast<short>(groundPalette.at(code) >> shift & 0xFFU);
            };
            const GDALColorEntry colour{part(16), part(8), part(0), 255};
            GDALSetColorEntry(table.get(), static_cast<int>(code), &colour);
        }
        GDALSetRasterColorTable(band, table.get());
        GDALSetRasterNoDataValue(band, static_cast<int>(Ground::Unknown));
    });
}

std::string encodeResultGeoTiff(const Grid& grid, const std::string& crs, const Raster<float>& values) {
    return encode(grid, crs, values, [](GDALRasterBandH band) {
        markAsResult(band);
        GDALSetRasterNoDataValue(band, std::numeric_limits<double>::quiet_NaN());
    });
}

std::string encodeResultGeoTiff(const Grid& grid, const std::string& crs,
                                const Raster<std::uint8_t>& values) {
    return encode(grid, crs, values, markAsResult);
}

bool compatibleCrs(const std::string& a, const std::string& b) {
    if (a == b) {
        return true;
    }
    const QuietGdal quiet;
    const Reference one = referenceFrom(a);
    const Reference other = referenceFrom(b);
    if (!one || !other) {
        return true;
    }
    return OSRIsSame(one.get(), other.get()) != 0;
}

std::string nameOfCrs(const std::string& crs) {
    const QuietGdal quiet;
    const Reference reference = referenceFrom(crs);
    const char* name = reference ? OSRGetName(reference.get()) : nullptr;
    return name != nullptr ? name : "";
}

} // namespace defilade
