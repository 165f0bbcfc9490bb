// Every kind of mind. Each is made by a function in its own folder.
#include "core/scenario/mind_kind.h"

namespace defilade {

Registry<MindKind>& mindKinds() {
    static Registry<MindKind> kinds{
        DEFILADE_ENTRY(MindKind, simpleMindKind), DEFILADE_ENTRY(MindKind, evaderMindKind),
        DEFILADE_ENTRY(MindKind, drillsMindKind), DEFILADE_ENTRY(MindKind, goalsMindKind),
        DEFILADE_ENTRY(MindKind, tasksMindKind),  DEFILADE_ENTRY(MindKind, scriptMindKind),
    };
    return kinds;
}

} // namespace defilade
