#pragma once

#include <algorithm>
#include <array>

namespace defilade {

/// Tobler's hiking function, in which speed is proportional to exp(−3.5 |gradient + 0.05|). It is read from a
/// table, to within 1 part in 20,000, because a search asks for it at every edge.
class Hiking {
public:
    static const Hiking& table();

    /// The time that a stretch takes at `gradient` (rise over run), as a multiple of its time on the flat.
    /// Gradients beyond ±2 count as ±2.
    double slowness(double gradient) const {
        const double place = std::clamp(gradient, -steepest, steepest) * stepsPerUnit + middle;
        const int below = static_cast<int>(place);
        return values_[below] + (values_[below + 1] - values_[below]) * (place - below);
    }

    /// The slope factor of one metre. A gentle descent is quicker than the flat, but earns no credit.
    double penalty(double gradient) const { return std::max(0.0, slowness(gradient) - 1); }

private:
    static constexpr double steepest = 2;
    static constexpr int stepsPerUnit = 200;
    static constexpr int middle = 2 * stepsPerUnit;

    Hiking();

    std::array<double, 2 * middle + 2> values_{};
};

} // namespace defilade
