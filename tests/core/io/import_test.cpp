// Each oddity is a file made by GDAL's own tools, and each answer is known from how the file was made.
#include "core/base/cancel.h"
#include "core/gis/zip.h"
#include "core/plans/check_plans.h"
#include "core/scenario/check.h"
#include "tests/core/io/importing.h"
#include "tests/support/ways.h"

#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <poll.h>
#include <unistd.h>

namespace defilade::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Words = std::vector<std::string>;

TEST_F(Importing, ASourceThatIsFitKeepsItsGridAndHeights) {
    const Imported imported = importScenario({{folder / "ramp.tif"}});
    EXPECT_EQ(imported.scenario.terrain.grid, rampGrid);
    EXPECT_EQ(imported.scenario.terrain.elevation.read(rampGrid.cells()),
              readGeoTiff(folder / "ramp.tif").values);
    EXPECT_EQ(imported.warnings, Words());
}

TEST_F(Importing, ARampHasItsTrueSlopeAndPlaceWhicheverWayItIsStored) {
    const std::string warp = "gdalwarp -r bilinear -et 0 -wo XSCALE=1 -wo YSCALE=1 -dstnodata -9999 ";
    make(warp + "-t_srs EPSG:4326 -tr 0.0003 0.0003", "ramp.tif", "degrees.tif");
    make("gdal_translate -srcwin 0 0 90 100", "degrees.tif", "west.tif");
    make("gdal_translate -srcwin 90 0 120 100", "degrees.tif", "east.tif");
    make("gdal_translate -of AAIGrid", "degrees.tif", "degrees.asc");
    make("gdal_translate -scale 0 0.3048 0 1", "ramp.tif", "feet.tif");
    EXPECT_EQ(runCommand({"cmake", "-E", "chdir", folder / "", "cmake", "-E", "tar", "cf", "tiles.zip",
                          "--format=zip", "west.tif", "east.tif"})
                  .status,
              0);
    const std::vector<ImportRequest> requests{
        {{folder / "degrees.tif"}},
        {{folder / "degrees.asc"}},
        {{folder / "west.tif", folder / "east.tif"}},
        {{folder / "tiles.zip"}},
        {{make(warp + "-t_srs EPSG:3857", "ramp.tif", "mercator.tif")}},
        {{make(warp + "-tr 10 30", "ramp.tif", "oblong.tif")}},
        {{make("gdal_translate -ot Int16 -scale 1000 1001 0 50 -a_scale 0.02 -a_offset 1000", "ramp.tif",
               "scaled.tif")}},
        {{make(warp + "-t_srs +proj=utm\t+zone=32\t+datum=WGS84\t+units=ft", "feet.tif", "all-feet.tif")}},
        {{make("gdal_translate -a_srs EPSG:32632+8228", "feet.tif", "datum-in-feet.tif")}},
        {.elevation = {folder / "feet.tif"}, .heightUnit = HeightUnit::Foot},
        {.elevation = {folder / "bare.tif"}, .crs = "32632"},
        {.elevation = {folder / "ramp.tif"}, .cellSize = 27},
        {.elevation = {folder / "ramp.tif"}, .cellSize = 100},
        {.elevation = {folder / "ramp.tif"}, .cellSize = 180},
    };
    for (const ImportRequest& request : requests) {
        const std::string what = request.elevation.front().filename();
        const Terrain terrain = importScenario(request).scenario.terrain;
        EXPECT_EQ(codeOfCrs(terrain.crs), "EPSG:32632") << what;
        expectTrueSlope(terrain, what);
        for (const Point place : {rampMiddle, rampMiddle + Point{900, -700}}) {
            EXPECT_NEAR(terrain.heightAt(place), rampHeight(place), 0.15) << what;
        }
    }
}

TEST_F(Importing, TurnedAndSouthUpGridsComeOutNorthUp) {
    const Terrain southUp = importScenario({{placed("498500, 20, 0, 6649000, 0, 20")}}).scenario.terrain;
    EXPECT_NEAR(southUp.heightAt(rampMiddle + Point{0, 1000}), 940, 0.01);
    expectTrueSlope(southUp, "south-up");
    // Its rows run 36.87° north of east.
    const Terrain turned = importScenario({{placed("498500, 16, 12, 6652000, 12, -16")}}).scenario.terrain;
    EXPECT_NEAR(turned.heightAt(turned.grid.bounds().centre() + Point{800, 600}), 1080, 0.3);
    EXPECT_EQ(turned.ground.at({1, 1}), Ground::Unknown);
    expectTrueSlope(turned, "turned");
}

