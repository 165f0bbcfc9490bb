#include "ui/layers/search_layers.h"

namespace defilade::ui {

FieldPtr fieldOfSearch(FieldContext& context, const std::function<Field(const ShownSearch&)>& make) {
    auto& [search, field] = recall<std::pair<std::shared_ptr<const ShownSearch>, FieldPtr>>(context.memory);
    if (const std::shared_ptr<const ShownSearch> shown = context.search(); shown != search) {
        field = shown ? std::make_shared<Field>(make(*shown)) : nullptr;
        search = shown;
    }
    return field;
}

FieldPtr fieldOfSearch(FieldContext& context, SearchValue value) {
    context.fields.search = context.search();
    return fieldOfSearch(context,
                         [&](const ShownSearch& shown) { return searchField(value, shown, *context.agent); });
}

LayerKind asCostLayer(LayerKind kind) {
    kind.family = "cost";
    kind.heatMap = true;
    kind.offered = hasTravellers;
    kind.needsAgent = always;
    kind.scale = ColourScale{.ramp = &Ramp::cost(), .unit = "as metres of road", .printed = true};
    return kind;
}

} // namespace defilade::ui
