#pragma once

#include "ui/layers/fields.h"
#include "ui/layers/overlay_content.h"

namespace defilade::ui {

/// How much a legend explains: only the colours of heat maps, or lines and marks as well.
enum class LegendDetail : std::uint8_t { Scales, Whole };

/// A card in the top right corner of `screen`. `contours` is the height between contours in metres, or zero
/// if that is not to be said. Returns where the card is, if there is one.
QRectF paintLegend(QPainter& painter, const QRectF& screen, const OverlayContent& content,
                   const Fields& fields, double contours, LegendDetail detail);

/// How wide that card is, with its margins.
inline constexpr int legendRoom = 256;

/// A button under `card`, which may be empty, that changes to the other detail. Returns where it is.
QRectF paintLegendSwitch(QPainter& painter, const QRectF& screen, const QRectF& card, LegendDetail detail);

} // namespace defilade::ui
