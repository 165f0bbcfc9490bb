#pragma once

#include "ui/scene/scene_image.h"

class QPainter;

namespace defilade::ui {

/// Draws a picture of the scene at the painter's origin, with the rain before it and the rim of its sensor
/// round it. The rain falls otherwise for each `moment`.
void paintThroughEyepiece(QPainter& painter, const SceneImage::Picture& picture, std::uint64_t moment);

/// Marks where that figure is, whether or not it shows.
void paintBrackets(QPainter& painter, const SceneRequest& view, const UnitId& unit);

} // namespace defilade::ui
