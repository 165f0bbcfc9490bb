#include "ui/shell/panel_kind.h"
#include "ui/why/why_panel.h"
#include "ui/window/rule_editor.h"

namespace defilade::ui {

PanelKind whyPanel() {
    return {"Why",
            PanelPlace::Bottom,
            {},
            [](const PanelContext& context) -> QWidget* {
                auto* rules = new RuleEditor(context.workspace, &context.window);
                auto* why = new WhyPanel(context.workspace);

                QObject::connect(&context.workspace, &Workspace::wantsComparison, why, context.bringUp);
                QObject::connect(why, &WhyPanel::sought, &context.views, &ViewArea::centreOn);
                QObject::connect(why, &WhyPanel::wantsOwnRoute, context.actions["own-route"],
                                 &QAction::trigger);
                QObject::connect(why, &WhyPanel::wantsRule, rules, &RuleEditor::showAt);
                QObject::connect(context.actions["rules"], &QAction::triggered, rules,
                                 [rules] { rules->showAt(0); });
                QObject::connect(rules, &RuleEditor::wantsSaving, context.actions["save"], &QAction::trigger);
                context.files.beforeLeaving([rules] { return rules->close(); });
                return why;
            },
            "why"};
}

} // namespace defilade::ui
