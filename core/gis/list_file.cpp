#include "core/gis/list_file.h"

#include "core/base/text.h"
#include "core/files/csv.h"
#include "core/files/encoding.h"
#include "core/gis/gps_error.h"
#include "core/gis/locator.h"
#include "core/gis/side_names.h"
#include "core/scenario/check.h"
#include "core/scenario/parameters.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace defilade {
namespace {

/// Its letters and digits in lower case, without a unit in brackets, and under our name for it.
std::string columnName(std::string_view heading) {
    std::string name = lowered(heading.substr(0, heading.find_first_of("([")));
    std::erase_if(
        name, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); });
    const std::string prefix = name.starts_with("goal") ? "goal" : "";
    static const std::map<std::string, std::string> others{
        {"name", "id"},          {"callsign", "id"},    {"type", "kind"},         {"latitude", "lat"},
        {"longitude", "lon"},    {"long", "lon"},       {"lng", "lon"},           {"easting", "x"},
        {"east", "x"},           {"northing", "y"},     {"north", "y"},           {"grid", "mgrs"},
        {"gridref", "mgrs"},     {"latn", "lat"},       {"lats", "lat"},          {"latituden", "lat"},
        {"latitudes", "lat"},    {"lone", "lon"},       {"lonw", "lon"},          {"longe", "lon"},
        {"longw", "lon"},        {"longitudee", "lon"}, {"longitudew", "lon"},    {"latdir", "ns"},
        {"londir", "ew"},        {"latref", "ns"},      {"lonref", "ew"},         {"we", "ew"},
        {"affiliation", "side"}, {"force", "side"},     {"range", "sensorrange"}, {"fov", "sensorfov"}};
    const auto found = others.find(name.substr(prefix.size()));
    return found == others.end() ? name : prefix + found->second;
}

bool namesAPlace(const std::vector<std::string>& headings) {
    const auto has = [&](const char* name) { return std::ranges::count(headings, name, columnName) > 0; };
    return has("mgrs") || (has("lat") && has("lon")) || (has("x") && has("y"));
}

/// True of 2,5 and 371.000,5 and 4.708.000.
bool suggestsDecimalCommas(const std::string& cell) {
    const bool commaLast = std::ranges::count(cell, ',') == 1 && cell.find_last_of(",.") == cell.find(',');
    return (commaLast || std::ranges::count(cell, '.') > 1) && !readingsOf(cell, true).empty();
}

/// A row's fault, and the column that it is in.
struct BadCell : Failure {
    BadCell(std::string name, const std::string& message) : Failure(message), column(std::move(name)) {}

    std::string column;
};

class ListReader {
public:
    ListReader(Scenario& scenario, const CsvTable& table)
        : scenario_(&scenario), table_(&table), locator_(scenario.terrain) {
        for (const CsvTable::Row& row : table.rows) {
            decimalCommas_ = decimalCommas_ || std::ranges::any_of(row.cells, suggestsDecimalCommas);
        }
    }

