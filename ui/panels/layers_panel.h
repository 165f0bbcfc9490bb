#pragma once

#include "ui/document/workspace.h"

#include <QScrollArea>

namespace defilade::ui {

/// A switch and an opacity slider for each layer that applies, under the question that it answers.
class LayersPanel : public QScrollArea {
public:
    explicit LayersPanel(Workspace& workspace);
};

/// As the user left them last time.
LayerSet storedLayers();
void storeLayers(const LayerSet& layers);

} // namespace defilade::ui
