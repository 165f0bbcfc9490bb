#include "ui/layers/layer_kind.h"

namespace defilade::ui {
namespace {

/// Inside, and at its rim.
constexpr std::array<QRgb, 2> enclosureColours{0xFFF3C6EA, 0xFF8E0B72};

struct EnclosureMemory {
    std::tuple<ScenarioPtr, UnitId, Point, Polyline> inputs;
    FieldPtr field;
};

FieldPtr fieldOf(const Enclosure& enclosure, const Scenario& scenario) {
    const Grid& grid = scenario.terrain.grid;
    Field field{.values = {grid, noValue},
                .note = enclosure.ofGoal ? "Ground that it cannot reach" : "Ground that it is shut into"};
    enclosure.inside.forEachDifference({grid, 0}, [&](Cell cell) {
        field.values.set(cell, std::ranges::count(enclosure.inside.around(cell), 0) > 0 ? 1 : 0);
    });
    return std::make_shared<Field>(std::move(field));
}

FieldPtr fieldOfEnclosure(FieldContext& context) {
    const Agent* agent = context.agent;
    if (agent == nullptr || agent->outcome() != Outcome::NoRoute) {
        return nullptr;
    }
    auto& kept = recall<EnclosureMemory>(context.memory);
    const ScenarioPtr& scenario = context.request.scenario;
    if (const auto inputs =
            std::tie(scenario, agent->unit.id, agent->body.position, agent->navigation.main.targets());
        kept.inputs != inputs) {
        const std::optional<Enclosure> enclosure = agent->enclosure(*scenario, context.stop);
        kept.field = enclosure ? fieldOf(*enclosure, *scenario) : nullptr;
        kept.inputs = inputs;
    }
    return kept.field;
}

} // namespace

LayerKind enclosureLayer() {
    return {
        .name = "enclosure",
        .title = "Why there is no route",
        .topic = Topic::Reasons,
        .help =
            "When a unit has no route: the ground that it, or the place that it is bound for, is shut into.",
        .usual = {true, 0.6},
        .offered = hasTravellers,
        .field = fieldOfEnclosure,
        .paintLand = [](LandPass& pass) { pass.tintClasses(enclosureColours); },
        .swatch =
            [](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                painter.fillRect(box, QColor(enclosureColours[1]));
                painter.fillRect(box.adjusted(2, 2, -2, -2), QColor(enclosureColours[0]));
            },
        .keys =
            [](const LegendContext& context) {
                const Field* field = context.fields.find("enclosure");
                return field != nullptr ? LegendKeys{{QString::fromStdString(field->note)}} : LegendKeys();
            }};
}

} // namespace defilade::ui
