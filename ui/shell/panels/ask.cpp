#include "ui/ask/ask_panel.h"
#include "ui/shell/panel_kind.h"

namespace defilade::ui {

PanelKind askPanel() {
    return {"Ask", Qt::RightDockWidgetArea,
            [](const PanelContext& context) -> QWidget* {
                auto* ask = new AskPanel(context.workspace);
                QObject::connect(ask, &AskPanel::closing, &context.dock, &QWidget::hide);
                QObject::connect(context.dock.toggleViewAction(), &QAction::toggled, ask, &AskPanel::setOpen);
                context.files.offerGpxTo([ask](const QString& file) { return ask->takeRoutes(file); });
                return ask;
            },
            "Inspector"};
}

} // namespace defilade::ui
