#include "ui/layers/danger_layers.h"

namespace defilade::ui {

LayerKind dangerSightLayer() {
    return asCombatLayer(
        {.name = "danger-sight",
         .title = "Danger: enemy sight",
         .topic = Topic::Fight,
         .help = "What known opponents can see: worse near them, and where several can.",
         .usual = {false, 0.7},
         .field = [](FieldContext& context) { return fieldOfCombat(context, DangerLayer::Sight); }});
}

} // namespace defilade::ui
