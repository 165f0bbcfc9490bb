#include "ui/review/review_panel.h"
#include "ui/shell/panel_kind.h"

namespace defilade::ui {

PanelKind reviewPanel() {
    return {"Review", PanelPlace::Lowest, {"review"}, [](const PanelContext& context) -> QWidget* {
                Workspace* workspace = &context.workspace;

                auto* review = new ReviewPanel(
                    *workspace, context.actions.list({"fork", "compare", "note", "verdict", "merge-notes"}));
                QObject::connect(review, &ReviewPanel::sought, &context.views, &ViewArea::lookAt);
                const auto bringUpIfWanted = [workspace, bringUp = context.bringUp] {
                    if (workspace->comparison() != nullptr || !workspace->document().notes().empty()) {
                        bringUp();
                    }
                };
                QObject::connect(&workspace->document(), &Document::annotated, review, bringUpIfWanted);
                QObject::connect(workspace, &Workspace::comparisonChanged, review, bringUpIfWanted);
                return review;
            }};
}

} // namespace defilade::ui
