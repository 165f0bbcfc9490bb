// Every panel. Each is made by a function in a file of its own under panels/.
#include "ui/shell/panel_kind.h"

namespace defilade::ui {

Registry<PanelKind>& panelKinds() {
    static Registry<PanelKind> kinds{
        DEFILADE_ENTRY(PanelKind, askPanel),      DEFILADE_ENTRY(PanelKind, outlinePanel),
        DEFILADE_ENTRY(PanelKind, summaryPanel),  DEFILADE_ENTRY(PanelKind, layersPanel),
        DEFILADE_ENTRY(PanelKind, eventsPanel),   DEFILADE_ENTRY(PanelKind, inspectorPanel),
        DEFILADE_ENTRY(PanelKind, problemsPanel), DEFILADE_ENTRY(PanelKind, planPanel),
        DEFILADE_ENTRY(PanelKind, whyPanel),      DEFILADE_ENTRY(PanelKind, reviewPanel),
    };
    return kinds;
}

} // namespace defilade::ui
