#include "core/route/hiking.h"

#include "core/base/portable_math.h"

#include <cmath>

namespace defilade {

const Hiking& Hiking::table() {
    static const Hiking shared;
    return shared;
}

Hiking::Hiking() {
    for (std::size_t i = 0; i < values_.size(); ++i) {
        const double gradient = (static_cast<double>(i) - middle) / stepsPerUnit;
        values_[i] = portable::exp(3.5 * (std::abs(gradient + 0.05) - 0.05));
    }
}

} // namespace defilade
