#pragma once

#include "core/mind/rules/memory.h"

namespace defilade::rules {

enum class Impasse : std::uint8_t { None, Tie, Conflict, ConstraintFailure, NoChange };

/// As Soar spells it.
std::string_view nameOf(Impasse impasse);

struct Choice {
    Impasse impasse = Impasse::None;
    /// With no impasse, those of which any will do, or none. Otherwise those that the impasse is between.
    std::vector<Atom> candidates;
};

/// Weighs a state's preferences for operators in Soar's order: required, acceptable, prohibited and rejected,
/// better and worse, best, worst, and then indifferent.
Choice weighOperators(const Memory::Object& state);

} // namespace defilade::rules
