#include "ui/panels/layers_panel.h"
#include "ui/shell/panel_kind.h"

namespace defilade::ui {

PanelKind layersPanel() {
    return {"Layers",
            PanelPlace::Upper,
            {"build", "watch", "ask", "review"},
            [](const PanelContext& context) -> QWidget* { return new LayersPanel(context.workspace); }};
}

} // namespace defilade::ui
