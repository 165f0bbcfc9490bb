#include "ui/layers/search_layers.h"

namespace defilade::ui {

LayerKind hCostLayer() {
    return asCostLayer(
        {.name = "h-cost",
         .title = "Guess at the rest (h cost)",
         .topic = Topic::Reasons,
         .help = "A heat map of the straight-line estimate of the rest, for each cell searched.",
         .usual = {false, 0.55},
         .field = [](FieldContext& context) { return fieldOfSearch(context, SearchValue::H); }});
}

} // namespace defilade::ui
