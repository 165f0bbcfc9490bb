#include "core/record/run.h"
#include "tests/support/ways.h"
#include "ui/scenery/camera_rig.h"
#include "ui/scenery/structures.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

using namespace ui;

SceneryPtr sceneryOf(const Scenario& scenario, double exaggeration = 1) {
    return std::make_shared<Scenery>(Scenery::of(scenario, {}, exaggeration));
}

Camera eyesAt(const SceneryPtr& land, Point place, double heading) {
    return {land, {place, land->heightAt(place) + 1.7, heading}, {1280, 800}};
}

/// The lowest and the highest corner of what holds a mesh.
std::pair<QVector3D, QVector3D> extentOf(const SceneMesh& mesh) {
    std::pair extent{mesh.vertices.at(0).position, mesh.vertices.at(0).position};
    for (const Vertex& vertex : mesh.vertices) {
        for (int axis = 0; axis < 3; ++axis) {
            extent.first[axis] = std::min(extent.first[axis], vertex.position[axis]);
            extent.second[axis] = std::max(extent.second[axis], vertex.position[axis]);
        }
    }
    return extent;
}

TEST(Scenery, PicksThePlaceThatItProjectsOrOneInFrontOfIt) {
    Random random(16);
    const SceneryPtr land = sceneryOf({.terrain = randomLand(random, 200, 150, 0)});
    int exact = 0;
    for (int trial = 0; trial < 200; ++trial) {
        Orbit orbit = Orbit::overAll(land->terrain, {900, 600});
        orbit.turn(random.uniform(0, 360), random.uniform(0, 45));
        orbit.range /= random.uniform(1, 4);
        const Camera camera(land, orbit.poseOver(*land), {900, 600});
        const Point place = orbit.target + Point{random.uniform(-150, 150), random.uniform(-150, 150)};
        const QPointF pixel = camera.project(place).value();
        const Point picked = camera.pick(pixel).value();
        EXPECT_LT(QLineF(camera.project(picked).value(), pixel).length(), 0.5);
        if (distance(picked, place) < 0.5) {
            ++exact;
        }
    }
    EXPECT_GT(exact, 150);
}

TEST(Scenery, LandIsSharpAtTheFeetAndReachesTheHorizonOnTheLargestMap) {
    const SceneryPtr land = sceneryOf({.terrain = flatLand(Grid::largestSide, Grid::largestSide)});
    const Point feet{41'003, 20'007};
    LandTiles tiles(land);
    const LandTiles::Choice choice = tiles.choose(eyesAt(land, feet, 0), {});
    EXPECT_LT(choice.tiles.size(), 600U);
    const auto widthsAt = [&](double ahead) {
        std::vector<double> widths;
        for (const Tile* tile : choice.tiles) {
            if (holds(tile->square, feet + Point{0, ahead})) {
                widths.push_back(tile->square.width());
            }
        }
        return widths;
    };
    EXPECT_THAT(widthsAt(4), ::testing::ElementsAre(::testing::Le(16 * 1.6)));
    for (const double ahead : {30.0, 300.0, 3000.0, 30'000.0, 60'000.0}) {
        EXPECT_THAT(widthsAt(ahead), ::testing::ElementsAre(::testing::Le(std::max(25.0, ahead)))) << ahead;
    }
    EXPECT_THAT(widthsAt(-3000), ::testing::IsEmpty());
}

TEST(Scenery, LandIsInTrueMetresWithItsNormalsAndIsExaggeratedOnlyIfAsked) {
    const Scenario scenario = country(10, [](Point place) { return 0.5 * place.x; });
    for (const double factor : {1.0, 3.0}) {
        const SceneryPtr land = sceneryOf(scenario, factor);
        LandTiles tiles(land);
        const SceneMesh& mesh = tiles.choose(eyesAt(land, {500, 500}, 90), {}).tiles.at(0)->land;
        const Vertex& middle = mesh.vertices.at(8 * 17 + 8);
        EXPECT_NEAR(middle.position.y(), factor * 0.5 * mesh.placeOf(middle.position).x, 0.01);
        EXPECT_NEAR(middle.normal.x() / middle.normal.y(), -0.5 * factor, 0.001);
    }
}

TEST(Scenery, TreesStandInWoodsAtTheHeightThatSightUsesAndKeepOffRoads) {
    Scenario scenario = country(10);
    fill(scenario.terrain, {0, 0, 50, 100}, Ground::Forest);
    scenario.grounds[Ground::Forest].height = 23;
    addWay(scenario, WayKind::Road, {{0, 502}, {1000, 502}});
    std::vector<Plant> trees = plantsIn(*sceneryOf(scenario), {{400, 400}, {600, 600}});
    std::erase_if(trees, [](const Plant& plant) { return !isTree(plant.species); });
    EXPECT_GT(trees.size(), 300U);
    for (const Plant& tree : trees) {
        EXPECT_LT(tree.place.x, 505);
        EXPECT_GT(std::abs(tree.place.y - 502), 3);
        EXPECT_NEAR(tree.height, 22, 2.5);
    }
}

