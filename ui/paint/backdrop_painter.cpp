#include "ui/paint/backdrop_painter.h"

#include <QPainter>

namespace defilade::ui {

void BackdropPainter::paint(QImage& land, const Backdrop& backdrop, const Viewport& view, double opacity) {
    const Backdrop::Picture* picture = backdrop.picture();
    if (picture == nullptr || opacity == 0) {
        return;
    }
    if (picture != backdrop_.picture()) {
        levels_ = {QImage(reinterpret_cast<const uchar*>(picture->pixels.data()), picture->grid.columns,
                          picture->grid.rows, QImage::Format_ARGB32_Premultiplied)};
        backdrop_ = backdrop;
    }
    const QRectF whole = view.toScreen(picture->grid.bounds());
    std::size_t level = 0;
    for (; levels_[level].width() > 1.5 * whole.width() && levels_[level].width() > 2; ++level) {
        if (level + 1 == levels_.size()) {
            levels_.push_back(levels_.back().scaled((levels_.back().size() / 2).expandedTo({1, 1}),
                                                    Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        }
    }
    const QImage& image = levels_[level];
    const QRectF target = whole & QRectF(land.rect());
    const QTransform toImage =
        QTransform::fromScale(image.width() / whole.width(), image.height() / whole.height())
            .translate(-whole.left(), -whole.top());
    QPainter painter(&land);
    painter.setCompositionMode(QPainter::CompositionMode_SourceAtop);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.setOpacity(opacity);
    if (!target.isEmpty()) {
        painter.drawImage(target, image, toImage.mapRect(target));
    }
}

} // namespace defilade::ui
