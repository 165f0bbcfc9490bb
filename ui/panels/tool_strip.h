#pragma once

#include <QWidget>

namespace defilade::ui {

/// The tools' buttons, two abreast so that all fit a laptop's screen, with a rule between groups.
QWidget* makeToolStrip(const std::vector<QList<QAction*>>& groups);

} // namespace defilade::ui
