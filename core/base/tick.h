#pragma once

#include <algorithm>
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

/// As std::llround, which is not inline, and is wanted at every tick.
inline std::int64_t nearestWhole(double value) {
    const double held = std::clamp(value, -0x1p62, 0x1p62);
    const auto whole = static_cast<std::int64_t>(held);
    return whole + static_cast<std::int64_t>(2 * (held - static_cast<double>(whole)));
}

/// Converts between ticks and seconds.
struct TickLength {
    double seconds = 0.1;

    /// Rounded to a microsecond, so that three ticks of 0.1 s print as 0.3.
    double secondsAt(Tick tick) const {
        return static_cast<double>(nearestWhole(static_cast<double>(tick.count) * seconds * 1e6)) / 1e6;
    }

    /// The nearest whole number of ticks.
    Tick ticksIn(double duration) const { return {nearestWhole(duration / seconds)}; }

    /// True once in each `period` seconds, and at every tick if ticks are longer than that.
    bool due(Tick tick, double period) const {
        const Tick every = ticksIn(period);
        return every.count <= 1 || tick.count % every.count == 0;
    }
};

} // namespace defilade
