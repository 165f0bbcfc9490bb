#pragma once

#include "core/mind/rules/reasoner.h"

// A reasoner's state, in words.
namespace defilade::rules {

/// From the top down: the name of each selected operator, and each impasse in brackets.
std::vector<std::string> goalStackOf(const Reasoner& reasoner);

/// The leaves of the output link, as in weights.exposure=2.000, sorted.
std::vector<std::string> outputOf(const Reasoner& reasoner);

struct Proposal {
    std::size_t level = 0;
    std::string name;
    std::string preferences; ///< As in "worst, rejected".
    std::size_t rule = 0;    ///< The one that proposed it.
    bool selected = false;
};

std::vector<Proposal> proposalsOf(const Reasoner& reasoner);

/// An element and, the first time that its value is met, what hangs from that.
struct MemoryBranch {
    std::string attribute;
    std::string value;
    std::string support; ///< given, lasting (operator support), or derived (instantiation support).
    std::vector<MemoryBranch> branches;
};

/// One for each state.
std::vector<MemoryBranch> memoryOf(const Reasoner& reasoner);

} // namespace defilade::rules
