#include "core/terrain/brush.h"
#include "tests/support/maps.h"

#include <gtest/gtest.h>

namespace defilade::testing {
namespace {

TEST(Brush, PaintsARoundPatchOfTheGivenSize) {
    Terrain terrain = flatLand(100, 100);
    paintGround(terrain, {505, 505}, {505, 505}, 300, Ground::Forest);
    const auto painted = std::ranges::count(terrain.ground.read(terrain.grid.cells()), Ground::Forest);
    EXPECT_EQ(painted, 2821); // Gauss's count of lattice points within 30 of the origin.
}

TEST(Brush, TheFinestDiagonalBridgeCanBeCrossed) {
    Terrain terrain = flatLand(20, 20);
    fill(terrain, terrain.grid.cells(), Ground::Water);
    paintGround(terrain, {5, 5}, {195, 195}, 0, Ground::Bridge);
    EXPECT_TRUE(LegPlanner(Planner::AStar, graphOf(terrain, {}), {19, 0})
                    .search(graphOf(terrain, {}), {0, 19})
                    .found());
}

TEST(Brush, StrokesOffTheMapChangeNothing) {
    Terrain terrain = flatLand(10, 10);
    paintGround(terrain, {-500, -500}, {-400, 900}, 50, Ground::Water);
    sculpt(terrain, {Sculpt::Raise, {-500, 0}, 50, 10});
    EXPECT_EQ(terrain, flatLand(10, 10));
}

TEST(Brush, RaisesAndLowersMostAtTheCentre) {
    Terrain terrain = flatLand(21, 21);
    sculpt(terrain, {Sculpt::Raise, {105, 105}, 60, 10});
    EXPECT_FLOAT_EQ(terrain.elevation.at({10, 10}), 10);
    EXPECT_FLOAT_EQ(terrain.elevation.at({13, 10}), 5.625);
    EXPECT_EQ(terrain.elevation.at({16, 10}), 0);
    sculpt(terrain, {Sculpt::Lower, {105, 105}, 60, 4});
    EXPECT_FLOAT_EQ(terrain.elevation.at({10, 10}), 6);
}

TEST(Brush, SmoothingWearsDownASpikeAndFlatteningLevels) {
    Terrain terrain = flatLand(21, 21);
    terrain.elevation.set({10, 10}, 90);
    sculpt(terrain, {Sculpt::Smooth, {105, 105}, 50, 1});
    EXPECT_FLOAT_EQ(terrain.elevation.at({10, 10}), 10);
    sculpt(terrain, {Sculpt::Flatten, {105, 105}, 50, 1, 3});
    EXPECT_FLOAT_EQ(terrain.elevation.at({10, 10}), 3);
}

TEST(Heights, AreInterpolatedBetweenCentres) {
    Terrain terrain = flatLand(2, 2);
    terrain.elevation.set({1, 0}, 8);
    EXPECT_DOUBLE_EQ(terrain.heightAt({15, 15}), 8);
    EXPECT_DOUBLE_EQ(terrain.heightAt({10, 10}), 2);
    EXPECT_DOUBLE_EQ(terrain.heightAt({99, 99}), 8);
}

} // namespace
} // namespace defilade::testing
