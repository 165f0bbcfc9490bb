#pragma once

#include <array>
#include <cstdint>
#include <cstring>

// Vector instructions that are chosen as the program runs, so that one build suits any x86-64 processor. Each
// lane is rounded as plain arithmetic is, and so no result depends on the choice.
namespace defilade {

enum class VectorWidth : std::uint8_t { Plain, Avx2, Avx512 };

/// The widest that this processor has; or less, if the environment's DEFILADE_VECTORS is plain or avx2.
VectorWidth vectorWidth();

using Reals = double __attribute__((vector_size(64)));
using Wholes = std::int64_t __attribute__((vector_size(64)));

// Without AVX-512, GCC compares and chooses between vectors this wide a lane at a time, through memory. These
// do it with bits.
using LaneBits = std::uint64_t __attribute__((vector_size(64)));

/// Puts `value` into each lane whose `flags` is 1, and not 0.
template <class Vector, class Value>
[[gnu::always_inline]] inline void replaceLanes(Vector& lanes, const LaneBits& flags, Value value) {
    const auto old = __builtin_bit_cast(LaneBits, lanes);
    lanes = __builtin_bit_cast(Vector, old ^ ((old ^ __builtin_bit_cast(std::uint64_t, value)) & -flags));
}

/// Puts `value` into each lane whose bit is set in `which`.
template <class Vector, class Value>
[[gnu::always_inline]] inline void setLanes(Vector& lanes, std::uint64_t which, Value value) {
    replaceLanes(lanes, (LaneBits{} + which) >> LaneBits{0, 1, 2, 3, 4, 5, 6, 7} & 1U, value);
}

[[gnu::always_inline]] inline void holdAtMost(Reals& lanes, double most) {
    replaceLanes(lanes, __builtin_bit_cast(LaneBits, most - lanes) >> 63U, most);
}

[[gnu::always_inline]] inline void holdAtLeast(Reals& lanes, double least) {
    replaceLanes(lanes, __builtin_bit_cast(LaneBits, lanes - least) >> 63U, least);
}

/// Sets each lane to the entry of the table that `places` names.
[[gnu::always_inline]] inline void lookUp(Reals& lanes, const std::array<double, 16>& table,
                                          const LaneBits& places) {
#ifdef __clang__
    for (int lane = 0; lane < 8; ++lane) {
        lanes[lane] = table[places[lane]];
    }
#else
    Reals low;
    Reals high;
    std::memcpy(&low, table.data(), sizeof low);
    std::memcpy(&high, table.data() + 8, sizeof high);
    lanes = __builtin_shuffle(low, high, places);
#endif
}

#ifdef __x86_64__
template <class Work>
[[gnu::target("avx2,bmi,bmi2"), gnu::flatten]] auto withAvx2(const Work& work) {
    return work();
}

template <class Work>
[[gnu::target("avx512f,avx512dq,avx512vl,avx512bw,bmi,bmi2"), gnu::flatten]] auto
withAvx512(const Work& work) {
    return work();
}
#endif

/// Does `work`, compiled for that width along with all that it calls inline.
template <class Work>
auto withVectors([[maybe_unused]] VectorWidth width, const Work& work) {
#ifdef __x86_64__
    if (width != VectorWidth::Plain) {
        return width == VectorWidth::Avx512 ? withAvx512(work) : withAvx2(work);
    }
#endif
    return work();
}

} // namespace defilade
