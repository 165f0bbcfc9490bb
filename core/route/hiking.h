#pragma once

#include "core/base/vectors.h"
#include "core/terrain/platform.h"

#include <algorithm>
#include <array>

namespace defilade {

/// How slopes slow a walker. The fitted model's time is quadratic in the gradient, with other terms up than
/// down. In Tobler's hiking function speed is proportional to exp(−3.5 |gradient + 0.05|). Each is read from
/// a table, to within 1 part in 20,000, because a search asks for it at every edge.
class Hiking {
public:
    static const Hiking& table(SlopeModel model);

    /// The time that a stretch takes at `gradient` (rise over run), as a multiple of its time on the flat.
    /// Gradients beyond ±2 count as ±2.
    double slowness(double gradient) const {
        const double place = std::clamp(gradient, -steepest, steepest) * stepsPerUnit + middle;
        const int below = static_cast<int>(place);
        return values_[below] + (values_[below + 1] - values_[below]) * (place - below);
    }

    /// The slope factor of one metre. Tobler's gentle descents are quicker than the flat, but earn no credit.
    double penalty(double gradient) const { return std::max(0.0, slowness(gradient) - 1); }

    /// The same, for several gradients, which it replaces.
    void penalise(Reals& gradients) const {
        holdAtLeast(gradients, -steepest);
        holdAtMost(gradients, steepest);
        const Reals places = gradients * double{stepsPerUnit} + double{middle};
        using Steps = int __attribute__((vector_size(16)));
        const auto below = __builtin_convertvector(places, Steps);
        const auto valuesAt = [&](Reals& into, int past) {
            const double* at = values_.data() + past;
            into = Reals{at[below[0]], at[below[1]], at[below[2]], at[below[3]]};
        };
        Reals low;
        Reals high;
        valuesAt(low, 0);
        valuesAt(high, 1);
        gradients = low + (high - low) * (places - __builtin_convertvector(below, Reals)) - 1.0;
        holdAtLeast(gradients, 0);
    }

private:
    static constexpr double steepest = 2;
    static constexpr int stepsPerUnit = 200;
    static constexpr int middle = 2 * stepsPerUnit;

    explicit Hiking(SlopeModel model);

    std::array<double, 2 * middle + 2> values_{};
};

} // namespace defilade
