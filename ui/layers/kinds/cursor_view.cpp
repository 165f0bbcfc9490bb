#include "core/base/text.h"
#include "ui/layers/layer_kind.h"

namespace defilade::ui {
namespace {

FieldPtr fieldOfCursor(FieldContext& context) {
    const FieldRequest& request = context.request;
    if (!request.cursor) {
        return nullptr;
    }
    auto& [asked, kept] = recall<std::pair<std::pair<ScenarioPtr, Viewpoint>, FieldPtr>>(context.memory);
    if (asked != std::pair{request.scenario, *request.cursor}) {
        const Scenario& scenario = *request.scenario;
        const Sensor& sensor = request.cursor->sensor;
        Field field{.values = {scenario.terrain.grid, noValue},
                    .note = "Seen from " + formatNumber(sensor.eyeHeight) + " m up, to " +
                            formatDistance(sensor.range)};
        markViewshed(
            computeViewshed(scenario.terrain, scenario.grounds, *request.cursor, Unit().height, context.stop),
            field);
        asked = {request.scenario, *request.cursor};
        kept = std::make_shared<Field>(std::move(field));
    }
    return kept;
}

} // namespace

LayerKind cursorViewLayer() {
    return {.name = "cursor-view",
            .title = "View from the cursor",
            .topic = Topic::Danger,
            .help = "Where a standing person would be seen from the place under the mouse, with the selected "
                    "unit's eye height and range.",
            .usual = {false, 0.55},
            .needsMouse = true,
            .field = fieldOfCursor,
            .paintLand = [](LandPass& pass) { pass.tint(colours::cursorView); },
            .swatch = [](QPainter& painter, const QRectF& box,
                         SwatchSides /*sides*/) { painter.fillRect(box, colours::cursorView.lighter(115)); },
            .keys =
                [](const LegendContext& context) {
                    const Field* field = context.fields.find("cursor-view");
                    return field != nullptr ? LegendKeys{{QString::fromStdString(field->note)}}
                                            : LegendKeys();
                }};
}

} // namespace defilade::ui
