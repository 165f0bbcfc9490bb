#include "ui/tools/graphic_tools.h"

#include "ui/paint/graphics.h"

namespace defilade::ui {
namespace {

Graphic& addGraphic(Scenario& scenario, GraphicKind kind, Polyline points) {
    return scenario.graphics.emplace_back(
        Graphic{.id = {freshName(titleOf(kind).toLower().toStdString(), namesOf(scenario.graphics))},
                .kind = kind,
                .points = std::move(points)});
}

} // namespace

QString GraphicTool::hint() const {
    constexpr std::array hints{"Click each corner of the area to keep out of.",
                               "Click along the way to prefer.",
                               "Click along the wall.",
                               "Click along the line.",
                               "",
                               "Click along the fence.",
                               "Click each end of the gate.",
                               "Click each end of the door."};
    return hints.at(static_cast<std::size_t>(kind_)) + QString(" Double-click or press Enter to finish.");
}

QString GraphicTool::complete(const Polyline& points) {
    Scenario next = scenario();
    Graphic& graphic = addGraphic(next, kind_, points);
    graphic.style = style_;
    if (style_ != LineStyle::Plain) {
        constexpr std::array names{"", "PL", "boundary", "OBJ"};
        graphic.id.text = freshName(names.at(static_cast<std::size_t>(style_)), namesOf(next.graphics));
    }
    if (style_ == LineStyle::Boundary) {
        graphic.text = "I"; // A company's.
    }
    if (kind_ == GraphicKind::Gate) {
        graphic.height = 0;
    }
    if (graphic.isEntrance()) {
        graphic.side = Audience::Red; // Whoever is inside, as often as not.
    }
    if (graphic.isZone()) {
        const Unit* selected = next.find(document().selection().unit());
        const Unit* unit = selected != nullptr ? selected : next.find(workspace().focus());
        graphic.side = static_cast<Audience>(unit != nullptr ? unit->side : Side::Blue);
    }
    if (const Grid& grid = next.terrain.grid; kind_ == GraphicKind::Corridor) {
        graphic.width =
            std::min(roundNumberBelow(std::max(grid.bounds().width() / 15, 4 * grid.cellSize)), 5000.0);
    }
    const Selection added = Selection::of(graphic.id);
    if (!edit("Add " + titleOf(kind_), std::move(next), added)) {
        return {};
    }
    if (kind_ == GraphicKind::Line) {
        Q_EMIT workspace().wantsTyping(style_ == LineStyle::Boundary ? "text" : "id");
    }
    return "select";
}

bool TextTool::pressed(const Pointer& pointer) {
    Scenario next = scenario();
    const Selection added = Selection::of(addGraphic(next, GraphicKind::Text, {onMap(pointer.place)}).id);
    return edit("Add Text", std::move(next), added);
}

void TextTool::released(const Pointer& /*pointer*/) {
    finish();
    Q_EMIT handOver("select");
    Q_EMIT workspace().wantsTyping("text");
}

} // namespace defilade::ui
