#pragma once

#include "ui/paint/overlay.h"

namespace defilade::ui {

/// Who is left on each side, and how the battle and the plans have ended; empty before there is any news.
QString scoreOf(const OverlayContent& content);

/// That, on a card at the top of `room`.
void paintScoreboard(QPainter& painter, const QRectF& room, const OverlayContent& content);

} // namespace defilade::ui
