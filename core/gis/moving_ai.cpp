#include "core/gis/moving_ai.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace defilade {
namespace {

/// The lines of a file that are not blank, one at a time.
class Lines {
public:
    explicit Lines(std::string_view text)
        : lines_(split(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0), '\n')) {}

    /// Empty at the end.
    std::string_view next() {
        while (number_ < lines_.size()) {
            if (const std::string_view line = trimmed(lines_[number_++]); !line.empty()) {
                return line;
            }
        }
        return {};
    }

    std::string where() const { return fmt::format("line {}", number_); }

private:
    std::vector<std::string_view> lines_;
    std::size_t number_ = 0;
};

std::vector<std::string> wordsOf(std::string_view line) {
    const std::vector<std::string_view> words = piecesOf(line, " \t");
    return {words.begin(), words.end()};
}

int wholeNumber(std::string_view word, int lowest, int highest) {
    const std::optional<double> number = parseNumber(word);
    if (!number || *number < lowest || *number > highest || *number != std::floor(*number)) {
        throw Failure(fmt::format("{} does not fit here. Use a whole number from {} to {}.", inQuotes(word),
                                  lowest, highest));
    }
    return static_cast<int>(*number);
}

Terrain parseMap(Lines& lines) {
    Grid grid;
    for (std::string line = lowered(lines.next()); line != "map"; line = lowered(lines.next())) {
        const std::vector<std::string> words = wordsOf(line);
        if (words.size() == 2 && (words[0] == "height" || words[0] == "width")) {
            (words[0] == "height" ? grid.rows : grid.columns) = wholeNumber(words[1], 1, Grid::largestSide);
        } else if (words.size() != 2 || words[0] != "type") {
            throw Failure(
                "This is not a Moving AI map, which begins with lines for type, height, width and map.");
        }
    }
    if (grid.cells().empty()) {
        throw Failure("The map's height or width is missing. Give both before this line.");
    }
    grid.origin.y = grid.rows;
    Terrain terrain = Terrain::flat(grid);
    for (int row = 0; row < grid.rows; ++row) {
        const std::string_view line = lines.next();
        if (std::ssize(line) != grid.columns || line.find_first_not_of(".GS@OTW") != std::string_view::npos) {
            throw Failure(fmt::format("Each of the map's {} rows must be {} of the characters .GS@OTW.",
                                      grid.rows, grid.columns));
        }
        for (int column = 0; column < grid.columns; ++column) {
            const bool open = std::string_view(".GS").find(line[column]) != std::string_view::npos;
            terrain.ground.set({column, row}, open ? Ground::Open : Ground::Building);
        }
    }
    if (!lines.next().empty()) {
        throw Failure(
            fmt::format("The map has more rows than its height of {}. Correct the height.", grid.rows));
    }
    return terrain;
}

std::vector<BenchmarkProblem> parseProblems(Lines& lines, const Grid& map) {
    if (!lowered(lines.next()).starts_with("version")) {
        throw Failure("This is not a Moving AI problem list, which begins with \"version\".");
    }
    std::vector<BenchmarkProblem> problems;
    for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
        const std::vector<std::string> words = wordsOf(line);
        const std::optional<double> length = parseNumber(words.back());
        if (words.size() < 9 || !length) {
            throw Failure(
                "A problem needs a bucket, a map, its width and height, a start, a goal and a length.");
        }
        // From the end, as a map's name may hold spaces.
        const std::span<const std::string> figures = std::span(words).last(7);
        if (parseNumber(figures[0]) != map.columns || parseNumber(figures[1]) != map.rows) {
            throw Failure(fmt::format(
                "The problem is for a map of {} by {}, but this one is {} by {}. Name the right map.",
                figures[0], figures[1], map.columns, map.rows));
        }
        const auto cellFrom = [&](std::size_t i) {
            return Cell{wholeNumber(figures[i], 0, map.columns - 1),
                        wholeNumber(figures[i + 1], 0, map.rows - 1)};
        };
        problems.push_back({cellFrom(2), cellFrom(4), *length});
    }
    return problems;
}

template <class Parse>
auto loadLines(const Path& path, Parse parse) -> Loaded<std::invoke_result_t<Parse, Lines&>> {
    std::string text;
    std::optional<Lines> lines;
    try {
        text = readWholeFile(path);
        return {parse(lines.emplace(text)), {}};
    } catch (const Failure& failure) {
        return {{}, {{lines ? lines->where() : "", failure.what(), Severity::Error, path.string()}}};
    }
}

} // namespace

Loaded<Terrain> loadMovingAiMap(const Path& path) {
    return loadLines(path, parseMap);
}

Loaded<std::vector<BenchmarkProblem>> loadMovingAiProblems(const Path& path, const Grid& map) {
    return loadLines(path, [&](Lines& lines) { return parseProblems(lines, map); });
}

} // namespace defilade
