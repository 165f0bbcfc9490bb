#pragma once

#include "core/io/export/chronicle.h"
#include "core/io/gis/globe.h"

// Each gives the bytes of a file. For this folder alone.
namespace defilade {

/// To be called with the share of the work that is done. It may throw Cancelled.
using Advance = std::function<void(double)>;

std::string encodeGeoJson(std::span<const FeatureTable> tables, const Globe& globe,
                          const std::function<void()>& step);

/// With no `globe`, it has no columns of degrees.
std::string encodeCsv(std::span<const FeatureTable> tables, const Globe* globe,
                      const std::function<void()>& step);

std::string encodeKml(const Chronicle& chronicle, const Globe& globe, const Advance& advance);
std::string encodeCzml(const Chronicle& chronicle, const Globe& globe, const Advance& advance);
std::string encodePcap(const Chronicle& chronicle, const Globe& globe, int version, int exercise,
                       const Advance& advance);

/// Red, green and blue.
constexpr std::array<int, 3> shadeOf(Side side) {
    return std::array<std::array<int, 3>, 3>{{{20, 96, 224}, {208, 40, 48}, {32, 150, 72}}}.at(
        static_cast<std::size_t>(side));
}

} // namespace defilade
