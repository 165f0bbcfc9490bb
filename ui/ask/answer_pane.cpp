#include "ui/ask/answer_pane.h"

#include "core/base/text.h"
#include "core/report/answer_report.h"
#include "ui/document/working_folder.h"
#include "ui/panels/place_form.h"
#include "ui/panels/theme.h"

#include <QFileDialog>
#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace defilade::ui {
namespace {

/// Draws a bar behind the text of a cell that has a share under UserRole.
class BarDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        QRectF bar = option.rect.adjusted(0, 2, 0, -2);
        bar.setWidth(bar.width() * index.data(Qt::UserRole).toDouble());
        painter->fillRect(bar, QColor(70, 130, 220, 120));
        QStyledItemDelegate::paint(painter, option, index);
    }
};

QStringList cellsOf(const std::vector<std::string>& row) {
    QStringList cells;
    std::ranges::transform(row, std::back_inserter(cells), &QString::fromStdString);
    return cells;
}

} // namespace

AnswerPane::AnswerPane(Workspace& workspace, std::function<bool()> mayReset)
    : mayReset_(std::move(mayReset)),
      workspace_(&workspace),
      timeLeft_(plainLabel({}, "muted")),
      sentence_(plainLabel()),
      assumes_(plainLabel({}, "muted")) {
    auto* row = new QHBoxLayout();
    auto* taking = new QHBoxLayout();
    auto* naming = new QHBoxLayout();
    auto* mapping = new QHBoxLayout();
    start_ = addButton(*row, "ask.start", "Start",
                       "Work it out in the background. It is then kept up to date as you edit.");
    row->addWidget(progress_, 1);
    row->addWidget(timeLeft_);
    mapping->addWidget(views_, 1);
    accept_ = addButton(*taking, "ask.accept", "Accept the Posts",
                        "Put them on the map. You can then drag them, and see the gap change.");
    use_ = addButton(*taking, "ask.use", "Use the Weights", "Give them to the unit.");
    naming->addWidget(profile_);
    save_ = addButton(*naming, "ask.profile", "Save as Profile",
                      "Pin them to the unit under that name, to compare and to use later.");
    export_ = addButton(*mapping, "ask.export", "GeoTIFF…", "Export the map on show.");

    progress_->setRange(0, 1000);
    progress_->setTextVisible(false);
    progress_->setMaximumHeight(8);
    profile_->setObjectName("ask.profile-name");
    profile_->setPlaceholderText("Whose weights?");

    views_->setObjectName("ask.view");
    views_->setAccessibleName("Map on show");
    views_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    sentence_->setObjectName("ask.sentence");
    sentence_->setStyleSheet("font-weight: 600");
    table_->setObjectName("ask.table");
    table_->setRootIsDecorated(false);
    table_->setWordWrap(true);
    table_->setUniformRowHeights(true);
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->setFocusPolicy(Qt::NoFocus);
    table_->setItemDelegate(new BarDelegate(table_));
    table_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table_->header()->setStretchLastSection(false);
    table_->header()->setMinimumSectionSize(30);

    for (QLabel* label : {sentence_, assumes_}) {
        label->setWordWrap(true);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(row);
    column->addWidget(sentence_);
    column->addLayout(taking);
    column->addLayout(naming);
    column->addLayout(mapping);
    column->addWidget(table_);
    column->addWidget(assumes_);

    connect(start_, &QPushButton::clicked, this, [this] {
        if (workspace_->asker().working()) {
            Q_EMIT stopped();
        } else {
            Q_EMIT started();
        }
    });
    connect(views_, &QComboBox::activated, &workspace.asker(), &Asker::setView);
    connect(accept_, &QPushButton::clicked, this, &AnswerPane::acceptPosts);
    connect(&workspace, &Workspace::wantsProposedPosts, this, [this] {
        if (accept_->isVisible()) {
            accept_->click();
        }
    });
    connect(use_, &QPushButton::clicked, this, [this] { takeWeights(false); });
    connect(save_, &QPushButton::clicked, this, [this] { takeWeights(true); });
    connect(export_, &QPushButton::clicked, this, &AnswerPane::exportMap);
}

QPushButton* AnswerPane::addButton(QBoxLayout& row, const char* name, const QString& text,
                                   const QString& tip) {
    auto* button = new QPushButton(text, this);
    button->setObjectName(name);
    button->setToolTip(tip);
    row.addWidget(button);
    return button;
}

void AnswerPane::refresh(const Question& question, const UnitId& unit, const QString& waiting) {
    const Asker& asker = workspace_->asker();
    const Answer none;
    const Answer& answer = asker.answer() ? *asker.answer() : none;
    const bool editable = !workspace_->document().readOnly();
    unit_ = unit;
    QString sentence = asker.working() ? "Working it out…" : waiting;
    if (asker.answer()) {
        sentence =
            !asker.working() && answer.assumes.empty() ? "Stopped." : QString::fromStdString(answer.sentence);
    } else if (!asker.failure().isEmpty()) {
        sentence = asker.failure();
    }
    sentence_->setText(sentence);
    const bool clickable = asker.view() != nullptr && asker.view()->trialThrough;
    QString lead = clickable ? "Click a coloured place to open a trial that went there. " : "";
    for (const Unit& post : answer.posts) {
        lead += QString::fromStdString(post.id.text) + ": " +
                shownPlace(post.position, workspace_->document().scenario()->terrain) + '\n';
    }
    assumes_->setText(lead + QString::fromStdString(answer.assumes));
    start_->setText(asker.working() ? "Stop" : "Start");
    start_->setVisible(asker.working() || question.slow || !asker.answer());
    showProgress(asker.working() && question.slow, answer.done < 1 ? answer.done : 0);
    accept_->setVisible(!answer.posts.empty() && editable);
    for (QWidget* control : QWidgetList{use_, profile_, save_}) {
        control->setVisible(answer.weights && editable);
    }
    export_->setVisible(!answer.views.empty());
    showViews(answer);
    showTable(answer);
}

void AnswerPane::showProgress(bool working, double done) {
    if (!working || done == 0 || !working_.isValid()) {
        working_.start();
    }
    progress_->setVisible(working);
    progress_->setValue(static_cast<int>(1000 * done));
    const double spent = static_cast<double>(working_.elapsed()) / 1000;
    const bool canTell = working && done > 0 && spent > 5;
    timeLeft_->setVisible(canTell);
    if (canTell) {
        const double left = spent * (1 - done) / done;
        timeLeft_->setText(left < 55 ? QString("%1 s left").arg(5 * std::ceil(left / 5))
                                     : QString("%1 min left").arg(std::round(left / 60)));
    }
}

void AnswerPane::showViews(const Answer& answer) {
    QStringList titles;
    std::ranges::transform(answer.views, std::back_inserter(titles),
                           [](const Answer::View& view) { return QString::fromStdString(view.title); });
    // Or a list that is open would close at each trial.
    if (views_->property("titles") != titles) {
        views_->setProperty("titles", titles);
        views_->clear();
        views_->addItems(titles);
    }
    if (const auto number = static_cast<int>(workspace_->asker().viewNumber());
        views_->currentIndex() != number) {
        views_->setCurrentIndex(number);
    }
    views_->setVisible(titles.size() > 1);
}

void AnswerPane::showTable(const Answer& answer) {
    table_->setVisible(!answer.table.empty());
    if (answer.table.empty() || std::exchange(shownTable_, answer.table) == answer.table) {
        return;
    }
    table_->clear();
    table_->setColumnCount(static_cast<int>(answer.table.front().size()));
    table_->setHeaderLabels(cellsOf(answer.table.front()));
    for (std::size_t row = 1; row < answer.table.size(); ++row) {
        auto* item = new QTreeWidgetItem(table_, cellsOf(answer.table[row]));
        // An interval goes under its figure, to leave room for the names.
        for (int column = 1; column < item->columnCount(); ++column) {
            item->setText(column, item->text(column).replace(" (", "\n("));
        }
        item->setToolTip(0, plainTip(item->text(0)));
        item->setData(0, Qt::UserRole, answer.bars.empty() ? 0 : answer.bars[row - 1]);
    }

    table_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    table_->setFixedHeight(table_->header()->sizeHint().height() +
                           table_->topLevelItemCount() * table_->sizeHintForRow(0) + 4);
}

void AnswerPane::acceptPosts() {
    if (!mayReset_()) {
        return;
    }
    Scenario next = *workspace_->document().scenario();
    const AnswerPtr answer = workspace_->asker().answer();
    for (Unit post : answer->posts) {
        post.id = {freshName(post.id.text, namesOf(next.units))};
        next.units.push_back(std::move(post));
    }
    workspace_->asker().carryOverTo(std::make_shared<const Scenario>(next));
    // They are there from the start, and are no edit in mid-run.
    workspace_->player().reset();
    if (workspace_->document().edit("Accept Posts", std::move(next))) {
        if (std::ranges::any_of(answer->posts, &Unit::known)) {
            Q_EMIT workspace_->notice(
                "The other side is briefed of these posts. Untick Known at start to surprise them.");
        }
        Q_EMIT postsAccepted();
    }
}

void AnswerPane::takeWeights(bool asProfile) {
    Scenario next = *workspace_->document().scenario();
    Unit* unit = next.find(unit_);
    const std::optional<Weights> weights = workspace_->asker().answer()->weights;
    if (unit == nullptr || !weights) {
        return;
    }
    if (!asProfile) {
        unit->weights = *weights;
        workspace_->document().edit("Use Fitted Weights", std::move(next));
        return;
    }
    std::vector<Pin>& pins = unit->inquiry.pins;
    Names taken;
    std::ranges::transform(pins, std::back_inserter(taken), [](const Pin& pin) { return pin.name.text; });
    const std::string typed = asName(profile_->text().toStdString());
    const std::string name = freshName(typed.empty() ? "fitted" : typed, taken);
    pins.push_back({{name}, *weights});
    if (workspace_->document().edit("Save Profile", std::move(next))) {
        Q_EMIT workspace_->notice(
            QString::fromStdString(inQuotes(name) + " is pinned to " + unit_.text +
                                   ". Why? ▸ Compare has its route, and can give it to the unit."));
    }
}

void AnswerPane::exportMap() {
    const Answer::View view = *workspace_->asker().view();
    const Terrain terrain = workspace_->document().scenario()->terrain;
    QFileDialog dialog(this, "Export the Map",
                       workingFolder() + '/' + QString::fromStdString(replaceAll(view.name, "/", "-")) +
                           ".tif",
                       "GeoTIFF (*.tif)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("tif");
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const QString file = dialog.selectedFiles().front();
    try {
        writeFile(file.toStdString(), answerRaster(view, terrain));
        Q_EMIT workspace_->notice("Wrote " + file + '.');
    } catch (const Failure& failure) {
        Q_EMIT workspace_->notice(failure.what());
    }
}

} // namespace defilade::ui
