#include "ui/tools/toolbox.h"

#include "core/terrain/drawing.h"
#include "ui/tools/graphic_tools.h"
#include "ui/tools/ground_tools.h"
#include "ui/tools/hazard_tools.h"
#include "ui/tools/measure_tool.h"
#include "ui/tools/object_tool.h"
#include "ui/tools/own_route_tool.h"
#include "ui/tools/plan_tools.h"
#include "ui/tools/select_tool.h"
#include "ui/tools/unit_tools.h"

namespace defilade::ui {

Toolbox::Toolbox(Workspace& workspace) : workspace_(&workspace) {
    int group = 0;
    const auto add = [&](const QString& id, const QString& title, const QString& shortcut,
                         std::unique_ptr<Tool> tool, Options options = Options::None) {
        connect(tool.get(), &Tool::handOver, this, &Toolbox::choose);
        entries_.push_back({id, title, shortcut, group, options, std::move(tool)});
    };
    const auto sculptor = [&](Sculpt mode) { return std::make_unique<SculptTool>(workspace, brush_, mode); };
    add("select", "Select and Move", "V", std::make_unique<SelectTool>(workspace));
    add("measure", "Measure", "Q", std::make_unique<MeasureTool>(workspace));
    ++group;
    add("paint", "Paint Ground", "B", std::make_unique<PaintTool>(workspace, brush_), Options::Paint);
    for (const ObjectKind& kind : objectKinds()) {
        add(kind.tool.id, kind.tool.title, kind.tool.shortcut, std::make_unique<ObjectTool>(workspace, kind),
            Options::Object);
    }

    add("rectangle", "Fill Rectangle", "M", std::make_unique<RectangleTool>(workspace, brush_),
        Options::Fill);
    add("area", "Fill Area", "Y", std::make_unique<GroundOutlineTool>(workspace, brush_), Options::Fill);
    add("fill", "Flood Fill", "X",
        std::make_unique<ClickTool>(workspace, "Click to replace a whole stretch of like ground.",
                                    [this](Point place) { floodAt(place); }),
        Options::Fill);
    add("pick", "Pick Ground", "I",
        std::make_unique<ClickTool>(workspace, "Click to take up the ground that is there.",
                                    [this](Point place) { pickAt(place); }),
        Options::Fill);
    ++group;
    add("raise", "Raise Land", "R", sculptor(Sculpt::Raise), Options::Sculpt);
    add("lower", "Lower Land", "L", sculptor(Sculpt::Lower), Options::Sculpt);
    add("smooth", "Smooth Land", "S", sculptor(Sculpt::Smooth), Options::Sculpt);
    add("flatten", "Flatten Land", "T", sculptor(Sculpt::Flatten), Options::Sculpt);
    ++group;
    add("unit", "Add Unit", "U", std::make_unique<UnitTool>(workspace, Side::Blue, unitPattern_),
        Options::Unit);
    add("opponent", "Add Opponent", "O", std::make_unique<UnitTool>(workspace, Side::Red, opponentPattern_),
        Options::Unit);
    add("goal", "Set Goal", "G", std::make_unique<TargetTool>(workspace, Selection::Part::Goal));
    add("waypoint", "Add Waypoints", "W", std::make_unique<TargetTool>(workspace, Selection::Part::Waypoint));
    add("patrol", "Draw Patrol", "P", std::make_unique<PatrolTool>(workspace));
    add("own-route", "Draw Your Own Route", "Shift+R", std::make_unique<OwnRouteTool>(workspace));
    add("command-place", "Pick for Command", "Shift+C", std::make_unique<CommandPickTool>(workspace));
    add("orders", "Give Orders", "Shift+O", std::make_unique<OrderTool>(workspace, order_), Options::Order);
    ++group;
    add("circle", "Add Round Danger Area", "D", std::make_unique<CircleTool>(workspace));
    add("polygon", "Outline Danger Area", "A", std::make_unique<PolygonTool>(workspace));
    ++group;
    const auto drawing = [&](GraphicKind kind) { return std::make_unique<GraphicTool>(workspace, kind); };
    add("wall", "Draw Wall", "Shift+E", drawing(GraphicKind::Wall));
    add("fence", "Draw Fence", "Shift+F", drawing(GraphicKind::Fence));
    add("gate", "Draw Gate", "Shift+G", drawing(GraphicKind::Gate));
    add("door", "Draw Door", "Shift+D", drawing(GraphicKind::Door));
    ++group;
    add("no-go", "Outline No-Go Area", "Z", drawing(GraphicKind::NoGo));
    add("corridor", "Draw Corridor", "C", drawing(GraphicKind::Corridor));
    add("labelled-line", "Draw Labelled Line", "Shift+L", drawing(GraphicKind::Line));
    for (const auto& [id, title, style] : {std::tuple{"phase-line", "Draw Phase Line", LineStyle::PhaseLine},
                                           {"boundary", "Draw Boundary", LineStyle::Boundary},
                                           {"objective", "Outline Objective", LineStyle::Objective}}) {
        add(id, title, "", std::make_unique<GraphicTool>(workspace, GraphicKind::Line, style));
    }
    add("text", "Add Text", "Shift+T", std::make_unique<TextTool>(workspace));

    Document& document = workspace.document();
    placeTool_ = std::make_unique<ClickTool>(
        workspace, "Click the place on the map, or press Escape.", [this](Point place) {
            const std::function<void(Point)> take = std::exchange(takePlace_, nullptr);
            take(toDecimetres(place));
            Q_EMIT changed();
        });
    connect(&document, &Document::wantsPlace, this,
            [this](const QString& label, const std::function<void(Point)>& take) {
                choose("select");
                takePlace_ = take;
                Q_EMIT workspace_->notice(label + ": click the place on the map.");
                Q_EMIT changed();
            });
    connect(&workspace, &Workspace::wantsTool, this, &Toolbox::choose);
    connect(&document, &Document::selectionChanged, this, &Toolbox::changed);
    connect(&document, &Document::edited, this, &Toolbox::changed);
    connect(&document, &Document::opened, this, [this] {
        tool().cancel();
        choose("select");
        const Box map = workspace_->document().scenario()->terrain.grid.bounds();
        brush_.width = roundNumberBelow(std::max(map.width(), map.height()) / 20);

        setBrush(brush_);
    });
}

void Toolbox::choose(const QString& id) {
    tool().finish();
    tool().leave();
    takePlace_ = nullptr;
    const auto found = std::ranges::find(entries_, id, &Entry::id);
    current_ = found == entries_.end() ? 0 : found - entries_.begin();

    Q_EMIT changed();
}

void Toolbox::useAt(const QString& id, const Pointer& pointer) {
    choose(id);
    if (Tool& used = tool(); used.press(pointer)) {
        used.release(pointer);
    }
    if (current().id == id) {
        choose("select");
    }
}

void Toolbox::floodAt(Point place) const {
    Scenario next = *workspace_->document().scenario();
    floodFill(next.terrain, place, brush_.ground);
    workspace_->document().edit("Flood Fill", std::move(next));
}

void Toolbox::pickAt(Point place) {
    brush_.ground = workspace_->shownScenario().terrain.groundAt(place);
    Q_EMIT changed();
}

void Toolbox::escape() {
    if (!takePlace_ && tool().cancel()) {
        Q_EMIT changed();
    } else if (current_ != 0 || takePlace_) {
        choose("select");
    } else {
        workspace_->document().select({});
    }
}

void Toolbox::setWidth(double metres) {
    BrushSettings brush = brush_;
    brush.width = metres;
    setBrush(brush);
}

void Toolbox::setSoftness(double softness) {
    (current().options == Options::Sculpt ? brush_.sculptSoftness : brush_.paintSoftness) =
        std::clamp(softness, 0.0, 1.0);
    Q_EMIT changed();
}

void Toolbox::setPattern(std::optional<Unit> pattern) {
    (current().id == "opponent" ? opponentPattern_ : unitPattern_) = std::move(pattern);
    Q_EMIT changed();
}

void Toolbox::setBrush(BrushSettings brush) {
    const Grid& grid = workspace_->document().scenario()->terrain.grid;
    brush.width = std::clamp(brush.width, grid.cellSize, grid.cellSize * std::max(grid.columns, grid.rows));

    brush_ = brush;
    Q_EMIT changed();
}

} // namespace defilade::ui
