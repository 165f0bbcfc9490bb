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

/// Converts between ticks and seconds.
struct TickLength {
    double seconds = 0.1;

    /// Rounded to a microsecond, so that three ticks of 0.1 s print as 0.3.
    double secondsAt(Tick tick) const {
        return std::round(static_cast<double>(tick.count) * seconds * 1e6) / 1e6;
    }

    /// The nearest whole number of ticks.
    Tick ticksIn(double duration) const {
        // As std::llround does it, which is not inline, and is asked for at every tick.
        const double ticks = std::clamp(duration / seconds, -0x1p62, 0x1p62);
        const auto whole = static_cast<std::int64_t>(ticks);
        return {whole + static_cast<std::int64_t>(2 * (ticks - static_cast<double>(whole)))};
    }

    /// True once in each `period` seconds, and at every tick if ticks are longer than that.
    bool due(Tick tick, double period) const {
        const Tick every = ticksIn(period);
        return every.count <= 1 || tick.count % every.count == 0;
    }
};

} // namespace defilade
