#include "ui/review/summary_panel.h"
#include "ui/shell/panel_kind.h"

namespace defilade::ui {

PanelKind summaryPanel() {
    return {"Summary", PanelPlace::Upper, {"watch", "review"}, [](const PanelContext& context) -> QWidget* {
                auto* summary = new SummaryPanel(context.workspace, context.actions["brief"]);
                QObject::connect(summary, &SummaryPanel::sought, &context.views, &ViewArea::showArea);
                QObject::connect(&context.workspace.player(), &Player::playedOut, summary, context.bringUp);
                return summary;
            }};
}

} // namespace defilade::ui
