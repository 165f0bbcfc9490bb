// Every layer. Each is made by a function in a file of its own under kinds/.
#include "ui/layers/layer_kind.h"

namespace defilade::ui {

Registry<LayerKind>& layerKinds() {
    static Registry<LayerKind> kinds{
        DEFILADE_ENTRY(LayerKind, backdropLayer),      DEFILADE_ENTRY(LayerKind, contoursLayer),
        DEFILADE_ENTRY(LayerKind, nightLayer),         DEFILADE_ENTRY(LayerKind, gridLayer),
        DEFILADE_ENTRY(LayerKind, goingOnFootLayer),   DEFILADE_ENTRY(LayerKind, goingOnWheelsLayer),
        DEFILADE_ENTRY(LayerKind, goingOnTracksLayer), DEFILADE_ENTRY(LayerKind, fCostLayer),
        DEFILADE_ENTRY(LayerKind, gCostLayer),         DEFILADE_ENTRY(LayerKind, hCostLayer),
        DEFILADE_ENTRY(LayerKind, costToGoalLayer),    DEFILADE_ENTRY(LayerKind, frontierLayer),
        DEFILADE_ENTRY(LayerKind, dangerLayer),        DEFILADE_ENTRY(LayerKind, dangerTerrainLayer),
        DEFILADE_ENTRY(LayerKind, dangerFireLayer),    DEFILADE_ENTRY(LayerKind, dangerSightLayer),
        DEFILADE_ENTRY(LayerKind, dangerFriendsLayer), DEFILADE_ENTRY(LayerKind, waysLayer),
        DEFILADE_ENTRY(LayerKind, answerLayer),        DEFILADE_ENTRY(LayerKind, repairLayer),
        DEFILADE_ENTRY(LayerKind, opponentViewLayer),  DEFILADE_ENTRY(LayerKind, cursorViewLayer),
        DEFILADE_ENTRY(LayerKind, enclosureLayer),     DEFILADE_ENTRY(LayerKind, meshLayer),
        DEFILADE_ENTRY(LayerKind, patrolsLayer),       DEFILADE_ENTRY(LayerKind, recordedWalkLayer),
        DEFILADE_ENTRY(LayerKind, graphicsLayer),      DEFILADE_ENTRY(LayerKind, hazardsLayer),
        DEFILADE_ENTRY(LayerKind, plansLayer),         DEFILADE_ENTRY(LayerKind, contactsLayer),
        DEFILADE_ENTRY(LayerKind, newsLayer),          DEFILADE_ENTRY(LayerKind, earlierRoutesLayer),
        DEFILADE_ENTRY(LayerKind, comparisonsLayer),   DEFILADE_ENTRY(LayerKind, trackLayer),
        DEFILADE_ENTRY(LayerKind, routeLayer),         DEFILADE_ENTRY(LayerKind, positionsLayer),
        DEFILADE_ENTRY(LayerKind, targetLayer),        DEFILADE_ENTRY(LayerKind, shotsLayer),
        DEFILADE_ENTRY(LayerKind, conditionLayer),
    };
    return kinds;
}

} // namespace defilade::ui
