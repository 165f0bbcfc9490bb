#include "ui/panels/inspector.h"

#include "ui/shell/panel_kind.h"

namespace defilade::ui {

PanelKind inspectorPanel() {
    return {"Inspector", PanelPlace::Lower, {"build", "watch"}, [](const PanelContext& context) -> QWidget* {
                return new Inspector(context.workspace);
            }};
}

} // namespace defilade::ui
