#pragma once

#include "core/terrain/backdrop.h"
#include "ui/paint/projection.h"

#include <QImage>

namespace defilade::ui {

/// Lays a backdrop over the shaded land. It keeps halved copies, so that a far view does not shimmer.
class BackdropPainter {
public:
    void paint(QImage& land, const Backdrop& backdrop, const Viewport& view, double opacity);

private:
    Backdrop backdrop_;
    std::vector<QImage> levels_; ///< The first borrows the pixels of `backdrop_`.
};

} // namespace defilade::ui
