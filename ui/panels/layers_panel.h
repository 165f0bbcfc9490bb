#pragma once

#include "ui/document/workspace.h"

#include <QScrollArea>

namespace defilade::ui {

/// A switch and an opacity slider for each layer, top layer first.
class LayersPanel : public QScrollArea {
public:
    explicit LayersPanel(Workspace& workspace);

    QSize sizeHint() const override { return {250, widget()->sizeHint().height()}; }
};

/// As the user left them last time.
LayerSet storedLayers();
void storeLayers(const LayerSet& layers);

} // namespace defilade::ui
