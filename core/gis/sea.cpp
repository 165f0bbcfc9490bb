#include "core/gis/sea.h"

#include <fmt/format.h>

#include <set>

namespace defilade::gis {
namespace {

constexpr std::size_t smallestSea = 65;
constexpr float lowestLand = -450;

/// False for a plain with a few blocks or walls drawn on it.
bool looksSurveyed(const HeightSheet& sheet) {
    std::set<float> heights;
    for (const float height : sheet.values) {
        if (!std::isnan(height) && heights.insert(height).second && heights.size() > 8) {
            return true;
        }
    }
    return false;
}

float medianOf(std::vector<float> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return values.empty() ? 0 : *middle;
}

/// True if it reaches the edge of the sheet, or of the part of it that has heights.
bool runsOff(const HeightSheet& sheet, const std::vector<Cell>& region) {
    return std::ranges::any_of(region, [&](Cell cell) {
        return std::ranges::any_of(fourSteps, [&](Cell step) {
            return !sheet.cells.contains(cell + step) ||
                   (!std::isnan(sheet.at(cell)) && std::isnan(sheet.at(cell + step)));
        });
    });
}

std::vector<float> heightsRound(const HeightSheet& sheet, const std::vector<Cell>& region) {
    std::vector<float> heights;
    for (const Cell cell : region) {
        for (const Cell step : fourSteps) {
            if (sheet.cells.contains(cell + step) && !std::isnan(sheet.at(cell + step))) {
                heights.push_back(sheet.at(cell + step));
            }
        }
    }
    return heights;
}

} // namespace

void levelVoidsOffCoasts(HeightSheet& tile) {
    std::vector<float> sample;
    for (std::size_t i = 0; i < tile.values.size(); i += 7) {
        if (tile.values[i] > 0) {
            sample.push_back(tile.values[i]);
        }
    }
    // Where all the land is low, a void's low edge shows nothing.
    const float highestCoast = std::min(20.0F, medianOf(std::move(sample)) / 2);
    if (!looksSurveyed(tile)) {
        return;
    }
    forEachRegion(
        tile.cells, [&](Cell cell) { return std::isnan(tile.at(cell)); },
        [&](const std::vector<Cell>& region) {
            if (region.size() >= smallestSea && runsOff(tile, region) &&
                std::abs(medianOf(heightsRound(tile, region))) < highestCoast) {
                for (const Cell cell : region) {
                    tile.at(cell) = 0;
                }
            }
        });
}

void floodTheSea(HeightSheet& heights, const SourceRaster& finest, ImportJob& job) {
    const bool told = job.request->sea == Sea::BelowZero;
    const std::string_view format = formatOf(finest.dataset.get());
    if (!told && format != "SRTMHGT" && format != "DTED" &&
        (job.plan.crs.empty() || !looksSurveyed(heights))) {
        return;
    }
    Raster<Ground>& ground = job.result.scenario.terrain.ground;
    std::size_t sea = 0;
    const auto flood = [&](const std::vector<Cell>& region) {
        for (const Cell cell : region) {
            if (ground.at(cell) != Ground::Water) {
                ++sea;
            }
            ground.set(cell, Ground::Water);
            heights.at(cell) = 0;
        }
    };
    std::size_t sunken = 0;
    forEachRegion(
        heights.cells, [&](Cell cell) { return heights.at(cell) <= 0; },
        [&](const std::vector<Cell>& region) {
            if (region.size() < smallestSea || !runsOff(heights, region)) {
                return;
            }
            if (told ||
                std::ranges::any_of(region, [&](Cell cell) { return heights.at(cell) < lowestLand; })) {
                flood(region);
            } else {
                sunken += std::ranges::count_if(region, [&](Cell cell) { return heights.at(cell) < -8; });
            }
        });
    forEachRegion(
        heights.cells, [&](Cell cell) { return heights.at(cell) == 0; },
        [&](const std::vector<Cell>& region) {
            if (region.size() >= smallestSea && region.size() < heights.cells.count() &&
                runsOff(heights, region)) {
                flood(region);
            }
        });
    const std::size_t cells = heights.cells.count();
    if (sea > 0) {
        job.warn(
            finest.file,
            fmt::format("What lies at sea level or under it and runs off the map is taken for sea: {}% of "
                        "the map. If it is land, say so (--sea none).",
                        100 * sea / cells));
    }
    if (100 * sunken / cells > 0) {
        job.warn(
            finest.file,
            fmt::format("{}% of the map is well below sea level, and is taken for land. If it is the sea "
                        "floor, say so (--sea below).",
                        100 * sunken / cells));
    }
}

} // namespace defilade::gis
