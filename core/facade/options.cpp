#include "core/facade/options.h"

#include "core/base/clock.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace defilade {

std::optional<double> Options::number(const std::string& name, double lowest, double highest) const {
    const std::optional<double> value = parseNumber(text(name));
    if (has(name) && (!value || *value < lowest || *value > highest)) {
        throw BadUsage(fmt::format("{}: {} is not allowed here. Use a number from {} to {}.", name,
                                   inQuotes(text(name)), lowest, highest));
    }
    return value;
}

std::optional<double> Options::seconds(const std::string& name, double lowest, double highest) const {
    const std::string typed = text(name);
    const std::optional<double> value = parseNumber(typed) ? parseNumber(typed) : parseSpan(typed);
    if (has(name) && (!value || *value < lowest || *value > highest)) {
        throw BadUsage(fmt::format("{}: {} is not allowed here. Use a number from {} to {}. That is seconds; "
                                   "1:15:00 or 2h will do too.",
                                   name, inQuotes(typed), lowest, highest));
    }
    return value;
}

std::optional<double> Options::wholeNumber(const std::string& name, double lowest, double highest) const {
    const std::optional<double> value = number(name, lowest, highest);
    if (value && *value != std::floor(*value)) {
        throw BadUsage(
            fmt::format("{}: {} is not allowed here. Use a whole number.", name, inQuotes(text(name))));
    }
    return value;
}

std::size_t choiceAmong(const std::vector<std::string>& names, std::string_view word,
                        std::string_view option) {
    const auto found = std::ranges::find(names, lowered(trimmed(word)), lowered);
    if (found == names.end()) {
        throw BadUsage(
            fmt::format("{}: {} is not allowed here. Use {}.", option, inQuotes(word), listOf(names)));
    }
    return found - names.begin();
}

Point placeOf(const Options& options, const std::string& option) {
    const std::string text = options.text(option);
    const std::vector<std::string_view> parts = split(text, ',');
    const std::optional<double> x = parseNumber(parts.front());
    const std::optional<double> y = parseNumber(parts.back());
    if (parts.size() != 2 || !x || !y) {
        throw BadUsage(fmt::format("{}: {} is not a position. Write X,Y in the terrain's metres.", option,
                                   inQuotes(text)));
    }
    return {*x, *y};
}

} // namespace defilade
