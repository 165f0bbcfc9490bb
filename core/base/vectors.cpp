#include "core/base/vectors.h"

#include <cstdlib>
#include <string_view>

namespace defilade {
namespace {

VectorWidth findVectorWidth() {
#ifdef __x86_64__
    const char* given = std::getenv("DEFILADE_VECTORS");
    const std::string_view limit = given != nullptr ? given : "";
    if (limit != "plain" && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
        const bool wide = __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
                          __builtin_cpu_supports("avx512bw");
        return wide && limit != "avx2" ? VectorWidth::Avx512 : VectorWidth::Avx2;
    }
#endif
    return VectorWidth::Plain;
}

} // namespace

VectorWidth vectorWidth() {
    static const VectorWidth width = findVectorWidth();
    return width;
}

} // namespace defilade