    Problems read() {
        for (std::size_t i = 0; i < table_->header.cells.size(); ++i) {
            const std::string name = columnName(table_->header.cells[i]);
            if (!name.empty() && !columns_.emplace(name, i).second) {
                return {{where(table_->header, name), "Two columns mean this. Remove one."}};
            }
        }
        setAsideReceiversColumns();
        for (const CsvTable::Row& row : table_->rows) {
            try {
                row_ = &row;
                readRow();
            } catch (const BadCell& bad) {
                problems_.push_back({where(row, bad.column), bad.what()});
            }
        }
        if (table_->rows.empty()) {
            problems_.push_back(
                {"", "There are no rows under the header. Add one for each unit or danger area."});
        }
        for (const auto& [name, index] : columns_) {
            const bool filled = std::ranges::any_of(table_->rows, [at = index](const CsvTable::Row& row) {
                return at < row.cells.size() && !row.cells[at].empty();
            });
            if (filled && !used_.contains(name) && !hasErrors(problems_)) {
                const std::optional<std::string> meant = nearestTo(name, {used_.begin(), used_.end()});
                problems_.push_back(
                    {where(table_->header, name),
                     "This column is not used." + (meant ? " Did you mean " + inQuotes(*meant) + '?' : ""),
                     Severity::Warning});
            }
        }
        return problems_;
    }

private:
    /// A GPS receiver's Height is above the sea, and its Speed is whatever it was at the time, in no stated
    /// unit. Neither is a setting.
    void setAsideReceiversColumns() {
        const auto isStature = [&](const CsvTable::Row& row) {
            row_ = &row;
            const auto fits = [](double metres) { return metres >= 0.3 && metres <= 4; };
            return cell("height").empty() ||
                   std::ranges::any_of(readingsOf(cell("height"), decimalCommas_), fits);
        };
        const auto setAside = [&](const std::string& column, const std::string& why) {
            problems_.push_back(
                {where(table_->header, column), "This column is not used, as " + why, Severity::Warning});
            columns_.erase(column);
        };
        bool fromReceiver =
            std::ranges::any_of(std::array{"ele", "elevation", "alt", "altitude", "hdop", "satellites"},
                                [&](const char* column) { return columns_.contains(column); });
        if (columns_.contains("height") &&
            (columns_.contains("stature") || !std::ranges::all_of(table_->rows, isStature))) {
            setAside("height",
                     "it is taken for height above the sea. For how tall a unit is, call it Stature.");
            fromReceiver = true;
        }
        if (auto stature = columns_.extract("stature")) {
            columns_["height"] = stature.mapped();
        }
        if (fromReceiver && columns_.contains("speed") &&
            table_->header.cells[columns_.at("speed")].find_first_of("([") == std::string::npos) {
            setAside("speed",
                     "it is taken for a GPS receiver's reading. To set a unit's speed, call it Speed (m/s).");
        }
    }

    std::string where(const CsvTable::Row& row, const std::string& column) const {
        return fmt::format("line {}{}", row.line,
                           columns_.contains(column) ? ", " + table_->header.cells[columns_.at(column)] : "");
    }

    std::string cell(const std::string& column) {
        used_.insert(column);
        const auto found = columns_.find(column);
        return found != columns_.end() && found->second < row_->cells.size() ? row_->cells[found->second]
                                                                             : "";
    }

    /// The one reading of the cell that is `plausible`, or else its first.
    std::optional<double> number(const std::string& column, const std::function<bool(double)>& plausible) {
        const std::vector<double> readings = readingsOf(cell(column), decimalCommas_);
        if (std::ranges::count_if(readings, plausible) > 1) {
            throw BadCell(column, fmt::format("{} could be {} or {}. Write it without a thousands separator, "
                                              "or with more or fewer decimals.",
                                              inQuotes(cell(column)), readings[0], readings[1]));
        }
        const auto found = std::ranges::find_if(readings, plausible);
        return readings.empty() ? std::nullopt
                                : std::optional(found != readings.end() ? *found : readings.front());
    }

    double coordinate(const std::string& column, double lowest, double highest) {
        const std::optional<double> value =
            number(column, [=](double reading) { return reading >= lowest && reading <= highest; });
        if (!value) {
            throw BadCell(column, inQuotes(cell(column)) + " is not a number. Give metres.");
        }
        return *value;
    }

    /// One of `hemispheres`, from a column such as E/W or a heading such as Longitude (W); empty if neither
    /// says.
    std::string hemisphereOf(const std::string& column, const std::string& hemispheres) {
        const std::string beside = column.substr(0, column.size() - 3) + lowered(hemispheres);
        if (!cell(beside).empty()) {
            return cell(beside);
        }
        const std::vector<std::string> words =
            wordsIn(columns_.contains(column) ? table_->header.cells[columns_.at(column)] : "");
        const auto says = [&](const char* letter, const char* word) {
            return std::ranges::count(words, letter) + std::ranges::count(words, word) > 0;
        };
        const bool positive = hemispheres == "NS" ? says("n", "north") : says("e", "east");
        const bool negative = hemispheres == "NS" ? says("s", "south") : says("w", "west");
        return negative && !positive ? hemispheres.substr(1) : "";
    }

