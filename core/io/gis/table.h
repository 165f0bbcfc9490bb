#pragma once

#include "core/base/geometry.h"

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

    std::string name;
    Geometry geometry = Geometry::Point;
    std::vector<std::pair<std::string, Cell>> columns; ///< Each with a value of its type.
    std::vector<Row> rows;
};

/// The bytes of a GeoPackage with a layer for each table. `step` is called for each row. Throws Failure.
std::string encodeGeoPackage(std::span<const FeatureTable> tables, const std::string& crs,
                             const std::function<void()>& step);

} // namespace defilade
