#pragma once

#include "ui/document/workspace.h"

#include <QWidget>

class QLabel;
class QTabBar;
class QToolButton;

namespace defilade {
struct CommandKind;
} // namespace defilade

namespace defilade::ui {

class PlanCanvas;

/// The palette of commands, a tab for each plan, and the graph of one.
class PlanPanel : public QWidget {
    Q_OBJECT

public:
    explicit PlanPanel(Workspace& workspace);

    QSize sizeHint() const override { return {800, 270}; }

private:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

    QWidget* makePalette();
    QLayout* makeHeader();
    void add(const CommandKind& kind);
    void tidy();
    void refresh();

    Workspace* workspace_;
    PlanCanvas* canvas_;
    QTabBar* tabs_;
    QLabel* state_;
    QToolButton* adder_; ///< Stands in for the palette where that would leave no room for the plan.
    QWidget* palette_ = nullptr;
    std::vector<PlanId> listed_;
    std::optional<PlanId> begun_; ///< A new plan, which has no command yet.
    std::vector<QWidget*> editors_;
};

} // namespace defilade::ui
