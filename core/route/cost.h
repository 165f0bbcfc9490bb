#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace defilade {

/// Micrometres of easy going. Costs are whole numbers because D* Lite compares them for equality.
using Cost = std::int64_t;

/// Sums saturate here: a way that would cost more (4.6 × 10¹² m) counts as no way at all.
inline constexpr Cost infiniteCost = (Cost{1} << 62) - 1;
inline constexpr double costPerMetre = 1e6;
inline constexpr double dearestEdgeInMetres = 9e9;

/// The cost of an edge. It is at least 1: a cycle that cost nothing would keep stale values alive in D* Lite.
inline Cost edgeCost(double metres) {
    return static_cast<Cost>(std::min(metres, dearestEdgeInMetres) * costPerMetre) + 1;
}

inline double inMetres(Cost cost) {
    return static_cast<double>(cost) / costPerMetre;
}

/// What there is to dislike about a stretch of route, each in metres of easy going and before weighting.
struct Factors {
    double distance = 0; ///< Its horizontal length.
    double terrain = 0;  ///< How much farther one could have gone on a road in the same time.
    double slope = 0;    ///< How much farther one could have gone on the flat in the same time.
    double exposure = 0; ///< Its length, times how little the ground hides.
    double danger = 0;   ///< The charges for being seen and for entering a stand-off.
    double zones = 0;    ///< The charges for leaving the corridors, and for being in a no-go area.

    bool operator==(const Factors&) const = default;

    Factors& operator+=(const Factors& more) {
        *this = {distance + more.distance, terrain + more.terrain, slope + more.slope,
                 exposure + more.exposure, danger + more.danger,   zones + more.zones};
        return *this;
    }
};

/// How much each factor counts. None is negative, and all may be zero.
struct Weights {
    static constexpr double greatest = 1e6;

    double distance = 1;
    double terrain = 1;
    double slope = 1;
    double exposure = 0.5;
    double danger = 1;
    double zones = 2;

    bool operator==(const Weights&) const = default;

    /// In metres of easy going.
    double costOf(const Factors& factors) const {
        return distance * factors.distance + terrain * factors.terrain + slope * factors.slope +
               exposure * factors.exposure + danger * factors.danger + zones * factors.zones;
    }
};

struct FactorKind {
    std::string_view name;
    double Factors::* amount;
    double Weights::* weight;
};

inline constexpr std::array allFactors{
    FactorKind{"distance", &Factors::distance, &Weights::distance},
    FactorKind{"terrain", &Factors::terrain, &Weights::terrain},
    FactorKind{"slope", &Factors::slope, &Weights::slope},
    FactorKind{"exposure", &Factors::exposure, &Weights::exposure},
    FactorKind{"danger", &Factors::danger, &Weights::danger},
    FactorKind{"zones", &Factors::zones, &Weights::zones},
};

/// Those that are worth reporting: the last only where there are no-go areas or corridors.
inline std::span<const FactorKind> factorsInPlay(bool zoned) {
    return std::span(allFactors).first(allFactors.size() - (zoned ? 0 : 1));
}

} // namespace defilade
