#pragma once

#include "core/ask/answer.h"
#include "core/base/registry.h"

namespace defilade {

/// Something that a commander might ask of a scenario. The Ask panel and the command line offer all that are
/// registered.
struct Question {
    std::string name;
    std::string title;
    Names keys;                      ///< The parts of a Query that it reads.
    bool slow = false;               ///< It runs trials, or searches for a while, and so waits to be started.
    std::size_t offeredTrials = 100; ///< In the editor: few enough to wait for.

    /// Throws Failure or Cancelled.
    Answer (*ask)(const Asking& asking) = nullptr;

    bool reads(std::string_view key) const { return std::ranges::count(keys, key) > 0; }
};

Registry<Question>& questions();

} // namespace defilade
