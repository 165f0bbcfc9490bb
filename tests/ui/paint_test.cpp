#include "core/record/run.h"
#include "core/terrain/brush.h"
#include "tests/support/maps.h"
#include "ui/paint/colours.h"
#include "ui/paint/symbols.h"
#include "ui/picture/ground_painter.h"
#include "ui/picture/overlay.h"

#include <QPainter>

#include <gtest/gtest.h>

namespace defilade::testing {
namespace {

using namespace ui;

/// CIE L*, which is not the measure that the ramps were built in.
double lightnessOf(QRgb colour) {
    const auto linear = [](int byte) { return std::pow((byte / 255.0 + 0.055) / 1.055, 2.4); };
    return 116 * std::cbrt(0.2126 * linear(qRed(colour)) + 0.7152 * linear(qGreen(colour)) +
                           0.0722 * linear(qBlue(colour))) -
           16;
}

int greatestDifference(const QImage& a, const QImage& b) {
    int greatest = 0;
    for (qsizetype i = 0; i < a.sizeInBytes(); ++i) {
        greatest = std::max(greatest, std::abs(a.constBits()[i] - b.constBits()[i]));
    }
    return greatest;
}

TEST(Ramps, DarkenSteadilySoThatTheyReadInGrey) {
    for (const Ramp* ramp : {&Ramp::cost(), &Ramp::danger()}) {
        const double evenStep = (lightnessOf(ramp->at(0)) - lightnessOf(ramp->at(1))) / 8;
        for (int i = 0; i < 8; ++i) {
            EXPECT_NEAR(lightnessOf(ramp->at(i / 8.0)) - lightnessOf(ramp->at((i + 1) / 8.0)), evenStep,
                        evenStep * 0.4)
                << i;
        }
        EXPECT_LT(lightnessOf(ramp->overflow()), lightnessOf(ramp->at(1)) - 15);
    }
}

TEST(HeatScales, AreNotFlattenedByOneHazard) {
    Raster<float> values(100, 10, 0);
    values.cells().forEach([&](Cell cell) { values.set(cell, static_cast<float>(100 + cell.column)); });
    EXPECT_FALSE(scaledField(values, {}).overflows);
    CellRect{0, 0, 10, 10}.forEach([&](Cell cell) { values.set(cell, 1e6); });
    const Field field = scaledField(values, {});
    EXPECT_TRUE(field.overflows);
    EXPECT_EQ(field.low, 110);
    EXPECT_LT(field.high, 300);
}

TEST(GroundPictures, ShowEachClassInItsColourWithNorthUp) {
    Terrain terrain = flatLand(30, 30);
    fill(terrain, {0, 0, 10, 10}, Ground::Forest);
    fill(terrain, {20, 20, 30, 30}, Ground::Water);
    fill(terrain, {15, 0, 16, 30}, Ground::Road);
    const QImage image = GroundPainter().paint({terrain}, {{150, 150}, 1, {400, 300}});
    EXPECT_EQ(image.pixel(100, 50), colourOf(Ground::Forest).rgb());
    EXPECT_EQ(image.pixel(300, 250), colourOf(Ground::Water).rgb());
    EXPECT_EQ(image.pixel(205, 150), colourOf(Ground::Road).rgb());
    EXPECT_EQ(image.pixel(100, 250), colourOf(Ground::Open).rgb());
    EXPECT_EQ(qAlpha(image.pixel(10, 10)), 0);
}

TEST(GroundPictures, RedrawnAfterAnEditMatchFreshOnesAtAnyZoom) {
    Random random(15);
    for (const double scale : {0.02, 0.09, 0.5, 4.0}) {
        Terrain terrain = randomLand(random, 300, 200, 0.1);
        const Viewport view({1500, 1000}, scale, {320, 240});
        GroundPainter kept;
        const QImage before = kept.paint({terrain}, view);
        paintGround(terrain, {1400, 950}, {1520, 1010}, 20, Ground::Road);
        sculpt(terrain, {Sculpt::Raise, {1500, 1000}, 90, 40});
        const QImage after = kept.paint({terrain}, view);
        EXPECT_GT(greatestDifference(before, after), 10) << scale;
        EXPECT_EQ(greatestDifference(after, GroundPainter().paint({terrain}, view)), 0) << scale;
    }
}

TEST(GroundPictures, PrintValuesOnlyInCellsThatHaveRoom) {
    GroundContent content{flatLand(4, 4)};
    content.fields.byLayer["f-cost"] = std::make_shared<Field>(Field{{4, 4, 888}, 888, 999});
    const auto hasInk = [&](double cellPixels) {
        const QImage image = GroundPainter()
                                 .paint(content, {{20, 20}, cellPixels / 10, {100, 100}})
                                 .convertToFormat(QImage::Format_Grayscale8);
        return *std::min_element(image.constBits(), image.constBits() + image.sizeInBytes()) < 100;
    };
    EXPECT_FALSE(hasInk(narrowestLabelledCell - 1));
    EXPECT_TRUE(hasInk(narrowestLabelledCell + 1));
}

TEST(Labels, AvoidEachOtherAndTheMarks) {
    LabelLayout layout;
    std::vector<QRectF> taken;
    for (int i = 0; i < 5; ++i) {
        layout.add(taken.emplace_back(200 + 9 * i, 200 + 4 * i, 28, 19), "observer", Qt::black);
    }
    for (const QRectF& label : layout.arrange({0, 0, 500, 500})) {
        EXPECT_TRUE(
            std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(label); }));
        taken.push_back(label);
    }
}

