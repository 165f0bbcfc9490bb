#pragma once

#include <cstdint>
#include <cstring>

// Vector instructions that are chosen as the program runs, so that one build suits any x86-64 processor. Each
// lane is rounded as plain arithmetic is, and so no result depends on the choice.
namespace defilade {

enum class VectorWidth : std::uint8_t { Plain, Avx2, Avx512 };

/// The widest that this processor has; or less, if the environment's DEFILADE_VECTORS is plain or avx2.
VectorWidth vectorWidth();

// No wider than AVX2's registers: without AVX-512, GCC takes a wider vector through memory a lane at a time.
inline constexpr std::size_t lanesOfReals = 4;
using Reals = double __attribute__((vector_size(32)));
using Wholes = std::int64_t __attribute__((vector_size(32)));

[[gnu::always_inline]] inline void holdAtMost(Reals& lanes, double most) {
    lanes = lanes < most ? lanes : Reals{} + most;
}

[[gnu::always_inline]] inline void holdAtLeast(Reals& lanes, double least) {
    lanes = lanes > least ? lanes : Reals{} + least;
}

/// Puts `value` into each lane whose bit is set in `which`.
template <class Vector, class Value>
[[gnu::always_inline]] inline void setLanes(Vector& lanes, std::int64_t which, Value value) {
    lanes = (Wholes{1, 2, 4, 8} & which) == 0 ? lanes : Vector{} + value;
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
