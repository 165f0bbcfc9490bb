#include "ui/panels/fold.h"

#include "ui/panels/theme.h"

#include <QDockWidget>
#include <QSettings>
#include <QToolButton>
#include <QVBoxLayout>

namespace defilade::ui {

Fold::Fold(const QString& title, bool openAtFirst)
    : head_(new QToolButton()),
      body_(new QWidget()),
      rows_(new QVBoxLayout(body_)),
      chosen_(QSettings().value("folds/" + title, openAtFirst).toBool()) {
    head_->setObjectName("fold." + title);
    head_->setText(title);
    head_->setProperty("role", "fold");
    head_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    head_->setIconSize({13, 13});
    head_->setFocusPolicy(Qt::TabFocus);
    head_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    rows_->setContentsMargins(0, 2, 0, 4);
    rows_->setSpacing(4);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(head_);
    column->addWidget(body_);
    setAsChosen();
    connect(head_, &QToolButton::clicked, this, [this, title] {
        chosen_ = body_->isHidden();
        QSettings().setValue("folds/" + title, chosen_);
        setAsChosen();
    });
}

QString Fold::title() const {
    return head_->text();
}

void Fold::setOpen(bool open) {
    head_->setIcon(icon(open ? "unfolded" : "folded"));
    body_->setHidden(!open);
}

void reveal(QWidget& widget) {
    for (QWidget* holder = &widget; holder != nullptr; holder = holder->parentWidget()) {
        if (auto* fold = dynamic_cast<Fold*>(holder)) {
            fold->setOpen(true);
        } else if (qobject_cast<QDockWidget*>(holder) != nullptr) {
            holder->show();
            holder->raise();
        }
    }
}

} // namespace defilade::ui
