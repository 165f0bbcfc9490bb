#pragma once

#include "core/base/hash.h"
#include "core/base/portable_math.h"

namespace defilade {

/// A seeded stream of random numbers (SplitMix64). It maps them to ranges itself, because the standard
/// distributions give different numbers in different libraries.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    /// The stream that `owner` uses for one `purpose`. Draws from other streams never disturb it.
    Random(std::uint64_t seed, std::string_view owner, std::string_view purpose)
        : state_(Hash().addBits(seed).add(owner).add(purpose).value()) {}

    std::uint64_t next() { return scramble(state_ += goldenStep); }

    /// In [0, 1).
    double uniform() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
    double uniform(double low, double high) { return low + (high - low) * uniform(); }

    /// One of 0 to `count` − 1.
    int below(int count) { return static_cast<int>(uniform() * count); }

    /// Always draws, so that changing one probability does not shift later draws.
    bool chance(double probability) { return uniform() < probability; }

    /// Within the circle of radius 1 round the origin, evenly.
    Point inDisc() {
        for (;;) {
            const double x = uniform(-1, 1);
            if (const Point point{x, uniform(-1, 1)}; dot(point, point) < 1 && point != Point()) {
                return point;
            }
        }
    }

    /// With a mean of 0 and a deviation of 1, by Marsaglia's polar method.
    double normal() {
        const Point point = inDisc();
        return point.x * std::sqrt(-2 * portable::log(dot(point, point)) / dot(point, point));
    }

    std::uint64_t state() const { return state_; }

private:
    std::uint64_t state_;
};

} // namespace defilade
