#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace defilade {

/// A date and time of day as the clocks in the scenario show it.
struct ClockTime {
    std::int64_t seconds = 0;            ///< Since 1970-01-01 00:00 on those clocks.
    std::optional<int> utcOffsetMinutes; ///< How far they are ahead of UTC, where the author said.

    bool operator==(const ClockTime&) const = default;

    /// Reads ISO 8601, as in 2025-06-01T05:30. A space may stand for the T; seconds, Z or ±hh:mm may follow.
    static std::optional<ClockTime> parse(std::string_view text);

    ClockTime after(double elapsedSeconds) const;

    std::string iso() const;       ///< 2025-06-01T05:30:00, and the offset if there is one.
    std::string date() const;      ///< 2025-06-01
    std::string timeOfDay() const; ///< 05:30:00
};

/// Hours, minutes and whole seconds, as in 1:02:03.
std::string formatDuration(double seconds);

/// As people say it: 45 s, 10 min, 1 h 30 min.
std::string formatSpan(double seconds);

/// Reads what formatSpan() and formatDuration() write, and 1:30 as an hour and a half. A bare number is
/// minutes.
std::optional<double> parseSpan(std::string_view text);

/// The clock's time `seconds` after `start`, as in 09:30, 09:30:15 or, on the next day, 09:30 +1.
std::string formatMoment(const ClockTime& start, double seconds);

/// The reverse of formatMoment(). It also reads 0930. With no day, it is the first such time from the start.
std::optional<double> parseMoment(const ClockTime& start, std::string_view text);

} // namespace defilade
