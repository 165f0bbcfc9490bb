#include "core/base/portable_math.h"

#include <cmath>
#include <numbers>

namespace defilade::portable {

double exp(double x) {
    const double doublings = std::round(x / std::numbers::ln2);
    const double rest = x - doublings * std::numbers::ln2;
    double series = 1;
    for (int term = 16; term > 0; --term) {
        series = 1 + series * rest / term;
    }
    return std::ldexp(series, static_cast<int>(doublings));
}

double log(double x) {
    int twos = 0;
    const double mantissa = std::frexp(x, &twos) * std::numbers::sqrt2;
    const double ratio = (mantissa - 1) / (mantissa + 1);
    double sum = 0;

#pragma GCC unroll 12
    for (int odd = 23; odd > 0; odd -= 2) {
        sum = sum * ratio * ratio + 1.0 / odd;
    }
    return 2 * ratio * sum + (twos - 0.5) * std::numbers::ln2;
}

double sinDegrees(double degrees) {
    // Adding 1.5 × 2⁵² rounds to a whole number. The remainder is exact, and far quicker than std::remainder.
    constexpr double rounder = 0x1.8p52;
    double folded = degrees - 360 * (degrees / 360 + rounder - rounder);
    if (std::abs(folded) > 90) {
        folded = std::copysign(180.0, folded) - folded;
    }
    if (std::abs(folded) == 90) {
        return folded / 90;
    }
    const double radians = folded * std::numbers::pi / 180;
    double series = 1;
    for (int term = 24; term > 0; term -= 2) {
        series = 1 - series * radians * radians / (term * (term + 1));
    }
    return radians * series;
}

double cosDegrees(double degrees) {
    return sinDegrees(90 - degrees);
}

} // namespace defilade::portable
