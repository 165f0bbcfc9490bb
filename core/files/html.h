#pragma once

#include <string>
#include <string_view>
#include <vector>

// The parts of a report: a page that needs no other file. Text is always escaped.
namespace defilade::html {

using Cells = std::vector<std::string>;

/// In pixels of 1/96 inch: the width of the text on an A4 page, which a Letter page has room for too.
inline constexpr int columnWidth = 700;

/// Up to the start of its body. No script runs in it but those that are named: `scripts` is as in a content
/// security policy.
std::string pageStart(std::string_view title, std::string_view scripts = "");

struct Picture {
    std::string jpeg;  ///< In base 64.
    double aspect = 1; ///< Its width over its height.
};

std::string picture(const Picture& shown, std::string_view description, int width = columnWidth);

std::string element(std::string_view tag, std::string_view text, std::string_view attributes = "");

/// A paragraph in a quieter colour.
std::string aside(std::string_view text);

/// The first row is the header. The first `wordy` columns are set to the left. Empty if there is no other
/// row.
std::string tableOf(std::string_view title, const std::vector<Cells>& rows, std::size_t wordy = 1);

} // namespace defilade::html
