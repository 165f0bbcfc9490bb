#pragma once

#include <cstdlib>

namespace defilade {

/// Ends the program, which libFuzzer reports with the input, unless `holds`.
inline void require(bool holds) {
    if (!holds) {
        std::abort();
    }
}

} // namespace defilade
