#include "core/base/text.h"
#include "core/io/gis/import_steps.h"

// Towns are open ground unless they are solidly built, since at these scales "developed" includes every
// street.
namespace defilade::gis {
namespace {

using enum Ground;

const CoverTable& nlcd() {
    static const CoverTable table{{11, {"Open water", Water}},
                                  {12, {"Ice and snow", Open}},
                                  {21, {"Developed, open", Open}},
                                  {22, {"Developed, low", Open}},
                                  {23, {"Developed, medium", Open}},
                                  {24, {"Developed, high", Building}},
                                  {31, {"Barren", Open}},
                                  {41, {"Deciduous forest", Forest}},
                                  {42, {"Evergreen forest", Forest}},
                                  {43, {"Mixed forest", Forest}},
                                  {51, {"Dwarf scrub", Scrub}},
                                  {52, {"Shrub", Scrub}},
                                  {71, {"Grassland", Open}},
                                  {72, {"Sedge", Open}},
                                  {73, {"Lichens", Open}},
                                  {74, {"Moss", Open}},
                                  {81, {"Pasture", Open}},
                                  {82, {"Crops", Open}},
                                  {90, {"Woody wetland", Marsh}},
                                  {95, {"Herbaceous wetland", Marsh}}};
    return table;
}

const CoverTable& worldCover() {
    static const CoverTable table{
        {10, {"Trees", Forest}},      {20, {"Shrubland", Scrub}},      {30, {"Grassland", Open}},
        {40, {"Cropland", Open}},     {50, {"Built-up", Building}},    {60, {"Bare", Open}},
        {70, {"Snow and ice", Open}}, {80, {"Water", Water}},          {90, {"Wetland", Marsh}},
        {95, {"Mangroves", Marsh}},   {100, {"Moss and lichen", Open}}};
    return table;
}

const CoverTable& corine() {
    static const CoverTable table = [] {
        // Each is the first code of a group, and how many follow from it.
        const std::vector<std::tuple<int, int, CoverClass>> groups{{111, 1, {"Continuous urban", Building}},
                                                                   {112, 1, {"Discontinuous urban", Open}},
                                                                   {121, 1, {"Industrial", Building}},
                                                                   {122, 1, {"Road and rail", Road}},
                                                                   {123, 2, {"Port or airport", Open}},
                                                                   {131, 3, {"Mine, dump or works", Open}},
                                                                   {141, 2, {"Urban green", Open}},
                                                                   {211, 2, {"Arable", Open}},
                                                                   {213, 1, {"Rice", Marsh}},
                                                                   {221, 3, {"Vines or orchards", Scrub}},
                                                                   {231, 1, {"Pasture", Open}},
                                                                   {241, 3, {"Mixed farmland", Open}},
                                                                   {244, 1, {"Agro-forestry", Scrub}},
                                                                   {311, 3, {"Forest", Forest}},
                                                                   {321, 1, {"Grassland", Open}},
                                                                   {322, 3, {"Heath or shrub", Scrub}},
                                                                   {331, 5, {"Bare or sparse", Open}},
                                                                   {411, 2, {"Inland wetland", Marsh}},
                                                                   {421, 3, {"Coastal wetland", Marsh}},
                                                                   {511, 2, {"Inland water", Water}},
                                                                   {521, 3, {"Sea", Water}}};
        CoverTable classes;
        for (const auto& [first, count, kind] : groups) {
            for (int code = first; code < first + count; ++code) {
                classes[code] = kind;
            }
        }
        return classes;
    }();
    return table;
}

/// CORINE's rasters number the same 44 classes from 1.
CoverTable corineByRank() {
    CoverTable table;
    for (const auto& [code, kind] : corine()) {
        table.emplace(static_cast<int>(table.size()) + 1, kind);
    }
    return table;
}

CoverTable ownCodes() {
    CoverTable table;
    for (const Ground ground : allGrounds) {
        table[static_cast<int>(ground)] = {std::string(nameOf(ground)), ground};
    }
    return table;
}

} // namespace

std::optional<Ground> groundNamedIn(std::string_view text) {
    static const std::vector<std::pair<Ground, std::vector<std::string_view>>> stems{
        {Marsh, {"marsh", "wetland", "swamp", "bog", "mangrove"}},
        {Bridge, {"bridge"}},
        {Road, {"road", "highway", "street", "motorway", "trail"}},
        {Water,
         {"water", "river", "stream", "lake", "canal", "reservoir", "pond", "creek", "ocean", "hydro"}},
        {Scrub, {"scrub", "shrub", "heath", "bush", "orchard", "vineyard"}},
        {Forest, {"forest", "wood", "tree"}},
        {Building, {"building", "built", "house"}},
        {Open,
         {"open", "grass", "herb", "crop", "cultivat", "pasture", "meadow", "farm", "barren", "bare",
          "developed", "urban", "snow", "sand", "rock"}}};
    std::string words = ' ' + lowered(text);
    std::ranges::replace_if(words, [](char letter) { return letter < 'a' || letter > 'z'; }, ' ');
    for (const auto& [ground, list] : stems) {
        if (std::ranges::any_of(list, [&](std::string_view stem) {
                return words.find(' ' + std::string(stem)) != std::string::npos;
            })) {
            return ground;
        }
    }
    return std::nullopt;
}

std::pair<CoverTable, std::string> recogniseCover(const std::vector<int>& codes,
                                                  const std::vector<std::string>& names, const Path& file) {
    const std::string fileName = lowered(file.filename().string());
    const bool calledCorine =
        fileName.find("clc") != std::string::npos || fileName.find("corine") != std::string::npos;
    std::vector<std::pair<CoverTable, std::string>> standards{
        {nlcd(), "NLCD"}, {worldCover(), "ESA WorldCover"}, {corine(), "CORINE"}};
    const auto rankedCorine = standards.begin() + (calledCorine ? 0 : 3);
    if (calledCorine || (names.empty() && !codes.empty() && codes.back() > 22)) {
        standards.insert(rankedCorine, {corineByRank(), "CORINE, numbered 1 to 44"});
    }
    if (names.empty()) {
        standards.insert(standards.begin() + (calledCorine ? 1 : 0), {ownCodes(), "Defilade's own codes"});
    }

    CoverTable table;
    for (const auto& [standard, title] : standards) {
        // These stand for no data in one product or another, often without the file saying so.
        const auto blank = [](int code) {
            return code <= 0 || code == 48 || code == 127 || code == 128 || code == 250 || code == 255 ||
                   code == 999;
        };
        table.clear();
        for (const int code : codes) {
            if (standard.contains(code) || blank(code)) {
                table[code] = standard.contains(code) ? standard.at(code) : CoverClass{"No data", Open};
            }
        }
        if (table.size() == codes.size()) {
            return {table, title};
        }
    }
    table.clear();
    for (const int code : codes) {
        const std::string name = code >= 0 && code < std::ssize(names) ? names[code] : "";
        table[code] = {name, groundNamedIn(name)};
    }
    return {table, names.empty() ? "" : "the names of its classes"};
}

} // namespace defilade::gis
