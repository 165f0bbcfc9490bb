#pragma once

#include "ui/paint/overlay_content.h"

namespace defilade::ui {

/// A card at the top of `room` that says who is left on each side, and how the battle and the plans have
/// ended.
void paintScoreboard(QPainter& painter, const QRectF& room, const OverlayContent& content);

} // namespace defilade::ui
