#pragma once

#include <exception>
#include <stop_token>

namespace defilade {

/// Thrown out of long work whose stop token has been triggered. Whatever was being worked on must be
/// discarded.
struct Cancelled : std::exception {
    const char* what() const noexcept override { return "cancelled"; }
};

inline void throwIfCancelled(const std::stop_token& stop) {
    if (stop.stop_requested()) {
        throw Cancelled();
    }
}

} // namespace defilade
