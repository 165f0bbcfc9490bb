#include "ui/import/import_dialog.h"

#include "core/base/text.h"
#include "core/gis/geotiff.h"
#include "ui/import/crop_view.h"
#include "ui/import/source_list.h"
#include "ui/panels/number_box.h"
#include "ui/panels/theme.h"
#include "ui/picture/picture.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QDropEvent>
#include <QFormLayout>
#include <QLineEdit>
#include <QMimeData>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>

namespace defilade::ui {
namespace {

constexpr const char* invitation =
    "Drop files here, or press Add Files.\n\nAn elevation tile is all that is needed. Land cover, and roads, "
    "rivers and woods from OpenStreetMap or a GIS, make it richer.";

/// One to a line, without their advice on the command line's options.
QString notesFrom(const std::vector<std::string>& warnings) {
    QStringList lines;
    for (const std::string& warning : warnings) {
        lines << withoutOptions(warning);
    }
    return lines.join('\n');
}

} // namespace

ImportDialog::ImportDialog(QWidget* parent, std::function<QStringList()> chooseFiles)
    : QDialog(parent),
      sources_(new SourceList()),
      classes_(new CoverList()),
      preview_(new CropView()),
      cell_(new NumberBox(0, Grid::largestCell, "m")),
      heightUnit_(new QComboBox()),
      sea_(new QComboBox()),
      legend_(new QComboBox()),
      crs_(new QLineEdit()),
      form_(new QFormLayout()),
      estimate_(plainLabel()),
      notes_(plainLabel()),
      coarsen_(new QPushButton()),
      import_(new QPushButton("Import")),
      progress_(new QProgressBar()),
      settings_(makeSettings(std::move(chooseFiles))) {
    setWindowTitle("Import Terrain");
    setAcceptDrops(true);
    sizeToFit(*this, parent->size().boundedTo({1180, 800}));
    notes_->setWordWrap(true);
    notes_->setAlignment(Qt::AlignTop);
    auto* notes = new QScrollArea();
    notes->setWidget(notes_);
    notes->setWidgetResizable(true);
    notes->setFixedHeight(70);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(import_, QDialogButtonBox::AcceptRole);
    import_->setObjectName("import");
    import_->setDefault(true);
    progress_->hide();

    auto* grid = new QGridLayout(this);
    grid->setSpacing(12);
    grid->addWidget(settings_, 0, 0, 2, 1);
    grid->addWidget(preview_, 0, 1);
    grid->addWidget(notes, 1, 1);
    grid->addWidget(progress_, 2, 0);
    grid->addWidget(buttons, 2, 1);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(0, 1);

    connect(buttons, &QDialogButtonBox::accepted, this, &ImportDialog::start);
    connect(buttons, &QDialogButtonBox::rejected, this, &ImportDialog::reject);
    connect(sources_, &SourceList::changed, this, &ImportDialog::replan);
    connect(classes_, &CoverList::changed, this, &ImportDialog::replan);
    connect(preview_, &CropView::cropped, this, &ImportDialog::replan);
    connect(cell_, &QDoubleSpinBox::valueChanged, this, &ImportDialog::replan);
    for (QComboBox* choice : {heightUnit_, sea_, legend_}) {
        connect(choice, &QComboBox::currentIndexChanged, this, &ImportDialog::replan);
    }
    connect(crs_, &QLineEdit::editingFinished, this, &ImportDialog::replan);
    connect(coarsen_, &QPushButton::clicked, this, [this] { cell_->setValue(cellThatFits_); });
    connect(&sorter_, &Worker::failed, this, &ImportDialog::showRefusal);
    connect(&planner_, &Worker::failed, this, &ImportDialog::showRefusal);
    connect(&painter_, &Worker::failed, this, &ImportDialog::showRefusal);
    replan();
}

QWidget* ImportDialog::makeSettings(std::function<QStringList()> chooseFiles) {
    auto* add = new QPushButton(icon("open"), "Add Files…");
    add->setAutoDefault(false);
    connect(add, &QPushButton::clicked, this,
            [this, choose = std::move(chooseFiles)] { addFiles(choose()); });
    cell_->setObjectName("cell");
    cell_->setSpecialValueText("As the source");
    cell_->setToolTip(
        "Smaller cells show roads and buildings better, and make planning slower. 0 follows the source.");
    heightUnit_->addItems({"As the file says", "Metres", "Feet", "US survey feet", "Decimetres",
                           "Centimetres", "Millimetres", "Kilometres"});
    sea_->setObjectName("sea");
    sea_->addItems({"Found from the heights", "None", "All below 0 m"});
    legend_->setObjectName("legend");
    legend_->addItem("As the file says", "");
    for (const auto& [name, title] : coverLegendNames()) {
        legend_->addItem(QString::fromStdString(title), QString::fromStdString(name));
    }
    crs_->setToolTip("An EPSG code such as EPSG:4326, or local for plain metres. It is used only for files "
                     "that do not say.");
    form_->addRow("Legend", legend_);
    form_->setRowVisible(legend_, false);
    form_->addRow("Cell size", cell_);
    form_->addRow("Heights are in", heightUnit_);
    form_->addRow("Sea", sea_);
    form_->addRow("Coordinate system", crs_);
    form_->setRowVisible(crs_, false);
    estimate_->setObjectName("estimate");
    estimate_->setWordWrap(true);
    coarsen_->setObjectName("coarsen");
    coarsen_->setAutoDefault(false);

    auto* settings = new QWidget();
    settings->setFixedWidth(390);
    auto* column = new QVBoxLayout(settings);
    column->setContentsMargins({});
    column->setSpacing(10);
    column->addWidget(add);
    column->addWidget(sources_, 1);
    column->addWidget(classes_, 2);
    column->addLayout(form_);
    column->addWidget(estimate_);
    column->addWidget(coarsen_);
    return settings;
}

void ImportDialog::addFiles(const QStringList& files) {
    unsorted_ << files;
    sorter_.cancel();
    sorter_.submit([this, waiting = unsorted_](const std::stop_token& /*stop*/) {
        std::vector<std::pair<QString, SourceKind>> sorted;
        std::vector<std::string> refusals;
        for (const QString& file : waiting) {
            try {
                sorted.emplace_back(file, kindOfSource(file.toStdString()));
            } catch (const Failure& failure) {
                refusals.emplace_back(failure.what());
            }
        }
        return [this, sorted, refusals] {
            unsorted_.clear();
            leftOut_ = notesFrom(refusals);
            notes_->setText(leftOut_);
            std::ranges::for_each(sorted,
                                  [this](const auto& source) { sources_->add(source.first, source.second); });
        };
    });
}

ImportRequest ImportDialog::request() const {
    ImportRequest wanted{.coverClasses = classes_->choices(),
                         .crs = crs_->text().toStdString(),
                         .crop = preview_->crop(),
                         .legend = legend_->currentData().toString().toStdString(),
                         .sea = static_cast<Sea>(sea_->currentIndex())};
    for (const QComboBox* choice : rasters_) {
        if (choice->currentIndex() >= 0) {
            wanted.rasters.push_back(choice->currentText().toStdString());
        }
    }
    sources_->fill(wanted);
    if (heightUnit_->currentIndex() > 0) {
        wanted.heightUnit = static_cast<HeightUnit>(heightUnit_->currentIndex() - 1);
    }
    wanted.cellSize = cell_->value() > 0 ? std::optional(cell_->value()) : std::nullopt;
    return wanted;
}

void ImportDialog::replan() {
    if (!settings_->isEnabled()) {
        return;
    }
    planner_.cancel();
    ImportRequest wanted;
    try {
        wanted = request();
    } catch (const Failure& failure) {
        showRefusal(failure.what());
        return;
    }
    if (wanted.elevation.empty()) {
        painter_.cancel();
        previewed_.reset();
        wholePreviewed_.reset();
        preview_->display({}, {}, invitation);
        showRefusal(sources_->rowCount() == 0 ? "" : "There is no elevation yet. Add a file of heights.");
        return;
    }
    planner_.submit([this, wanted](const std::stop_token& /*stop*/) -> Worker::Delivery {
        try {
            return [this, wanted, plan = planImport(wanted)] { showPlan(wanted, plan); };
        } catch (const MissingCrs& missing) {
            return [this, why = QString(missing.what()), likely = QString::fromStdString(missing.likely)] {
                leftOut_ = why;
                crs_->setText(likely);
                form_->setRowVisible(crs_, true);
                replan();
            };
        } catch (const SeveralRasters& several) {
            return [this, several] { offerRasters(several); };
        }
    });
}

void ImportDialog::offerRasters(const SeveralRasters& several) {
    showRefusal(several.what());
    const std::vector<std::string>& choices = several.choices;
    const QString first = QString::fromStdString(choices.front());
    if (std::ranges::any_of(rasters_,
                            [&](const QComboBox* offered) { return offered->itemText(0) == first; })) {
        return;
    }
    QComboBox* choice = rasters_.emplace_back(new QComboBox());
    choice->setObjectName("raster");
    choice->setPlaceholderText("Choose…");
    choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const std::string& name : choices) {
        choice->addItem(QString::fromStdString(name));
    }
    form_->addRow("Raster", choice);
    connect(choice, &QComboBox::currentIndexChanged, this, &ImportDialog::replan);
}