TEST(Scenery, BuildingsAndWallsHaveTheirOwnHeights) {
    Scenario scenario = country(10);
    fill(scenario.terrain, {10, 10, 12, 12}, Ground::Building);
    CellRect{10, 10, 12, 12}.forEach([&](Cell cell) { scenario.terrain.buildingHeights.set(cell, 31); });
    Graphic& wall = scenario.graphics.emplace_back();
    wall.kind = GraphicKind::Wall;
    wall.points = {{700, 200}, {800, 200}};
    wall.height = 2.6;
    scenario.derive();
    const SceneryPtr land = sceneryOf(scenario);
    const double ground = land->heightAt({500, 500});
    EXPECT_NEAR(extentOf(structuresOn(*land, {0, 0, 50, 50})).second.y() - ground, 31, 0.1);
    const auto [low, high] = extentOf(structuresOn(*land, {50, 50, 100, 100}));
    EXPECT_NEAR(high.y() - ground, 2.6, 0.1);
    EXPECT_NEAR(high.x() - low.x(), 100, 1);
}

TEST(Scenery, ARoadIsARibbonOfItsOwnWidthOnTheGround) {
    Scenario scenario = country(50, [](Point place) { return 0.2 * place.x; });
    addWay(scenario, WayKind::Road, {{200, 510}, {800, 510}}).width = 6;
    scenario.derive();
    const SceneryPtr land = sceneryOf(scenario);
    SceneMesh mesh;
    layRibbon(mesh, *land, ribbonsOf(*land).at(0), scenario.terrain.grid.bounds(), 5);

    const auto [low, high] = extentOf(mesh);
    EXPECT_NEAR(high.z() - low.z(), 6 * 1.3, 0.01); // With its verges.
    EXPECT_NEAR(high.x() - low.x(), 600, 8);
    for (const Vertex& vertex : mesh.vertices) {
        EXPECT_NEAR(vertex.position.y(), 0.2 * vertex.position.x(), 0.1);
    }
}

TEST(Scenery, ARoadAlongAHillsideIsLevelAcross) {
    Scenario scenario = country(20, [](Point place) { return 0.8 * place.y; });
    addWay(scenario, WayKind::Road, {{200, 500}, {800, 500}}).width = 6;
    scenario.derive();
    const SceneryPtr land = sceneryOf(scenario);
    EXPECT_NEAR(land->heightAt({500, 503}), 400, 0.01);
    EXPECT_NEAR(land->heightAt({500, 497}), 400, 0.01);
    EXPECT_NEAR(land->heightAt({500, 510}), 408, 0.01);
}

TEST(Scenery, SaysWhatTheModelMakesOfAPair) {
    Scenario scenario = crossing();
    scenario.certainSight = false;
    scenario.units[0].sensor = {.range = 100, .model = SensorModel::Certain};
    fill(scenario.terrain, {5, 20, 6, 23}, Ground::Forest);
    fill(scenario.terrain, {5, 70, 6, 71}, Ground::Building);
    scenario.terrain.elevation.set({30, 49}, 20);
    const std::map<std::string, Point> places{{"in sight", {100, 540}},
                                              {"not noticed, through 30 m of woods", {55, 905}},
                                              {"hidden by a building", {55, 105}},
                                              {"hidden by the ground", {505, 505}}};
    for (const auto& [words, place] : places) {
        scenario.units.push_back({.id = {words}, .side = Side::Red, .position = place});
    }
    const Recording run = runThrough(shared(scenario), 0);
    for (const auto& [words, place] : places) {
        EXPECT_EQ(verdictOn({{"scout"}, {words}}, frameAt(run, {0}), scenario.terrain), words);
    }
}

TEST(Scenery, NeverSaysThatABystanderWhoWasSeenWasNotNoticed) {
    Scenario scenario = crossing();
    scenario.units.push_back({.id = {"shepherd"}, .side = Side::Neutral, .position = {100, 540}});
    const Recording run = runThrough(shared(scenario), 5);
    const SightingPair pair{{"scout"}, {"shepherd"}};
    EXPECT_EQ(verdictOn(pair, frameAt(run, {0}), scenario.terrain), "in sight");
    EXPECT_EQ(verdictOn(pair, frameAt(run, {10}), scenario.terrain), "in line of sight");
}