    double angle(const std::string& column, double limit, const std::string& hemispheres) {
        std::string text = cell(column);
        const std::string hemisphere = lowered(hemisphereOf(column, hemispheres));
        if (!hemisphere.empty() && text.find_first_of("NSEWnsew") == std::string::npos) {
            // The sign of -3.2 under Longitude (W) says the same thing again.
            if (text.starts_with('-') && hemisphere.starts_with(lowered(hemispheres).back())) {
                text.erase(0, 1);
            }
            text += static_cast<char>(std::toupper(static_cast<unsigned char>(hemisphere.front())));
        } else if (const std::optional<double> value =
                       number(column, [=](double reading) { return std::abs(reading) <= limit; })) {
            return *value;
        }
        try {
            std::ranges::replace(text, ',', '.');
            return Locator::parseAngle(text, hemispheres);
        } catch (const Failure& failure) {
            throw BadCell(column, failure.what());
        }
    }

    /// From the columns whose names begin with `prefix`; nothing if they are empty.
    std::optional<Point> place(const std::string& prefix) {
        const Grid& grid = scenario_->terrain.grid;
        const auto given = [&](const char* one, const char* other) {
            // Both are read, which marks both as used.
            const bool hasOther = !cell(prefix + other).empty();
            return !cell(prefix + one).empty() || hasOther;
        };
        const std::array ways{given("mgrs", "mgrs"), given("lat", "lon"), given("x", "y")};
        const auto* way = std::ranges::find(ways, true);
        if (way == ways.end()) {
            return std::nullopt;
        }
        const std::string column = prefix + std::array{"mgrs", "lat", "x"}.at(way - ways.begin());
        try {
            Point point;
            if (ways[0]) {
                point = locator_.fromMgrs(cell(column));
            } else if (ways[1]) {
                point = locator_.fromDegrees({angle(column, 90, "NS"), angle(prefix + "lon", 180, "EW")});
            } else {
                point = {coordinate(column, grid.bounds().low.x, grid.bounds().high.x),
                         coordinate(prefix + "y", grid.bounds().low.y, grid.bounds().high.y)};
            }
            return grid.contains(point) ? point : throw Failure(offTheMap(grid, point));
        } catch (const BadCell&) {
            throw;
        } catch (const Failure& failure) {
            throw BadCell(column, failure.what());
        }
    }

    Value valueFor(const Description& described, const std::string& column) {
        const std::string text = cell(column);
        const std::string word = lowered(text);
        if (described.kind == Description::Kind::Flag &&
            (word == "yes" || word == "no" || word == "1" || word == "0")) {
            return word == "yes" || word == "1";
        }
        if (const std::optional<Side> side = column == "side" ? sideCalled(text) : std::nullopt) {
            return std::string(nameOf(*side));
        }
        if (!described.numeric()) {
            return described.parse(text);
        }
        const std::string& heading = table_->header.cells[columns_.at(column)];
        const std::size_t bracket = heading.find_first_of("([");
        const std::string unit =
            bracket == std::string::npos
                ? ""
                : lowered(trimmed(heading.substr(bracket + 1, heading.find_first_of(")]") - bracket - 1)));
        static const std::map<std::pair<std::string, std::string>, double> conversions{
            {{"km/h", "m/s"}, 1 / 3.6}, {{"kph", "m/s"}, 1 / 3.6}, {{"mph", "m/s"}, 0.44704},
            {{"km", "m"}, 1000},        {{"ft", "m"}, 0.3048},     {{"min", "s"}, 60}};
        const auto conversion = conversions.find({unit, described.unit});
        const double factor = conversion != conversions.end() ? conversion->second : 1;
        if (!unit.empty() && factor == 1 && unit != described.unit &&
            (described.unit != "°" || !unit.starts_with("deg")) &&
            (described.unit != "m" || !unit.starts_with("met"))) {
            throw BadCell(column, fmt::format("This column is in {}. Use {}.", unit, described.accepted()));
        }
        const std::optional<double> value =
            number(column, [&](double reading) { return !described.fault(reading * factor); });
        return value ? Value(*value * factor) : Value(text);
    }

