#pragma once

#include "core/generator/generator.h"
#include "core/scenario/scenario.h"
#include "ui/document/worker.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;

namespace defilade::ui {

class NumberBox;

/// Asks for the name, the size and the kind of land of a new scenario, and shows what it would be like.
class NewDialog : public QDialog {
public:
    explicit NewDialog(QWidget* parent);

    /// Once the dialog is accepted.
    const Scenario& scenario() const { return scenario_; }

    bool busy() const { return worker_.busy(); }

private:
    /// Its grid may be larger than a map can be.
    Recipe recipe() const;
    void layOut();
    void suggestSize();
    void review();
    void create();

    QLineEdit* name_;
    QComboBox* land_;
    NumberBox* width_;
    NumberBox* height_;
    NumberBox* cell_;
    NumberBox* seed_;
    NumberBox* relief_;
    NumberBox* woods_;
    QFormLayout* form_;
    QLabel* verdict_;
    QLabel* preview_;
    QPushButton* create_;
    bool reliefTyped_ = false;
    bool sized_ = false; ///< The analyst has typed a size, which a change of land then leaves alone.
    Scenario scenario_;
    Worker worker_;
};

} // namespace defilade::ui
