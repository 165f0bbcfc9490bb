#pragma once

#include "core/base/geometry.h"
#include "core/files/draft_file.h"
#include "core/gis/globe.h"

#include <cstdint>
#include <functional>
#include <string>
#include <variant>

namespace defilade {

/// Milliseconds since 1970, in UTC.
struct Instant {
    std::int64_t milliseconds = 0;

    /// As in 2025-06-01T05:30:00.100Z.
    std::string iso() const;
};

/// Features of one kind, with the same attributes, in the map's metres.
struct FeatureTable {
    enum class Geometry : std::uint8_t { Point, Line, Area };

    using Cell = std::variant<std::string, double, Instant>;

    struct Row {
        Polyline points; ///< Empty if it has no place. An area's ring is closed, and runs anticlockwise.
        std::vector<Cell> cells;
    };

    using RowSink = std::function<void(const Row&)>;

    std::string name;
    Geometry geometry = Geometry::Point;
    std::vector<std::pair<std::string, Cell>> columns; ///< Each with a value of its type.
    std::function<void(const RowSink&)> writeRows;     ///< Makes them one at a time.
    std::string qgisStyle;                             ///< For a GeoPackage.
};

/// With a layer for each table. Throws Failure.
void writeGeoPackage(std::span<const FeatureTable> tables, const std::string& crs, DraftFile& file);

/// False if someone has since added or removed a layer, a column or a row.
bool isAsExported(const Path& geoPackage);

/// As one collection in WGS 84, whose property `layer` names each feature's table. Throws Failure.
void writeGeoJson(std::span<const FeatureTable> tables, const Globe& globe, DraftFile& file);

} // namespace defilade
