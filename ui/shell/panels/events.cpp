#include "ui/panels/events_panel.h"
#include "ui/shell/panel_kind.h"

namespace defilade::ui {

PanelKind eventsPanel() {
    return {"Events", PanelPlace::Lower, {"watch"}, [](const PanelContext& context) -> QWidget* {
                return new EventsPanel(context.workspace);
            }};
}

} // namespace defilade::ui
