// The real window, from a move of the hand until all that it changes is on the screen.
#include "core/base/parallel.h"
#include "core/io/scenario_file.h"
#include "tests/bench/measure.h"
#include "tests/support/battles.h"
#include "tests/window/driver.h"
#include "ui/scene/scene_view.h"

#include <QSlider>
#include <QThread>

#include <fstream>

namespace defilade::bench {
namespace {

using testing::Driver;

/// Times one move of the hand: until the window is free again, and until nothing on it is out of date.
class Stopwatch {
public:
    explicit Stopwatch(Driver& driver) : driver_(&driver) {}

    void time(const std::function<void()>& act) {
        double longest = 0;
        const auto turn = [&](const std::function<void()>& work) {
            longest = std::max(longest, millisecondsOf(work));
        };
        settled_.push_back(millisecondsOf([&] {
            turn([&] {
                act();
                QCoreApplication::processEvents();
            });
            while (driver_->window.busy()) {
                // Waiting for the workers is not the window's time.
                QThread::usleep(200);
                turn([] { QCoreApplication::processEvents(); });
            }
            turn([] { QCoreApplication::processEvents(); });
        }));
        frames_.push_back(longest);
    }

    void report(benchmark::State& state, const std::string& name) {
        state.counters[name + "_frame_ms"] = percentile(std::exchange(frames_, {}), 0.5);
        state.counters[name + "_done_ms"] = percentile(std::exchange(settled_, {}), 0.5);
    }

private:
    Driver* driver_;
    std::vector<double> frames_;
    std::vector<double> settled_;
};

/// The ridge's land, mirrored again and again.
Scenario vastRidge(int side) {
    Scenario scenario = testing::sampleScenario("ridge/ridge");
    const Terrain ridge = scenario.terrain;
    scenario.terrain = Terrain::flat({side, side, ridge.grid.cellSize, ridge.grid.origin});
    scenario.terrain.crs = ridge.crs;
    const auto folded = [](int place, int size) {
        return place / size % 2 == 0 ? place % size : size - 1 - place % size;
    };
    scenario.terrain.grid.cells().forEach([&](Cell cell) {
        const Cell source{folded(cell.column, ridge.grid.columns), folded(cell.row, ridge.grid.rows)};
        scenario.terrain.elevation.set(cell, ridge.elevation.at(source));
        scenario.terrain.ground.set(cell, ridge.ground.at(source));
    });
    return scenario;
}

double residentMegabytes() {
    std::ifstream status("/proc/self/status");
    double kilobytes = 0;
    for (std::string word; status >> word && word != "VmHWM:";) {
    }
    status >> kilobytes;
    return kilobytes * 1024 / 1e6;
}

void slideWeight(Driver& driver, Stopwatch& watch) {
    auto& slider = *driver.widget("weights.exposure").findChild<QSlider*>();
    for (int i = 1; i <= 15; ++i) {
        watch.time([&] { slider.setValue(slider.maximum() * i / 40); });
    }
}

void openRidge(Driver& driver) {
    driver.tab().files().open(testing::projectFile("maps/ridge/ridge.scenario.json").c_str());
    driver.settle();
}

void workOnAVastMap(benchmark::State& state) {
    const testing::ScratchFolder folder;
    saveScenario(vastRidge(4096), folder / "vast.json");
    Driver driver;
    state.counters["open_ms"] = millisecondsOf([&] {
        driver.tab().files().open((folder / "vast.json").c_str());
        driver.settle();
    });
    state.counters["megabytes"] = residentMegabytes();
    Stopwatch watch(driver);
    slideWeight(driver, watch);
    watch.report(state, "slider");
    ui::Surface& map = driver.map();
    const QPoint middle = map.rect().center();
    for (int i = 0; i < 15; ++i) {
        watch.time([&] { map.zoom(middle, 1.2); });
    }
    watch.report(state, "zoom");
    for (const auto& [tool, name] : {std::pair{"select", "pan"}, {"paint", "dab"}}) {
        driver.press(tool);
        QWindow* handle = driver.window.windowHandle();
        QTest::mousePress(handle, Qt::LeftButton, {}, map.mapTo(&driver.window, middle));
        for (int i = 1; i <= 15; ++i) {
            watch.time(
                [&] { QTest::mouseMove(handle, map.mapTo(&driver.window, middle + QPoint(12 * i, 5 * i))); });
        }
        QTest::mouseRelease(handle, Qt::LeftButton, {}, map.mapTo(&driver.window, middle + QPoint(180, 75)));
        watch.report(state, name);
    }
}

/// Drags the camera round as fast as the window takes it, and counts the pictures that reach the screen.
void turnTheCamera(Driver& driver, benchmark::State& state, const std::string& name) {
    const ui::SceneImage& image = driver.tab().views().scene().image();
    driver.settle();
    QWindow* handle = driver.window.windowHandle();
    const QPoint middle = driver.scene().mapTo(&driver.window, driver.scene().rect().center());
    QTest::mousePress(handle, Qt::RightButton, {}, middle);
    int moves = 0;
    const auto turnFor = [&](int pictures) {
        for (const int last = image.count() + pictures; image.count() < last;) {
            QTest::mouseMove(handle, middle + QPoint(++moves % 500, 0));
            QThread::msleep(8);
            QCoreApplication::processEvents();
        }
    };
    // It first finds the quality that it can keep up.
    turnFor(30);
    constexpr int frames = 60;
    state.counters[name + "_fps"] = frames * 1000 / millisecondsOf([&] { turnFor(frames); });
    state.counters[name + "_width"] = image.pictures().front().image.width();
    QTest::mouseRelease(handle, Qt::RightButton, {}, middle);
    state.counters[name + "_refined_ms"] = millisecondsOf([&] { driver.settle(); });
}

void openInThreeDimensions(Driver& driver, const Path& file) {
    driver.tab().files().open(file.c_str());
    driver.settle();
    driver.press("view-scene");
    driver.window.resize(driver.window.size() + QSize(1280, 800) - driver.scene().size());
    driver.settle();
    require(driver.scene().size() == QSize(1280, 800), "the view is 1280 by 800");
}

/// From above the whole map, from close over its woods or buildings, and from among them.
void moveThrough(const Path& file, Ground among, benchmark::State& state) {
    Driver driver;
    openInThreeDimensions(driver, file);
    turnTheCamera(driver, state, "above");
    const Terrain& terrain = driver.scenario().terrain;
    Cell cell{terrain.grid.columns / 2, terrain.grid.rows / 2};
    while (std::ranges::count(terrain.ground.around(cell), among) < (among == Ground::Forest ? 9 : 3)) {
        cell = {(cell.column + 1) % terrain.grid.columns,
                (cell.row + (cell.column == 0 ? 1 : 0)) % terrain.grid.rows};
    }
    auto& views = *driver.tab().findChild<ui::ViewArea*>();
    views.lookAt(terrain.grid.centreOf(cell), among == Ground::Forest ? 600 : 120);
    turnTheCamera(driver, state, "close");
    views.standAt(terrain.grid.centreOf(cell));
    turnTheCamera(driver, state, "eyes");
}

} // namespace
} // namespace defilade::bench

