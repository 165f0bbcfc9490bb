#include "ui/layers/danger_layers.h"

namespace defilade::ui {
namespace {

FieldPtr fieldOfDanger(FieldContext& context) {
    if (context.agent == nullptr || context.agent->kind->tactical) {
        return fieldOfCombat(context, std::nullopt);
    }
    if (!context.agent->travels()) {
        return nullptr;
    }
    const DangerField& danger = context.agent->navigation.danger.field();
    auto& [shown, field] = recall<std::pair<DangerField, FieldPtr>>(context.memory);
    if (!field || danger.seen() != shown.seen() || danger.standOffEdges() != shown.standOffEdges() ||
        danger.addedDanger() != shown.addedDanger()) {
        field = std::make_shared<Field>(dangerField(danger));
        shown = danger;
    }
    return field;
}

} // namespace

LayerKind dangerLayer() {
    return {.name = "danger",
            .title = "Danger as it believes",
            .topic = Topic::Danger,
            .help = "What the unit believes its opponents can see, and the stand-offs that it knows of. For "
                    "a unit with drills, goals or tasks, its four danger layers fused.",
            .usual = {true, 0.5},
            .inBattle = LayerSet::Setting{true, 0.55},
            .family = "danger",
            .heatMap = true,
            .perspective = Perspective::Belief,
            .offered = hasTravellers,
            .needsAgent = always,
            .field = fieldOfDanger,
            .scale = ColourScale{&Ramp::danger(), "m round, to miss 1 m", "stand-off"}};
}

} // namespace defilade::ui
