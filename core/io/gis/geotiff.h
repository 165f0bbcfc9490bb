#pragma once

#include "core/io/files.h"
#include "core/terrain/terrain.h"

// GeoTIFF through GDAL. Only local files in that one format are opened, so no file can make GDAL reach the
// network.
namespace defilade {

/// The first band of a raster that is north-up, with square cells, in metres.
struct GeoRaster {
    Grid grid;
    std::string crs;
    std::vector<float> values; ///< Row by row, with scale and offset applied.
    std::optional<float> noData;
    bool inFeet = false; ///< The band says that its values are.
    bool webMercator = false;
};

/// Throws Failure with the cause and the cure, but not the file's name.
GeoRaster readGeoTiff(const Path& path);
GeoRaster decodeGeoTiff(std::string_view bytes);

/// The bytes of a compressed GeoTIFF. Throws Failure.
std::string encodeGeoTiff(const Grid& grid, const std::string& crs, const Raster<float>& values);
std::string encodeGeoTiff(const Grid& grid, const std::string& crs, const Raster<std::uint8_t>& values);

/// With NaN declared as no data.
std::string encodeSparseGeoTiff(const Grid& grid, const std::string& crs, const Raster<float>& values);

/// With a colour table and 255 as no data, so that a GIS shows it as a map.
std::string encodeGeoTiff(const Grid& grid, const std::string& crs, const Raster<Ground>& values);

/// True unless both are given and are different systems.
bool compatibleCrs(const std::string& a, const std::string& b);

/// As in "WGS 84 / UTM zone 16N"; empty if there is none.
std::string nameOfCrs(const std::string& crs);

} // namespace defilade