int main(int argc, char** argv) {
    defilade::keepFreedMemory();
    using namespace defilade;
    const testing::ScratchFolder home;
    qputenv("XDG_CONFIG_HOME", (home / "settings").c_str());
    qputenv("XDG_DATA_HOME", (home / "data").c_str());
    qputenv("QT_QPA_PLATFORM", "xcb");
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Defilade");
    bench::add("window/slider", [](benchmark::State& state) {
        testing::Driver driver;
        bench::openRidge(driver);
        bench::Stopwatch watch(driver);
        bench::slideWeight(driver, watch);
        watch.report(state, "slider");
    });
    bench::add("window/vast", bench::workOnAVastMap);
    bench::add("window/3d/ridge", [](benchmark::State& state) {
        bench::moveThrough(testing::projectFile("maps/ridge/ridge.scenario.json"), Ground::Forest, state);
    });
    bench::add("window/3d/town", [](benchmark::State& state) {
        bench::moveThrough(testing::projectFile("maps/urban/goals.scenario.json"), Ground::Building, state);
    });
    bench::add("window/3d/vast", [](benchmark::State& state) {
        const testing::ScratchFolder folder;
        saveScenario(bench::vastRidge(Grid::largestSide), folder / "vast.json");
        bench::moveThrough(folder / "vast.json", Ground::Forest, state);
    });
    return bench::runAll(argc, argv);
}
