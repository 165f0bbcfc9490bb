#pragma once

#include "ui/tools/tool.h"

namespace defilade::ui {

/// Places a blue unit and then asks for its goal, or places an opponent that a drag points one way.
class UnitTool : public Tool {
public:
    /// New units are copies of `pattern`, while it holds one.
    UnitTool(Workspace& workspace, Side side, const std::optional<Unit>& pattern)
        : Tool(workspace), side_(side), pattern_(&pattern) {}

    QString hint() const override;

private:
    bool pressed(const Pointer& pointer) override;
    void dragged(const Pointer& pointer) override;
    void released(const Pointer& pointer) override;

    Side side_;
    const std::optional<Unit>* pattern_;
};

/// Gives the selected unit its goal, or adds a waypoint where it lengthens the way least.
class TargetTool : public Tool {
public:
    TargetTool(Workspace& workspace, Selection::Part part) : Tool(workspace), part_(part) {}

    QString hint() const override;

private:
    bool pressed(const Pointer& pointer) override;
    void dragged(const Pointer& pointer) override;
    void released(const Pointer& pointer) override;

    Selection::Part part_;
};

/// Draws the selected unit's patrol point by point, or that of a new opponent.
class PatrolTool : public Tool {
public:
    using Tool::Tool;

    QString hint() const override;
    void finish() override;
    void paintFeedback(QPainter& painter, const Projection& projection) const override;

private:
    bool pressed(const Pointer& pointer) override;
    void released(const Pointer& /*pointer*/) override {}

    /// The selected unit, unless it has a goal.
    const Unit* patroller() const;

    bool drawing_ = false;
};

} // namespace defilade::ui
