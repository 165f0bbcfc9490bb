#pragma once

#include "core/files/files.h"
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
    std::string unit; ///< As the band names it.
    bool webMercator = false;
};

/// Throws Failure with the cause and the cure, but not the file's name.
GeoRaster readGeoTiff(const Path& path);
GeoRaster decodeGeoTiff(std::string_view bytes);

/// As if it had been read from a file, and so with the same checks. `crs` may also be a code such as
/// EPSG:32631.
GeoRaster geoRasterOf(const Grid& grid, const std::string& crs, std::vector<float> values);

/// The bytes of a compressed GeoTIFF. Throws Failure.
std::string encodeGeoTiff(const Grid& grid, const std::string& crs, const Raster<float>& values);
std::string encodeGeoTiff(const Grid& grid, const std::string& crs, const Raster<std::uint8_t>& values);

/// These bear the maker's mark, as they can be made again. The first declares NaN as no data.
std::string encodeResultGeoTiff(const Grid& grid, const std::string& crs, const Raster<float>& values);
std::string encodeResultGeoTiff(const Grid& grid, const std::string& crs, const Raster<std::uint8_t>& values);

/// The colours of a cover raster's codes, as 0xRRGGBB.
inline constexpr std::array<std::uint32_t, 8> groundPalette{0xECE8D0, 0xD67840, 0x8CB880, 0x78B0DE,
                                                            0x504C4C, 0x784830, 0xC4D49C, 0xA4CEC8};

/// With a colour table and 255 as no data, so that a GIS shows it as a map.
std::string encodeGeoTiff(const Grid& grid, const std::string& crs, const Raster<Ground>& values);

/// True unless both are given and are different systems.
bool compatibleCrs(const std::string& a, const std::string& b);

/// As in "WGS 84 / UTM zone 16N"; empty if there is none.
std::string nameOfCrs(const std::string& crs);

} // namespace defilade
