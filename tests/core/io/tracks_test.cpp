// Tracks, routes and OpenStreetMap files as receivers and editors write them.
#include "core/gis/locator.h"
#include "core/gis/zip.h"
#include "core/plans/check_plans.h"
#include "core/record/frame.h"
#include "core/record/run.h"
#include "core/scenario/check.h"
#include "tests/core/io/importing.h"

#include <fmt/format.h>

namespace defilade::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

class Tracks : public Importing {
protected:
    /// Each offset from the map's middle through `pattern`, in which {0} is the latitude and {1} the
    /// longitude.
    static std::string each(const Polyline& offsets, const char* pattern) {
        Terrain map = flatLand(9, 9);
        map.crs = "EPSG:32632";
        const Locator locator(map);
        std::string text;
        for (const Point offset : offsets) {
            const Degrees place = locator.degreesOf(rampMiddle + offset).value();
            text += fmt::format(fmt::runtime(pattern), place.latitude, place.longitude);
        }
        return text;
    }

    static std::string gpxOf(const std::vector<Polyline>& segments, const std::string& more = {}) {
        std::string text =
            R"(<?xml version="1.0"?><gpx version="1.1" creator="t">)" + more + "<trk><name>u</name>";
        for (const Polyline& segment : segments) {
            text += "<trkseg>" + each(segment, R"(<trkpt lat="{0}" lon="{1}"/>)") + "</trkseg>";
        }
        return text + "</trk></gpx>";
    }

    Imported read(const std::string& name, const std::string& text, FeatureRole role = FeatureRole::Unit,
                  std::vector<FeatureSource> more = {}) const {
        writeFile(folder / name, text);
        more.insert(more.begin(), {folder / name, role});
        return importScenario({.elevation = {folder / "ramp.tif"}, .features = more});
    }

    static void expectOneUnitAlong(const Imported& imported, const Polyline& offsets) {
        ASSERT_EQ(imported.scenario.units.size(), 1);
        const Unit& unit = imported.scenario.units[0];
        Polyline places{unit.position};
        std::ranges::transform(unit.stops(), std::back_inserter(places), &Waypoint::position);
        ASSERT_EQ(places.size(), offsets.size());
        for (std::size_t i = 0; i < places.size(); ++i) {
            EXPECT_LT(distance(places[i], rampMiddle + offsets[i]), 0.05) << i;
        }
    }

    Polyline walk{{0, 0}, {200, 0}, {250, 0}, {700, 0}};
};

TEST_F(Tracks, OneWithPausesIsOneUnitInEveryFormat) {
    const Polyline first(walk.begin(), walk.begin() + 2);
    const Polyline second(walk.begin() + 2, walk.end());
    expectOneUnitAlong(
        read("a.gpx", gpxOf({first, {}, second}, each({{9, 400}}, R"(<wpt lat="{0}" lon="{1}"/>)"))), walk);
    const auto track = [](const Polyline& offsets) {
        return "<gx:Track>" + each(offsets, "<when>2024-01-01T10:00:00Z</when>") +
               each(offsets, "<gx:coord>{1} {0} 9</gx:coord>") + "</gx:Track>";
    };
    const std::string kml =
        R"(<?xml version="1.0"?><kml xmlns="http://www.opengis.net/kml/2.2" xmlns:gx="http://www.google.com/kml/ext/2.2">)"
        "<Document><Placemark><gx:MultiTrack>" +
        track(first) + track(second) + "</gx:MultiTrack></Placemark></Document></kml>";
    expectOneUnitAlong(read("a.kml", kml), walk);
    expectOneUnitAlong(read("b.kml", replaceAll(kml, "gx:", "")), walk);
    expectOneUnitAlong(read("c.kmz", zipped({{"doc.kml", replaceAll(kml, "gx:", "")}})), walk);
}

TEST_F(Tracks, ARoundTripIsWalkedToItsEnd) {
    const Polyline square{{0, 0}, {100, 0}, {100, 100}, {0, 100}, {0, 0}};
    const Imported imported = read("a.gpx", gpxOf({square}));
    expectOneUnitAlong(imported, square);
    const Recording run = runThrough(shared(imported.scenario));
    EXPECT_EQ(frameAt(run, run.end()).units.at(0).status->outcome, Outcome::Arrived);
    EXPECT_NEAR(frameAt(run, run.end()).units.at(0).pose.travelled, 400, 20);
}

