// People and vehicles, made of rods and blocks. Each is built facing north, and then turned and set down.
#include "core/base/hash.h"
#include "ui/paint/colours.h"
#include "ui/scenery/figures.h"

#include <QMatrix4x4>

#include <numbers>

namespace defilade::ui {
namespace {

constexpr Finish gunmetal{0x24262A, 0.45F};

/// Metres to the right, up and ahead.
QVector3D at(double right, double up, double ahead) {
    return {static_cast<float>(right), static_cast<float>(up), static_cast<float>(-ahead)};
}

/// Of a person 1.7 m tall. Each pair is left and then right.
struct Skeleton {
    using Pair = std::array<QVector3D, 2>;

    QVector3D hip;
    QVector3D neck;
    QVector3D head;
    Pair knees;
    Pair ankles;
    Pair elbows;
    Pair hands;
    QVector3D butt; ///< Of its weapon.
    QVector3D muzzle;
};

/// `stride` is from 0 for standing to 1 for a run.
Skeleton upright(double phase, double stride, bool armed) {
    const double lean = 0.2 * stride * stride;
    const double hip = 0.89 - 0.05 * stride * std::abs(std::sin(phase));
    Skeleton body{at(0, hip, 0), at(0, hip + 0.53, lean), at(0, hip + 0.68, 1.25 * lean + 0.01)};
    for (const std::size_t side : {0, 1}) {
        const double way = side == 0 ? -1 : 1;
        const double thigh = 0.75 * stride * way * std::sin(phase) + 0.15 * stride;
        const double shin = thigh - stride * (0.25 + 1.3 * std::max(0.0, way * std::cos(phase + 0.5)));
        body.knees.at(side) = body.hip + at(0.11 * way, -0.42 * std::cos(thigh), 0.42 * std::sin(thigh));
        body.ankles.at(side) =
            body.knees.at(side) + at(0.01 * way, -0.41 * std::cos(shin), 0.41 * std::sin(shin));
        const double arm = -0.8 * stride * way * std::sin(phase);
        body.elbows.at(side) = body.neck + at(0.24 * way, -0.06 - 0.28 * std::cos(arm), 0.28 * std::sin(arm));
        const double forearm = arm + 0.2 + 1.3 * stride * stride;
        body.hands.at(side) =
            body.elbows.at(side) + at(0, -0.28 * std::cos(forearm), 0.28 * std::sin(forearm));
    }
    if (armed) {
        body.elbows = {body.neck + at(-0.23, -0.33, 0.08), body.neck + at(0.27, -0.32, -0.04)};
        body.hands = {body.neck + at(-0.1, -0.42, 0.33), body.neck + at(0.1, -0.32, 0.2)};
        body.butt = body.neck + at(0.2, -0.17, 0.1);
        body.muzzle = body.neck + at(-0.3, -0.56, 0.52);
    }
    return body;
}

Skeleton kneeling() {
    return {at(0, 0.5, -0.05),
            at(0, 1.02, 0.1),
            at(0, 1.16, 0.16),
            {at(-0.13, 0.5, 0.37), at(0.13, 0.08, 0.02)},
            {at(-0.13, 0.07, 0.33), at(0.13, 0.12, -0.4)},
            {at(-0.24, 0.72, 0.22), at(0.25, 0.72, 0.17)},
            {at(-0.12, 0.6, 0.45), at(0.1, 0.55, 0.4)},
            at(0.15, 0.45, -0.22),
            at(-0.15, 1.2, -0.1)};
}

/// `reach` is from −1 to 1, as it pulls with one side or the other.
Skeleton prone(double reach) {
    return {at(0, 0.12, -0.2),
            at(0, 0.19, 0.33),
            at(0, 0.28, 0.47),
            {at(-0.2 - 0.1 * reach, 0.08, -0.57 + 0.12 * reach),
             at(0.2 - 0.1 * reach, 0.08, -0.57 - 0.12 * reach)},
            {at(-0.22, 0.09, -0.97 + 0.16 * reach), at(0.22, 0.09, -0.97 - 0.16 * reach)},
            {at(-0.3, 0.06, 0.48 - 0.12 * reach), at(0.3, 0.06, 0.48 + 0.12 * reach)},
            {at(-0.04, 0.14, 0.74 - 0.1 * reach), at(0.1, 0.14, 0.66 + 0.1 * reach)},
            at(0.12, 0.2, 0.42),
            at(0, 0.2, 1.2)};
}

Skeleton fallen() {
    return {at(0, 0.11, -0.2),
            at(0.08, 0.12, 0.32),
            at(0.15, 0.11, 0.47),
            {at(-0.28, 0.08, -0.52), at(0.1, 0.08, -0.62)},
            {at(-0.15, 0.07, -0.9), at(0.22, 0.07, -1)},
            {at(-0.36, 0.06, 0.42), at(0.42, 0.06, 0.1)},
            {at(-0.42, 0.05, 0.7), at(0.5, 0.05, -0.17)},
            at(0.75, 0.04, -0.1),
            at(0.65, 0.04, 0.68)};
}

Skeleton skeletonOf(const Figure& figure) {
    // Each is the metres that it covers in two steps.
    const auto phase = [&](double metres) { return 2 * std::numbers::pi * figure.travelled / metres; };
    switch (figure.posture) {
    case Posture::Walking:
        return upright(phase(1.5), 0.52, figure.armed);
    case Posture::Running:
        return upright(phase(2.8), 1, figure.armed);
    case Posture::Crawling:
        return prone(std::sin(phase(0.7)));
    case Posture::Lying:
        return prone(0);
    case Posture::Kneeling:
        return kneeling();
    case Posture::Fallen:
        return fallen();
    default:
        return upright(0, 0, figure.armed);
    }
}

QRgb drabOf(const Figure& figure) {
    if (figure.side == Affiliation::Neutral) {
        constexpr std::array<QRgb, 4> clothes{0x8C5A44, 0xC4BCA8, 0x4A6484, 0x7A6A8A};
        return clothes.at(Hash().add(figure.id.text).value() % clothes.size());
    }
    return figure.side == Affiliation::Friend ? 0x66704A : 0x7A6650;
}

void addPerson(SceneMesh& mesh, const Figure& figure) {
    const Skeleton body = skeletonOf(figure);
    const bool soldier = figure.side != Affiliation::Neutral;
    const Finish cloth{drabOf(figure), 0.9F};
    const Finish trousers{mixed(cloth.colour, 0x202020, soldier ? 0.12 : 0.5), 0.88F};
    const Finish kit{mixed(cloth.colour, 0x282418, 0.4), 0.75F};
    const Finish skin{0xC09270, 1};
    const QVector3D spine = (body.neck - body.hip).normalized();
    const QVector3D back = QVector3D::normal(at(1, 0, 0), spine);
    for (const std::size_t side : {0, 1}) {
        const QVector3D out = at(side == 0 ? -1 : 1, 0, 0);
        const QVector3D shoulder = body.neck + out * 0.19F - spine * 0.06F;
        const QVector3D shin = (body.ankles.at(side) - body.knees.at(side)).normalized();
        mesh.addRod(body.hip + out * 0.075F + spine * 0.04F, body.knees.at(side), 0.1F, 0.07F, trousers);
        mesh.addRod(body.knees.at(side) - shin * 0.03F, body.ankles.at(side), 0.07F, 0.05F, trousers);
        const QVector3D toes =
            QVector3D::normal(at(1, 0, 0), shin) * (spine.y() > 0.5F ? -1.0F : 0.0F) + shin * 0.15F;
        mesh.addRod(body.ankles.at(side) - toes.normalized() * 0.06F,
                    body.ankles.at(side) + toes.normalized() * 0.19F, 0.06F, 0.042F, {0x362C22, 0.7F});
        mesh.addRod(body.hip + out * 0.055F, body.neck + out * 0.085F - spine * 0.02F, 0.11F, 0.115F, cloth);
        mesh.addRod(shoulder + spine * 0.03F, body.elbows.at(side), 0.062F, 0.05F, cloth);
        mesh.addRod(body.elbows.at(side), body.hands.at(side), 0.05F, 0.037F, cloth);
        mesh.addBall(body.hands.at(side), {0.045F, 0.045F, 0.045F}, skin);
        if (soldier) {
            // A band in the colour of its side.
            const QVector3D arm = body.elbows.at(side) - shoulder;
            mesh.addRod(shoulder + arm * 0.25F, shoulder + arm * 0.55F, 0.066F, 0.062F,
                        {lineOf(figure.side).rgb(), 0.9F});
            mesh.addRod(body.hip + out * 0.06F + spine * 0.12F, body.neck + out * 0.06F - spine * 0.1F,
                        0.135F, 0.135F, kit);
        }
    }
    mesh.addRod(body.neck - spine * 0.03F, body.head, 0.055F, 0.05F, skin);
    mesh.addBall(body.head, {0.085F, 0.11F, 0.095F}, skin);
    mesh.addBall(body.head + at(0, 0.045, -0.015),
                 soldier ? QVector3D(0.12F, 0.085F, 0.13F) : QVector3D(0.092F, 0.08F, 0.1F),
                 soldier ? kit : Finish{0x3A2C20, 0.9F});
    if (soldier && spine.y() > 0.5F) {
        mesh.addRod(body.hip + back * 0.19F + spine * 0.12F, body.neck + back * 0.18F - spine * 0.04F, 0.15F,
                    0.13F, kit);
    }
    if (figure.armed) {
        const QVector3D middle = (body.butt + body.muzzle) / 2;
        mesh.addRod(body.butt, middle, 0.04F, 0.032F, gunmetal, 4);
        mesh.addRod(middle, body.muzzle, 0.024F, 0.012F, gunmetal, 4);
    }
}

/// Between those heights and those distances ahead. Its top is shorter at the front by `rake`, and narrower
/// by `taper`.
void addHull(SceneMesh& mesh, double width, std::pair<double, double> heights, std::pair<double, double> ends,
             const Finish& finish, double rake = 0, double taper = 0) {
    const auto level = [&](double up, double half, double front) {
        return std::array{at(-half, up, ends.first), at(half, up, ends.first), at(half, up, front),
                          at(-half, up, front)};
    };
    mesh.addBlock(level(heights.first, width / 2, ends.second),
                  level(heights.second, (width - taper) / 2, ends.second - rake), finish);
}

void addWheels(SceneMesh& mesh, double ahead, double radius, double half) {
    for (const double way : {-1, 1}) {
        mesh.addRod(at(way * (half - 0.4), radius, ahead), at(way * half, radius, ahead),
                    static_cast<float>(radius), static_cast<float>(radius), {0x202022, 0.72F}, 12);
        mesh.addRod(at(way * half, radius, ahead), at(way * (half + 0.02), radius, ahead),
                    static_cast<float>(radius / 2), static_cast<float>(radius / 2), {0x4C5040, 0.8F}, 8);
    }
}

constexpr double truckHeight = 2.8;
constexpr double trackedHeight = 2.6;

void addTruck(SceneMesh& mesh, const Figure& figure) {
    const QRgb paint = figure.posture == Posture::Fallen ? 0x2A2826 : drabOf(figure);
    addHull(mesh, 1.2, {0.5, 1.05}, {-3.2, 3.2}, {0x262826, 0.7F});
    addHull(mesh, 2, {1, 1.7}, {2.1, 3.3}, {paint, 0.95F}, 0.1, 0.2);
    addHull(mesh, 2.3, {1, 1.8}, {0.8, 2.2}, {paint, 0.7F});
    addHull(mesh, 2.24, {1.8, 2.35}, {0.85, 2.17}, {0x222C34, 0.3F}, 0.2, 0.1);
    addHull(mesh, 2.2, {2.35, 2.47}, {0.8, 2.02}, {paint, 0.62F}, 0.08, 0.15);
    addHull(mesh, 2.4, {1.1, 1.6}, {-3.3, 0.65}, {paint, 0.55F});
    addHull(mesh, 2.42, {1.6, 1.72}, {-3.31, 0.66}, {lineOf(figure.side).rgb(), 0.55F});
    addHull(mesh, 2.4, {1.72, 2.55}, {-3.3, 0.65}, {mixed(paint, 0xB0A480, 0.35), 0.55F});
    addHull(mesh, 2.4, {2.55, truckHeight}, {-3.3, 0.65}, {mixed(paint, 0xB0A480, 0.35), 0.55F}, 0, 0.7);
    for (const double axle : {2.4, -1.1, -2.35}) {
        addWheels(mesh, axle, 0.55, 1.23);
    }
}

void addTracked(SceneMesh& mesh, const Figure& figure) {
    const QRgb paint = figure.posture == Posture::Fallen ? 0x2A2826 : drabOf(figure);
    for (const double way : {-1.3, 1.3}) {
        const auto level = [&](double up, double half) {
            return std::array{at(way - 0.27, up, -half), at(way + 0.27, up, -half), at(way + 0.27, up, half),
                              at(way - 0.27, up, half)};
        };
        mesh.addBlock(level(0, 2.4), level(0.9, 3.2), {0x262624, 0.8F});
    }
    for (const double axle : {-2.0, -1.0, 0.0, 1.0, 2.0}) {
        addWheels(mesh, axle, 0.38, 1.59);
    }
    addHull(mesh, 2.1, {0.45, 0.9}, {-3, 3}, {paint, 0.7F});
    addHull(mesh, 3.2, {0.9, 1.85}, {-3.2, 3.25}, {paint, 0.75F}, 1.5, 0.5);
    addHull(mesh, 2.02, {1.85, 2}, {-1.41, 0.81}, {lineOf(figure.side).rgb(), 0.65F});
    addHull(mesh, 2, {2, trackedHeight}, {-1.4, 0.8}, {paint, 0.65F}, 0.45, 0.5);
    if (figure.armed) {
        mesh.addRod(at(0, 2.25, 0.4), at(0, 2.3, 3), 0.08F, 0.05F, gunmetal);
    }
}

} // namespace

SceneMesh modelOf(const Figure& figure, const Scenery& land) {
    SceneMesh mesh{figure.place};
    QVector3D scale(1, 1, 1);
    double half = 2.4; // Metres to where it rests on the ground.
    if (figure.platform == Platform::Foot) {
        addPerson(mesh, figure);
        // One who is far taller than a person stands on something.
        constexpr double tallest = 2.2;
        const auto size = static_cast<float>((figure.height > tallest ? 1.75 : figure.height) / 1.7);
        scale = {size, size, size};
        half = figure.liesDown() ? 0.7 : 0;
        if (figure.height > tallest) {
            const double floor = figure.height / size - 1.7;
            for (Vertex& vertex : mesh.vertices) {
                vertex.position += at(0, floor, 0);
            }
            addHull(mesh, 2.2, {floor - 0.15, floor}, {-1.1, 1.1}, {0x6C5A40});
            for (const Point leg : {Point{1, 1}, Point{1, -1}, Point{-1, 1}, Point{-1, -1}}) {
                mesh.addRod(at(1.3 * leg.x, -1, 1.3 * leg.y), at(leg.x, floor + 1, leg.y), 0.08F, 0.06F,
                            {0x6C5A40}, 4);
            }
            half = 0;
        }
    } else if (figure.platform == Platform::Wheeled) {
        addTruck(mesh, figure);
        scale = QVector3D(1, 1, 1) * static_cast<float>(std::clamp(figure.height / truckHeight, 0.7, 1.2));
        scale.setY(static_cast<float>(figure.height / truckHeight));
    } else {
        addTracked(mesh, figure);
        scale.setY(static_cast<float>(figure.height / trackedHeight));
    }

    const Point ahead = directionOf(figure.heading);
    const auto degreesUp = [&](Point way) {
        const double rise = land.heightOnLevel(figure.place + way * half, figure.level) -
                            land.heightOnLevel(figure.place - way * half, figure.level);
        return static_cast<float>(std::atan2(rise, 2 * half) * 180 / std::numbers::pi);
    };
    QMatrix4x4 turning;
    turning.rotate(static_cast<float>(-figure.heading), 0, 1, 0);
    turning.rotate(degreesUp(ahead), 1, 0, 0);
    if (figure.level == WayLevel::Ground) {
        turning.rotate(degreesUp({ahead.y, -ahead.x}), 0, 0, 1);
    }
    const QVector3D ground = mesh.at(figure.place, land.heightOnLevel(figure.place, figure.level));
    for (Vertex& vertex : mesh.vertices) {
        vertex.position = turning.mapVector(vertex.position * scale) + ground;
        vertex.normal = turning.mapVector(vertex.normal);
    }
    return mesh;
}

} // namespace defilade::ui