TEST_F(Importing, VoidsNeverBecomeCliffs) {
    for (const float fill : {std::numeric_limits<float>::quiet_NaN(), -9999.0F, -32768.0F, 0.0F, -3.4e38F}) {
        writeRamp([&](Cell cell, float height) {
            return CellRect{73, 73, 77, 78}.contains(cell) || CellRect{10, 10, 40, 50}.contains(cell)
                       ? fill
                       : height;
        });
        const Imported imported = importScenario({{folder / "ramp.tif"}});
        const Terrain& terrain = imported.scenario.terrain;
        EXPECT_THAT(imported.warnings,
                    Contains(HasSubstr("filled from the land round them: 1 of them, covering 20 cells")));
        EXPECT_THAT(
            imported.warnings,
            Contains(HasSubstr("unknown ground, which cannot be entered: 1 of them, covering 1200 cells")));
        EXPECT_EQ(terrain.groundAt(rampMiddle), Ground::Open);
        EXPECT_EQ(terrain.ground.at({20, 20}), Ground::Unknown);
        rampGrid.cells().forEach([&](Cell cell) {
            ASSERT_NEAR(terrain.elevation.at(cell), rampHeight(rampGrid.centreOf(cell)), 1.5)
                << cell << ' ' << fill;
        });
    }
}

TEST_F(Importing, AShoreAtZeroIsNotAVoid) {
    writeRamp([](Cell /*cell*/, float height) { return std::max(0.0F, height - 1000); });
    const Imported imported = importScenario({{folder / "ramp.tif"}});
    EXPECT_EQ(cellsOf(imported, Ground::Unknown), 0);
    EXPECT_THAT(imported.warnings, ::testing::ElementsAre(HasSubstr("is taken for sea")));
}

TEST_F(Importing, WhatIsMissingOrTooLargeIsNamed) {
    const auto refusal = [](const ImportRequest& request) { return [request] { importScenario(request); }; };
    const Path degrees = make("gdal_translate -a_ullr 9 60 9.05 59.95", "bare.tif", "degrees.tif");
    EXPECT_THAT(refusal({{degrees}}), ThrowsMessage<MissingCrs>(HasSubstr("most likely EPSG:4326")));
    EXPECT_THAT(refusal({.elevation = {folder / "bare.tif"}, .crs = "EPSG:4326"}),
                ThrowsMessage<Failure>(HasSubstr("cannot be degrees")));
    EXPECT_THAT(refusal({.elevation = {folder / "bare.tif"}, .crs = "nonsense"}),
                ThrowsMessage<Failure>(HasSubstr("is not a coordinate system")));
    EXPECT_THAT(refusal({.elevation = {folder / "ramp.tif"}, .cellSize = 0.1}),
                ThrowsMessage<Failure>(HasSubstr("coarsen it to cells of 0.4 m")));
    EXPECT_THAT(refusal({.elevation = {folder / "ramp.tif"}, .crop = Box{{0, 0}, {9, 9}}}),
                ThrowsMessage<Failure>(HasSubstr("The crop misses")));
    EXPECT_THAT(refusal({.elevation = {folder / "ramp.tif"}, .cover = folder / "ramp.tif"}),
                ThrowsMessage<Failure>(HasSubstr("not classes")));
    EXPECT_THAT(refusal({{folder / "none.tif"}}),
                ThrowsMessage<Failure>(HasSubstr("none.tif: There is no such file")));
    const std::stop_source stopped;
    stopped.request_stop();
    EXPECT_THROW(importScenario({{folder / "ramp.tif"}}, {}, stopped.get_token()), Cancelled);
}

