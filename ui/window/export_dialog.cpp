#include "ui/window/export_dialog.h"

#include "core/base/text.h"
#include "core/export/export.h"
#include "core/interop/msdl/msdl.h"
#include "core/record/fork.h"
#include "core/record/moments.h"
#include "ui/document/moment.h"
#include "ui/layers/layer_kind.h"
#include "ui/paint/colours.h"
#include "ui/panels/theme.h"
#include "ui/picture/briefing.h"
#include "ui/picture/picture.h"
#include "ui/picture/review_page.h"
#include "ui/picture/video.h"
#include "ui/window/dialog_parts.h"
#include "ui/window/scene_video.h"
#include "ui/window/view_area.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QProgressBar>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

namespace defilade::ui {
namespace {

/// Those about the scenario as it is; and, for other questions, as it was when the run began.
std::vector<Answered> answersToBrief(Workspace& workspace) {
    std::vector<Answered> answers = workspace.asker().answersAbout(*workspace.document().scenario());
    const std::vector<Order>& orders = workspace.player().recording().orders;
    if (orders.size() < 2) {
        return answers;
    }
    const auto addRemark = [](Answered& answered, const char* remark) {
        Answer answer = *answered.second;
        answer.assumes += remark;
        answered.second = std::make_shared<const Answer>(std::move(answer));
    };
    for (Answered& later : answers) {
        addRemark(later, " It takes the changes that were made during the run as made before it.");
    }
    for (Answered& earlier : workspace.asker().answersAbout(*orders.front().scenario)) {
        if (std::ranges::count(answers, earlier.first, &Answered::first) == 0) {
            addRemark(earlier, " It leaves out the changes that were made during the run.");
            answers.push_back(std::move(earlier));
        }
    }
    return answers;
}

} // namespace

ExportDialog::ExportDialog(Workspace& workspace, Prompts& prompts, QString baseName, ViewArea* views)
    : QDialog(prompts.window()),
      workspace_(&workspace),
      prompts_(&prompts),
      baseName_(std::move(baseName)),
      views_(views),
      form_(new QFormLayout()),
      format_(new QComboBox()),
      table_(new QComboBox()),
      side_(new QComboBox()),
      layer_(new QComboBox()),
      version_(new QComboBox()),
      exercise_(wholeBox(1, 255, 1)),
      width_(wholeBox(640, 8000, 1280, " pixels")),
      height_(wholeBox(400, 8000, 720, " pixels")),
      speed_(wholeBox(0, 100'000, 0, "×")),
      from_(new QLineEdit()),
      to_(new QLineEdit()),
      view_(new QComboBox()),
      contact_(new QCheckBox("Slow down and close in")),
      origin_(originBox()),
      answers_(new QListWidget()),
      note_(plainLabel({}, "muted")),
      progress_(new QProgressBar()),
      go_(new QPushButton("Export…")) {
    setWindowTitle("Export");
    setObjectName("Export");
    listBriefings();
    listFormats();
    listViews();
    for (const Choice& choice : choices_) {
        format_->addItem(choice.title);
    }
    table_->addItem("Everything", "");
    for (const std::string& name : exportTableNames()) {
        table_->addItem(capitalised(name).replace('_', ' '), QString::fromStdString(name));
    }
    for (const LayerKind& kind : layerKinds()) {
        if (kind.heatMap && kind.offeredFor(workspace.shownScenario())) {
            layer_->addItem(kind.title, QString::fromStdString(kind.name));
        }
    }
    listSides(*side_, workspace.shownScenario());
    layer_->setCurrentIndex(layer_->findData("f-cost"));
    version_->addItems({"7 (2012)", "6 (1998)"});
    speed_->setSpecialValueText("Quiet time in 30 s");
    from_->setPlaceholderText("The start, or a time such as 23:10");
    to_->setPlaceholderText("The end");
    view_->addItems({"The whole map", "As it is now"});
    if (!workspace.focus().text.empty()) {
        view_->addItem(QString::fromStdString("Following " + workspace.focus().text));
    }
    contact_->setChecked(true);
    format_->setMaxVisibleItems(format_->count());
    for (const auto& [label, field] :
         std::initializer_list<std::pair<QString, QWidget*>>{{"Format", format_},
                                                             {"Contents", table_},
                                                             {"Side", side_},
                                                             {"Layer", layer_},
                                                             {"DIS version", version_},
                                                             {"Exercise", exercise_},
                                                             {"Width", width_},
                                                             {"Height", height_},
                                                             {"From", from_},
                                                             {"To", to_},
                                                             {"View", view_},
                                                             {"Speed", speed_},
                                                             {"Contact", contact_},
                                                             {"Origin", origin_},
                                                             {"Answers", answers_}}) {
        field->setObjectName("export." + label.toLower());
        form_->addRow(label, field);
    }
    note_->setObjectName("export.note");
    note_->setWordWrap(true);
    note_->setAlignment(Qt::AlignTop);
    note_->setMinimumSize(400, 54);
    progress_->setProperty("role", "count");
    progress_->hide();
    go_->setObjectName("export.go");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(go_, QDialogButtonBox::ActionRole);
    go_->setDefault(true);
    auto* column = new QVBoxLayout(this);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addLayout(form_);
    for (QWidget* part : std::initializer_list<QWidget*>{note_, progress_, buttons}) {
        column->addWidget(part);
    }
    connect(format_, &QComboBox::currentIndexChanged, this, &ExportDialog::showOptions);
    connect(go_, &QPushButton::clicked, this, &ExportDialog::begin);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::finished, this, [this] {
        if (result() == Rejected && !format_->isEnabled()) {
            Q_EMIT workspace_->notice("The export was cancelled.");
        }
        worker_.cancel();
        filming_.reset();
    });
    connect(&worker_, &Worker::failed, this, &ExportDialog::fail);
    showOptions();
}

ExportDialog::~ExportDialog() = default;

void ExportDialog::choose(const QString& title) {
    format_->setCurrentText(title.isEmpty() ? QSettings().value("export").toString() : title);
}

VideoPacing ExportDialog::chosenPacing() const {
    const Recording& run = workspace_->player().recording();
    const auto momentIn = [&](const QLineEdit& box) -> std::optional<Tick> {
        const std::string typed = box.text().trimmed().toStdString();
        const std::optional<double> seconds = parseMoment(run.clockAt({}), typed);
        if (!typed.empty() && (!seconds || run.tickLength().ticksIn(*seconds) > run.end())) {
            throw Failure(inQuotes(typed) + " is not a time in this run, which is from " +
                          run.clockAt({}).timeOfDay() + " to " + momentOf(run, run.end()) + '.');
        }
        return typed.empty() ? std::nullopt : std::optional(run.tickLength().ticksIn(*seconds));
    };
    return {speed_->value() > 0 ? std::optional<double>(speed_->value()) : std::nullopt,
            contact_->isChecked(), momentIn(*from_).value_or(Tick()), momentIn(*to_), workspace_->fog()};
}

void ExportDialog::listBriefings() {
    const std::vector<Answered> answers = answersToBrief(*workspace_);
    const Player& player = workspace_->player();
    const bool unfinished = player.run().canGoOn() && !player.inExercise();
    for (const Answered& answer : answers) {
        (new QListWidgetItem(QString::fromStdString(answer.first), answers_))->setCheckState(Qt::Checked);
    }
    answers_->setAccessibleName("Answers");
    answers_->setFixedHeight(std::clamp(answers_->count(), 1, 6) * (answers_->fontMetrics().height() + 10) +
                             6);
    std::vector<QWidget*> fields;
    if (!answers.empty()) {
        fields.push_back(answers_);
    }
    const auto job = [this, answers, unfinished]() -> Job {
        std::vector<Answered> ticked;
        for (int row = 0; row < answers_->count(); ++row) {
            if (answers_->item(row)->checkState() == Qt::Checked) {
                ticked.push_back(answers.at(row));
            }
        }
        return [unfinished, options = BriefingOptions{ticked, localPaper(), progressReporter()},
                run = std::make_shared<Recording>(workspace_->annotatedRun())](
                   const Path& file, const std::stop_token& stop) mutable {
            options.stop = stop;
            if (unfinished) {
                *run = playedOut(*run, stop);
            }
            saveBriefing(*run, file, options);
            return Names();
        };
    };
    const QString holds =
        "The situation, the orders, a map to scale, the key moments and route cards, with " +
        counted(std::ssize(answers), "answer") + " from Ask, and " +
        counted(std::ssize(workspace_->document().notes()), "note") + ". It shows both sides." +
        (unfinished ? " The run is first taken to its end." : "");
    const QString obstacle =
        player.recording().end() == Tick() ? "There is no run to brief yet. Press Play first." : "";
    choices_.push_back({"Briefing, as a web page", ".html",
                        holds + " It plays the run in any browser, offline.", fields, job, obstacle});
    choices_.push_back({"Briefing, as a PDF", ".pdf", holds, fields, job, obstacle});
}

const ExportDialog::Choice& ExportDialog::chosen() const {
    return choices_.at(format_->currentIndex());
}

std::optional<Degrees> ExportDialog::chosenOrigin() const {
    return origin_->isVisible() ? typedOrigin(origin_->text()) : std::nullopt;
}

std::function<void(double)> ExportDialog::progressReporter() {
    return [this](double share) {
        worker_.report([this, share] { progress_->setValue(static_cast<int>(100 * share)); });
    };
}

void ExportDialog::listFormats() {
    for (const ExportFormat& format : exportFormats()) {
        Choice choice{QString::fromStdString(format.title), QString::fromStdString(format.name),
                      QString::fromStdString(format.note)};
        if (format.hasTables) {
            choice.options.push_back(table_);
        }
        if (format.hasSides) {
            choice.options.push_back(side_);
        }
        if (format.isDis) {
            choice.options.insert(choice.options.end(), {version_, exercise_});
        }
        if (format.origin != ExportFormat::Origin::Unused) {
            choice.options.push_back(origin_);
        }
        choice.job = [this, &format]() -> Job {
            ExportOptions options{chosenOrigin(),
                                  format.hasTables ? table_->currentData().toString().toStdString() : "",
                                  7 - version_->currentIndex(), exercise_->value(), progressReporter()};
            options.side = chosenSide(*side_);
            const auto moment = format.hasPictures ? std::make_shared<Moment>(*workspace_) : nullptr;
            return [&format, options, moment, run = std::make_shared<Recording>(workspace_->annotatedRun())](
                       const Path& file, const std::stop_token& stop) mutable {
                options.stop = stop;
                if (moment) {
                    options.pictures = moment->exportPictures(stop);
                }
                return exportRun(RunParts(*run), format, file, options);
            };
        };
        choices_.push_back(std::move(choice));
    }
    if (auto* feed = prompts_->window()->findChild<QAction*>("feed")) {
        choices_.push_back(
            {.title = "Live feed, for ATAK",
             .note = "Sends the run to a phone or a TAK server as it plays, marked as an exercise.",
             .instead = feed});
    }
}

// These are of what is on show, and not of the run alone.
void ExportDialog::listViews() {
    const auto video = [this]() -> Job {
        VideoOptions options{.size = {width_->value(), height_->value()},
                             .pacing = chosenPacing(),
                             .focus = workspace_->focus(),
                             .layers = workspace_->overlayContent(Perspective::Both).layers,
                             .progress = progressReporter(),
                             .follows = view_->currentIndex() == 2};
        if (const Surface* map =
                views_ != nullptr && view_->currentIndex() > 0 ? views_->surfaces()[0] : nullptr) {
            options.view = boundsOf(map->placeAt({0, 0}).value(),
                                    map->placeAt(QRectF(map->rect()).bottomRight()).value());
        }
        return [options, run = std::make_shared<Recording>(workspace_->annotatedRun())](
                   const Path& file, const std::stop_token& stop) mutable {
            options.stop = stop;
            saveVideo(*run, file, options);
            return Names();
        };
    };
    const auto picture = [this]() -> Job {
        return [moment = Moment(*workspace_), size = QSize(width_->value(), height_->value())](
                   const Path& file, const std::stop_token& stop) {
            savePng(moment.picture(size, stop), file);
            return Names();
        };
    };
    const auto heatMap = [this]() -> Job {
        return [moment = Moment(*workspace_), layer = layer_->currentData().toString().toStdString()](
                   const Path& file, const std::stop_token& stop) {
            writeFile(file, moment.heatMap(layer, stop));
            return Names();
        };
    };
    const auto report = [this]() -> Job {
        return [run = std::make_shared<Recording>(workspace_->annotatedRun()),
                progress = progressReporter()](const Path& file, const std::stop_token& stop) {
            saveReviewPage(*run, file, progress, stop);
            return Names();
        };
    };
    const auto msdl = [this]() -> Job {
        return [scenario = workspace_->player().frame().snapshot(),
                origin = chosenOrigin()](const Path& file, const std::stop_token& /*stop*/) {
            writeFile(file, encodeMsdl(scenario, origin.value_or(Degrees())));
            return remarksOnOrigin(scenario.terrain, origin.has_value());
        };
    };
    choices_.push_back({"Video of the map",
                        ".mp4",
                        "With the layers that are on show, a clock and captions.",
                        {width_, height_, from_, to_, view_, speed_, contact_},
                        video});
    choices_.push_back(
        {"Video of the 3D view",
         ".mp4",
         "With the camera that the 3D view now has, and at its size. A flight lasts the whole video.",
         {from_, to_, speed_, contact_},
         {},
         views_ == nullptr ? "There is no 3D view to film here." : ""});
    choices_.push_back({"Picture of the map",
                        ".png",
                        "This moment, with the layers that are on show, the legend and a scale bar.",
                        {width_, height_},
                        picture});
    choices_.push_back({"Heat map, as a GeoTIFF",
                        ".tif",
                        "The values of one layer at this moment, for the unit that the legend names.",
                        {layer_},
                        heatMap});
    choices_.push_back({"Report of the notes",
                        ".html",
                        "Each note and rating with a picture, as one page for a browser.",
                        {},
                        report,
                        workspace_->document().notes().empty()
                            ? "This run has no notes yet. Add some with Review ▸ Add Note."
                            : ""});
    choices_.push_back({"MSDL, for another simulator",
                        ".xml",
                        "Sides, units, and where they stand at this moment.",
                        {origin_},
                        msdl});
}

void ExportDialog::showOptions() {
    const Choice& choice = chosen();
    const bool placeless = hasNoPlaceOnEarth(workspace_->shownScenario().terrain);
    for (QWidget* field :
         std::initializer_list<QWidget*>{table_, side_, layer_, version_, exercise_, width_, height_, from_,
                                         to_, view_, speed_, contact_, origin_, answers_}) {
        form_->setRowVisible(field, std::ranges::count(choice.options, field) > 0 &&
                                        (field != origin_ || placeless));
    }
    progress_->hide();
    format_->setEnabled(true);
    note_->setText(choice.obstacle.isEmpty() ? choice.note : choice.obstacle);
    go_->setEnabled(choice.obstacle.isEmpty());
}

void ExportDialog::begin() {
    const Choice& choice = chosen();
    if (choice.instead != nullptr) {
        QTimer::singleShot(0, choice.instead, &QAction::trigger);
        accept();
        return;
    }
    Job work;
    try {
        work = choice.job ? choice.job() : Job();
    } catch (const Failure& failure) {
        note_->setText(failure.what());
        return;
    }

    const QString file = prompts_->askWhereToSave(
        "Export", QString("%1 (*%2)").arg(choice.title, choice.ending), baseName_, choice.ending);
    if (file.isEmpty()) {
        return;
    }
    QSettings().setValue("export", format_->currentText());
    format_->setEnabled(false);
    go_->setEnabled(false);
    progress_->setValue(0);
    progress_->show();
    if (!work) {
        film(file);
        return;
    }
    worker_.submit([this, work, file](const std::stop_token& stop) {
        return [this, file, remarks = work(file.toStdString(), stop)] { succeed(file, remarks); };
    });
}

void ExportDialog::film(const QString& file) {
    try {
        filming_ = std::make_unique<SceneVideo>(*workspace_, *views_, chosenPacing(), file.toStdString());
    } catch (const Failure& failure) {
        fail(failure.what());
        return;
    }
    connect(filming_.get(), &SceneVideo::progressed, this,
            [this](double share) { progress_->setValue(static_cast<int>(100 * share)); });
    // Queued, as each deletes the sender.
    connect(
        filming_.get(), &SceneVideo::finished, this, [this, file] { succeed(file, {}); },
        Qt::QueuedConnection);
    connect(filming_.get(), &SceneVideo::failed, this, &ExportDialog::fail, Qt::QueuedConnection);
}

void ExportDialog::succeed(const QString& file, const Names& remarks) {
    Q_EMIT workspace_->notice("Exported " + QFileInfo(file).fileName() +
                              QString::fromStdString(remarks.empty() ? "" : ". " + remarks.front()));
    accept();
}

void ExportDialog::fail(const QString& why) {
    filming_.reset();
    showOptions();
    prompts_->complain("Nothing was exported.", {why});
}

} // namespace defilade::ui
