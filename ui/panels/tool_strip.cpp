#include "ui/panels/tool_strip.h"

#include <QGridLayout>
#include <QToolButton>

namespace defilade::ui {

QWidget* makeToolStrip(const std::vector<QList<QAction*>>& groups) {
    auto* strip = new QWidget();
    auto* grid = new QGridLayout(strip);
    grid->setContentsMargins({});
    grid->setSpacing(1);
    for (const QList<QAction*>& group : groups) {
        if (grid->count() > 0) {
            auto* rule = new QFrame();
            rule->setProperty("role", "rule");
            grid->addWidget(rule, grid->rowCount(), 0, 1, 2);
        }
        const int top = grid->rowCount();
        for (int i = 0; i < group.size(); ++i) {
            auto* button = new QToolButton();
            button->setDefaultAction(group[i]);
            button->setIconSize({22, 22});
            button->setFocusPolicy(Qt::NoFocus);
            // On a low screen they close up.
            button->setMinimumHeight(25);
            button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Maximum);
            grid->addWidget(button, top + i / 2, i % 2);
        }
    }
    return strip;
}

} // namespace defilade::ui
