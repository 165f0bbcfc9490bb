#pragma once

#include <QWidget>

class QToolButton;
class QVBoxLayout;

namespace defilade::ui {

/// A heading that shows or hides what is under it, and remembers which the analyst chose.
class Fold : public QWidget {
public:
    Fold(const QString& title, bool openAtFirst);

    QString title() const;
    QVBoxLayout& body() const { return *rows_; }

    /// For now: neither is remembered.
    void setOpen(bool open);
    void setAsChosen() { setOpen(chosen_); }

private:
    QToolButton* head_;
    QWidget* body_;
    QVBoxLayout* rows_;
    bool chosen_;
};

/// Opens each fold that it is in, and brings up its panel.
void reveal(QWidget& widget);

} // namespace defilade::ui