TEST(Labels, KeepOutFromUnderTheLegend) {
    const Scenario scenario = crossing();
    const Recording run = runThrough(shared(scenario));
    const Frame frame = frameAt(run, {});
    const Viewport view = Viewport::fitting(scenario.terrain.grid.bounds(), {600, 600});

    const auto inkedUnder = [&](const QRect& area, const std::vector<QRectF>& covered) {
        QImage image(600, 600, QImage::Format_ARGB32);
        image.fill(Qt::transparent);
        const QImage blank = image.copy(area);
        QPainter painter(&image);
        paintOverlay(painter, view, {&scenario, &frame}, covered);
        return image.copy(area) != blank;
    };
    // The route runs along row 297, and the label is taller than it.
    const QRect besideTheUnit(58, 289, 30, 3);
    EXPECT_TRUE(inkedUnder(besideTheUnit, {}));
    EXPECT_FALSE(inkedUnder(besideTheUnit, {QRectF(54, 200, 200, 200)}));
}

TEST(Labels, AreOnlyOfThoseWhoAreNamedIfAnyAre) {
    Scenario scenario = crossing();
    scenario.units.push_back({.id = {"bystander"}, .side = Side::Neutral, .position = {500, 900}});
    const Recording run = runThrough(shared(scenario), 0);
    const Frame frame = frameAt(run, {});
    const auto besideTheBystander = [&](const std::vector<UnitId>& named) {
        const Viewport view = Viewport::fitting(scenario.terrain.grid.bounds(), {600, 600});
        QImage image(600, 600, QImage::Format_ARGB32);
        image.fill(Qt::transparent);
        QPainter painter(&image);
        ui::OverlayContent content{&scenario, &frame};
        content.named = named;
        paintOverlay(painter, view, content);
        return image.pixelColor(view.toScreen(scenario.units.back().position).toPoint() + QPoint(45, 0))
            .alpha();
    };
    EXPECT_GT(besideTheBystander({}), 0);
    EXPECT_GT(besideTheBystander({{"bystander"}}), 0);
    EXPECT_EQ(besideTheBystander({scenario.units[0].id}), 0);
}

TEST(Labels, AMinorOneIsLeftOutRatherThanCoverMarks) {
    LabelLayout layout;
    layout.avoid({0, 0, 500, 500});
    layout.addMinor({100, 100, 10, 10}, "rifleman", Qt::black);
    layout.add({300, 300, 10, 10}, "squad", Qt::black);
    EXPECT_TRUE(layout.arrange({0, 0, 500, 500})[0].isEmpty());
    EXPECT_FALSE(layout.arrange({0, 0, 500, 500})[1].isEmpty());
}

TEST(Legend, FiguresBelowZeroKeepTheirDecimals) {
    EXPECT_EQ(ui::formatCompact(-1.5).toStdString(), "-1.50");
}

} // namespace
} // namespace defilade::testing
