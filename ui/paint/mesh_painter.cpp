#include "ui/paint/mesh_painter.h"

#include "ui/paint/colours.h"

#include <QPainter>

namespace defilade::ui {
namespace {

std::array<QPointF, 3> cornersOf(const Mesh& mesh, Mesh::Index index, const Viewport& view) {
    std::array<QPointF, 3> corners;
    std::ranges::transform(mesh[index], corners.begin(),
                           [&](Cell corner) { return view.toScreen(mesh.placeOf(corner)); });
    return corners;
}

/// Of its shorter sides, in pixels.
double legOf(const std::array<QPointF, 3>& corners) {
    return std::min(QLineF(corners[0], corners[1]).length(), QLineF(corners[1], corners[2]).length());
}

template <class Visit>
void forEachShown(const Viewport& view, const Mesh& mesh, const Field& field, Visit visit) {
    const double widest = Mesh::widest * distance(mesh.placeOf({0, 0}), mesh.placeOf({1, 0}));
    const Box near = view.visible().grown(widest);
    for (const auto& [index, value] : field.triangles) {
        if (const Point middle = mesh.centroidOf(index); middle.x > near.low.x && middle.x < near.high.x &&
                                                         middle.y > near.low.y && middle.y < near.high.y) {
            visit(cornersOf(mesh, index, view), double{value});
        }
    }
}

} // namespace

void fillTriangles(QImage& image, const Viewport& view, const Mesh& mesh, const Field& field,
                   const std::function<QRgb(double)>& colourFor, double strength) {
    QImage tint(image.size(), QImage::Format_ARGB32_Premultiplied);
    tint.fill(Qt::transparent);
    QPainter painter(&tint);
    painter.setPen(Qt::NoPen);
    forEachShown(view, mesh, field, [&](const std::array<QPointF, 3>& corners, double value) {
        painter.setBrush(QColor(colourFor(value)));
        painter.drawConvexPolygon(corners.data(), 3);
    });
    painter.end();
    painter.begin(&image);
    painter.setOpacity(strength);
    painter.drawImage(0, 0, tint);
}

void printTriangleValues(QImage& image, const Viewport& view, const Mesh& mesh, const Field& field,
                         double ratio) {
    const QImage under = image.copy();
    QPainter painter(&image);
    painter.setFont(mapFont(static_cast<int>(11 * ratio), QFont::Medium));
    forEachShown(view, mesh, field, [&](const std::array<QPointF, 3>& corners, double value) {
        const QPoint middle = ((corners[0] + corners[1] + corners[2]) / 3).toPoint();
        if (legOf(corners) >= 64 * ratio && under.valid(middle)) {
            painter.setPen(qGray(under.pixel(middle)) < 118 ? QColor(Qt::white) : colours::ink);
            painter.drawText(QRect(middle, middle), Qt::AlignCenter | Qt::TextDontClip,
                             value < 999'999 ? QString::number(value, 'f', 0) : formatCompact(value));
        }
    });
}

void MeshPainter::paint(QImage& image, const std::shared_ptr<const Mesh>& mesh, const Grid& grid,
                        const Viewport& view, double strength) {
    if (!mesh || strength <= 0) {
        return;
    }
    if (mesh != mesh_ || view != view_) {
        mesh_ = mesh;
        view_ = view;
        edges_ = QImage(image.size(), QImage::Format_ARGB32_Premultiplied);
        edges_.fill(Qt::transparent);
        QPainter painter(&edges_);
        painter.setRenderHint(QPainter::Antialiasing);
        mesh->forEachNear(grid.cellsUnder(view.visible()), [&](Mesh::Index index) {
            // Small triangles fade, or fine ground would be solid black.
            const std::array<QPointF, 3> corners = cornersOf(*mesh, index, view);
            QColor ink = colours::ink;
            ink.setAlphaF(static_cast<float>(std::min(0.6, legOf(corners) / 24)));
            painter.setPen(QPen(ink, 0));
            painter.drawConvexPolygon(corners.data(), 3);
        });
    }
    QPainter painter(&image);
    painter.setOpacity(strength);
    painter.drawImage(0, 0, edges_);
}

} // namespace defilade::ui