bool ImportDialog::showCover(const Imported& imported) {
    classes_->display(imported.cover);
    form_->setRowVisible(legend_, !imported.cover.empty());
    const bool settled = std::ranges::all_of(
        imported.cover, [](const auto& entry) { return entry.second.ground.has_value(); });
    if (!settled) {
        estimate_->setText("The land cover does not say what all of its classes are. Choose its legend, or "
                           "the ground for each class.");
    }
    return settled;
}

void ImportDialog::showPlan(const ImportRequest& planned, const ImportPlan& plan) {
    const Grid& grid = plan.grid;
    const QString size = QString("%1 × %2 cells of %3 m").arg(grid.columns).arg(grid.rows).arg(grid.cellSize);
    const std::string area = formatDistance(grid.bounds().width()) + " by " +
                             formatDistance(grid.bounds().height()) + ", in " +
                             (plan.crs.empty() ? "plain metres" : nameOfCrs(plan.crs));
    estimate_->setText(plan.fits()
                           ? size + QString(", needing about %1 MB.\n").arg(std::ceil(plan.bytes() / 1e6)) +
                                 QString::fromStdString(area) +
                                 ".\nDrag on the picture to keep only a part; click for all of it."
                           : size + QString(" is too many: the most is %1 each way. Drag on the picture to "
                                            "keep only a part, or coarsen it.")
                                        .arg(Grid::largestSide));
    cellThatFits_ = plan.cellThatFits();
    coarsen_->setText(QString("Coarsen to %1 m").arg(cellThatFits_));
    coarsen_->setVisible(!plan.fits());
    import_->setEnabled(plan.fits());
    preview(planned, plan);
}

