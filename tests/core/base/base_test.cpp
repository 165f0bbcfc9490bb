#include "core/base/portable_math.h"
#include "core/base/text.h"
#include "tests/support/maps.h"

#include <gtest/gtest.h>

namespace defilade::testing {
namespace {

TEST(PortableMath, AgreesWithTheCLibrary) {
    for (int i = -700; i <= 700; ++i) {
        const double x = i / 7.3;
        EXPECT_NEAR(portable::exp(x) / std::exp(x), 1, 1e-13) << x;
        EXPECT_NEAR(portable::sinDegrees(i * 1.1), std::sin(i * 1.1 * std::numbers::pi / 180), 1e-13) << i;
        EXPECT_NEAR(portable::cosDegrees(i * 1.1), std::cos(i * 1.1 * std::numbers::pi / 180), 1e-13) << i;
    }
}

TEST(RandomStream, IsSplitMix64) {
    // The generator's published first outputs for the seed 1234567.
    Random random(1234567);
    EXPECT_EQ(random.next(), 6457827717110365317U);
    EXPECT_EQ(random.next(), 3203168211198807973U);
}

TEST(RandomStream, DiffersBySeedOwnerAndPurpose) {
    const std::uint64_t first = Random(1, "ab", "c").next();
    EXPECT_EQ(first, Random(1, "ab", "c").next());
    EXPECT_NE(first, Random(2, "ab", "c").next());
    EXPECT_NE(first, Random(1, "a", "bc").next());
}

TEST(Clock, CrossesALeapDayAndKeepsItsOffset) {
    EXPECT_EQ(ClockTime::parse("2024-02-28T23:30+02:00").value().after(86'400 + 1800).iso(),
              "2024-03-01T00:00:00+02:00");
    EXPECT_EQ(ClockTime::parse("2001-09-09 01:46:40").value().seconds, 1'000'000'000);
    EXPECT_EQ(Scenario().start.iso(), "2025-06-01T06:00:00");
    EXPECT_EQ(formatDuration(3723.9), "1:02:03");
}

TEST(Clock, RefusesTimesThatDoNotExist) {
    for (const char* text :
         {"2025-02-29T10:00", "2025-06-01T25:00", "01/06/2025 10:00", "", "2025-06-01T10:00x"}) {
        EXPECT_FALSE(ClockTime::parse(text)) << text;
    }
}

TEST(Text, ReadsOnlyWholeFiniteNumbers) {
    EXPECT_EQ(parseNumber(" +1.5e2 "), 150);
    for (const char* text : {"1,5", "nan", "inf", "3m", "", "1e999"}) {
        EXPECT_FALSE(parseNumber(text)) << text;
    }
}

TEST(Text, InQuotesCannotSteerATerminal) {
    EXPECT_EQ(inQuotes("\x1B[2Ja\n"), R"("\x1B[2Ja\x0A")");
}

TEST(Text, SuggestsTheLikelyWordOrListsThemAll) {
    EXPECT_EQ(suggestion("wieghts", {"speed", "weights"}), "Did you mean \"weights\"?");
    EXPECT_EQ(suggestion("colour", {"speed", "weights"}), "Use speed or weights.");
}

TEST(TiledRaster, CopiesAreIndependentAndKnowWhereTheyDiffer) {
    const Raster<int> before(200, 130, 7);
    Raster<int> after = before;
    after.set({199, 129}, 8);
    after.set({3, 3}, 7);
    EXPECT_EQ(before.at({199, 129}), 7);
    std::vector<Cell> changed;
    after.forEachDifference(before, [&](Cell cell) { changed.push_back(cell); });
    EXPECT_EQ(changed, (std::vector<Cell>{{199, 129}}));
}

TEST(TiledRaster, NeighbourhoodsSpanTilesAndRepeatTheEdge) {
    Raster<int> raster(70, 66, 0);
    raster.cells().forEach([&](Cell cell) { raster.set(cell, cell.row * 100 + cell.column); });
    raster.cells().forEach([&](Cell cell) {
        for (int i = 0; i < 9; ++i) {
            ASSERT_EQ(raster.around(cell)[i], std::clamp(cell.row + i / 3 - 1, 0, 65) * 100 +
                                                  std::clamp(cell.column + i % 3 - 1, 0, 69));
        }
    });
}

TEST(WalkCells, SharesMatchFineSampling) {
    const Grid grid = flatLand(20, 20).grid;
    Random random(1);
    for (int trial = 0; trial < 100; ++trial) {
        const Point a{random.uniform(0, 200), random.uniform(0, 200)};
        const Point b{random.uniform(0, 200), random.uniform(0, 200)};
        Raster<double> shares(grid, 0);
        for (int i = 0; i < 2000; ++i) {
            const Cell cell = grid.cellAt(between(a, b, (i + 0.5) / 2000));
            shares.set(cell, shares.at(cell) + 1.0 / 2000);
        }
        double total = 0;
        walkCells(grid, a, b, [&](Cell cell, double share) {
            EXPECT_NEAR(share, shares.at(cell), 0.001);
            total += share;
            return true;
        });
        EXPECT_NEAR(total, 1, 1e-12);
    }
}

TEST(Shapes, ASegmentEntersEvenIfBothEndsAreOutside) {
    const Point utm{500'000, 4'000'000};
    const Shape square = Shape::polygon({utm, utm + Point{1, 0}, utm + Point{1, 1}, utm + Point{0, 1}});
    EXPECT_TRUE(square.enteredBy(utm + Point{-5, 0.5}, utm + Point{5, 0.5}));
    EXPECT_FALSE(square.enteredBy(utm + Point{-5, 1.5}, utm + Point{5, 1.5}));
    EXPECT_TRUE(square.widened(0.6).enteredBy(utm + Point{-5, 1.5}, utm + Point{5, 1.5}));
    EXPECT_NEAR(square.signedDistance(utm + Point{0.5, 0.25}), -0.25, 1e-9);
    EXPECT_FALSE(Shape::circle({0, 0}, 5).enteredBy({-9, 5}, {9, 5}));
}

TEST(Shapes, OutlinesMayGoEitherWayButNotCrossThemselves) {
    EXPECT_FALSE(polygonFault({{0, 0}, {1, 0}, {1, 1}}));
    EXPECT_FALSE(polygonFault({{0, 0}, {1, 1}, {1, 0}}));
    EXPECT_TRUE(polygonFault({{0, 0}, {2, 2}, {2, 0}, {0, 1}}));
    EXPECT_TRUE(polygonFault({{0, 0}, {1, 1}, {2, 2}}));
}

} // namespace
} // namespace defilade::testing
