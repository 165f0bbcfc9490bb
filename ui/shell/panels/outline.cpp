#include "ui/panels/outline_panel.h"
#include "ui/shell/panel_kind.h"

namespace defilade::ui {

PanelKind outlinePanel() {
    return {"Outline", PanelPlace::Upper, {"build"}, [](const PanelContext& context) -> QWidget* {
                auto* outline = new OutlinePanel(context.workspace);
                QObject::connect(outline, &OutlinePanel::sought, &context.views, &ViewArea::showSelection);
                QObject::connect(context.actions["search"], &QAction::triggered, outline,
                                 &OutlinePanel::startSearch);
                return outline;
            }};
}

} // namespace defilade::ui