void ImportDialog::showRefusal(const QString& why) {
    setImporting(false);
    estimate_->setText(notesFrom({why.toStdString()}));
    // A cover raster or a vector file can lack a system too.
    form_->setRowVisible(crs_, crs_->isVisible() || why.contains("coordinate system"));
    coarsen_->hide();
    import_->setEnabled(false);
    previewed_.reset();
}

// First all of it is drawn, and then the part that is kept, whose classes and warnings are those that count.
void ImportDialog::preview(const ImportRequest& planned, const ImportPlan& plan) {
    constexpr double side = 800;
    ImportRequest wanted = planned;
    const auto roughly = [&](const Box& land) {
        const double coarse =
            std::clamp(std::max(land.width(), land.height()) / side, Grid::smallestCell, Grid::largestCell);
        return plan.crs.empty() && plan.grid.columns < 2 * side ? plan.grid.cellSize : coarse;
    };
    wanted.crop.reset();
    wanted.cellSize = roughly(plan.whole);
    const bool part = wholePreviewed_ == wanted && planned.crop;
    if (part) {
        wanted.crop = planned.crop;
        wanted.cellSize = std::max(roughly(plan.grid.bounds()), plan.grid.cellSize);
    }
    if (previewed_ == wanted) {
        return;
    }
    previewed_ = wanted;
    painter_.cancel();
    painter_.submit([this, wanted, part](const std::stop_token& stop) {
        try {
            const Imported rough = importScenario(wanted, {}, stop);
            const Box extent = rough.scenario.terrain.grid.bounds();
            const QSize size = QSizeF(extent.width(), extent.height())
                                   .scaled(1.3 * side, 1.3 * side, Qt::KeepAspectRatio)
                                   .toSize()
                                   .expandedTo({1, 1});
            return Worker::Delivery([=, this, picture = paintThumbnail(rough.scenario, size)] {
                showCover(rough);
                notes_->setText((leftOut_ + '\n' + notesFrom(rough.warnings)).trimmed());
                if (part) {
                    preview_->displayPart(picture, extent);
                    return;
                }
                wholePreviewed_ = wanted;
                preview_->display(picture, extent);
                if (preview_->crop()) {
                    replan();
                }
            });
        } catch (const SeveralRasters& several) {
            return Worker::Delivery([this, several] { offerRasters(several); });
        }
    });
}

void ImportDialog::start() {
    painter_.cancel();
    planner_.cancel();
    setImporting(true);
    planner_.submit([this, wanted = request()](const std::stop_token& stop) {
        const auto tell = [this](std::string_view doing, double share) {
            planner_.report([this, share, text = QString::fromUtf8(doing)] {
                progress_->setFormat(text);
                progress_->setValue(static_cast<int>(10 + 90 * share));
            });
        };
        return [this, result = importScenario(wanted, tell, stop)] {
            setImporting(false);
            if (showCover(result)) {
                imported_ = result;
                accept();
            }
        };
    });
}

void ImportDialog::setImporting(bool importing) {
    progress_->setVisible(importing);
    progress_->reset();
    settings_->setEnabled(!importing);
    preview_->setEnabled(!importing);
    import_->setEnabled(!importing);
}

void ImportDialog::reject() {
    if (settings_->isEnabled()) {
        QDialog::reject();
    } else {
        setImporting(false);
        previewed_.reset();
        replan();
    }
}

void ImportDialog::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!localFilesIn(*event->mimeData()).isEmpty());
}

void ImportDialog::dropEvent(QDropEvent* event) {
    addFiles(localFilesIn(*event->mimeData()));
}

QStringList localFilesIn(const QMimeData& dropped) {
    QStringList files;
    for (const QUrl& url : dropped.urls()) {
        files << url.toLocalFile();
    }
    files.removeAll(QString());
    return files;
}

} // namespace defilade::ui
