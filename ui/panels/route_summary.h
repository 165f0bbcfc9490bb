#pragma once

#include "ui/document/workspace.h"

#include <QWidget>

namespace defilade::ui {

/// How a unit is getting on, and what each factor adds to the cost of its route.
class RouteSummary : public QWidget {
public:
    RouteSummary(Workspace& workspace, UnitId unit, bool zoned);

private:
    void paintEvent(QPaintEvent* event) override;

    Workspace* workspace_;
    UnitId unit_;
    std::span<const FactorKind> factors_;
};

} // namespace defilade::ui