TEST(Scenery, FiguresAreOfTrueSizeInEachPostureAndStrideAsTheyGo) {
    const SceneryPtr land = sceneryOf(country(10));
    const auto heightOf = [&](const Figure& figure) {
        return extentOf(modelOf(figure, *land)).second.y() - land->heightAt(figure.place);
    };
    Figure person{.place = {500, 500}, .height = 1.9};
    EXPECT_NEAR(heightOf(person), 1.9, 0.06);
    person.posture = Posture::Kneeling;
    EXPECT_NEAR(heightOf(person), 1.35, 0.2);
    for (const Posture posture : {Posture::Crawling, Posture::Lying, Posture::Fallen}) {
        person.posture = posture;
        EXPECT_LT(heightOf(person), crawling::height + 0.12);
    }
    for (const Posture posture : {Posture::Walking, Posture::Running, Posture::Crawling}) {
        person.posture = posture;
        const auto before = extentOf(modelOf(person, *land));
        person.travelled += 0.3;
        EXPECT_NE(extentOf(modelOf(person, *land)), before);
    }
    EXPECT_NEAR(heightOf({.place = {500, 500}, .platform = Platform::Wheeled, .height = 2.8}), 2.8, 0.1);
}

TEST(Scenery, LightFollowsTheSunAndFogClosesItIn) {
    Scenario scenario = country(10);
    const Lighting noon = Lighting::of(scenario, 0);
    EXPECT_GT(noon.towardsSun.y(), 0.5);
    EXPECT_GT(Lighting::of(scenario, -4 * 3600).towardsSun.x(), 0.5);
    EXPECT_LT(Lighting::of(scenario, 5 * 3600).towardsSun.x(), -0.5);
    const Lighting midnight = Lighting::of(scenario, 12 * 3600);
    EXPECT_LT(midnight.ambient.length(), noon.ambient.length() / 5);
    EXPECT_GT(midnight.stars, 0.9);
    scenario.weather.fog = 200;
    EXPECT_NEAR(std::exp(-200 * Lighting::of(scenario, 0).extinction), 0.02, 0.005);
}

TEST(Scenery, AHillsShadowIsAsLongAsTheSunMakesIt) {
    const SceneryPtr land = sceneryOf(country(10, [](Point place) { return place.x < 200 ? 100.0 : 0.0; }));
    const HillShadows shadows(*land, QVector3D(-4, 1, 0).normalized());
    EXPECT_EQ(shadows.sunlightAt({520, 500}, 0), 0);
    EXPECT_EQ(shadows.sunlightAt({520, 500}, 45), 1);
    EXPECT_EQ(shadows.sunlightAt({680, 500}, 0), 1);
}

TEST(Scenery, ASightingIsSeenFromBothPairsOfEyes) {
    Scenario scenario = crossing();
    scenario.units[0].sensor.eyeHeight = 4;
    scenario.units.push_back({.id = {"sentry"}, .side = Side::Red, .position = {400, 700}});
    const Recording run = runThrough(shared(scenario), 0);
    const Frame frame = frameAt(run, {0});
    const SceneryPtr land = sceneryOf(scenario);
    CameraRig rig;
    rig.showSighting(scenario.units[0], {"sentry"}, scenario.visibilityAt(0));
    const std::vector<SceneRequest> views = rig.views({&scenario, &frame}, land, {1000, 600}, true);
    ASSERT_EQ(views.size(), 2U);
    for (const std::size_t own : {0U, 1U}) {
        const Unit& viewer = scenario.units[own];
        const Unit& other = scenario.units[1 - own];
        const Camera& camera = views[own].camera;
        EXPECT_EQ(camera.pose().place, viewer.position);
        EXPECT_NEAR(camera.pose().height, land->heightAt(viewer.position) + viewer.sensor.eyeHeight, 1e-9);
        EXPECT_LT(QLineF(camera.projectAbove(other.position, other.height / 2).value(),
                         QRectF({}, camera.size()).center())
                      .length(),
                  1);
        EXPECT_THAT(views[own].figures, ::testing::ElementsAre(::testing::Field(&Figure::id, other.id)));
    }
}

TEST(Scenery, AnEyeRisesOverGroundThatTheModelSawPast) {
    Scenario scenario{.terrain = flatLand(20, 20, 30)};
    scenario.terrain.elevation.set({10, 10}, 3);
    scenario.units = {{.id = {"scout"}, .position = {285, 315}},
                      {.id = {"sentry"}, .side = Side::Red, .position = {345, 315}}};
    const Recording run = runThrough(shared(scenario), 0);
    const Frame frame = frameAt(run, {0});
    const SceneryPtr land = sceneryOf(scenario);
    CameraRig rig;
    rig.showSighting(scenario.units[0], {"sentry"}, scenario.visibilityAt(0));
    const double eye = rig.views({&scenario, &frame}, land, {1000, 600}, true).at(0).camera.pose().height;
    EXPECT_GE((eye + scenario.units[1].height) / 2, land->heightAt({315, 315}));
}

} // namespace
} // namespace defilade::testing
