#include "ui/ask/ask_panel.h"
#include "ui/shell/panel_kind.h"

namespace defilade::ui {

PanelKind askPanel() {
    return {"Ask", PanelPlace::Upper, {"ask"}, [](const PanelContext& context) -> QWidget* {
                auto* ask =
                    new AskPanel(context.workspace, [files = &context.files] { return files->mayDropRun(); });
                // It goes on working while its tab is behind another.
                QObject::connect(context.dock.toggleViewAction(), &QAction::toggled, ask,
                                 [ask, dock = &context.dock] { ask->setOpen(!dock->isHidden()); });
                context.files.offerGpxTo([ask](const QString& file) { return ask->takeRoutes(file); });
                return ask;
            }};
}

} // namespace defilade::ui
