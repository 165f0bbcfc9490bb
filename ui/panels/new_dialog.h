#pragma once

#include "core/scenario/scenario.h"

#include <QDialog>

class QLineEdit;

namespace defilade::ui {

class NumberBox;

/// Asks for the name and the size of a scenario on flat, open ground.
class NewDialog : public QDialog {
public:
    explicit NewDialog(QWidget* parent);

    Scenario scenario() const;

private:
    /// May be larger than a map can be.
    Grid grid() const;

    QLineEdit* name_;
    NumberBox* width_;
    NumberBox* height_;
    NumberBox* cell_;
};

} // namespace defilade::ui
