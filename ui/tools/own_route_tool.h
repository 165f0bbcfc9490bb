#pragma once

#include "ui/tools/outline_tool.h"

namespace defilade::ui {

/// Draws a route to set against that of the unit in focus.
class OwnRouteTool : public OutlineTool {
public:
    explicit OwnRouteTool(Workspace& workspace) : OutlineTool(workspace, false) {}

    QString hint() const override;
    void paintFeedback(QPainter& painter, const Projection& projection) const override;

private:
    QString complete(const Polyline& points) override;

    /// From where the unit now is, through `points`, to its goal; empty if no unit has one.
    Polyline wholeRoute(Polyline points) const;
};

} // namespace defilade::ui
