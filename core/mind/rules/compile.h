#pragma once

#include "core/mind/rules/rule.h"

namespace defilade::rules {

/// Puts the conditions in order, and checks that every variable gets a value and every action lands on
/// something. Throws SyntaxError.
void compile(Rule& rule);

} // namespace defilade::rules