    template <class Item>
    void add(Item item, std::vector<Item>& items, const char* noun) {
        if (items.size() >= mostOfAKind) {
            throw Failure(fmt::format("With this list there would be more than {} {}s. Add a part of it.",
                                      mostOfAKind, noun));
        }
        for (const Parameter<Item>& described : parametersOf<Item>()) {
            const std::string column = columnName(described.key);
            if (!described.placed() && described.kind != Description::Kind::NameList &&
                !cell(column).empty()) {
                const Value value = valueFor(described, column);
                if (const std::optional<std::string> fault = described.fault(value)) {
                    throw BadCell(column, *fault);
                }
                described.set(item, value);
            }
        }
        const std::string wanted = std::exchange(
            item.id.text, freshName(item.id.text.empty() ? noun : item.id.text, namesOf(items)));
        if (!wanted.empty() && wanted != item.id.text) {
            problems_.push_back({where(*row_, "id"),
                                 fmt::format("{} is taken, so this one is called {}.", inQuotes(wanted),
                                             inQuotes(item.id.text)),
                                 Severity::Warning});
        }
        items.push_back(std::move(item));
    }

    /// A danger area's side is the one that laid it.
    LaidBy layer() {
        const std::optional<Side> side = sideCalled(cell("side"));
        if (!side && !cell("side").empty()) {
            throw BadCell("side", inQuotes(cell("side")) + " is not a side. Use blue, red or neutral.");
        }
        if (side == Side::Blue) {
            return LaidBy::Blue;
        }
        return side == Side::Red ? LaidBy::Red : LaidBy::Nobody;
    }

    void readRow() {
        const std::size_t width = table_->header.cells.size();
        if (row_->cells.size() > width &&
            !std::ranges::all_of(std::span(row_->cells).subspan(width), &std::string::empty)) {
            throw BadCell("", "The row has more cells than the header. Put quotation marks round any that "
                              "holds a separator.");
        }
        const std::string kind = lowered(cell("kind"));
        static const std::set<std::string> hazardWords{"hazard", "danger", "danger area",
                                                       "ied",    "mine",   "minefield"};
        const bool hazard = hazardWords.contains(kind);
        if (!hazard && !kind.empty() && kind != "unit") {
            throw BadCell("kind", inQuotes(cell("kind")) +
                                      " does not say whether this is a unit or a danger area. "
                                      "Write unit or hazard, or rename the column.");
        }
        const std::optional<Point> position = place("");
        if (!position) {
            throw BadCell("", "The row has no position. Give it one, or remove the row.");
        }
        if (hazard || (kind.empty() && !cell("radius").empty())) {
            add(Hazard{.position = position, .laidBy = layer()}, scenario_->hazards, "danger area");
        } else {
            add(Unit{.position = *position, .goal = place("goal")}, scenario_->units, "unit");
            if (const std::string mended = mendGpsError(scenario_->units.back(), *scenario_);
                !mended.empty()) {
                problems_.push_back({where(*row_, ""), mended, Severity::Warning});
            }
        }
    }

    Scenario* scenario_;
    const CsvTable* table_;
    Locator locator_;
    bool decimalCommas_ = false;
    std::map<std::string, std::size_t> columns_;
    std::set<std::string> used_;
    const CsvTable::Row* row_ = nullptr;
    Problems problems_;
};

} // namespace

Loaded<Scenario> withListAdded(Scenario scenario, const Path& path, const std::string& encoding) {
    Problems problems;
    try {
        const std::string bytes = readWholeFile(path);
        const std::string used = encoding.empty() ? detectEncoding(bytes) : encoding;
        const std::optional<CsvTable> table = parseCsv(inUtf8(bytes, used), namesAPlace);
        if (!table) {
            throw Failure("No row is a header that says where things are. Save it as CSV, with a column "
                          "called MGRS, or with Latitude and Longitude, or X and Y.");
        }
        problems = ListReader(scenario, *table).read();
        if (encoding.empty() && isGuess(used)) {
            problems.push_back(encodingNotice(used));
        }
    } catch (const Failure& failure) {
        problems.push_back({"", failure.what()});
    }
    blame(problems, path.string());
    return {hasErrors(problems) ? std::nullopt : std::optional(std::move(scenario)), problems};
}

} // namespace defilade
