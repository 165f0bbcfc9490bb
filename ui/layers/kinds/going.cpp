#include "core/analysis/going.h"

#include "ui/layers/layer_kind.h"

namespace defilade::ui {
namespace {

/// For each Going. They differ in lightness, and so can be told apart without colour.
constexpr std::array<QRgb, 3> goingColours{0xFFD5EFDC, 0xFFE69F00, 0xFF5B1A5E};

struct GoingMemory {
    std::tuple<Terrain, GroundTable, PlatformTraits> inputs;
    FieldPtr field;
};

template <Platform Kind>
FieldPtr fieldOfGoing(FieldContext& context) {
    const Scenario& scenario = *context.request.scenario;
    auto& kept = recall<GoingMemory>(context.memory);
    if (const auto inputs = std::tie(scenario.terrain, scenario.grounds, scenario.platforms[Kind]);
        !kept.field || kept.inputs != inputs) {
        kept.field = std::make_shared<Field>(goingField(scenario, Kind, context.stop));
        kept.inputs = inputs;
    }
    return kept.field;
}

Swatch swatchOf(Going going) {
    return [going](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
        painter.fillRect(box, QColor(goingColours.at(static_cast<std::size_t>(going))));
    };
}

template <Platform Kind>
QString travelling() {
    return std::array{"on foot", "on wheels", "on tracks"}.at(static_cast<std::size_t>(Kind));
}

template <Platform Kind>
LayerKind goingLayer() {
    return {.name = "going-" + platformNames().at(static_cast<std::size_t>(Kind)),
            .title = "Going " + travelling<Kind>(),
            .topic = Topic::Land,
            .help = "Where the ground and its slope let a unit go " + travelling<Kind>() +
                    ", where they halve its pace, and where they stop it.",
            .usual = {false, 0.6},
            .family = "going",
            .heatMap = true,
            .field = fieldOfGoing<Kind>,
            .paintLand = [](LandPass& pass) { pass.tintClasses(goingColours); },
            .swatch = swatchOf(Going::Slow),
            .keys =
                [](const LegendContext& /*context*/) {
                    return LegendKeys{{"Go " + travelling<Kind>(), swatchOf(Going::Go)},
                                      {"Slow", swatchOf(Going::Slow)},
                                      {"No-go", swatchOf(Going::NoGo)}};
                }};
}

} // namespace

LayerKind goingOnFootLayer() {
    return goingLayer<Platform::Foot>();
}

LayerKind goingOnWheelsLayer() {
    return goingLayer<Platform::Wheeled>();
}

LayerKind goingOnTracksLayer() {
    return goingLayer<Platform::Tracked>();
}

} // namespace defilade::ui
