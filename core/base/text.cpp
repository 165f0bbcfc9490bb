#include "core/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <numeric>

namespace defilade {
namespace {

/// How many letters must be added, removed or replaced to turn `a` into `b`.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t swapped = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({swapped, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

bool continuesLetter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? ""
                                           : text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lowered(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::vector<std::string_view> piecesOf(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (std::size_t from = text.find_first_not_of(separators); from != std::string_view::npos;) {
        const std::size_t to = text.find_first_of(separators, from);
        pieces.push_back(text.substr(from, to - from));
        from = text.find_first_not_of(separators, to);
    }
    return pieces;
}

std::optional<double> parseNumber(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || end != text.end() || !std::isfinite(number)) {
        return std::nullopt;
    }
    return number;
}

std::string formatNumber(double number) {
    return fmt::format("{}", number);
}

std::string formatPoint(Point point) {
    return fmt::format("({}, {})", std::round(point.x * 10) / 10, std::round(point.y * 10) / 10);
}

std::string formatDistance(double metres) {
    return metres < 999.5 ? fmt::format("{:.0f} m", metres) : fmt::format("{:.1f} km", metres / 1000);
}

std::string inQuotes(std::string_view text) {
    std::size_t kept = std::min<std::size_t>(text.size(), 80);
    while (kept > 0 && kept < text.size() && continuesLetter(text[kept])) {
        --kept;
    }
    std::string shown;
    for (const char letter : text.substr(0, kept)) {
        const auto code = static_cast<unsigned char>(letter);
        shown += code < ' ' ? fmt::format("\\x{:02X}", code) : std::string(1, letter);
    }
    return fmt::format("\"{}{}\"", shown, kept < text.size() ? "…" : "");
}

std::string listOf(const std::vector<std::string>& words, std::string_view conjunction) {
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) {
            text += i + 1 < words.size() ? ", " : fmt::format(" {} ", conjunction);
        }
        text += words[i];
    }
    return text;
}

std::string shortListOf(std::vector<std::string> words) {
    constexpr std::size_t mostNamed = 8;
    if (words.size() > mostNamed + 1) {
        words[mostNamed] = fmt::format("{} more", words.size() - mostNamed);
        words.resize(mostNamed + 1);
    }
    return listOf(words, "and");
}

std::optional<std::string> nearestTo(std::string_view word, const std::vector<std::string>& known) {
    const std::string typed = lowered(word.substr(0, 100));
    const auto gap = [&](const std::string& candidate) { return editDistance(typed, lowered(candidate)); };
    const auto nearest = std::ranges::min_element(known, {}, gap);
    if (nearest != known.end() && gap(*nearest) <= std::max<std::size_t>(2, typed.size() / 3) &&
        gap(*nearest) < nearest->size()) {
        return *nearest;
    }
    return std::nullopt;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& known) {
    if (known.empty()) {
        return "There are none.";
    }
    if (const std::optional<std::string> nearest = nearestTo(word, known)) {
        return fmt::format("Did you mean \"{}\"?", *nearest);
    }
    constexpr std::size_t mostListed = 24;
    if (known.size() > mostListed) {
        return fmt::format("There are {}, such as {}.", known.size(),
                           listOf({known.begin(), known.begin() + 3}));
    }
    return fmt::format("Use {}.", listOf(known));
}

std::size_t countCharacters(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continuesLetter));
}

std::string_view firstCharacters(std::string_view text, std::size_t count) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!continuesLetter(text[i]) && count-- == 0) {
            return text.substr(0, i);
        }
    }
    return text;
}

std::string asName(std::string_view text) {
    std::string name(trimmed(text));
    std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, ' ');
    if (!isUtf8(name)) {
        std::ranges::replace_if(name, [](unsigned char byte) { return byte >= 0x80; }, '?');
    }
    return std::string(trimmed(firstCharacters(name, longestName)));
}

std::string replaceAll(std::string_view text, std::string_view old, std::string_view with) {
    std::string result;
    for (std::size_t at = text.find(old); at != std::string_view::npos; at = text.find(old)) {
        result.append(text.substr(0, at)).append(with);
        text.remove_prefix(at + old.size());
    }
    return result.append(text);
}

std::vector<std::string> wordsIn(std::string_view text) {
    const auto isSmall = [](unsigned char letter) {
        return (letter >= 'a' && letter <= 'z') || letter >= 0x80;
    };
    const auto isCapital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
    std::vector<std::string> words;
    char before = ' ';
    for (const char letter : text) {
        if (isSmall(letter) || isCapital(letter) || isDigit(letter)) {
            const bool continues =
                isDigit(letter) ? isDigit(before) : isCapital(before) || (isSmall(before) && isSmall(letter));
            if (!continues) {
                words.emplace_back();
            }
            words.back() += lowered({&letter, 1});
        }
        before = letter;
    }
    return words;
}

bool isUtf8(std::string_view text) {
    while (!text.empty()) {
        const auto lead = static_cast<unsigned char>(text.front());
        const int ones = std::countl_one(lead);
        const auto size = static_cast<std::size_t>(std::max(ones, 1));
        if (ones == 1 || ones > 4 || text.size() < size) {
            return false;
        }
        std::uint32_t code = lead & (0x7FU >> static_cast<unsigned>(ones));
        for (const char byte : text.substr(1, size - 1)) {
            if (!continuesLetter(byte)) {
                return false;
            }
            code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
        }
        constexpr std::array<std::uint32_t, 5> lowest{0, 0, 0x80, 0x800, 0x10000};
        if (code < lowest.at(size) || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) {
            return false;
        }
        text.remove_prefix(size);
    }
    return true;
}

} // namespace defilade
