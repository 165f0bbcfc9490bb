#pragma once

#include "core/base/geometry.h"

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace defilade {

/// Spreads every bit of `value` over the result, with the constants of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27U)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31U);
}

/// The odd number nearest to 2⁶⁴ divided by the golden ratio.
inline constexpr std::uint64_t goldenStep = 0x9e3779b97f4a7c15U;

/// A running 64-bit hash that is the same on every platform. It guards against accidents, not forgery.
class Hash {
public:
    Hash& addBits(std::uint64_t bits) {
        value_ = scramble(value_ + goldenStep + bits);
        return *this;
    }
    Hash& add(double number) { return addBits(std::bit_cast<std::uint64_t>(number)); }
    Hash& add(Point point) { return add(point.x).add(point.y); }
    Hash& add(std::string_view text) {
        for (const char letter : text) {
            addBits(static_cast<unsigned char>(letter));
        }
        return addBits(text.size());
    }

    std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 0;
};

/// Sixteen hexadecimal digits.
inline std::string formatHash(std::uint64_t hash) {
    std::string text(16, '0');
    for (auto digit = text.rbegin(); digit != text.rend(); ++digit, hash >>= 4U) {
        *digit = "0123456789abcdef"[hash & 15U];
    }
    return text;
}

} // namespace defilade
