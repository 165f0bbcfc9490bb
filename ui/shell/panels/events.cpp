#include "ui/panels/events_panel.h"
#include "ui/shell/panel_kind.h"

namespace defilade::ui {

PanelKind eventsPanel() {
    return {"Events", PanelPlace::Lower, {"watch"}, [](const PanelContext& context) -> QWidget* {
                auto* panel = new EventsPanel(context.workspace);
                QObject::connect(panel, &EventsPanel::sightingChosen, panel,
                                 [&views = context.views](const Event& sighting, bool byItsEye) {
                                     if (byItsEye || views.surfaces()[1]->isVisible()) {
                                         views.showSighting(sighting);
                                     }
                                 });
                return panel;
            }};
}

} // namespace defilade::ui
