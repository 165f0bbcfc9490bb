#include "ui/scene/eyepiece.h"

#include "core/base/random.h"
#include "ui/paint/symbols.h"

#include <QPainter>

namespace defilade::ui {
namespace {

void paintRain(QPainter& painter, const QRectF& view, const Lighting& lighting, std::uint64_t moment) {
    const QVector3D sky = lighting.horizon;
    QColor colour =
        QColor::fromRgbF(std::min(1.0F, 1.3F * std::sqrt(sky.x())), std::min(1.0F, 1.3F * std::sqrt(sky.y())),
                         std::min(1.0F, 1.3F * std::sqrt(sky.z())));
    colour.setAlpha(70);
    Random random(moment);
    QList<QLineF> drops;
    for (auto left = static_cast<int>(lighting.rain * view.width() * view.height() / 900); left > 0; --left) {
        const QPointF top(random.uniform(0, view.width()), random.uniform(-30, view.height()));
        drops.emplace_back(top, top + QPointF(-0.12, 1) * random.uniform(8, 34));
    }
    painter.setPen(QPen(colour, 0));
    painter.drawLines(drops);
}

/// `apart` is from the middle of the view to that of each lens, as a share of their radius.
void paintRim(QPainter& painter, const QRectF& view, double apart) {
    const double radius = std::min(view.height() * 0.56, view.width() * 0.52 / (1 + apart));
    for (const int way : {-1, 1}) {
        QRadialGradient rim(view.center() + QPointF(way * apart * radius, 0), radius);
        rim.setColorAt(0.88, Qt::transparent);
        rim.setColorAt(1, QColor(6, 7, 9));
        painter.fillRect(QRect(way < 0 ? 0 : static_cast<int>(view.width() / 2), 0,
                               static_cast<int>(view.width() / 2) + (way < 0 ? 0 : 1),
                               static_cast<int>(view.height())),
                         rim);
    }
}

} // namespace

void paintThroughEyepiece(QPainter& painter, const SceneImage::Picture& picture, std::uint64_t moment) {
    const QRectF view(QPointF(), picture.view.camera.size());
    const Lighting& lighting = picture.view.lighting;
    painter.save();
    painter.setClipRect(view, Qt::IntersectClip);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.drawImage(view, picture.image);
    if (lighting.rain > 0 && lighting.sensor == SensorKind::Eye) {
        paintRain(painter, view, lighting, moment);
    }
    if (lighting.sensor == SensorKind::Binoculars || lighting.sensor == SensorKind::NightSight) {
        paintRim(painter, view, lighting.sensor == SensorKind::Binoculars ? 0.45 : 0);
    }
    painter.restore();
}

void paintBrackets(QPainter& painter, const SceneRequest& view, const UnitId& unit) {
    const auto figure = std::ranges::find(view.figures, unit, &Figure::id);
    if (figure == view.figures.end()) {
        return;
    }
    const Scenery& land = *view.camera.land();
    const double deck = land.heightOnLevel(figure->place, figure->level) - land.heightAt(figure->place);
    const std::optional<QPointF> foot = view.camera.projectAbove(figure->place, deck);
    const std::optional<QPointF> head = view.camera.projectAbove(figure->place, deck + figure->height);
    if (!foot || !head) {
        return;
    }
    const QPointF middle = (*foot + *head) / 2;
    const double half = 14 + QLineF(*foot, *head).length() * (figure->platform == Platform::Foot ? 0.6 : 1.3);
    QPainterPath ticks;
    for (const double way : {-1, 1}) {
        ticks.moveTo(middle + QPointF(way * half, 0));
        ticks.lineTo(middle + QPointF(way * (half + 12), 0));
    }
    strokeCased(painter, ticks, linePen(Qt::white, 1.4), QColor(0, 0, 0, 130));
}

} // namespace defilade::ui
