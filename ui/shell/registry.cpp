// Every panel. Each is made by a function in a file of its own under panels/.
#include "ui/shell/panel_kind.h"

namespace defilade::ui {

Registry<PanelKind>& panelKinds() {
    static Registry<PanelKind> kinds{
        DEFILADE_ENTRY(PanelKind, layersPanel), DEFILADE_ENTRY(PanelKind, outlinePanel),
        DEFILADE_ENTRY(PanelKind, eventsPanel), DEFILADE_ENTRY(PanelKind, inspectorPanel),
        DEFILADE_ENTRY(PanelKind, whyPanel),    DEFILADE_ENTRY(PanelKind, planPanel),
        DEFILADE_ENTRY(PanelKind, reviewPanel), DEFILADE_ENTRY(PanelKind, askPanel),
    };
    return kinds;
}

} // namespace defilade::ui
