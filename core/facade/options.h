#pragma once

#include "core/base/geometry.h"

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

namespace defilade {

/// Options that make no sense.
struct BadUsage : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Values as a user wrote them, by the option's name.
class Options {
public:
    using Lookup = std::function<std::vector<std::string>(const std::string&)>;

    explicit Options(Lookup lookup) : lookup_(std::move(lookup)) {}

    std::vector<std::string> all(const std::string& name) const { return lookup_(name); }
    bool has(const std::string& name) const { return !all(name).empty(); }
    std::string text(const std::string& name) const { return has(name) ? all(name).back() : ""; }

    /// These throw BadUsage for a value that is not a number in range.
    std::optional<double> number(const std::string& name, double lowest, double highest) const;
    std::optional<double> seconds(const std::string& name, double lowest, double highest) const;
    std::optional<double> wholeNumber(const std::string& name, double lowest, double highest) const;

private:
    Lookup lookup_;
};

/// The place of `word` among `names`. Throws BadUsage, naming `option`.
std::size_t choiceAmong(const std::vector<std::string>& names, std::string_view word,
                        std::string_view option);

/// What that option says, as X,Y. Throws BadUsage.
Point placeOf(const Options& options, const std::string& option);

} // namespace defilade
