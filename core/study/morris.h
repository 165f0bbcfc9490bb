#pragma once

#include "core/base/random.h"

#include <span>
#include <vector>

namespace defilade {

/// Morris's (1991) method of elementary effects, on four levels. Each setting runs from 0 to 1.
class Morris {
public:
    /// Of its range, by which a path moves each setting.
    static constexpr double step = 2.0 / 3;

    struct Effect {
        double mean = 0;
        double size = 0; ///< The mean without its sign: the μ* of Campolongo, Cariboni and Saltelli (2007).
        double deviation = 0;
    };

    /// Each path begins anywhere, and changes each setting once.
    Morris(std::size_t settings, std::size_t paths, std::uint64_t seed);

    /// Path by path.
    const std::vector<std::vector<double>>& points() const { return points_; }
    std::size_t pathOf(std::size_t point) const { return point / (settings_ + 1); }

    /// Of each setting, over its whole range, from the outcomes at the first so many points. Only whole paths
    /// count.
    std::vector<Effect> effects(std::span<const double> outcomes) const;

private:
    std::size_t settings_;
    std::vector<std::vector<double>> points_;
};

} // namespace defilade
