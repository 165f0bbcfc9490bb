#include "ui/shell/panel_title.h"

#include "ui/panels/theme.h"

#include <QDockWidget>
#include <QHBoxLayout>
#include <QMainWindow>
#include <QToolButton>

namespace defilade::ui {

PanelTitle::PanelTitle(QMainWindow& window, QDockWidget& dock)
    : window_(&window), dock_(&dock), tabs_(new QHBoxLayout()) {
    setProperty("role", "panel");
    setAttribute(Qt::WA_StyledBackground);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(2, 0, 2, 0);
    row->setSpacing(0);
    row->addLayout(tabs_);
    row->addStretch();
    const auto addButton = [&](const QString& name, const char* picture, const QString& tip,
                               const std::function<void()>& act) {
        QToolButton* button = toolButton(name + '.' + dock.objectName().toLower(), {}, tip);
        button->setIcon(icon(picture));
        button->setIconSize({13, 13});
        connect(button, &QToolButton::clicked, this, act);
        row->addWidget(button);
        return button;
    };
    collapse_ = addButton("collapse", "unfolded", "Collapse this panel, or open it again",
                          [this] { setCollapsed(!collapsed()); });
    addButton("float", "float", "Float this panel, as for a second screen, or put it back", [this] {
        setCollapsed(false);
        dock_->setFloating(!dock_->isFloating());
    });
    addButton("close", "close", "Close this panel", [this] {
        setCollapsed(false);
        dock_->hide();
    });
    refresh();
}

bool PanelTitle::collapsed() const {
    return dock_->widget()->maximumHeight() == 0;
}

QList<QDockWidget*> PanelTitle::fellows() const {
    const QList<QDockWidget*> others =
        dock_->isFloating() ? QList<QDockWidget*>() : window_->tabifiedDockWidgets(dock_);
    QList<QDockWidget*> all = window_->findChildren<QDockWidget*>();
    all.removeIf([&](QDockWidget* one) {
        return one != dock_ && (one->isHidden() || one->isFloating() || !others.contains(one));
    });
    std::ranges::sort(all, {}, [](const QDockWidget* one) { return one->property("rank").toInt(); });
    return all;
}

void PanelTitle::setCollapsed(bool collapsed) {
    if (collapsed == this->collapsed()) {
        return;
    }
    for (const QDockWidget* one : fellows()) {
        auto& title = dynamic_cast<PanelTitle&>(*one->titleBarWidget());
        if (collapsed) {
            title.openHeight_ = dock_->height();
            title.leastHeight_ = one->widget()->minimumHeight();
            one->widget()->setMinimumHeight(0);
        }
        one->widget()->setMaximumHeight(collapsed ? 0 : QWIDGETSIZE_MAX);
        if (!collapsed) {
            one->widget()->setMinimumHeight(title.leastHeight_);
        }
        title.collapse_->setIcon(icon(collapsed ? "folded" : "unfolded"));
    }
    if (!collapsed && dock_->isFloating()) {
        dock_->resize(dock_->width(), openHeight_);
    } else if (!collapsed) {
        // Until these have been laid out again, the dock is still held to its collapsed height.
        for (const QDockWidget* one : fellows()) {
            one->layout()->activate();
        }
        window_->layout()->activate();
        window_->resizeDocks({dock_}, {openHeight_}, Qt::Vertical);
    }
}

void PanelTitle::refresh() {
    if (const QList<QDockWidget*> now = fellows(); std::exchange(listed_, now) == now) {
        return;
    }
    while (const QLayoutItem* item = tabs_->takeAt(0)) {
        item->widget()->hide();
        item->widget()->deleteLater();
        delete item;
    }
    for (QDockWidget* one : listed_) {
        auto* tab = new QToolButton();
        tab->setObjectName("tab." + one->objectName().toLower());
        tab->setText(one->windowTitle());
        tab->setProperty("role", one == dock_ ? "front-tab" : "tab");
        tab->setFocusPolicy(one == dock_ ? Qt::NoFocus : Qt::TabFocus);
        tab->setAttribute(Qt::WA_TransparentForMouseEvents, one == dock_);
        connect(tab, &QToolButton::clicked, one, [this, one] {
            setCollapsed(false);
            one->raise();
        });
        tabs_->addWidget(tab);
    }
}

} // namespace defilade::ui
