#pragma once

#include "ui/tools/outline_tool.h"

namespace defilade::ui {

class CircleTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override { return "Drag from the centre of the danger area to its edge."; }

private:
    bool pressed(const Pointer& pointer) override;
    void dragged(const Pointer& pointer) override;
    void released(const Pointer& pointer) override;
};

class PolygonTool : public OutlineTool {
public:
    explicit PolygonTool(Workspace& workspace) : OutlineTool(workspace, true) {}

    QString hint() const override;

private:
    QString complete(const Polyline& points) override;
};

} // namespace defilade::ui
