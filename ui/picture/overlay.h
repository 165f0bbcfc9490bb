#pragma once

#include "ui/layers/overlay_content.h"

namespace defilade::ui {

/// Graphics, danger areas, routes, tracks, units and their labels, which keep out of `covered`.
void paintOverlay(QPainter& painter, const Projection& projection, const OverlayContent& content,
                  const std::vector<QRectF>& covered = {});

} // namespace defilade::ui
