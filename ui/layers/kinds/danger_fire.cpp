#include "ui/layers/danger_layers.h"

namespace defilade::ui {

LayerKind dangerFireLayer() {
    return asCombatLayer(
        {.name = "danger-fire",
         .title = "Danger: incoming fire",
         .topic = Topic::Fight,
         .help = "Where opponents' shots have just landed. It fades.",
         .usual = {false, 0.7},
         .field = [](FieldContext& context) { return fieldOfCombat(context, DangerLayer::Fire); }});
}

} // namespace defilade::ui
