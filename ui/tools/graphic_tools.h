#pragma once

#include "ui/tools/outline_tool.h"

namespace defilade::ui {

/// Draws a no-go area, a corridor, a barrier or a labelled line. A zone is for the selected unit's side.
class GraphicTool : public OutlineTool {
public:
    GraphicTool(Workspace& workspace, GraphicKind kind, LineStyle style = LineStyle::Plain)
        : OutlineTool(workspace, Graphic{.kind = kind, .style = style}.isOutline()),
          kind_(kind),
          style_(style) {}

    QString hint() const override;

private:
    QString complete(const Polyline& points) override;

    GraphicKind kind_;
    LineStyle style_;
};

class TextTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override { return "Click where the text goes, and then type it."; }

private:
    bool pressed(const Pointer& pointer) override;
    void released(const Pointer& pointer) override;
};

} // namespace defilade::ui
