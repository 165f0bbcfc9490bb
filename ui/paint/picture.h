#pragma once

#include "core/io/files.h"
#include "ui/paint/fields.h"

#include <QImage>

namespace defilade::ui {

/// The whole map at one moment, `width` pixels wide, with its legend and the time beside it. `world` is that
/// moment's, or null if it could not be rebuilt. `latest` is as in OverlayContent.
QImage paintPicture(const Frame& frame, const World* world, const UnitId& focus, const LayerSet& layers,
                    int width, const Scenario* latest = nullptr, Perspective perspective = Perspective::Both);

/// The land and what is placed on it, filling `size`.
QImage paintThumbnail(const Scenario& scenario, QSize size);

/// Throws Failure.
void savePng(const QImage& image, const Path& path);

} // namespace defilade::ui
