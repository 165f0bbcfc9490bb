#include "ui/picture/density.h"

#include "core/generator/blocks.h"
#include "ui/paint/furniture.h"
#include "ui/picture/ground_painter.h"
#include "ui/picture/overlay.h"
#include "ui/picture/picture.h"

#include <QPainter>

namespace defilade::ui {
namespace {

/// The scale is logarithmic, from this share to all.
constexpr double rarestShare = 0.001;
constexpr int densityKeyHeight = 44;

QImage imageOf(const RouteDensity& density) {
    QImage image(density.grid.columns, density.grid.rows, QImage::Format_ARGB32);
    density.grid.cells().forEach([&](Cell cell) {
        const double share = density.shares[density.grid.cells().indexOf(cell)];
        image.setPixel(cell.column, cell.row,
                       share > 0 ? Ramp::cost().at(1 - std::log(share) / std::log(rarestShare)) : 0);
    });
    return image;
}

void paintDensityKey(QPainter& painter, const QRectF& box) {
    painter.fillRect(box, Qt::white);
    const QRectF bar(box.center().x() - 30, box.top() + 9, std::min(190.0, box.width() / 2), 10);
    painter.setFont(mapFont(11));
    painter.setPen(colours::ink);
    painter.drawText(QRectF(box.left(), bar.top() - 3, bar.left() - box.left() - 14, 16),
                     Qt::AlignRight | Qt::AlignVCenter, "Share of trials that pass");
    for (int x = 0; x < bar.width(); ++x) {
        painter.fillRect(QRectF(bar.left() + x, bar.top(), 1.5, bar.height()),
                         QColor(Ramp::cost().at(x / bar.width())));
    }
    for (int i = 0; i <= 3; ++i) {
        painter.drawText(QRectF(bar.left() + bar.width() * i / 3 - 25, bar.bottom() + 3, 50, 14),
                         Qt::AlignCenter, QString("%1%").arg(100 * rarestShare * std::pow(10, i)));
    }
}

} // namespace

QImage paintDensity(const Findings& findings, std::size_t variant, QSize size, double ratio) {
    const ScenarioPtr& scenario = findings.plan.variants.at(variant).scenario;
    const Box bounds = scenario->terrain.grid.bounds();
    const double scale = Viewport::fitting(bounds, size - QSize(0, densityKeyHeight)).scale();
    const Viewport view(
        bounds.centre(), scale,
        QSize(std::max(340, qRound(bounds.width() * scale)), std::max(1, qRound(bounds.height() * scale))));
    const RouteDensity density = RouteDensity::of(findings, variant);
    // Where each trial had a town of its own, the scenario's would mislead.
    Terrain land = scenario->terrain;
    if (findings.plan.study.buildings != Buildings::AsDrawn) {
        Blocks{.built = 0}.buildOn(land);
    }
    const Frame nobody{.scenario = scenario};
    QImage image((view.size() + QSize(0, densityKeyHeight)) * ratio, QImage::Format_RGB32);
    image.setDevicePixelRatio(ratio);
    image.fill(Qt::white);
    QPainter painter(&image);
    const QRect map(QPoint(), view.size());
    painter.drawImage(map, GroundPainter().paint({land, {}, {}, scenario->backdrop, hiddenWaysOf(*scenario)},
                                                 {view.centre(), scale * ratio, view.size() * ratio}, ratio));
    painter.setOpacity(0.85);
    painter.drawImage(view.toScreen(density.grid.bounds()), imageOf(density));
    painter.setOpacity(1);
    paintOverlay(painter, view, {scenario.get(), &nobody});
    paintScaleBar(painter, map, scale);
    paintDensityKey(painter, QRectF(0, map.height(), map.width(), densityKeyHeight));
    painter.end();
    return image;
}

std::vector<ReportPicture> densityPictures(const Findings& findings) {
    constexpr std::size_t most = 8;
    std::vector<ReportPicture> pictures(std::min(findings.plan.variants.size(), most));
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        pictures[i] = {i, inBase64(paintDensity(findings, i, {440, 484}, 1.5), "PNG")};
    }
    return pictures;
}

} // namespace defilade::ui
