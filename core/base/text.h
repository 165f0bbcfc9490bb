#pragma once

#include "core/base/geometry.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace defilade {

std::string_view trimmed(std::string_view text);

/// ASCII letters in lower case; everything else unchanged.
std::string lowered(std::string_view text);

/// The parts between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The parts between any of those separators, without the empty ones.
std::vector<std::string_view> piecesOf(std::string_view text, std::string_view separators);

/// A finite number with a decimal point, whatever the locale. Nothing if anything else is in `text`.
std::optional<double> parseNumber(std::string_view text);

/// The shortest text that reads back as `number`.
std::string formatNumber(double number);

/// "(x, y)", to a tenth of a metre.
std::string formatPoint(Point point);

/// "850 m" or "12.3 km".
std::string formatDistance(double metres);

/// `text` in quotes, cut short if it is long.
std::string inQuotes(std::string_view text);

/// "a, b or c", or with another `conjunction`.
std::string listOf(const std::vector<std::string>& words, std::string_view conjunction = "or");

/// "a, b and c", but with only the first few of many.
std::string shortListOf(std::vector<std::string> words);

/// A sentence that helps someone who wrote `word` instead of one of `known`: the likely one, or else them
/// all.
std::string suggestion(std::string_view word, const std::vector<std::string>& known);

/// The one of `known` that `word` may be a misspelling of.
std::optional<std::string> nearestTo(std::string_view word, const std::vector<std::string>& known);

/// In characters.
inline constexpr std::size_t longestName = 100;

/// Of UTF-8 text, in code points.
std::size_t countCharacters(std::string_view text);

/// At most that many from its start.
std::string_view firstCharacters(std::string_view text, std::size_t count);

/// Anyone's text as a name: on one line, cut to length, and trimmed. It may be empty.
std::string asName(std::string_view text);

/// With each `old` replaced.
std::string replaceAll(std::string_view text, std::string_view old, std::string_view with);

/// Its runs of ASCII letters and of digits, in lower case. A capital after a small letter begins another, and
/// letters of other alphabets count as letters.
std::vector<std::string> wordsIn(std::string_view text);

/// False for text that is not well-formed UTF-8.
bool isUtf8(std::string_view text);

} // namespace defilade
