#pragma once

#include "ui/tools/tool.h"

namespace defilade::ui {

/// Selects and drags units, goals, waypoints, patrol points, danger areas and their corners and rims.
class SelectTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override;
    Qt::CursorShape cursor() const override { return overPart_ ? Qt::SizeAllCursor : Qt::ArrowCursor; }

private:
    bool pressed(const Pointer& pointer) override;
    void dragged(const Pointer& pointer) override;
    void hovered(const Pointer& pointer) override { overPart_ = partAt(pointer) != Selection(); }

    Selection partAt(const Pointer& pointer) const;

    Point grip_; ///< From the mouse to the part that it holds.
    bool overPart_ = false;
};

/// Where a part is drawn now, which for a unit in a run is not where the author put it.
std::optional<Point> shownPlaceOf(const Workspace& workspace, const Selection& part);

/// A ring round what is selected, and a handle on each of its points.
void paintSelection(QPainter& painter, const Projection& projection, Workspace& workspace);

} // namespace defilade::ui