TEST_F(Tracks, WhatIsOffTheMapIsReported) {
    const Imported imported =
        read("a.gpx", gpxOf({{{0, 0}, {2000, 0}}},
                            each({{9000, 0}}, R"(<wpt lat="{0}" lon="{1}"><name>car</name></wpt>)")));
    expectOneUnitAlong(imported, {{0, 0}, {1490, 0}});
    EXPECT_THAT(
        imported.warnings,
        Contains(HasSubstr(R"(1 of the 2 points of "u" are off the map, such as (502000, 6650500))")));
    EXPECT_THAT(imported.warnings, Contains(HasSubstr("off the map, and are left out: car.")));
}

TEST_F(Tracks, APointInABuildingOrItsYardDoesNotStopTheRun) {
    const auto ring = [](double low, double high) {
        return each({{low, low}, {high, low}, {high, high}, {low, high}}, "[{1}, {0}], ") +
               each({{low, low}}, "[{1}, {0}]");
    };
    writeFile(folder / "buildings.geojson", R"({"type": "MultiPolygon", "coordinates": [[[)" + ring(0, 60) +
                                                "], [" + ring(20, 40) + "]], [[" + ring(200, 400) + "]]]}");
    for (const FeatureRole role : {FeatureRole::Unit, FeatureRole::Patrol}) {
        const Imported imported =
            read("a.gpx", gpxOf({{{5, 10}, {-100, 0}, {30, 30}, {300, 300}, {395, 300}}}), role,
                 {{folder / "buildings.geojson"}});
        EXPECT_EQ(checkWhole(imported.scenario), Problems());
        EXPECT_THAT(
            imported.warnings,
            Contains(HasSubstr("Moved off it, by up to 40 m: 3. Left out, as they are too far in: 1.")));
        const Recording run = runThrough(shared(imported.scenario), 1100);
        EXPECT_GT(frameAt(run, run.end()).units.at(0).pose.travelled, 600);
    }
}

TEST_F(Tracks, AttributesGiveARadiusASideAndALongName) {
    std::string name;
    for (int i = 0; i < 120; ++i) {
        name += "ж";
    }
    const auto point = [](const std::string& properties) {
        return feature(properties, "Point", "[500000, 6650000]");
    };
    EXPECT_EQ(withFeatures(point(R"("radius": 400)"), FeatureRole::Danger).scenario.hazards.at(0).radius,
              400);
    EXPECT_EQ(withFeatures(point(R"("Radius": "75 m")"), FeatureRole::Danger).scenario.hazards.at(0).radius,
              75);
    EXPECT_THAT([&] { withFeatures(point(R"("radius": "2 km")"), FeatureRole::Danger); },
                ::testing::ThrowsMessage<Failure>(HasSubstr("2 km")));
    const std::string named = point(R"("side": "Enemy", "name": ")" + name + '"');
    const Scenario scenario = withFeatures(named + ',' + named, FeatureRole::Unit).scenario;
    EXPECT_EQ(checkWhole(scenario), Problems());
    EXPECT_EQ(scenario.units.at(0).side, Side::Red);
    EXPECT_EQ(scenario.units.at(0).id.text, name.substr(0, 200));
}

TEST_F(Tracks, OpenStreetMapIsReadInAnyOrderAndWithAnyIds) {
    const std::string west = each({{-490, 10}}, R"(lat="{0}" lon="{1}"/>)");
    const std::string east = each({{490, 10}}, R"(lat="{0}" lon="{1}"/>)");
    const auto nodes = [&](int a, int b) {
        return fmt::format(R"(<node id="{}" {}<node id="{}" {})", a, west, b, east);
    };
    const auto way = [](int a, int b, const char* more = "") {
        return fmt::format(
            R"(<way id="{0}"{2}><nd ref="{0}"/><nd ref="{1}"/><tag k="highway" v="track"/></way>)", a, b,
            more);
    };
    const auto roadsIn = [&](const std::string& objects) {
        return cellsOf(read("a.osm", R"(<?xml version="1.0"?><osm version="0.6">)" + objects + "</osm>",
                            FeatureRole::Automatic),
                       Ground::Road);
    };
    EXPECT_EQ(roadsIn(nodes(1, 2) + way(1, 2)), 50);
    EXPECT_EQ(roadsIn(nodes(-1, -2) + way(-1, -2)), 50);
    EXPECT_EQ(roadsIn(nodes(9, 2) + way(9, 2)), 50);
    EXPECT_EQ(roadsIn(way(1, 2) + nodes(1, 2)), 50);
    EXPECT_EQ(roadsIn(R"(<way id="1"><nd ref="1" )" + west + R"(<nd ref="2" )" + east +
                      R"(<tag k="highway" v="track"/></way>)"),
              50);
    EXPECT_EQ(roadsIn(nodes(1, 2) + way(1, 2, " action='delete'")), 0);
}

