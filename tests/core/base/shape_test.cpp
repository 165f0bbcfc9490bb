#include "core/base/random.h"
#include "core/base/shape.h"

#include <gmock/gmock.h>

#include <numbers>

namespace defilade {
namespace {

/// By looking at every side, and counting those that a ray to the east crosses.
double signedDistanceByEverySide(const Polyline& corners, Point point) {
    double nearest = std::numeric_limits<double>::infinity();
    bool inside = false;
    Point from = corners.back();
    for (const Point to : corners) {
        nearest = std::min(nearest, distance(point, nearestOnSegment(point, from, to)));
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < std::lerp(from.x, to.x, (point.y - from.y) / (to.y - from.y))) {
            inside = !inside;
        }
        from = to;
    }
    return inside ? -nearest : nearest;
}

TEST(Shapes, WithHundredsOfSidesAnswerAsIfEachWereLookedAt) {
    Random random(3);
    const Point centre{500'000, 4'000'000};
    Polyline star;
    for (int i = 0; i < 400; ++i) {
        const double angle = 2 * std::numbers::pi * i / 400;
        star.push_back(centre + Point{std::cos(angle), std::sin(angle)} * random.uniform(600, 1000));
    }
    const Shape shape = Shape::polygon(star);
    for (int turn = 0; turn < 2000; ++turn) {
        // Every other one is due north or south of a corner.
        const Point point{turn % 2 == 0 ? star[turn % 400].x : centre.x + random.uniform(-1200, 1200),
                          centre.y + random.uniform(-1200, 1200)};
        const double expected = signedDistanceByEverySide(star, point);
        ASSERT_NEAR(shape.signedDistance(point), expected, 1e-6);
        ASSERT_EQ(shape.contains(point), expected < 0);
        ASSERT_EQ(shape.widened(50).contains(point), expected < 50);
        ASSERT_TRUE(shape.enteredBy(point, centre));
        ASSERT_EQ(shape.distanceToCore(point, centre), 0);
    }
    EXPECT_TRUE(std::ranges::all_of(star, [&](Point corner) { return shape.contains(corner); }));
}

} // namespace
} // namespace defilade