TEST_F(Importing, CropsOnTheSourcesOwnCells) {
    const Terrain terrain = importScenario({.elevation = {folder / "ramp.tif"},
                                            .crop = Box{rampMiddle, rampMiddle + Point{390, 9000}}})
                                .scenario.terrain;
    EXPECT_EQ(terrain.grid, (Grid{20, 75, 20, {500'000, 6'652'000}}));
}

TEST_F(Importing, RiversStayUnbrokenAndRoadsCrossThemOnBridges) {
    const std::string river =
        feature(R"("waterway": "river")", "LineString", "[[497000, 6648000], [503000, 6653100]]");
    const std::string wood = feature(
        R"("natural": "wood")", "Polygon",
        "[[[498600, 6651000], [499400, 6651000], [499400, 6651800], [498600, 6651800], [498600, 6651000]],"
        " [[498800, 6651200], [499000, 6651200], [499000, 6651400], [498800, 6651400], [498800, 6651200]]]");
    const auto routeAcross = [](const Terrain& terrain, const GroundTable& grounds) {
        return routeOn({.terrain = terrain, .grounds = grounds}, Platform::Foot, {501'010, 6'649'510},
                       {499'510, 6'651'510})
            .has_value();
    };
    const Terrain cut = withFeatures(river + ',' + wood).scenario.terrain;
    EXPECT_FALSE(routeAcross(cut, {}));
    EXPECT_EQ(std::ranges::count(cut.ground.read(rampGrid.cells()), Ground::Forest), 40 * 40 - 10 * 10);

    const std::string road =
        feature(R"("highway": "primary")", "LineString", "[[499510, 6651510], [501010, 6649510]]");
    GroundTable roadsOnly;
    roadsOnly[Ground::Open].passable = false;
    const Terrain bridged = withFeatures(road + ',' + river).scenario.terrain;
    EXPECT_TRUE(routeAcross(bridged, roadsOnly));
    EXPECT_EQ(std::ranges::count(bridged.ways().pieces(), true, &WayPiece::bridged), 1);
}

TEST_F(Importing, FeaturesCanBecomeUnitsPatrolsAndDangerAreas) {
    const std::string features =
        feature(R"("name": "A")", "Point", "[500000, 6650000]") + ',' +
        feature(R"("name": "A")", "Polygon",
                "[[[499000, 6651000], [499400, 6651000], [499400, 6651800], [499000, 6651000]]]");
    EXPECT_THAT(withFeatures(features).warnings, Contains(HasSubstr("do not say what they are: 2.")));
    const Scenario patrols = withFeatures(features, FeatureRole::Patrol).scenario;
    EXPECT_EQ(checkWhole(patrols), Problems());
    EXPECT_EQ(namesOf(patrols.units), (Words{"A", "A 2"}));
    EXPECT_LT(distance(patrols.units[0].position, {500'000, 6'650'000}), 0.01);
    EXPECT_EQ(patrols.units[1].patrol.size(), 3U);
    const Scenario dangers = withFeatures(features, FeatureRole::Danger).scenario;
    EXPECT_EQ(checkWhole(dangers), Problems());
    EXPECT_TRUE(dangers.hazards.at(1).shape().contains({499'300, 6'651'200}));
}

TEST_F(Importing, NoFileMakesGdalCallAServer) {
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    ASSERT_TRUE(bind(listener, generic, size) == 0 && listen(listener, 8) == 0 &&
                getsockname(listener, generic, &size) == 0);
    const std::string url = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port)) + "/a.tif";
    for (const std::string& source : {url, "/vsicurl/" + url, "/vsicurl_streaming/" + url}) {
        std::string text = readFile(placed("0, 1, 0, 0, 0, -1"));
        const std::string local = R"("1">ramp.tif)";
        writeFile(folder / "remote.vrt", text.replace(text.find(local), local.size(), R"("0">)" + source));
        EXPECT_THROW(importScenario({{folder / "remote.vrt"}}), Failure) << source;
        EXPECT_THROW(readGeoTiff(folder / "remote.vrt"), Failure);
        EXPECT_THROW(readGeoTiff(source), Failure);
    }
    EXPECT_THROW(importScenario({.elevation = {folder / "bare.tif"}, .crs = url}), Failure);
    pollfd calls{listener, POLLIN, 0};
    EXPECT_EQ(poll(&calls, 1, 0), 0);
    close(listener);
}

TEST_F(Importing, FindsTilesInAnyArchiveAndAnyFolderOfIt) {
    std::filesystem::create_directories(folder / "tiles/north");
    make("cp", "ramp.tif", "tiles/north/ramp.tif");
    writeFile(folder / "deep.zip", zipped({{"tiles/north/ramp.tif", readFile(folder / "ramp.tif")}}));
    EXPECT_EQ(runCommand({"tar", "-czf", folder / "deep.tar.gz", "-C", folder / "", "tiles"}).status, 0);
    EXPECT_EQ(runCommand({"tar", "-cf", folder / "deep.tar", "-C", folder / "", "./tiles"}).status, 0);
    EXPECT_EQ(runCommand({"gzip", "-k", folder / "ramp.tif"}).status, 0);
    const std::vector<std::string> before = folder.list();
    for (const char* name : {"deep.zip", "deep.tar.gz", "deep.tar", "ramp.tif.gz"}) {
        expectTrueSlope(importScenario({.elevation = {folder / name}}).scenario.terrain, name);
    }
    EXPECT_EQ(folder.list(), before);
}

TEST_F(Importing, KnowsCorinesThreeFigureCodes) {
    Raster<float> codes(rampGrid, 0);
    rampGrid.cells().forEach([&](Cell cell) {
        codes.set(cell, std::array{111.F, 211.F, 312.F, 411.F, 512.F}.at(cell.column / 30));
    });
    writeFile(folder / "bare.tif", encodeGeoTiff(rampGrid, "", codes));
    const Terrain terrain =
        importScenario({.elevation = {folder / "ramp.tif"},
                        .cover = make("gdal_translate -ot UInt16 -a_srs EPSG:32632", "bare.tif", "clc.tif")})
            .scenario.terrain;
    const std::array expected{Ground::Building, Ground::Open, Ground::Forest, Ground::Marsh, Ground::Water};
    for (int i = 0; i < 5; ++i) {
        EXPECT_EQ(terrain.ground.at({30 * i + 15, 70}), expected.at(i)) << i;
    }
}

TEST_F(Importing, ReportsProgressAndStopsWhenAsked) {
    const ImportRequest request{.elevation = {folder / "ramp.tif"}, .cellSize = 4};
    std::vector<double> shares;
    importScenario(request, [&](std::string_view /*doing*/, double share) { shares.push_back(share); });
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    ASSERT_GT(shares.size(), 20U);
    std::stop_source stop;
    std::size_t calls = 0;
    const auto stopHalfWay = [&](std::string_view /*doing*/, double /*share*/) {
        if (++calls == shares.size() / 2) {
            stop.request_stop();
        }
    };
    EXPECT_THROW(importScenario(request, stopHalfWay, stop.get_token()), Cancelled);
    EXPECT_LT(calls, shares.size());
}

} // namespace
} // namespace defilade::testing
