// Tables of features as GeoJSON and as CSV.
#include "core/base/text.h"
#include "core/io/export/encoders.h"
#include "core/io/json.h"
#include "core/io/quoting.h"

#include <fmt/format.h>

namespace defilade {
namespace {

/// To about a millimetre.
Point roundedDegrees(const Globe& globe, Point place) {
    const Degrees degrees = globe.degreesOf(place);
    return {std::round(degrees.longitude * 1e8) / 1e8, std::round(degrees.latitude * 1e8) / 1e8};
}

Json geoJsonOf(FeatureTable::Geometry kind, const Polyline& points, const Globe& globe) {
    Json places = Json::array();
    for (const Point place : points) {
        const Point degrees = roundedDegrees(globe, place);
        places.push_back({degrees.x, degrees.y});
    }
    if (points.empty() || kind == FeatureTable::Geometry::Point) {
        return points.empty() ? Json() : Json{{"type", "Point"}, {"coordinates", places.front()}};
    }
    return kind == FeatureTable::Geometry::Line
               ? Json{{"type", "LineString"}, {"coordinates", places}}
               : Json{{"type", "Polygon"}, {"coordinates", Json::array({places})}};
}

std::string wellKnownTextOf(FeatureTable::Geometry kind, const Polyline& points) {
    std::string list;
    std::ranges::for_each(points, [&](Point point) {
        list += fmt::format("{}{:.3f} {:.3f}", list.empty() ? "" : ", ", point.x, point.y);
    });
    constexpr std::array forms{"POINT ({})", "LINESTRING ({})", "POLYGON (({}))"};
    return points.empty() ? "" : fmt::format(fmt::runtime(forms.at(static_cast<std::size_t>(kind))), list);
}

std::string csvCellOf(const FeatureTable::Cell& cell) {
    if (const auto* text = std::get_if<std::string>(&cell)) {
        return textCell(*text);
    }
    return std::holds_alternative<double>(cell) ? formatNumber(std::get<double>(cell))
                                                : std::get<Instant>(cell).iso();
}

std::string csvPlaceOf(const FeatureTable& table, const FeatureTable::Row& row, const Globe* globe) {
    const bool point = table.geometry == FeatureTable::Geometry::Point && !row.points.empty();
    std::string cells = point ? fmt::format(",{:.3f},{:.3f}", row.points[0].x, row.points[0].y) : ",,";
    if (globe != nullptr) {
        const Point degrees = point ? roundedDegrees(*globe, row.points[0]) : Point();
        cells += point ? fmt::format(",{:.8f},{:.8f}", degrees.x, degrees.y) : ",,";
    }
    return cells + ',' + textCell(wellKnownTextOf(table.geometry, row.points));
}

} // namespace

std::string encodeGeoJson(std::span<const FeatureTable> tables, const Globe& globe,
                          const std::function<void()>& step) {
    std::string features;
    for (const FeatureTable& table : tables) {
        for (const FeatureTable::Row& row : table.rows) {
            step();
            Json properties{{"layer", table.name}};
            for (std::size_t i = 0; i < row.cells.size(); ++i) {
                std::visit(
                    [&]<class T>(const T& value) {
                        if constexpr (std::is_same_v<T, Instant>) {
                            properties[table.columns[i].first] = value.iso();
                        } else {
                            properties[table.columns[i].first] = value;
                        }
                    },
                    row.cells[i]);
            }
            features += features.empty() ? "\n" : ",\n";
            features += Json{{"type", "Feature"},
                             {"properties", properties},
                             {"geometry", geoJsonOf(table.geometry, row.points, globe)}}
                            .dump(-1, ' ', false, Json::error_handler_t::replace);
        }
    }
    return R"({"type":"FeatureCollection","features":[)" + features + "\n]}\n";
}

std::string encodeCsv(std::span<const FeatureTable> tables, const Globe* globe,
                      const std::function<void()>& step) {
    Names columns;
    std::string text = "layer";
    for (const FeatureTable& table : tables) {
        for (const auto& [name, sample] : table.columns) {
            if (std::ranges::count(columns, name) == 0) {
                text += ',' + columns.emplace_back(name);
            }
        }
    }
    text += globe != nullptr ? ",x,y,longitude,latitude,WKT\r\n" : ",x,y,WKT\r\n";
    for (const FeatureTable& table : tables) {
        for (const FeatureTable::Row& row : table.rows) {
            step();
            text += table.name;
            for (const std::string& name : columns) {
                const auto own = std::ranges::find_if(
                    table.columns, [&](const auto& column) { return column.first == name; });
                text +=
                    ',' +
                    (own != table.columns.end() ? csvCellOf(row.cells.at(own - table.columns.begin())) : "");
            }
            text += csvPlaceOf(table, row, globe) + "\r\n";
        }
    }
    return text;
}

} // namespace defilade
