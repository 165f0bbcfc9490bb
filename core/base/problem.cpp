#include "core/base/problem.h"

#include <algorithm>

namespace defilade {

std::string Problem::text() const {
    const auto lead = [](const std::string& part) { return part.empty() ? part : part + ": "; };
    return lead(file) + lead(where) + message;
}

bool hasErrors(const Problems& problems) {
    return std::ranges::any_of(problems,
                               [](const Problem& problem) { return problem.severity == Severity::Error; });
}

void blame(Problems& problems, const std::string& file) {
    for (Problem& problem : problems) {
        if (problem.file.empty()) {
            problem.file = file;
        }
    }
}

void append(Problems& problems, const Problems& more) {
    problems.insert(problems.end(), more.begin(), more.end());
}

} // namespace defilade
