#include "core/files/json.h"

#include "core/base/text.h"
#include "core/scenario/check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace defilade {
namespace {

constexpr std::size_t deepestNesting = 64;
constexpr std::size_t widestLine = 100;

/// Says what is wrong at `offset`, where the parser gave up, in words that need no knowledge of JSON.
std::string explainSyntax(std::string_view text, std::size_t offset, std::string_view parserSays) {
    const std::string_view before = trimmed(text.substr(0, offset));
    const std::string_view rest = text.substr(offset);
    const auto says = [&](std::string_view words) {
        return parserSays.find(words) != std::string_view::npos;
    };
    if (rest.empty()) {
        return "The file ends too soon. Close every open bracket and quotation mark, or use a whole copy.";
    }
    if (says("UTF-8")) {
        return "The text is not in UTF-8. Save it again with that encoding.";
    }
    if (says("after backslash")) {
        return "A backslash in text must be doubled. In a path, use / instead.";
    }
    if (says("invalid string")) {
        return "The text is not closed on this line, or holds a tab. Add the closing quotation mark.";
    }
    if (before.ends_with(',') && (rest.starts_with('}') || rest.starts_with(']'))) {
        return "There is a comma before this closing bracket. Remove the comma.";
    }
    if (rest.starts_with('/') || rest.starts_with('#')) {
        return "JSON has no comments. Remove this one, or move it into \"description\".";
    }
    if (rest.starts_with('\'') || rest.starts_with("“") || rest.starts_with("”")) {
        return "Use straight double quotation marks (\") round names and text.";
    }
    if (static_cast<unsigned char>(rest.front()) >= 0x80) {
        return "There is a special character here, such as a no-break space or a typographic minus. Type it "
               "again plainly.";
    }
    if (says("invalid literal") || says("invalid number")) {
        return "This is not a JSON value. Use a number such as 0.5, true, false, or text in quotation marks.";
    }
    return "This is not valid JSON. Look here and just before for a missing comma, colon, bracket or "
           "quotation mark.";
}

Problem syntaxProblem(std::string_view text, const Json::parse_error& error) {
    const std::size_t offset = std::min(std::max<std::size_t>(error.byte, 1) - 1, text.size());
    const std::string_view before = text.substr(0, offset);
    const std::size_t column = offset - (before.rfind('\n') + 1) + 1;
    return {fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1, column),
            explainSyntax(text, offset, error.what())};
}

/// Sees each part of the text before it is parsed in earnest, which takes time in the square of the number of
/// entries in a group. Too many are refused here, before they are all read.
class ParseWatch : public Json::json_sax_t {
public:
    Problems problems;

    bool null() override { return count(); }
    bool boolean(bool /*value*/) override { return count(); }
    bool number_integer(number_integer_t /*value*/) override { return count(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count(); }
    bool string(string_t& /*value*/) override { return count(); }
    bool binary(binary_t& /*value*/) override { return count(); }
    bool start_object(std::size_t /*size*/) override { return open(false); }
    bool start_array(std::size_t /*size*/) override { return open(true); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        Level& level = levels_.back();
        level.key = name;
        if (!level.keys.insert(name).second) {
            problems.push_back({name, "This is given twice in the same place. Remove one."});
        }
        return true;
    }

    /// The parse in earnest finds it again.
    bool parse_error(std::size_t /*place*/, const std::string& /*token*/,
                     const Json::exception& /*error*/) override {
        return false;
    }

private:
    struct Level {
        std::string name;
        std::size_t most = mostOfAKind;
        std::set<std::string> keys;
        std::string key; ///< The latest.
        std::size_t entries = 0;
    };

    bool count() {
        if (Level& level = levels_.back(); ++level.entries > level.most) {
            throw Failure(
                fmt::format("{} has more than {} entries, which is the most that there can be. Remove some.",
                            level.name.empty() ? "It" : inQuotes(level.name), level.most));
        }
        return true;
    }

    bool open(bool list) {
        count();
        if (levels_.size() > deepestNesting + 1) {
            throw Failure(fmt::format(
                "Its brackets are nested more than {} deep, so it is not one of Defilade's files.",
                deepestNesting));
        }
        const std::string name = levels_.back().key;
        levels_.push_back({name, list ? mostIn(name) : mostOfAKind});
        return true;
    }

    bool close() {
        levels_.pop_back();
        return problems.size() <= mostOfAKind;
    }

    std::vector<Level> levels_{1};
};

std::string formatScalar(const Json& json) {
    if (json.is_number_float() && std::isfinite(json.get<double>())) {
        return formatNumber(json.get<double>() + 0.0);
    }
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string formatAt(const Json& json, std::size_t indent) {
    if (!json.is_structured() || json.empty()) {
        return formatScalar(json);
    }
    std::vector<std::string> parts;
    for (const auto& [key, value] : json.items()) {
        parts.push_back((json.is_object() ? formatScalar(key) + ": " : "") + formatAt(value, indent + 2));
    }
    const std::string oneLine = fmt::format("{}", fmt::join(parts, ", "));
    if (indent > 0 && indent + oneLine.size() <= widestLine - 20 && oneLine.find('\n') == std::string::npos) {
        return json.is_object() ? "{ " + oneLine + " }" : '[' + oneLine + ']';
    }
    const std::string margin = '\n' + std::string(indent, ' ');
    return fmt::format("{}{}  {}{}{}", json.is_object() ? '{' : '[', margin,
                       fmt::join(parts, ',' + margin + "  "), margin, json.is_object() ? '}' : ']');
}

} // namespace

Loaded<Json> parseJson(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) {
        text.remove_prefix(3);
    }
    if (text.find('\0') != std::string_view::npos) {
        return {{},
                {{"", "The file is not text in UTF-8. If it is text, save it again with that encoding."}}};
    }
    if (trimmed(text).empty()) {
        return {{}, {{"", "The file is empty. Use another copy."}}};
    }
    ParseWatch watch;
    try {
        Json::sax_parse(text, &watch);
        if (!watch.problems.empty()) {
            return {{}, watch.problems};
        }
        return {Json::parse(text), {}};
    } catch (const Json::parse_error& error) {
        return {{}, {syntaxProblem(text, error)}};
    } catch (const Json::out_of_range&) {
        return {{}, {{"", "One of its numbers is too large to hold. Make it smaller."}}};
    } catch (const Failure& failure) {
        return {{}, {{"", failure.what()}}};
    }
}

std::string formatJson(const Json& json) {
    return formatAt(json, 0) + '\n';
}

} // namespace defilade
