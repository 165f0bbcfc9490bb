#include "ui/layers/search_layers.h"

namespace defilade::ui {

LayerKind gCostLayer() {
    return asCostLayer(
        {.name = "g-cost",
         .title = "Cost searched so far (g cost)",
         .topic = Topic::Reasons,
         .help = "A heat map of each searched cell's cost from where the search began.",
         .usual = {false, 0.55},
         .field = [](FieldContext& context) { return fieldOfSearch(context, SearchValue::G); }});
}

} // namespace defilade::ui
