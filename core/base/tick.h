#pragma once

#include <cmath>
#include <compare>
#include <cstdint>

namespace defilade {

/// A count of simulation steps: a moment since the start of a run, or a duration.
struct Tick {
    std::int64_t count = 0;

    auto operator<=>(const Tick&) const = default;
};

constexpr Tick operator+(Tick a, Tick b) {
    return {a.count + b.count};
}
constexpr Tick operator-(Tick a, Tick b) {
    return {a.count - b.count};
}

/// Converts between ticks and seconds.
struct TickLength {
    double seconds = 0.1;

    /// Rounded to a microsecond, so that three ticks of 0.1 s print as 0.3.
    double secondsAt(Tick tick) const {
        return std::round(static_cast<double>(tick.count) * seconds * 1e6) / 1e6;
    }

    /// The nearest whole number of ticks.
    Tick ticksIn(double duration) const { return {std::llround(duration / seconds)}; }

    /// True once in each `period` seconds, and at every tick if ticks are longer than that.
    bool due(Tick tick, double period) const {
        const Tick every = ticksIn(period);
        return every.count <= 1 || tick.count % every.count == 0;
    }
};

} // namespace defilade
