#pragma once

#include "core/base/geometry.h"

#include <QColor>
#include <QVector2D>
#include <QVector3D>
#include <QVector4D>

#include <array>
#include <cstdint>

// The scene is in metres: x east, y up and z south.
namespace defilade::ui {

/// What a surface is made of.
struct Finish {
    QRgb colour = 0;
    float warmth = 0.4F; ///< To a thermal sight, from 0 to 1.
    bool windowed = false;
};

struct Vertex {
    QVector3D position;
    QVector3D normal{0, 1, 0};

    /// On the land, the last figure is the share of this colour, as against that of the sheet. On a solid it
    /// is the share of sunlight.
    QVector4D colour;

    /// On a solid, metres along its face and up it. On the land, how many coats lie under it, and 1 in a
    /// figure's shadow.
    QVector2D surface;
    float warmth = 0;
    float windowsUpTo = 0; ///< Metres up its face.
};

struct SceneMesh {
    Point origin;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices; ///< Three to a triangle, anticlockwise from outside.

    QVector3D at(Point place, double height) const {
        return {static_cast<float>(place.x - origin.x), static_cast<float>(height),
                static_cast<float>(origin.y - place.y)};
    }
    Point placeOf(QVector3D position) const { return origin + Point{position.x(), -position.z()}; }

    /// Of four vertices, anticlockwise.
    void join(std::size_t a, std::size_t b, std::size_t c, std::size_t d);

    /// Anticlockwise from its lower left corner.
    void addFace(const std::array<QVector3D, 4>& corners, const Finish& finish);

    /// The corners of its base, anticlockwise from above, and those over them.
    void addBlock(const std::array<QVector3D, 4>& base, const std::array<QVector3D, 4>& top,
                  const Finish& finish);

    /// A block that stands on the line between two points.
    void addSlab(QVector3D from, QVector3D to, double thickness, double height, const Finish& finish);

    /// Round in section, with flat ends.
    void addRod(QVector3D from, QVector3D to, float firstRadius, float lastRadius, const Finish& finish,
                int sides = 6);

    void addBall(QVector3D centre, QVector3D radii, const Finish& finish);
};

/// Red, green and blue from 0 to 1.
QVector3D sharesOf(QRgb colour);

} // namespace defilade::ui
