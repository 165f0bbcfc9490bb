#include "core/record/run.h"
#include "tests/support/battles.h"
#include "tests/support/ways.h"
#include "tests/window/driver.h"
#include "tests/window/window_test.h"
#include "ui/scene/scene_view.h"

#include <QListWidget>

namespace defilade::testing {
namespace {

using Vantage = ui::CameraRig::Vantage;

/// Draws a scenario's land as the 3D view does at rest, and counts the pixels that a person covers.
class Photographer {
public:
    explicit Photographer(const Scenario& scenario)
        : land_(std::make_shared<ui::Scenery>(ui::Scenery::of(scenario))),
          sheets_(ui::SheetMaker().make({land_, {scenario.terrain.grid.bounds()}})) {
        // A shadow is no part of a person.
        lighting_.castsShadows = false;
    }

    /// The view is ten metres high where the person stands.
    int pixelsCovered(Point eye, Point target, bool sighted = false) {
        ui::CameraPose pose =
            ui::CameraPose{eye, land_->heightAt(eye) + 1.7}.aimedAt(target, land_->heightAt(target) + 0.85);
        pose.lens = std::min(55.0, 573 / distance(eye, target));
        const ui::Camera camera(land_, pose, {96, 160});
        ui::SceneRequest request{camera, lighting_};
        if (sighted) {
            request.inSight = camera.toScene(target, land_->heightAt(target) + 0.85);
        }
        const QImage empty = draw(request);
        request.figures = {{.place = target, .heading = bearingOf(eye - target)}};
        const QImage peopled = draw(request);
        int covered = 0;
        CellRect{0, 0, empty.width(), empty.height()}.forEach([&](Cell pixel) {
            if (empty.pixel(pixel.column, pixel.row) != peopled.pixel(pixel.column, pixel.row)) {
                ++covered;
            }
        });
        return covered;
    }

private:
    QImage draw(const ui::SceneRequest& request) {
        QImage picture;
        QEventLoop loop;
        renderer_.render(std::make_shared<ui::SceneContent>(
                             builder_.build(request, sheets_, ui::SceneImage::details.back())),
                         1, [&](const QImage& image) {
                             picture = image;
                             loop.quit();
                         });
        loop.exec();
        return picture;
    }

