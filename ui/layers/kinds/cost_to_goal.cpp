#include "ui/layers/search_layers.h"

namespace defilade::ui {
namespace {

FieldPtr fieldOfCostToGoal(FieldContext& context) {
    if (context.agent == nullptr || !context.agent->travels() ||
        context.agent->navigation.main.targets().empty()) {
        return nullptr;
    }
    context.fields.search = context.search();
    return fieldOfSearch(context, [&](const ShownSearch& shown) {
        return costToGoalField(*shown.search, context.agent->navigation.main.targets(), context.stop);
    });
}

} // namespace

LayerKind costToGoalLayer() {
    return asCostLayer(
        {.name = "cost-to-goal",
         .title = "Cost to goal, from anywhere",
         .topic = Topic::Reasons,
         .help = "A heat map of the cost of the best way to the goal, from every cell of the map.",
         .usual = {false, 0.55},
         .field = fieldOfCostToGoal});
}

} // namespace defilade::ui
