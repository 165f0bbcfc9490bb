#pragma once

#include "ui/tools/tool.h"

namespace defilade::ui {

/// Gives the selected command its places, its barrier, or its opponent or vehicle.
class CommandPickTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override;
    void finish() override;

private:
    bool pressed(const Pointer& pointer) override;
    void released(const Pointer& pointer) override;

    std::optional<QPointF> last_; ///< The click before, in this gesture.
    bool done_ = false;
};

/// Selects units of one side, and sends them wherever is clicked.
class OrderTool : public Tool {
public:
    OrderTool(Workspace& workspace, const Command& pattern) : Tool(workspace), pattern_(&pattern) {}

    QString hint() const override;
    void paintFeedback(QPainter& painter, const Projection& projection) const override;

private:
    bool pressed(const Pointer& pointer) override;
    void dragged(const Pointer& pointer) override;
    void released(const Pointer& pointer) override;

    void select(const std::vector<Selection>& items, bool extending) const;

    const Command* pattern_;
    QRectF box_;
};

} // namespace defilade::ui
