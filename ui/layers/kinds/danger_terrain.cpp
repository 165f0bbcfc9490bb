#include "ui/layers/danger_layers.h"

namespace defilade::ui {

LayerKind dangerTerrainLayer() {
    return asCombatLayer(
        {.name = "danger-terrain",
         .title = "Danger: open ground",
         .topic = Topic::Fight,
         .help = "How far each place is from the shelter of a building or a wall.",
         .usual = {false, 0.7},
         .field = [](FieldContext& context) { return fieldOfCombat(context, DangerLayer::Terrain); }});
}

} // namespace defilade::ui
