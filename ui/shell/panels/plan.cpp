#include "ui/plan/plan_panel.h"
#include "ui/shell/panel_kind.h"

namespace defilade::ui {

PanelKind planPanel() {
    return {"Plan",
            PanelPlace::Bottom,
            {},
            [](const PanelContext& context) -> QWidget* {
                auto* plan = new PlanPanel(context.workspace);
                Document* document = &context.workspace.document();
                QObject::connect(document, &Document::selectionChanged, plan,
                                 [bringUp = context.bringUp, document] {
                                     if (!document->selection().command().text.empty()) {
                                         bringUp();
                                     }
                                 });
                return plan;
            },
            "plan"};
}

} // namespace defilade::ui
