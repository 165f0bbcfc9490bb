#include "core/base/text.h"
#include "ui/layers/layer_kind.h"
#include "ui/paint/condition.h"

namespace defilade::ui {
namespace {

/// Where a device is set off, and whom it harms, once there is room to tell them apart.
void paintDevice(OverlayPass& pass, const Hazard& hazard) {
    const auto ring = [&](double metres, int strength, const char* word, double side) {
        const Polyline rim = ringAround(hazard.centre(), metres);
        const QPolygonF area = pass.projection.area(rim);
        if (area.boundingRect().width() < 8) {
            return;
        }
        pass.painter.setPen(QPen(colours::hazard.darker(125), 1));
        pass.painter.setBrush(faded(colours::hazard, strength));
        pass.painter.drawPolygon(area);
        const std::optional<QPointF> edge = pass.onScreen(hazard.centre() + Point{0, side * metres});
        if (edge && area.boundingRect().width() > 60) {
            pass.labels.addMinor(QRectF(*edge, QSizeF(1, 1)),
                                 word + QString::fromStdString(formatDistance(metres)),
                                 colours::hazard.darker(140));
        }
    };
    ring(hazard.harmRange(), 80, "harms ", -1);
    ring(hazard.triggerShape().margin(), 170, "set off ", 1);
}

void paintSafe(OverlayPass& pass, const Hazard& hazard, const Polyline& ring, EventKind how) {
    const QColor colour = how == EventKind::Cleared ? QColor(30, 132, 73) : QColor(96, 100, 110);
    strokeCased(pass.painter, pass.projection.trace(ring), linePen(colour, 1.2, {1, 4}),
                QColor(255, 255, 255, 120));
    if (const std::optional<QPointF> centre = pass.onScreen(hazard.centre())) {
        pass.labels.add(
            drawBadge(pass.painter, *centre, how == EventKind::Cleared ? "✓" : "×", colour, Qt::white),
            QString::fromStdString(hazard.id.text) + (how == EventKind::Cleared ? " · cleared" : " · spent"),
            colour);
    }
}

void paintHazard(OverlayPass& pass, const Hazard& hazard, const std::map<HazardId, EventKind>& safe) {
    const bool known = hazard.known || (pass.focus != nullptr &&
                                        std::ranges::count(pass.focus->status->hazards, hazard.id) > 0);
    if (pass.content.fog ? !pass.content.reveals(hazard)
                         : !known && pass.content.perspective == Perspective::Belief) {
        return;
    }
    const Polyline ring = clippedTo(pass.content.scenario->terrain.grid.bounds(), outlineOf(hazard.shape()));
    if (ring.empty()) {
        return;
    }

    if (const auto ended = safe.find(hazard.id); ended != safe.end()) {
        paintSafe(pass, hazard, ring, ended->second);
        return;
    }
    pass.painter.setPen(Qt::NoPen);
    pass.painter.setBrush(faded(colours::hazard, (known ? 60 : 28) / (hazard.isDevice() ? 2 : 1)));
    const QPolygonF area = pass.projection.area(ring);
    pass.painter.drawPolygon(area);
    strokeCased(pass.painter, pass.projection.trace(ring), hazardPen(known), QColor(255, 255, 255, 170));
    if (hazard.isDevice() && hazard.effectChance > 0) {
        paintDevice(pass, hazard);
    }
    if (known && pass.focus != nullptr) {
        paintStandOffs(pass.painter, pass.projection, hazard, *pass.focus,
                       pass.affiliationOf(pass.focus->unit->side), pass.labels);
    }
    if (const std::optional<QPointF> centre = pass.onScreen(hazard.centre())) {
        const QRectF sign = drawHazardSign(pass.painter, *centre, known);
        const QRectF whole = area.boundingRect();
        pass.labels.add(whole.width() < 70 ? whole | sign : sign, QString::fromStdString(hazard.id.text),
                        colours::hazard.darker(125));
    }
}

LegendKeys hazardKeys(const LegendContext& context) {
    const OverlayContent& content = context.content;
    const bool any = std::ranges::any_of(content.scenario->hazards, [&](const Hazard& one) {
        return content.shows(one) && content.reveals(one);
    });
    return any ? LegendKeys{{"Danger area (dashed: unknown)"}} : LegendKeys();
}

} // namespace

LayerKind hazardsLayer() {
    return {.name = "hazards",
            .title = "Danger areas",
            .topic = Topic::Placed,
            .help = "The stand-off, dashed while the unit does not know of it. The rings inside are whom a "
                    "device harms, and where it is set off.",
            .ofTheMap = true,
            .offered = [](const Scenario& scenario) { return !scenario.hazards.empty(); },
            .paintLines =
                [](OverlayPass& pass) {
                    const std::map<HazardId, EventKind> safe = pass.content.frame->safeHazards();
                    for (const Hazard& hazard : pass.shown(pass.content.scenario->hazards)) {
                        paintHazard(pass, hazard, safe);
                    }
                },
            .swatch =
                [](QPainter& painter, const QRectF& box, SwatchSides /*sides*/) {
                    drawHazardSign(painter, box.center() + QPointF(0, 1.5), true);
                },
            .keys = hazardKeys};
}

} // namespace defilade::ui
