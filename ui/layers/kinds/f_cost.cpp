#include "ui/layers/search_layers.h"

namespace defilade::ui {

LayerKind fCostLayer() {
    return asCostLayer(
        {.name = "f-cost",
         .title = "Cost of going this way (f cost)",
         .topic = Topic::Reasons,
         .help = "A heat map of what a route through each cell searched would cost: so far (g), plus an "
                 "estimate of the rest (h).",
         .usual = {true, 0.45},
         .inBattle = LayerSet::Setting{false, 0.45},
         .field = [](FieldContext& context) { return fieldOfSearch(context, SearchValue::F); }});
}

} // namespace defilade::ui
