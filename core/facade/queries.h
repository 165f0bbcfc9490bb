#pragma once

#include "core/ask/question.h"
#include "core/facade/options.h"

namespace defilade {

/// How a user gives a part of a Query.
struct QueryOption {
    Names keys; ///< It serves a question that reads any of these.
    std::string name;
    std::string placeholder; ///< Empty if it takes no value.
    std::string help;
    bool repeated = false;

    bool serves(const Question& question) const {
        return std::ranges::any_of(keys, [&](const std::string& key) { return question.reads(key); });
    }
};

const std::vector<QueryOption>& queryOptions();

// Among `options`, each name has `dashes` before it. These throw BadUsage or Failure.

/// Refuses an option that has no bearing on it.
const Question& questionFor(const std::string& name, const Options& options, const std::string& dashes);

/// Looks only at the options that serve it.
Query queryFrom(const Options& options, const std::string& dashes, const Question& question,
                const Scenario& scenario);

/// For the moment that the query names. Throws Failure or Cancelled.
Answer answerOf(const Question& question, const Asking& asking);

/// With the posts or the weights that the answer proposes.
Scenario withProposals(const Answer& answer, const Asking& asking);

/// Throws BadUsage, which names the `option`, if there is none.
const Question& questionNamed(const std::string& name, std::string_view option);

} // namespace defilade
