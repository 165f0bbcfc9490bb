#include "ui/layers/danger_layers.h"

namespace defilade::ui {

LayerKind dangerFriendsLayer() {
    return asCombatLayer(
        {.name = "danger-friends",
         .title = "Danger: friendly fire",
         .topic = Topic::Fight,
         .help = "The lines along which the unit's team-mates are firing or watching.",
         .usual = {false, 0.7},
         .field = [](FieldContext& context) { return fieldOfCombat(context, DangerLayer::Friends); }});
}

} // namespace defilade::ui
