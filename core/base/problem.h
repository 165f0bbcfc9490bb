#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace defilade {

enum class Severity { Warning, Error };

/// Something wrong with what a user wrote.
struct Problem {
    std::string where; ///< A field, as in units.scout.speed, or a line and column; empty for the whole file.
    std::string message; ///< Whole sentences: the cause, then the cure.
    Severity severity = Severity::Error;
    std::string file;

    bool operator==(const Problem&) const = default;

    /// "file: where: message", leaving out what is empty.
    std::string text() const;
};

using Problems = std::vector<Problem>;

bool hasErrors(const Problems& problems);

/// Names `file` in each problem that names none yet.
void blame(Problems& problems, const std::string& file);

void append(Problems& problems, const Problems& more);

/// What a loader returns. `value` is missing only if `problems` holds an error that says why.
template <class T>
struct Loaded {
    std::optional<T> value;
    Problems problems;
};

/// An operation that could not be done, with a message that is fit to show to a user.
struct Failure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

} // namespace defilade
