#include "ui/paint/graphics.h"

#include "ui/layers/layer_kind.h"

namespace defilade::ui {
namespace {

/// True for a barrier that the 3D view shows large enough to need no line.
bool standsOut(const Projection& projection, const Graphic& graphic) {
    return isBarrier(graphic.kind) && projection.showsHeights() &&
           std::ranges::any_of(graphic.points, [&](Point place) {
               const std::optional<QPointF> foot = projection.project(place);
               const std::optional<QPointF> top =
                   projection.projectAbove(place + Point{graphic.height, 0}, graphic.height);
               return !foot || !top || QLineF(*foot, *top).length() > 5;
           });
}

/// A barrier is drawn with its gaps.
void paintRemains(OverlayPass& pass, const Graphic& graphic) {
    if (standsOut(pass.projection, graphic)) {
        return;
    }
    if (!isBarrier(graphic.kind) || pass.content.frame->openings.empty()) {
        paintGraphic(pass.painter, pass.projection, graphic, inkOf(graphic, *pass.content.scenario),
                     pass.labels);
        return;
    }
    Graphic piece = graphic;
    for (const Polyline& line : pass.content.scenario->remainsOf(graphic, pass.content.frame->openings)) {
        piece.points = line;
        paintGraphic(pass.painter, pass.projection, piece, inkOf(graphic, *pass.content.scenario),
                     pass.labels);
        piece.text.clear();
    }
}

void paintAllGraphics(OverlayPass& pass) {
    std::vector<Graphic> graphics = pass.shown(pass.content.scenario->graphics);
    std::ranges::stable_sort(graphics, {}, &Graphic::kind);
    for (const Graphic& graphic : graphics) {
        if (pass.content.reveals(graphic)) {
            paintRemains(pass, graphic);
        }
    }
}

/// One for each kind on the map that does not explain itself.
LegendKeys graphicKeys(const LegendContext& context) {
    const std::vector<Graphic>& graphics = context.content.scenario->graphics;
    LegendKeys keys;
    for (const GraphicKind kind : {GraphicKind::NoGo, GraphicKind::Corridor, GraphicKind::Wall,
                                   GraphicKind::Fence, GraphicKind::Gate, GraphicKind::Door}) {
        const auto first = std::ranges::find_if(graphics, [&](const Graphic& one) {
            return one.kind == kind && context.content.shows(one) && context.content.reveals(one);
        });
        if (first != graphics.end()) {
            keys.push_back({titleOf(kind), [kind, ink = inkOf(*first, *context.content.scenario)](
                                               QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                                paintGraphicSwatch(painter, box, kind, ink);
                            }});
        }
    }
    return keys;
}

} // namespace

LayerKind graphicsLayer() {
    return {.name = "graphics",
            .title = "Lines, zones and walls",
            .topic = Topic::Placed,
            .help = "No-go areas, corridors, barriers, labelled lines and text.",
            .ofTheMap = true,
            .offered = [](const Scenario& scenario) { return !scenario.graphics.empty(); },
            .paintLines = paintAllGraphics,
            .swatch =
                [](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                    paintGraphicSwatch(painter, box, GraphicKind::NoGo, lineOf(Affiliation::Friend));
                },
            .keys = graphicKeys};
}

} // namespace defilade::ui
