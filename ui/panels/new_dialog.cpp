#include "ui/panels/new_dialog.h"

#include "ui/panels/number_box.h"
#include "ui/panels/theme.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace defilade::ui {

NewDialog::NewDialog(QWidget* parent)
    : QDialog(parent),
      name_(new QLineEdit()),
      width_(new NumberBox(1, 1e6, "m")),
      height_(new NumberBox(1, 1e6, "m")),
      cell_(new NumberBox(Grid::smallestCell, Grid::largestCell, "m")) {
    setWindowTitle("New Scenario");
    setMinimumWidth(400);
    name_->setPlaceholderText("Untitled");
    width_->setValue(3000);
    height_->setValue(2000);
    cell_->setValue(10);
    QLabel* verdict = plainLabel({}, "muted");
    verdict->setWordWrap(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText("Create");

    auto* form = new QFormLayout(this);
    form->addRow("Name", name_);
    form->addRow("West to east", width_);
    form->addRow("North to south", height_);
    form->addRow("Cell size", cell_);
    form->addRow(verdict);
    form->addRow(buttons);

    const auto judge = [=, this] {
        const Grid size = grid();
        const bool fits = std::max(size.columns, size.rows) <= Grid::largestSide;
        verdict->setText(QString("%1 × %2 cells").arg(size.columns).arg(size.rows) +
                         (fits ? " of flat, open ground."
                               : QString(" is too many: the most is %1 each way. Use larger cells.")
                                     .arg(Grid::largestSide)));
        buttons->button(QDialogButtonBox::Ok)->setEnabled(fits);
        return fits;
    };
    judge();
    for (NumberBox* box : {width_, height_, cell_}) {
        connect(box, &QDoubleSpinBox::valueChanged, this, judge);
    }
    connect(buttons, &QDialogButtonBox::accepted, this, [=, this] { judge() ? accept() : void(); });
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

Grid NewDialog::grid() const {
    const auto cellsIn = [&](const NumberBox* box) {
        return std::max(1, static_cast<int>(std::lround(box->value() / cell_->value())));
    };
    return {cellsIn(width_), cellsIn(height_), cell_->value(), {0, cellsIn(height_) * cell_->value()}};
}

Scenario NewDialog::scenario() const {
    // Not a round height, or a contour would trace the rim of every stroke of a brush.
    return {.name = name_->text().trimmed().toStdString(), .terrain = Terrain::flat(grid(), 101)};
}

} // namespace defilade::ui
