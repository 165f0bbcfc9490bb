#pragma once

#include "core/files/files.h"
#include "core/mind/rules/reasoner.h"

#include <set>

namespace defilade {

inline constexpr std::size_t largestRuleFile = 4 << 20;

/// The text of a rule file, if it is sound. Its problems name the file.
Loaded<std::string>
loadRules(const Path& path, const std::function<std::string(const Path&, std::size_t most)>& read = readFile);

/// The whole input link for each decision cycle.
struct RuleInputs {
    std::vector<rules::Percept::Branches> cycles;
    std::shared_ptr<std::set<std::string>> words; ///< The text that they refer to.
};

/// From a JSON list.
Loaded<RuleInputs> loadRuleInputs(const Path& path);

struct RuleTrace {
    std::vector<std::string> stack;
    std::vector<std::string> output;
};

std::string rulesReport(const std::vector<RuleTrace>& cycles);

} // namespace defilade
