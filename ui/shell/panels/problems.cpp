#include "ui/panels/problems_bar.h"
#include "ui/shell/panel_kind.h"

namespace defilade::ui {

PanelKind problemsPanel() {
    return {"Problems", PanelPlace::Foot, {}, [](const PanelContext& context) -> QWidget* {
                auto* problems = new ProblemsBar(context.workspace.document());
                context.dock.setProperty(shownInEveryLayout, false);
                QObject::connect(problems, &ProblemsBar::sought, &context.views, &ViewArea::showSelection);
                QObject::connect(problems, &ProblemsBar::changed, problems,
                                 [dock = &context.dock, bringUp = context.bringUp](bool any) {
                                     dock->setProperty(shownInEveryLayout, any);
                                     any ? bringUp() : dock->hide();
                                 });
                return problems;
            }};
}

} // namespace defilade::ui
