#pragma once

#include "core/scenario/scenario.h"

namespace defilade {

/// Red, green and blue, for other programs' maps.
constexpr std::array<int, 3> shadeOf(Affiliation affiliation) {
    return std::array<std::array<int, 3>, 4>{{{20, 96, 224}, {208, 40, 48}, {32, 150, 72}, {224, 192, 32}}}
        .at(static_cast<std::size_t>(affiliation));
}

} // namespace defilade
