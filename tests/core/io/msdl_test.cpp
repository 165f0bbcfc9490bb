#include "core/base/text.h"
#include "core/interop/msdl/msdl.h"
#include "core/plans/check_plans.h"
#include "core/scenario/check.h"
#include "tests/support/folders.h"
#include "tests/support/maps.h"

#include <fmt/format.h>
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
    EXPECT_FALSE(hasErrors(checkWhole(scenario)));
    EXPECT_EQ(scenario.start.iso(), "2025-07-09T12:11:00+01:00");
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

TEST(Msdl, AnExportKeepsToThePatternsOfTheSchema) {
    Scenario scenario = crossing();
    scenario.start = ClockTime::parse("2025-06-01T06:00+09:00").value();
    scenario.units[0].id.text = "Späher Дозор--{1}\uFFFF";
    const std::string text = encodeMsdl(scenario);
    EXPECT_THAT(text, HasSubstr("<SymbolIdentifier>S-G-UCI-------G<"));
    EXPECT_THAT(text, HasSubstr("<ScenarioTime>2025-05-31T21:00:00Z<"));
    const ScratchFolder folder;
    writeFile(folder / "a.xml", text);
    const CommandResult name =
        runCommand({"xmllint", "--xpath", "string(//*[local-name()='Name'])", folder / "a.xml"});
    EXPECT_EQ(name.err, "");
    EXPECT_THAT(std::string(trimmed(name.out)), ::testing::MatchesRegex("Spaher Dozor--[ -z]*"));
    EXPECT_EQ(loadMsdl(folder / "a.xml").value.value().units.at(0).id.text, "Späher Дозор--{1}\uFFFD");
    scenario.units.clear();
    EXPECT_THAT(encodeMsdl(scenario), ::testing::Not(HasSubstr("<Units>")));
}

/// A file of equipment items, each named by its code, at one place.
Loaded<Scenario>
msdlOf(const Names& codes, const std::string& more = {}, const MsdlOptions& options = {},
       const std::string& place = "<GDC><Latitude>37.5</Latitude><Longitude>128</Longitude></GDC>") {
    std::string items;
    for (const std::string& code : codes) {
        items += fmt::format(
            "<EquipmentItem><SymbolIdentifier>{0}</SymbolIdentifier><Name>{0}</Name><Disposition><Location>"
            "<CoordinateData>{1}</CoordinateData></Location></Disposition></EquipmentItem>",
            code, place);
    }
    const ScratchFolder folder;
    writeFile(folder / "a.xml", "<MilitaryScenario>" + more + "<Organizations><Equipment>" + items +
                                    "</Equipment></Organizations></MilitaryScenario>");
    return loadMsdl(folder / "a.xml", options);
}

TEST(Msdl, SymbolsSayWhatMovesOnLandAndHow) {
    using enum Platform;
    for (const auto& [code, platform] : {std::pair{"SFGPEVAA--MO---", Wheeled},
                                         {"SFGPEVU---MQ---", Tracked},
                                         {"SHGPEVAT-------", Tracked},
                                         {"S-G-UCAW------G", Wheeled},
                                         {"SFGPEWR--------", Foot},
                                         {"SFGPEWH---MQ---", Tracked},
                                         {"10061500001202000000", Tracked},
                                         {"10031500321201030000", Wheeled},
                                         {"10031500331401000000", Tracked},
                                         {"10031000141211000000", Foot},
                                         {"10031000001211040000", Wheeled},
                                         {"10031000001205000051", Wheeled}}) {
        EXPECT_EQ(msdlOf({code}).value.value().units.at(0).platform, platform) << code;
    }
    EXPECT_EQ(msdlOf({"10061500001202000000"}).value.value().units.at(0).side, Side::Red);
    for (const auto& [code, what] : {std::pair{"SFAPMHA--------", "aircraft"},
                                     {"SFSPCLFF-------", "ships"},
                                     {"SHGPEXM--------", "mines"},
                                     {"10030100001102000000", "aircraft"},
                                     {"10033000001202040000", "ships"},
                                     {"10061500002101000000", "mines"}}) {
        const Loaded<Scenario> loaded = msdlOf({code, "SFGPEVU--------"});
        EXPECT_EQ(namesOf(loaded.value.value().units), Names{"SFGPEVU--------"});
        EXPECT_EQ(loaded.problems.at(0).message,
                  fmt::format("These are {}, and are left out: {}.", what, code));
    }
}

TEST(Msdl, AZuluTimeBecomesLocal) {
    const auto at = [](const std::string& time) {
        return msdlOf({"SFGPEVU"}, "<Environment><ScenarioTime>" + time + "</ScenarioTime></Environment>");
    };
    for (const char* time : {"2025-06-01T03:00:00Z", "2025-06-01T03:00:00.4567Z", "2025-06-01T03:00:00:Z"}) {
        EXPECT_EQ(at(time).value.value().start.iso(), "2025-06-01T12:00:00+09:00") << time;
    }
    EXPECT_THAT(at("010300ZJUN25").problems.at(0).message, HasSubstr("010300ZJUN25"));
}

TEST(Msdl, TheDatumIsHonoured) {
    const auto on = [](const std::string& datum) {
        return "<Options><CoordinateSystemDatum>" + datum + "</CoordinateSystemDatum></Options>";
    };
    const auto expectAsGdal = [](const Loaded<Scenario>& loaded, const std::string& place,
                                 const std::string& crs) {
        const std::string out =
            runCommand(
                {"sh", "-c", "echo " + place + " | gdaltransform -s_srs " + crs + " -t_srs EPSG:32652"})
                .out;
        const std::vector<std::string_view> figures = split(out, ' ');
        EXPECT_LT(distance(loaded.value.value().units.at(0).position,
                           {parseNumber(figures.at(0)).value(), parseNumber(figures.at(1)).value()}),
                  0.05);
    };
    expectAsGdal(msdlOf({"SFGPEVU"}, on("Tokyo")), "128 37.5", "EPSG:4301");
    expectAsGdal(msdlOf({"SFGPEVU"}, on("WGS-84")), "128 37.5", "EPSG:4326");
    expectAsGdal(msdlOf({"SFGPEVU"}, on("TOY-B"), {},
                        "<UTM><UTMGridZone>52S</UTMGridZone><UTMEasting>400000</"
                        "UTMEasting><UTMNorthing>4150000</UTMNorthing></UTM>"),
                 "400000 4150000", "EPSG:3093");
    EXPECT_THAT(msdlOf({"SFGPEVU"}, on("Local")).problems.at(0).message, HasSubstr("--datum"));
    expectAsGdal(msdlOf({"SFGPEVU"}, on("Local"), {.datum = "EPSG:4301"}), "128 37.5", "EPSG:4301");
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

TEST(Msdl, AScenariosNameIsExportedAsAnIdentifierAndComesBackWhole) {
    const ScratchFolder folder;
    for (const auto& [name, identifier] :
         {std::pair{"Crête 2: night", "Crete_2__night"}, {"7", "Scenario7"}, {"", "Scenario"}}) {
        Scenario scenario = crossing();
        scenario.name = name;
        scenario.description = "";
        const std::string text = encodeMsdl(scenario);
        EXPECT_THAT(text, HasSubstr(std::string("<id:name>") + identifier + '<'));
        EXPECT_THAT(text, HasSubstr("<id:description>None<"));
        writeFile(folder / "a.xml", text);
        const Scenario back = loadMsdl(folder / "a.xml").value.value();
        EXPECT_EQ(back.name, name);
        EXPECT_EQ(back.description, "");
    }
}

} // namespace
} // namespace defilade::testing
