#pragma once

#include "ui/tools/tool.h"

namespace defilade::ui {

/// A ruler, with the profile of the land along it and what, if anything, hides one end from the other. The
/// eye is the selected unit's, or else a standing person's.
class MeasureTool : public Tool {
public:
    explicit MeasureTool(Workspace& workspace);

    QString hint() const override {
        return "Drag from an observer to a target, for the distance, the profile and the line of sight.";
    }
    void paintFeedback(QPainter& painter, const Projection& projection) const override;

    /// What the card says: the distance, and then the sight. Empty until there is a line.
    QStringList reading() const;

private:
    bool pressed(const Pointer& pointer) override;
    void dragged(const Pointer& pointer) override { line_.back() = onMap(pointer.place); }

    double eyeHeight() const;
    std::optional<Obstacle> obstacle() const;
    void paintProfile(QPainter& painter, const QRectF& box) const;

    std::array<Point, 2> line_{};
};

} // namespace defilade::ui
