#include "ui/layers/layer_kind.h"
#include "ui/paint/mesh_painter.h"

namespace defilade::ui {

LayerKind meshLayer() {
    return {.name = "mesh",
            .title = "Triangles planned on (mesh)",
            .topic = Topic::Reasons,
            .help = "The triangles that the unit plans on, if its graph is a mesh.",
            .usual = {true, 0.4},
            .offered =
                [](const Scenario& scenario) {
                    return std::ranges::any_of(
                        scenario.units, [](const Unit& unit) { return unit.graph != GraphKind::Grid; });
                },
            .needsAgent = [](const Unit& focus) { return focus.graph != GraphKind::Grid; },
            .paintLand =
                [](LandPass& pass) {
                    recall<MeshPainter>(pass.memory)
                        .paint(pass.image, pass.content.fields.mesh, pass.content.terrain.grid, pass.view,
                               pass.strength);
                },
            .swatch =
                [](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                    painter.setPen(linePen(colours::ink, 0.8));
                    painter.drawPolyline(
                        QPolygonF({box.bottomLeft(), box.topLeft(), box.topRight(), box.bottomRight(),
                                   box.bottomLeft(), box.topRight(), box.center(), box.bottomRight()}));
                },
            .keys =
                [](const LegendContext& context) {
                    const std::shared_ptr<const Mesh>& mesh = context.fields.mesh;
                    return mesh ? LegendKeys{{QString("Mesh of %L1 triangles").arg(mesh->size())}}
                                : LegendKeys();
                }};
}

} // namespace defilade::ui