    ui::SceneryPtr land_;
    ui::Sheets sheets_;
    ui::Lighting lighting_ = ui::Lighting::fairDay();
    ui::SceneBuilder builder_;
    ui::SceneRenderer renderer_;
};

/// Of a hundred pairs anywhere out of doors, half of which are in sight of each other.
int agreementsOn(Scenario scenario, double range) {
    Terrain& terrain = scenario.terrain;
    terrain.grid.cells().forEach([&](Cell cell) {
        if (terrain.ground.at(cell) == Ground::Forest) {
            terrain.ground.set(cell, Ground::Open);
        }
    });
    const Box map = terrain.grid.bounds();
    const auto outOfDoors = [&](Point place) {
        return terrain.grid.contains(place) && terrain.groundAt(place) != Ground::Building;
    };
    Photographer photographer(scenario);
    Random random(26);
    int agreed = 0;
    for (int pairs = 0; pairs < 100;) {
        const Point eye{random.uniform(map.low.x, map.high.x), random.uniform(map.low.y, map.high.y)};
        const Point target = eye + directionOf(random.uniform(0, 360)) * random.uniform(range / 20, range);

        const bool seen = sees(terrain, scenario.grounds, {eye}, target, 1.7);
        if (outOfDoors(eye) && outOfDoors(target) && seen == (pairs % 2 == 0)) {
            ++pairs;
            if ((photographer.pixelsCovered(eye, target) > 0) == seen) {
                ++agreed;
            }
        }
    }
    return agreed;
}

/// The sentry comes into the scout's sight after a minute or two.
Scenario meetingAt(int hour) {
    Scenario scenario = crossing();
    scenario.start = scenario.start.after((hour - 6) * 3600.0);
    scenario.units[0].sensor.range = 150;
    scenario.units[0].sensor.night = 1;
    scenario.units.push_back({.id = {"sentry"}, .side = Side::Red, .position = {300, 560}});
    scenario.units[1].sensor.range = 10;
    return scenario;
}

} // namespace

void WindowTest::drapesAndPicksIn3D() {
    const ScratchFolder folder;
    Scenario scenario = crossing();
    fill(scenario.terrain, {10, 70, 30, 90}, Ground::Water);
    CellRect{60, 70, 80, 90}.grown(3).forEach([&](Cell cell) { scenario.terrain.elevation.set(cell, 120); });
    fill(scenario.terrain, {65, 75, 75, 85}, Ground::Forest);
    scenario.platforms[Platform::Foot].steepest = 90; // Or the hilltop would be tinted, as shutting it in.
    scenario.units[0].weights.terrain = 1;
    Driver driver;
    openScenario(driver, scenario, folder / "s.json");
    driver.press("view-scene");
    ui::Surface& scene = driver.scene();

    const Point lake{200, 200};
    const Point hilltop{700, 200};
    const Point meadow{450, 200};
    const auto landIsRight = [&] {
        const QColor woods = driver.colourAt(scene, hilltop);
        const QColor grass = driver.colourAt(scene, meadow);
        return isBlue(driver.colourAt(scene, lake)) && !isBlue(grass) && !isBlue(woods) &&
               woods.green() > woods.red() && woods.red() < grass.red() - 20;
    };
    QVERIFY(landIsRight());
    QVERIFY(Driver::pixelOf(scene, hilltop).y() < Driver::pixelOf(scene, lake).y() - 40);
    QVERIFY(near(driver.colourAt(scene, {300, 505}), ui::lineOf(Affiliation::Friend)));

    // A heat map is not lit: at full strength it has the colours that it has on the map.
    const Point searched{500, 560};
    ui::LayerSet layers = driver.workspace().layers();
    layers["f-cost"].opacity = 1;
    driver.workspace().setLayers(layers);
    driver.settle();
    const QColor draped = driver.colourAt(scene, searched);
    driver.press("view-map");
    QVERIFY(near(driver.colourAt(driver.map(), searched), draped));
    driver.press("view-scene");
    toggle(driver, "layer.f-cost");
    QVERIFY(!near(driver.colourAt(scene, searched), draped));

    const QPoint before = Driver::pixelOf(scene, lake);
    driver.drag(scene, {{400, 300}, {480, 340}}, Qt::RightButton);
    driver.drag(scene, {{400, 500}, {420, 460}}, Qt::MiddleButton);
    driver.drag(scene, {{400, 400}, {480, 400}, {400, 400}}, Qt::RightButton);
    QVERIFY(QApplication::activePopupWidget() == nullptr);
    QVERIFY((Driver::pixelOf(scene, lake) - before).manhattanLength() > 40);
    QVERIFY(landIsRight());

    driver.dragOn(scene, {{55, 505}, {300, 400}, {790, 260}});
    QVERIFY(distance(driver.scenario().units[0].position, {790, 260}) < 5);

    QVERIFY(!isBlue(driver.colourAt(scene, meadow)));
    driver.press("paint");
    driver.widget("brush.ground").setProperty("currentText", "Water");
    driver.type("brush.width", "80");
    driver.dragOn(scene, {meadow - Point{0, 50}, meadow + Point{0, 120}});
    QCOMPARE(driver.scenario().terrain.groundAt(meadow), Ground::Water);
    QVERIFY(isBlue(driver.colourAt(scene, meadow)));
    driver.command("undo");
    QVERIFY(landIsRight());

    // It keeps its camera while the map stays as it is, and opens on what the map closes in on.
    const ui::Orbit& orbit = driver.tab().views().scene().rig().orbit;
    driver.press("view-map");
    driver.map().zoom(driver.map().rect().center(), driver.map().across() / 300);
    driver.map().centreOn(lake);
    driver.press("view-scene");
    QVERIFY(distance(orbit.target, lake) < 2);
    QVERIFY(std::abs(orbit.range - 300) < 2);
    scene.centreOn(hilltop);
    driver.press("view-map");
    driver.press("view-scene");
    QCOMPARE(orbit.target, hilltop);
}

void WindowTest::showsJustThoseWhomTheModelSees() {
    const int onHills = agreementsOn(sampleScenario("ridge/ridge"), 3000);
    const int inTown = agreementsOn(sampleScenario("urban/goals"), 80);
    qInfo("Of 100 pairs, %d agree on the ridge and %d in the town.", onHills, inTown);
    QVERIFY(onHills + inTown >= 194);
}

void WindowTest::showsLessOfAPersonDeeperInWoods() {
    Scenario scenario = country(10);
    Photographer inTheOpen(scenario);
    fill(scenario.terrain, scenario.terrain.grid.cells(), Ground::Forest);
    Photographer inWoods(scenario);
    const double depth = scenario.grounds[Ground::Forest].seeThrough;
    Random random(27);
    std::vector<double> shares;
    for (const double metres : {0.15 * depth, 0.4 * depth, 0.7 * depth, 1.2 * depth}) {
        constexpr int pairs = 16;
        int covered = 0;
        for (int pair = 0; pair < pairs; ++pair) {
            const Point eye{random.uniform(300, 700), random.uniform(300, 700)};
            covered += inWoods.pixelsCovered(eye, eye + directionOf(random.uniform(0, 360)) * metres);
        }
        shares.push_back(1.0 * covered / pairs / inTheOpen.pixelsCovered({500, 500}, {500, 500 + metres}));
        qInfo("At %.0f m in woods, %.0f%% of a person shows.", metres, 100 * shares.back());
    }
    QVERIFY(std::ranges::is_sorted(shares, std::greater()));
    QVERIFY(shares.front() > 0.5);
    QVERIFY(shares.back() < 0.1);
    // Where the model has made a sighting, the plants are not in its way.
    for (int pair = 0; pair < 6; ++pair) {
        const Point eye{random.uniform(300, 700), random.uniform(300, 700)};
        QVERIFY(inWoods.pixelsCovered(eye, eye + directionOf(random.uniform(0, 360)) * 0.8 * depth, true) >
                10);
    }
}

void WindowTest::showsTheNightToEachSensor() {
    const ScratchFolder folder;
    Driver driver;
    Scenario scenario = meetingAt(24);
    scenario.units[1].position = scenario.units[0].position + Point{20, 0};
    openScenario(driver, scenario, folder / "s.json");
    ui::SceneView& scene = driver.tab().views().scene();
    scene.showSighting({{"scout"}, {"sentry"}});
    driver.command("view-scene");
    const auto colourAt = [&](double across) {
        const QImage& image = scene.image().pictures().at(0).image;
        return image.pixelColor(static_cast<int>(image.width() * across), image.height() * 47 / 100);
    };
    const auto ground = [&] {
        const QImage& image = scene.image().pictures().at(0).image;
        return image.pixelColor(image.width() / 4, image.height() * 3 / 4);
    };
    QVERIFY(ground().value() < 60);
    driver.command("night-sight");
    QVERIFY(ground().green() > 80 && ground().green() > ground().red() + 30);
    driver.command("thermal");
    QVERIFY(colourAt(0.5).value() > ground().value() + 70);
    QVERIFY(colourAt(0.3).value() < ground().value() + 30);
}

void WindowTest::showsASightingFromBothSides() {
    const ScratchFolder folder;
    Driver driver;
    openScenario(driver, meetingAt(12), folder / "s.json");
    driver.workspace().player().seek({3000});
    driver.command("watch");
    auto& events = *driver.tab().findChild<QListWidget*>("events");
    const QRect row = events.visualItemRect(events.findItems("sentry", Qt::MatchContains).value(0));
    QVERIFY(row.isValid());
    driver.drag(*events.viewport(), {row.topRight() + QPoint(-10, 8)});

    ui::SceneView& scene = driver.tab().views().scene();
    QVERIFY(scene.isVisible());
    const auto eyesOf = [&](std::size_t picture) {
        return scene.image().pictures().at(picture).view.camera.pose().place;
    };
    const Point scout = driver.frame().units[0].pose.position;
    QVERIFY(std::abs(distance(scout, {300, 560}) - 150) < 10);
    QCOMPARE(eyesOf(0), scout);
    QCOMPARE(eyesOf(1), Point(300, 560));
    driver.drag(scene, {scene.rect().bottomRight() - QPoint(60, 60)});
    QCOMPARE(eyesOf(0), Point(300, 560));
    QCOMPARE(eyesOf(1), scout);
    driver.command("escape");
    QCOMPARE(scene.rig().vantage(), Vantage::Above);
}

void WindowTest::standsAndFliesAndThenDrawsNothing() {
    const ScratchFolder folder;
    Driver driver;
    Scenario scenario = crossing();
    scenario.terrain.grid.cells().forEach([&](Cell cell) { scenario.terrain.elevation.set(cell, 50); });
    scenario.hazards.push_back({.id = {"field"}, .position = Point{300, 300}, .radius = 60});
    openScenario(driver, scenario, folder / "s.json");
    ui::SceneView& scene = driver.tab().views().scene();
    driver.command("heights-3");
    const QColor unmarked = driver.colourAt(driver.map(), {300, 330});
    driver.workspace().pointAt(Point{300, 300});
    driver.command("stand");
    QCOMPARE(scene.rig().vantage(), Vantage::Standing);
    QCOMPARE(scene.projection().pose().height, 51.7);
    const ui::Camera& kept = scene.projection();
    QVERIFY(!near(driver.colourAt(driver.map(), {300, 330}), unmarked));

    QTest::keyClick(&scene, Qt::Key_Up);
    driver.drag(scene, {{300, 600}, {100, 600}});
    QCOMPARE(driver.scenario().hazards, scenario.hazards);
    QCOMPARE(scene.cameraMark().value().place, Point(300, 302));
    QVERIFY(scene.cameraMark().value().heading > 10);
    QCOMPARE(&scene.projection(), &kept);
    const double breadth = scene.cameraMark().value().breadth;
    driver.press("view-both");
    driver.command("binoculars");
    QVERIFY(scene.cameraMark().value().breadth < breadth / 6);

    driver.tab().findChild<QAction*>("fly")->trigger();
    scene.setFilming(0.5);
    driver.settle();
    QVERIFY(scene.flying());
    QVERIFY(distance(scene.rig().orbit.target, {500, 505}) < 60);
    QVERIFY(scene.projection().pose().height > 150);
    scene.setFilming({});

    driver.command("orbit");
    const int drawn = scene.image().count();
    QCOMPARE(scene.image().pictures().at(0).image.size(), scene.size() * scene.devicePixelRatioF());
    driver.drag(scene, {{30, 300}});
    Q_EMIT driver.workspace().pictureChanged();
    driver.settle();
    QCOMPARE(scene.image().count(), drawn);
}

} // namespace defilade::testing
