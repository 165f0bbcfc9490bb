#pragma once

#include "core/mind/rules/atom.h"

#include <optional>
#include <span>
#include <vector>

// What actions can work out.
namespace defilade::rules {

std::vector<std::string> functionNames();

/// The fewest and the most arguments that it takes; nothing if there is no such function.
std::optional<std::pair<std::size_t, std::size_t>> arityOf(std::string_view function);

/// For any function but concat, crlf and write. Throws Failure for what is not a number, or has no answer.
Atom calculate(std::string_view function, std::span<const Atom> arguments);

} // namespace defilade::rules
