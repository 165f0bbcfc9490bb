#pragma once

#include "ui/tools/tool.h"

namespace defilade::ui {

/// Selects and drags items and their points, one at a time or by a box, and puts new points into lines.
class SelectTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override;
    Qt::CursorShape cursor() const override { return cursor_; }
    void paintFeedback(QPainter& painter, const Projection& projection) const override;

private:
    enum class Drag : std::uint8_t { Nothing, OnePart, Group, Box, NewPoint };

    bool pressed(const Pointer& pointer) override;
    void dragged(const Pointer& pointer) override;
    void released(const Pointer& pointer) override;
    void hovered(const Pointer& pointer) override;

    void extend(const Selection& part);

    Drag drag_ = Drag::Nothing;
    bool moved_ = false;
    Selection taken_;    ///< What was under the press.
    ScenarioPtr before_; ///< At the press.
    Point grip_;         ///< From the mouse to the part that it holds.
    Point pressedOn_;
    QRectF box_;
    Qt::CursorShape cursor_ = Qt::ArrowCursor;
};

} // namespace defilade::ui