TEST_F(Tracks, ARouteKeepsGarminsShapeAndIsNotRepeatedByItsTrack) {
    const std::string route =
        "<rte><name>u</name>" + each({walk[0]}, R"(<rtept lat="{0}" lon="{1}">)") +
        R"(<extensions><gpxx:RoutePointExtension xmlns:gpxx="http://www.garmin.com/xmlschemas/GpxExtensions/v3">)" +
        each({walk[1], walk[2]}, R"(<gpxx:rpt lat="{0}" lon="{1}"/>)") +
        "</gpxx:RoutePointExtension></extensions></rtept>" +
        each({walk[3]}, R"(<rtept lat="{0}" lon="{1}"/>)") + "</rte>";
    expectOneUnitAlong(read("a.gpx", gpxOf({}, route)), walk);
    const Polyline track{walk[0], {300, 200}, walk[3]};
    expectOneUnitAlong(read("b.gpx", gpxOf({track}, route)), track);
    EXPECT_EQ(read("c.gpx", gpxOf({{walk[0], {300, 200}}}, route)).scenario.units.size(), 2);
}

std::string placemark(const std::string& geometry) {
    return R"(<?xml version="1.0"?><kml xmlns="http://www.opengis.net/kml/2.2"><Document><Placemark>)" +
           geometry + "</Placemark></Document></kml>";
}

TEST_F(Tracks, KmlCoordinatesMayHaveStrayOrMissingCommas) {
    const Polyline six{{0, 0}, {200, 0}, {250, 90}, {700, 0}, {700, 300}, {0, 300}};
    for (const char* form : {"{1},{0},9 ", ",{1},{0},9 ", "{1},{0}, ", "{1},{0},9,", "{1},{0},",
                             "{1} {0} 9\n", "{1} {0} ", "{1}, {0}, 0\t"}) {
        SCOPED_TRACE(form);
        expectOneUnitAlong(read("a.kml", placemark("<LineString><coordinates>" + each(six, form) +
                                                   "</coordinates></LineString>")),
                           six);
    }
    EXPECT_THAT([&] { read("a.kml", placemark("<Point><coordinates>9 160</coordinates></Point>")); },
                ::testing::ThrowsMessage<Failure>(HasSubstr(R"("9 160" are not places)")));
}

TEST_F(Tracks, AKmlPolygonKeepsEveryHoleAndItsLabelIsNoSecondThing) {
    const auto ring = [](double low, double high) {
        return "<LinearRing><coordinates>" +
               each({{low, low}, {high, low}, {high, high}, {low, high}, {low, low}}, "{1},{0} ") +
               "</coordinates></LinearRing>";
    };
    const std::string kml =
        placemark("<MultiGeometry>" + each({{9, 9}}, "<Point><coordinates>{1},{0}</coordinates></Point>") +
                  "<Polygon><outerBoundaryIs>" + ring(0, 400) + "</outerBoundaryIs><innerBoundaryIs>" +
                  ring(40, 140) + ring(200, 300) + "</innerBoundaryIs></Polygon></MultiGeometry>");
    EXPECT_EQ(cellsOf(read("a.kml", kml, FeatureRole::Forest), Ground::Forest), 400 - 25 - 25);
    EXPECT_EQ(read("a.kml", kml, FeatureRole::Danger).scenario.hazards.size(), 1);
}

} // namespace
} // namespace defilade::testing
