#include "ui/scenery/scene_mesh.h"

#include <numbers>

namespace defilade::ui {
namespace {

Vertex vertexOf(QVector3D position, QVector3D normal, const Finish& finish, QVector2D surface = {}) {
    return {position, normal, {sharesOf(finish.colour), 1}, surface, finish.warmth};
}

float turnsToRadians(int part, int whole) {
    return 2 * std::numbers::pi_v<float> * static_cast<float>(part) / static_cast<float>(whole);
}

} // namespace

QVector3D sharesOf(QRgb colour) {
    return QVector3D(static_cast<float>(qRed(colour)), static_cast<float>(qGreen(colour)),
                     static_cast<float>(qBlue(colour))) /
           255;
}

void SceneMesh::join(std::size_t a, std::size_t b, std::size_t c, std::size_t d) {
    for (const std::size_t corner : {a, b, c, a, c, d}) {
        indices.push_back(static_cast<std::uint32_t>(corner));
    }
}

void SceneMesh::addFace(const std::array<QVector3D, 4>& corners, const Finish& finish) {
    const QVector3D normal = QVector3D::normal(corners[2] - corners[0], corners[3] - corners[1]);
    const std::size_t first = vertices.size();
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const QVector3D corner = corners.at(i);
        const float along = std::abs(normal.x()) > std::abs(normal.z()) ? corner.z() : corner.x();
        const float up =
            normal.y() > 0.7F ? corner.z() : corner.y() - corners.at(i == 1 || i == 2 ? 1 : 0).y();
        vertices.push_back(vertexOf(corner, normal, finish, {normal.y() > 0.7F ? corner.x() : along, up}));
        vertices.back().windowsUpTo = finish.windowed ? corners[2].y() - corners[1].y() : 0;
    }
    join(first, first + 1, first + 2, first + 3);
}

void SceneMesh::addBlock(const std::array<QVector3D, 4>& base, const std::array<QVector3D, 4>& top,
                         const Finish& finish) {
    for (std::size_t i = 0; i < base.size(); ++i) {
        const std::size_t next = (i + 1) % base.size();
        addFace({base.at(i), base.at(next), top.at(next), top.at(i)}, finish);
    }
    addFace(top, finish);
    addFace({base[3], base[2], base[1], base[0]}, finish);
}

void SceneMesh::addSlab(QVector3D from, QVector3D to, double thickness, double height, const Finish& finish) {
    const QVector3D right = QVector3D::normal(to - from, {0, 1, 0}) * static_cast<float>(thickness / 2);
    const QVector3D up(0, static_cast<float>(height), 0);
    const std::array base{from + right, to + right, to - right, from - right};
    addBlock(base, {base[0] + up, base[1] + up, base[2] + up, base[3] + up}, finish);
}

void SceneMesh::addRod(QVector3D from, QVector3D to, float firstRadius, float lastRadius,
                       const Finish& finish, int sides) {
    const QVector3D axis = (to - from).normalized();
    const QVector3D one =
        QVector3D::normal(axis, std::abs(axis.y()) < 0.9F ? QVector3D(0, 1, 0) : QVector3D(1, 0, 0));
    const QVector3D other = QVector3D::crossProduct(axis, one);
    const std::size_t first = vertices.size();
    vertices.push_back(vertexOf(from, -axis, finish));
    vertices.push_back(vertexOf(to, axis, finish));
    for (int side = 0; side < sides; ++side) {
        const float angle = turnsToRadians(side, sides);
        const QVector3D out = one * std::cos(angle) + other * std::sin(angle);
        vertices.push_back(vertexOf(from + out * firstRadius, out, finish));
        vertices.push_back(vertexOf(to + out * lastRadius, out, finish));
        const std::size_t here = first + 2 + 2 * side;
        const std::size_t next = first + 2 + 2 * ((side + 1) % sides);
        join(here, next, next + 1, here + 1);
        for (const std::size_t corner : {first, next, here, first + 1, here + 1, next + 1}) {
            indices.push_back(static_cast<std::uint32_t>(corner));
        }
    }
}

void SceneMesh::addBall(QVector3D centre, QVector3D radii, const Finish& finish) {
    constexpr int sides = 8;
    constexpr int rings = 5;
    const std::size_t first = vertices.size();
    for (int ring = 0; ring <= rings; ++ring) {
        const float fromBelow = turnsToRadians(ring, 2 * rings);
        for (int side = 0; side < sides; ++side) {
            const float angle = turnsToRadians(side, sides);
            const QVector3D out(std::sin(fromBelow) * std::cos(angle), -std::cos(fromBelow),
                                -std::sin(fromBelow) * std::sin(angle));
            vertices.push_back(vertexOf(centre + out * radii, out, finish));
            if (const std::size_t row = first + ring * sides; ring > 0) {
                const std::size_t next = (side + 1) % sides;
                join(row - sides + side, row - sides + next, row + next, row + side);
            }
        }
    }
}

} // namespace defilade::ui
