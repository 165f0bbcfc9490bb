#include "core/gis/mgrs_grid.h"
#include "core/record/run.h"
#include "tests/support/battles.h"
#include "tests/support/events.h"
#include "tests/support/maps.h"
#include "ui/document/workspace.h"
#include "ui/paint/colours.h"
#include "ui/paint/grid_lines.h"
#include "ui/paint/terrain_shader.h"
#include "ui/picture/picture.h"
#include "ui/picture/video.h"

#include <QPainter>

#include <gtest/gtest.h>

namespace defilade::testing {
namespace {

QImage pictureOf(const Scenario& scenario) {
    ui::LayerSet layers;
    layers["f-cost"].visible = false;
    ui::PicturePainter painter;
    painter.extras.margin = ui::PicturePainter::Margin::None;
    const Recording run = runThrough(shared(scenario), 0);
    return painter.paint(frameAt(run, {}), nullptr, {}, layers, {1000, 1000});
}

TEST(SoldiersMap, GridLinesLieWhereTheReferenceIsAWholeKilometre) {
    const Terrain terrain = sampleScenario("border/border").terrain;
    const Locator locator(terrain);
    const Point corner = locator.fromMgrs("16S GF 53000 55000");
    const ui::Viewport view(corner + Point{130, 270}, 0.1, {400, 400});
    QImage image(view.size(), QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    ui::LabelLayout labels;
    ui::paintGrid(painter, view, terrain.grid.bounds(), locator, corner, labels);
    const auto inked = [&](Point place) {
        const QPoint pixel = view.toScreen(place).toPoint();
        return std::ranges::any_of(std::array{QPoint(), QPoint(-1, -1)},
                                   [&](QPoint near) { return image.pixelColor(pixel + near) != Qt::white; });
    };
    EXPECT_TRUE(inked(corner + Point{0, 400}) && inked(corner + Point{400, 0}) &&
                inked(corner + Point{1000, 400}));
    EXPECT_FALSE(inked(corner + Point{50, 400}) || inked(corner + Point{400, -50}));
}

TEST(SoldiersMap, GentleLandHasCloserContoursThanSteep) {
    const auto intervalOn = [](float slope) {
        Terrain terrain = flatLand(100, 100);
        terrain.grid.cells().forEach(
            [&](Cell cell) { terrain.elevation.set(cell, 10 * slope * static_cast<float>(cell.column)); });
        return ui::contourInterval(0.1, terrain);
    };
    EXPECT_EQ(intervalOn(0.03F), 2);
    EXPECT_EQ(intervalOn(0.55F), 50);
}

TEST(SoldiersMap, NightIsDarkerAndBluerAndASideIsDrawnByItsAffiliation) {
    Scenario scenario = crossing();
    const QImage day = pictureOf(scenario);
    EXPECT_EQ(day.pixelColor(55, 490), ui::fillOf(Affiliation::Friend));
    scenario.start = ClockTime::parse("2025-06-01T01:00").value();
    scenario.forces[0].affiliation = Affiliation::Unknown;
    const QImage night = pictureOf(scenario);
    EXPECT_EQ(night.pixelColor(55, 490), ui::fillOf(Affiliation::Unknown));
    const QColor land = night.pixelColor(500, 100);
    EXPECT_LT(land.lightness(), day.pixelColor(500, 100).lightness() - 50);
    EXPECT_GT(land.blue(), land.red() + 20);
}

TEST(SoldiersMap, NoLabelLiesOnAnother) {
    ui::LabelLayout labels;
    for (int i = 0; i < 60; ++i) {
        labels.add(QRectF(300 + i, 300, 20, 20), QString("unit %1").arg(i), Qt::black);
    }
    const std::vector<QRectF> places = labels.arrange({0, 0, 600, 600});
    EXPECT_GE(std::ranges::count_if(places, &QRectF::isValid), 8);
    for (const QRectF& place : places) {
        EXPECT_LE(std::ranges::count_if(places, [&](const QRectF& other) { return other.intersects(place); }),
                  1);
    }
}

TEST(SoldiersMap, LayersStayAsTheyAreWhenSomeoneIsArmed) {
    ui::Workspace workspace;
    Scenario scenario = crossing();
    workspace.openScenario(scenario);
    workspace.showLayer("going-foot", true);
    const ui::LayerSet chosen = workspace.layers();
    scenario.units[0].mind = "drills";
    workspace.document().edit("Arm", scenario);
    EXPECT_EQ(workspace.layers(), chosen);
    workspace.openScenario(scenario);
    EXPECT_TRUE(workspace.layers()["going-foot"].visible);
}

TEST(Video, AnArrestCanBeFollowedWhileTheNightStillPassesInAboutHalfAMinute) {
    const Recording run = runThrough(shared(sampleScenario("border/border")));
    const Event& seized = firstOf(run, {EventKind::Seized});
    const Event& caught = firstOf(run, {EventKind::Caught});
    const std::vector<ui::VideoFrame> frames = ui::framesOfVideo(run, {});
    const auto during = [&](const ui::VideoFrame& frame) {
        return frame.tick >= seized.tick && frame.tick < caught.tick;
    };
    EXPECT_GT(std::ranges::count_if(frames, during), 3 * ui::VideoOptions::framesPerSecond);
    EXPECT_LE(std::ranges::count_if(frames, [](const ui::VideoFrame& frame) { return !frame.contact; }),
              31 * ui::VideoOptions::framesPerSecond);
    EXPECT_EQ(std::ranges::find_if(frames, during)->caption, seized.text);
    EXPECT_EQ(frames.back().tick, run.end());
    const std::vector<ui::VideoFrame> even = ui::framesOfVideo(run, {.slowsForContact = false});
    const double share =
        static_cast<double>((caught.tick - seized.tick).count) / static_cast<double>(run.end().count);
    EXPECT_NEAR(static_cast<double>(std::ranges::count_if(even, during)),
                share * static_cast<double>(even.size()), 1);
}

} // namespace
} // namespace defilade::testing
