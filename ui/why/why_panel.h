#pragma once

#include "ui/document/workspace.h"

#include <QTabWidget>

namespace defilade::ui {

/// The pages that say why the unit in focus goes as it does.
class WhyPanel : public QTabWidget {
    Q_OBJECT

public:
    explicit WhyPanel(Workspace& workspace);

    QSize sizeHint() const override { return {700, 260}; }

Q_SIGNALS:
    void sought(defilade::Point place);
    void wantsOwnRoute();
    void wantsRule(int line);

private:
    bool event(QEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

    Workspace* workspace_;
};

} // namespace defilade::ui
