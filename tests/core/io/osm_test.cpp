#include "core/gis/feature_tags.h"
#include "core/gis/locator.h"
#include "core/io/scenario_file.h"
#include "core/plans/check_plans.h"
#include "core/scenario/check.h"
#include "core/terrain/drawing.h"
#include "tests/core/io/importing.h"
#include "tests/support/ways.h"

#include <fmt/format.h>

namespace defilade::testing {
namespace {

/// Places are in metres from the south-west corner of a flat square kilometre.
class Osm : public Importing {
protected:
    static constexpr Point corner{500'000, 5'200'000};

    Osm() {
        raster("flat.tif", {100, 100, 10, corner + Point{0, 1000}}, [](Cell /*cell*/) { return 100; });
        map.crs = "EPSG:32632";
    }

    /// Tags are as in "highway=path,bridge=yes".
    static std::string xmlOf(const std::string& tags) {
        std::string xml;
        for (const std::string_view tag : tags.empty() ? std::vector<std::string_view>() : split(tags, ',')) {
            xml += fmt::format(R"(<tag k="{}" v="{}"/>)", split(tag, '=')[0], split(tag, '=')[1]);
        }
        return xml;
    }

    std::size_t node(Point place, const std::string& tags = {}) {
        if (const auto known = std::ranges::find(places, place); known != places.end()) {
            return known - places.begin() + 1;
        }
        places.push_back(place);
        const Degrees degrees = locator.of(map).degreesOf(corner + place).value();
        nodes += fmt::format(R"(<node id="{}" lat="{:.7f}" lon="{:.7f}">{}</node>)", places.size(),
                             degrees.latitude, degrees.longitude, xmlOf(tags)) +
                 '\n';
        return places.size();
    }

    void way(const Polyline& points, const std::string& tags) {
        ways += fmt::format(R"(<way id="{}">)", ways.size() + 1);
        std::ranges::for_each(points,
                              [&](Point place) { ways += fmt::format(R"(<nd ref="{}"/>)", node(place)); });
        ways += xmlOf(tags) + "</way>\n";
    }

    /// Of what has been added since the last.
    Scenario imported() {
        way({{10, 10}, {20, 10}}, "highway=path,name=far away");
        writeFile(folder / "map.osm", R"(<?xml version="1.0"?><osm version="0.6">)" +
                                          std::exchange(nodes, {}) + std::exchange(ways, {}) + "</osm>");
        places.clear();
        const Imported made =
            importScenario({.elevation = {folder / "flat.tif"}, .features = {{folder / "map.osm"}}});
        warnings = made.warnings;
        EXPECT_EQ(checkWhole(made.scenario), Problems());
        return made.scenario;
    }

    static bool crosses(const Scenario& scenario, Platform platform, Point to = {905, 505}) {
        return routeOn(scenario, platform, corner + Point{105, 505}, corner + to).has_value();
    }

    static std::ptrdiff_t cellsWith(const Scenario& scenario, Ground ground) {
        return std::ranges::count(groundWithWays(scenario.terrain).read(scenario.terrain.grid.cells()),
                                  ground);
    }

    const Polyline across{{502, -50}, {502, 300}, {502, 1050}};
    const Polyline square{{400, 400}, {600, 400}, {600, 600}, {400, 600}, {400, 400}};
    Terrain map = Terrain::flat({1, 1});
    LocatorCache locator;
    Polyline places;
    std::string nodes;
    std::string ways;
    std::vector<std::string> warnings;
};

TEST_F(Osm, EachLineStopsThoseThatItWouldOnTheGround) {
    for (const auto& [tags, onFoot, onWheels] :
         {std::tuple{"waterway=river", false, false},
          {"waterway=canal,width=1", false, false},
          {"waterway=stream", true, false},
          {"waterway=river,depth=2 ft", true, false},
          {"waterway=stream,intermittent=yes", true, true},
          {"waterway=stream,tunnel=culvert", true, true},
          {"waterway=canal,bridge=aqueduct", true, true},
          {"waterway=drain", true, true},
          {"man_made=pipeline,type=water,location=underground", true, true},
          {"natural=cliff", false, false},
          {"barrier=wall", false, false},
          {"barrier=fence", false, false},
          {"barrier=kerb", true, true}}) {
        way(across, tags);
        const Scenario scenario = imported();
        EXPECT_EQ(crosses(scenario, Platform::Foot), onFoot) << tags;
        EXPECT_EQ(crosses(scenario, Platform::Wheeled), onWheels) << tags;
    }
}

TEST_F(Osm, EachCrossingOfARiverServesThoseThatItWould) {
    for (const auto& [tags, onFoot, onWheels] : {std::tuple{"highway=primary,bridge=yes", true, true},
                                                 {"highway=footway,bridge=yes", true, false},
                                                 {"railway=rail,bridge=yes", true, false},
                                                 {"highway=track,ford=yes", true, true},
                                                 {"highway=planned,bridge=yes", false, false},
                                                 {"highway=razed,bridge=yes", false, false},
                                                 {"highway=footway,indoor=yes", false, false},
                                                 {"highway=corridor", false, false}}) {
        way(across, "waterway=river");
        way({{470, 700}, {530, 700}}, tags);
        const Scenario scenario = imported();
        EXPECT_EQ(crosses(scenario, Platform::Foot), onFoot) << tags;
        EXPECT_EQ(crosses(scenario, Platform::Wheeled), onWheels) << tags;
    }
    node(across[1], "ford=yes");
    way(across, "waterway=river");
    EXPECT_TRUE(crosses(imported(), Platform::Wheeled));
}

TEST_F(Osm, AGateOrARoadOpensAWallUnlessItIsLocked) {
    const Polyline wall{{400, 400}, {600, 400}, {600, 600}, {400, 600}, {400, 505}, {400, 400}};
    for (const auto& [gate, road, open] : {std::tuple{"", false, false},
                                           {"barrier=gate", false, true},
                                           {"barrier=gate", true, true},
                                           {"barrier=gate,locked=yes", true, false}}) {
        node(wall[4], gate);
        way(wall, "barrier=wall,height=3");
        if (road) {
            way({{300, 505}, wall[4], {450, 505}}, "highway=service");
        }
        const Scenario scenario = imported();
        EXPECT_EQ(crosses(scenario, Platform::Wheeled, {505, 505}), open) << gate << road;
        EXPECT_EQ(scenario.graphics.back().height, 3);
    }
}

TEST_F(Osm, TheSeaIsOnTheRightOfACoastline) {
    way({{300, -50}, {300, 1050}}, "natural=coastline");
    way(square, "natural=coastline");
    EXPECT_EQ(cellsWith(imported(), Ground::Water), 70 * 100 - 20 * 20);
    way({{300, 200}, {300, 800}}, "natural=coastline");
    EXPECT_EQ(cellsWith(imported(), Ground::Water), 0);
    EXPECT_THAT(warnings, ::testing::Contains(::testing::HasSubstr("A coastline ends on the map")));
}

TEST_F(Osm, ARiverbankNarrowerThanACellDoesNotLeak) {
    way({{300, -50}, {303, -50}, {703, 1050}, {700, 1050}, {300, -50}}, "waterway=riverbank");
    EXPECT_FALSE(crosses(imported(), Platform::Foot));
}

TEST_F(Osm, BuildingsStandAsHighAsTheyAreTaggedAndNoTunnelCutsThem) {
    for (const auto& [tags, height] : {std::pair{"building=yes", 8.0},
                                       {"building=yes,height=100 ft", 30.0},
                                       {"building=yes,building:levels=4", 12.0},
                                       {"building=roof", 0.0},
                                       {"building=yes,location=underground", 0.0},
                                       {"building=parking,layer=-1", 0.0}}) {
        way(square, tags);
        way({{300, 505}, {700, 505}}, "highway=service,tunnel=yes");
        const Scenario scenario = imported();
        EXPECT_EQ(scenario.terrain.standingAt(scenario.terrain.grid.cellAt(corner + Point{505, 505}),
                                              scenario.grounds),
                  height)
            << tags;
        const Viewpoint eye{.position = corner + Point{105, 505}, .sensor = {.eyeHeight = 20}};
        const Point mast = corner + Point{905, 505};
        EXPECT_EQ(sees(scenario.terrain, scenario.grounds, eye, mast, 20), height < 20) << tags;
        EXPECT_EQ(computeViewshed(scenario.terrain, scenario.grounds, eye, 20)
                      .contains(scenario.terrain.grid.cellAt(mast)),
                  height < 20)
            << tags;
    }
}

TEST_F(Osm, NamesAndBordersAreKept) {
    node({200, 200}, "place=village,name=Arinsal");
    node({210, 200}, "place=town,name=La Massana");
    way(across, "boundary=administrative,admin_level=2");
    way({{100, 100}, {200, 100}}, "highway=primary,name=CG-4");
    way({{200, 100}, {300, 100}}, "highway=primary,name=CG-4");
    const Scenario scenario = imported();
    EXPECT_EQ(namesOf(scenario.graphics), (Names{"border", "La Massana", "Arinsal"}));
    EXPECT_EQ(namesOf(scenario.ways), (Names{"CG-4", "CG-4 2", "far away"}));
}

TEST_F(Osm, ABorderInPiecesIsOneLineAndTheLargestPlaceNamesTheScenario) {
    node({200, 200}, "place=village,name=Arinsal");
    node({210, 200}, "place=town,name=La Massana");
    for (const Polyline& piece :
         {Polyline{{50, 50}, {100, 60}}, {{300, 90}, {200, 80}}, {{100, 60}, {200, 80}}}) {
        way(piece, "boundary=administrative,admin_level=2");
    }
    const Scenario scenario = imported();
    EXPECT_EQ(namesOf(scenario.graphics), (Names{"border", "La Massana", "Arinsal"}));
    EXPECT_NEAR(length(scenario.graphics[0].points), 51 + 102 + 100.5, 0.5);
    EXPECT_EQ(scenario.name, "La Massana");
}

TEST_F(Osm, WhatIsImportedIsSavedAndPackedWholeWithRiversAsWaterInTheCover) {
    way(square, "building=yes,height=20");
    way({{100, 100}, {300, 100}, {300, 300}, {100, 300}, {100, 100}}, "natural=wood");
    way({{205, -50}, {205, 1050}}, "waterway=river");
    way({{50, 205}, {350, 205}}, "highway=residential");
    Scenario scenario = imported();
    const ScenarioFile saved = saveScenario(scenario, folder / "s.json");
    const std::vector<float> codes = readGeoTiff(saved.rasters.cover).values;
    EXPECT_GE(std::ranges::count(codes, 3) + std::ranges::count(codes, 5), 100);
    for (const char* name : {"s.json", "s.zip"}) {
        saveScenario(scenario, folder / name);
        Scenario loaded = loadScenario(folder / name).value.value().scenario;
        EXPECT_EQ(loaded.terrain.site.value, scenario.terrain.site.value);
        loaded.terrain.crs = scenario.terrain.crs;
        EXPECT_EQ(loaded, scenario) << name;
    }
    scenario.ways.clear();
    scenario.derive();
    EXPECT_EQ(std::ranges::count(
                  readGeoTiff(saveScenario(scenario, folder / "s.json", &saved).rasters.cover).values, 2),
              400);
}

TEST_F(Osm, ADrainIsLeftOutWhateverItsFileIsCalled) {
    writeFile(
        folder / "waterways.geojson",
        R"({"type": "FeatureCollection", "crs": {"type": "name", "properties": {"name": "EPSG:32632"}}, "features": [)" +
            feature(R"("fclass": "drain")", "LineString", "[[500300, 5200000], [500300, 5201000]]") + ',' +
            feature(R"("fclass": "stream")", "LineString", "[[500600, 5200000], [500600, 5201000]]") + "]}");
    const Scenario scenario =
        importScenario({.elevation = {folder / "flat.tif"}, .features = {{folder / "waterways.geojson"}}})
            .scenario;
    EXPECT_EQ(namesOf(scenario.ways), Names{"stream"});
}

TEST(OsmLengths, MayHaveUnits) {
    for (const auto& [text, metres] : {std::pair{"3", 3.0},
                                       {"3.5 m", 3.5},
                                       {"3,5", 3.5},
                                       {"4m", 4.0},
                                       {"10 ft", 3.048},
                                       {"7'6\"", 2.286},
                                       {"16'", 4.8768},
                                       {"0.2 km", 200.0},
                                       {"wide", -1.0},
                                       {"2-3", -1.0},
                                       {"", -1.0}}) {
        EXPECT_NEAR(gis::parseLength(text).value_or(-1), metres, 1e-9) << text;
    }
}

} // namespace
} // namespace defilade::testing
