#include "ui/panels/new_dialog.h"

#include "ui/panels/number_box.h"
#include "ui/panels/theme.h"
#include "ui/picture/picture.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace defilade::ui {
namespace {

constexpr QSize newPreviewSize(460, 400);

bool fitsAMap(const Grid& grid) {
    return std::max(grid.columns, grid.rows) <= Grid::largestSide;
}

/// The same land, or for a large town its likeness, in few enough cells to make at once.
Recipe roughly(Recipe recipe) {
    const Box map = recipe.grid.bounds();
    const double cell = std::max(map.width(), map.height()) / (isBuiltUp(recipe.landscape) ? 2000 : 600);
    recipe.relief = recipe.relief.value_or(recipe.usualRelief());
    if (cell > recipe.grid.cellSize) {
        recipe.grid = gridOfSize(map.width(), map.height(), cell);
    }
    return recipe;
}

} // namespace

NewDialog::NewDialog(QWidget* parent)
    : QDialog(parent),
      name_(new QLineEdit()),
      land_(new QComboBox()),
      width_(new NumberBox(1, 1e6, "m")),
      height_(new NumberBox(1, 1e6, "m")),
      cell_(new NumberBox(Grid::smallestCell, Grid::largestCell, "m")),
      seed_(new NumberBox(0, Scenario::greatestSeed, "", true)),
      relief_(new NumberBox(0, Recipe::greatestRelief, "m")),
      woods_(new NumberBox(0, 100, "%", true)),
      form_(new QFormLayout()),
      verdict_(plainLabel({}, "muted")),
      preview_(plainLabel()),
      create_(new QPushButton("Create")) {
    setWindowTitle("New Scenario");
    name_->setPlaceholderText("Untitled");
    land_->setObjectName("land");
    land_->addItems({"Flat and open", "Hills", "Island", "Town", "Scattered buildings"});
    seed_->setValue(1);
    seed_->setToolTip("The same seed always gives the same land.");
    woods_->setValue(100 * Recipe().woods);
    layOut();
    suggestSize();
    for (NumberBox* box : {width_, height_, cell_}) {
        connect(box, &QDoubleSpinBox::valueChanged, this, [this] {
            sized_ = true;
            if (!reliefTyped_) {
                const QSignalBlocker quiet(relief_);
                relief_->setValue(recipe().usualRelief());
            }
        });
    }
    connect(relief_, &QDoubleSpinBox::valueChanged, this, [this] { reliefTyped_ = true; });
    for (NumberBox* box : {width_, height_, cell_, seed_, relief_, woods_}) {
        connect(box, &QDoubleSpinBox::valueChanged, this, &NewDialog::review);
    }
    connect(land_, &QComboBox::currentIndexChanged, this, &NewDialog::suggestSize);
    connect(&worker_, &Worker::failed, verdict_, &QLabel::setText);
}

void NewDialog::layOut() {
    auto* another = new QPushButton("Another");
    another->setAutoDefault(false);
    connect(another, &QPushButton::clicked, seed_, &QDoubleSpinBox::stepUp);
    auto* seeding = new QHBoxLayout();
    seed_->setAccessibleName("Seed");
    seeding->addWidget(seed_, 1);
    seeding->addWidget(another);
    form_->addRow("Name", name_);
    form_->addRow("Land", land_);
    form_->addRow("West to east", width_);
    form_->addRow("North to south", height_);
    form_->addRow("Cell size", cell_);
    form_->addRow("", plainLabel("A firefight needs cells of 2 m or less.", "muted"));
    form_->addRow("Seed", seeding);
    form_->addRow("Relief", relief_);
    form_->addRow("Woods", woods_);
    form_->addRow(verdict_);
    verdict_->setWordWrap(true);
    preview_->setFixedSize(newPreviewSize);
    preview_->setAlignment(Qt::AlignCenter);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(create_, QDialogButtonBox::AcceptRole);
    create_->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &NewDialog::create);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* grid = new QGridLayout(this);
    grid->setSpacing(14);
    grid->setColumnMinimumWidth(0, 300);
    grid->addLayout(form_, 0, 0);
    grid->addWidget(preview_, 0, 1);
    grid->addWidget(buttons, 1, 0, 1, 2);
}

Recipe NewDialog::recipe() const {
    return {static_cast<Landscape>(land_->currentIndex()),
            gridOfSize(width_->value(), height_->value(), cell_->value()),
            static_cast<std::uint64_t>(seed_->value()), relief_->value(), woods_->value() / 100};
}

void NewDialog::suggestSize() {
    constexpr std::array<std::array<double, 3>, 5> sizes{
        {{3000, 2000, 10}, {10'000, 8000, 20}, {6000, 5000, 10}, {400, 300, 1}, {100, 100, 1}}};
    const std::array quiet{QSignalBlocker(width_), QSignalBlocker(height_), QSignalBlocker(cell_),
                           QSignalBlocker(relief_)};
    if (const auto [width, height, cell] = sizes.at(land_->currentIndex()); !sized_) {
        width_->setValue(width);
        height_->setValue(height);
        cell_->setValue(cell);
    }
    relief_->setValue(recipe().usualRelief());
    for (const int row : {5, 6, 7}) {
        form_->setRowVisible(row, recipe().landscape != Landscape::Flat &&
                                      (row != 7 || recipe().landscape != Landscape::Blocks));
    }
    review();
}

void NewDialog::review() {
    const Recipe wanted = recipe();
    const bool fits = fitsAMap(wanted.grid);
    verdict_->setText(
        QString("%1 × %2 cells").arg(wanted.grid.columns).arg(wanted.grid.rows) +
        (fits ? "."
              : QString(" is too many: the most is %1 each way. Use larger cells.").arg(Grid::largestSide)));
    create_->setEnabled(fits);
    worker_.cancel();
    worker_.submit([this, wanted, ratio = devicePixelRatioF()](const std::stop_token& stop) {
        const Box map = wanted.grid.bounds();
        const QSizeF size =
            QSizeF(map.width(), map.height()).scaled(newPreviewSize * ratio, Qt::KeepAspectRatio);
        QImage picture = paintThumbnail({.terrain = generateLand(roughly(wanted), stop).terrain},
                                        size.toSize().expandedTo({1, 1}));
        picture.setDevicePixelRatio(ratio);
        return [this, picture] { preview_->setPixmap(QPixmap::fromImage(picture)); };
    });
}

void NewDialog::create() {
    const Recipe wanted = recipe();
    if (!fitsAMap(wanted.grid)) {
        return;
    }
    scenario_.name = name_->text().trimmed().toStdString();
    worker_.cancel();
    if (wanted.landscape == Landscape::Flat) {
        scenario_.terrain = generateLand(wanted).terrain;
        accept();
        return;
    }
    verdict_->setText("Making the land…");
    create_->setEnabled(false);
    worker_.submit([this, wanted](const std::stop_token& stop) {
        return [this, land = generateLand(wanted, stop)] {
            scenario_.terrain = land.terrain;
            scenario_.ways = land.ways;
            accept();
        };
    });
}

} // namespace defilade::ui
