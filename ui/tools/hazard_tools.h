#pragma once

#include "ui/tools/tool.h"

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

class PolygonTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override;
    void finish() override;
    void paintFeedback(QPainter& painter, const Projection& projection) const override;

private:
    bool pressed(const Pointer& pointer) override;
    void released(const Pointer& /*pointer*/) override {}

    Polyline corners_;
};

} // namespace defilade::ui
