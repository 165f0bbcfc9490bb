#include "core/io/msdl/msdl.h"
#include "core/scenario/check.h"
#include "tests/support/folders.h"
#include "tests/support/maps.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

using ::testing::HasSubstr;

TEST(Msdl, TheSamplesImport) {
    if (!std::filesystem::exists(outsideData("msdl"))) {
        GTEST_SKIP() << "There are no MSDL samples.";
    }
    const Loaded<Scenario> loaded = loadMsdl(outsideData("msdl/SimpleScenario.xml"));
    const Scenario& scenario = loaded.value.value();
    EXPECT_FALSE(hasErrors(check(scenario)));
    EXPECT_EQ(scenario.start.iso().substr(0, 16), "2025-07-09T11:11");
    EXPECT_EQ(namesOf(scenario.units), (Names{"1th", "2nd", "1th 2", "2nd 2", "111"}));
    std::vector<Side> sides;
    std::ranges::transform(scenario.units, std::back_inserter(sides), &Unit::side);
    EXPECT_EQ(sides, (std::vector{Side::Blue, Side::Blue, Side::Red, Side::Red, Side::Blue}));
    EXPECT_EQ(scenario.units[4].platform, Platform::Tracked);
    // As gdaltransform puts 15.037536621 E, 58.544051668 N in UTM zone 33N.
    EXPECT_LT(distance(scenario.units[0].position, {502185.01, 6489284.33}), 0.02);
    ASSERT_EQ(loaded.problems.size(), 2);
    EXPECT_THAT(loaded.problems[0].message, HasSubstr("no position, and are left out: HQ and HQ2."));
    EXPECT_THAT(loaded.problems[1].message,
                HasSubstr("from the rest, and are left out: 2nd SQD IFV/3/1/1/A and TEST TEST."));

    const Loaded<Scenario> empty = loadMsdl(outsideData("msdl/minimal.xml"));
    EXPECT_EQ(empty.value.value().name, "Empty scenario");
    EXPECT_EQ(empty.problems.at(0).message, "It holds no units.");
    EXPECT_THAT(withMsdlAdded(crossing(), outsideData("msdl/SimpleScenario.xml")).problems.at(0).message,
                HasSubstr("latitude 58.5441"));
}

TEST(Msdl, SidesUnitsAndPositionsComeBackFromAnExport) {
    const ScratchFolder folder;
    Scenario empty{.terrain = Terrain::flat({100, 100, 10, {700'000, 6'001'000}})};
    empty.terrain.crs = "EPSG:32631";
    Scenario scenario = empty;
    scenario.units = {{.id = {R"(=<b>&"é")"}, .position = {700'105.25, 6'000'900}, .facing = 45},
                      {.id = {"tank"},
                       .side = Side::Red,
                       .symbol = Symbol::Armour,
                       .platform = Platform::Tracked,
                       .position = {700'900, 6'000'050}},
                      {.id = {"bus"},
                       .side = Side::Neutral,
                       .symbol = Symbol::Motorised,
                       .platform = Platform::Wheeled,
                       .position = {700'500, 6'000'500},
                       .facing = 359}};
    writeFile(folder / "a.xml", encodeMsdl(scenario));
    EXPECT_TRUE(isMsdlFile(folder / "a.xml"));
    const Loaded<Scenario> loaded = withMsdlAdded(empty, folder / "a.xml");
    EXPECT_EQ(loaded.problems, Problems());
    EXPECT_EQ(loaded.value.value().units, scenario.units);
}

TEST(Msdl, EachWayOfGivingAPlaceIsRead) {
    const ScratchFolder folder;
    Scenario map{.terrain = Terrain::flat({100, 100, 100, {500'000, 6'495'000}})};
    map.terrain.crs = "EPSG:32633";
    const auto read = [&](const std::string& place) {
        writeFile(folder / "a.xml", "<m:MilitaryScenario><Organizations><Units><Unit><SymbolIdentifier>SHG</"
                                    "SymbolIdentifier><Name>a</Name><Disposition><Location><CoordinateData>" +
                                        place +
                                        "</CoordinateData></Location></Disposition></Unit></Units></"
                                        "Organizations></m:MilitaryScenario>");
        return withMsdlAdded(map, folder / "a.xml");
    };
    for (const char* place : {"<UTM><UTMGridZone>33V</UTMGridZone><UTMEasting>502263</"
                              "UTMEasting><UTMNorthing>6489259</UTMNorthing></UTM>",
                              "<MGRS><MGRSGridZone>33V</MGRSGridZone><MGRSGridSquare>WE</"
                              "MGRSGridSquare><MGRSPrecision>5</MGRSPrecision>"
                              "<MGRSEasting>2263</MGRSEasting><MGRSNorthing>89259</MGRSNorthing></MGRS>",
                              "<GCC><X>3222266.89</X><Y>865747.58</Y><Z>5417591.95</Z></GCC>"}) {
        const Unit unit = read(place).value.value().units.at(0);
        EXPECT_LT(distance(unit.position, {502'263, 6'489'259}), 0.75) << place;
        EXPECT_EQ(unit.side, Side::Red);
    }
    EXPECT_THAT(read("<GDC><Latitude>58,5</Latitude><Longitude>15</Longitude></GDC>").problems.at(0).text(),
                HasSubstr("a: Its Latitude is \"58,5\""));
    EXPECT_THAT(read("<GDC>").problems.at(0).text(), HasSubstr("not well-formed XML"));
}

} // namespace
} // namespace defilade::testing
