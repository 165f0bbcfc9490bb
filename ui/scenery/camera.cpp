#include "ui/scenery/camera.h"

#include "core/sight/octant.h"

#include <QtMath>

namespace defilade::ui {

CameraPose CameraPose::aimedAt(Point target, double targetHeight) const {
    CameraPose aimed = *this;
    aimed.heading = bearingOf(target - place);
    aimed.pitch = qRadiansToDegrees(
        std::atan2(targetHeight - height - Camera::dropOver(target - place), distance(place, target)));
    return aimed;
}

Camera::Camera(SceneryPtr land, const CameraPose& pose, QSize size)
    : land_(std::move(land)),
      pose_(pose),
      size_(size.expandedTo({1, 1})),
      rotation_(
          QQuaternion::fromEulerAngles(static_cast<float>(pose.pitch), static_cast<float>(-pose.heading), 0)),
      focalLength_(size_.height() / 2.0 / std::tan(qDegreesToRadians(pose.lens / 2))),
      axes_{rotation_ * QVector3D(1, 0, 0), rotation_ * QVector3D(0, 1, 0), rotation_ * QVector3D(0, 0, -1)} {
    const QVector3D wide = axes_[2] * static_cast<float>(size_.width() / 2.0 / focalLength_);
    const QVector3D high = axes_[2] * static_cast<float>(size_.height() / 2.0 / focalLength_);
    edges_ = {wide + axes_[0], wide - axes_[0], high + axes_[1], high - axes_[1]};
}

double Camera::dropOver(Point offset) {
    return dot(offset, offset) * ((1 - detail::refraction) / (2 * detail::earthRadius));
}

double Camera::breadth() const {
    return 2 * qRadiansToDegrees(std::atan(size_.width() / 2.0 / focalLength_));
}

bool Camera::mayShow(QVector3D centre, QVector3D halfSize) const {
    return std::ranges::all_of(edges_, [&](QVector3D inward) {
        const QVector3D reach(std::abs(inward.x()), std::abs(inward.y()), std::abs(inward.z()));
        return QVector3D::dotProduct(inward, centre) + QVector3D::dotProduct(reach, halfSize) > 0;
    });
}

QVector3D Camera::rayThrough(QPointF pixel) const {
    return (axes_[0] * static_cast<float>(pixel.x() - size_.width() / 2.0) +
            axes_[1] * static_cast<float>(size_.height() / 2.0 - pixel.y()) +
            axes_[2] * static_cast<float>(focalLength_))
        .normalized();
}

double Camera::clearance(QVector3D position) const {
    const Point place = placeOf(position);
    return position.y() + pose_.height + dropOver(place - pose_.place) - land_->heightAt(place);
}

std::optional<Point> Camera::pick(QPointF pixel) const {
    constexpr float farthest = 2e7;
    constexpr float stride = 1.003F;
    const QVector3D ray = rayThrough(pixel);
    auto near = static_cast<float>(pose_.nearest);
    while (near < farthest && clearance(ray * near * stride) > 0) {
        near *= stride;
    }
    if (near >= farthest) {
        return std::nullopt;
    }
    float far = near * stride;
    for (int halvings = 0; halvings < 12; ++halvings) {
        const float middle = (near + far) / 2;
        (clearance(ray * middle) > 0 ? near : far) = middle;
    }
    return placeOf(ray * far);
}

std::optional<Point> Camera::pickLevel(QPointF pixel, double height) const {
    const QVector3D ray = rayThrough(pixel);
    const auto reach = static_cast<float>((height - pose_.height) / ray.y());
    return reach > 0 && std::isfinite(reach) ? std::optional(placeOf(ray * reach)) : std::nullopt;
}

std::optional<QPointF> Camera::projectAbove(Point place, double metres) const {
    const QVector3D position = toScene(place, land_->heightAt(place) + metres);
    const double depth = QVector3D::dotProduct(position, axes_[2]);
    if (depth < pose_.nearest) {
        return std::nullopt;
    }
    const double scale = focalLength_ / depth;
    return QPointF(size_.width() / 2.0 + QVector3D::dotProduct(position, axes_[0]) * scale,
                   size_.height() / 2.0 - QVector3D::dotProduct(position, axes_[1]) * scale);
}

bool Camera::hidden(Point place) const {
    const QVector3D position = toScene(place, land_->heightAt(place) + land_->deckAt(place));
    const double margin = 3 * position.length() / focalLength_; // A few pixels.
    // The steps grow away from each end, as what hides a place is most often near one of them.
    float share = 0.004F;
    while (share < 0.55F) {
        if (clearance(position * (1 - share)) < -margin * (1 - share) ||
            clearance(position * share) < -margin * share) {
            return true;
        }
        share *= 1.35F;
    }
    return behindSomethingBuilt(place, position);
}

bool Camera::behindSomethingBuilt(Point place, QVector3D position) const {
    constexpr double tallest = 40;
    constexpr double mostCells = 400;
    const Terrain& terrain = land_->terrain;
    const double metres = distance(place, pose_.place);
    const double ground = land_->heightAt(place);
    if (metres == 0 || land_->grounds[Ground::Building].height * focalLength_ < 8 * position.length()) {
        return false;
    }
    // Whether the ray is less than that high, that far along from the place.
    const auto under = [&](double share, double height) {
        return height > 0 && std::lerp(ground, pose_.height, share) <
                                 land_->heightAt(between(place, pose_.place, share)) + height;
    };
    const double reach = std::min(
        {1.0, tallest / std::max(pose_.height - ground, 1e-3), mostCells * terrain.grid.cellSize / metres});
    const Point end = between(place, pose_.place, reach);
    double along = 0;
    bool screened = !walkCells(terrain.grid, place, end, [&](Cell cell, double share) {
        const bool own = along == 0;
        along += share * reach;
        return own || !under(along - share * reach, land_->buildingAt(cell));
    });
    if (!terrain.walls.empty()) {
        terrain.wallIndex.value->forEachAlong(place, end, [&](std::uint32_t i) {
            const Wall& wall = terrain.walls[i];
            const std::optional<double> share = crossingOf(place, pose_.place, wall.from, wall.to);
            screened = screened || (share && *share * metres > 0.2 && under(*share, wall.height));
        });
    }
    return screened;
}

Polyline Camera::draped(std::span<const Point> line) const {
    constexpr double pixelsApart = 7;
    Polyline points(line.begin(), line.begin() + (line.empty() ? 0 : 1));
    for (std::size_t i = 1; i < line.size(); ++i) {
        const double metres = distance(line[i - 1], line[i]);
        for (double done = 0; done < metres;) {
            const QVector3D position = toScene(points.back(), land_->heightAt(points.back()));
            const float stride = position.length() / 8;
            const bool inView = mayShow(position, {stride, stride, stride});
            done += std::max(0.1, inView ? position.length() * pixelsApart / std::min(focalLength_, 2000.0)
                                         : stride);
            points.push_back(between(line[i - 1], line[i], std::min(done / metres, 1.0)));
        }
    }
    return points;
}

QPainterPath Camera::trace(std::span<const Point> line) const {
    const QRectF bounds = QRectF(QPointF(), size_).adjusted(-20, -20, 20, 20);
    const Polyline places = draped(line);
    QPainterPath path;
    std::optional<QPointF> previous;
    for (std::size_t i = 0; i < places.size(); ++i) {
        std::optional<QPointF> pixel = project(places[i]);
        if (pixel && previous && i + 1 < places.size() && (*pixel - *previous).manhattanLength() < 2.5) {
            continue;
        }
        if (pixel && bounds.contains(*pixel) &&
            (!land_->terrain.grid.contains(places[i]) || hidden(places[i]))) {
            pixel.reset();
        }
        if (pixel && previous) {
            addClipped(path, *previous, *pixel, bounds);
        }
        previous = pixel;
    }
    return path;
}

QPolygonF Camera::area(std::span<const Point> ring) const {
    // A wash cannot be hidden in part, so an area that is seen nearly edge on has only its outline.
    constexpr float leastSlant = 0.12F;
    QPolygonF polygon;
    for (const Point place : draped(ring)) {
        const std::optional<QPointF> pixel = project(place);
        if (!pixel || -toScene(place, land_->heightAt(place)).normalized().y() < leastSlant) {
            return {};
        }
        polygon << *pixel;
    }
    return polygon;
}

} // namespace defilade::ui
