#include "ui/review/summary_panel.h"

#include "core/analysis/episodes.h"
#include "core/record/moments.h"
#include "ui/panels/place_form.h"
#include "ui/panels/theme.h"

#include <QAction>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

namespace defilade::ui {
namespace {

/// A button whose words wrap.
class EntryButton : public QPushButton {
public:
    EntryButton(const QString& words, const QString& detail) {
        setProperty("role", "entry");
        setAccessibleName(words);
        setCursor(Qt::PointingHandCursor);
        setFocusPolicy(Qt::TabFocus);
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(6, 4, 6, 4);
        column->setSpacing(0);
        for (QLabel* label : {plainLabel(words), plainLabel(detail, "small")}) {
            label->setWordWrap(true);
            label->setAttribute(Qt::WA_TransparentForMouseEvents);
            column->addWidget(label);
        }
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    }

    QSize sizeHint() const override { return layout()->sizeHint(); }
};

} // namespace

SummaryPanel::SummaryPanel(Workspace& workspace, QAction* brief)
    : workspace_(&workspace), headline_(plainLabel()), entries_(new QVBoxLayout()) {
    headline_->setObjectName("summary.headline");
    headline_->setWordWrap(true);
    headline_->setStyleSheet("font-weight: 600");
    headline_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    entries_->setSpacing(3);
    auto* button = new QPushButton("Export a Briefing…");
    button->setObjectName("summary.brief");
    button->setFocusPolicy(Qt::TabFocus);
    auto* page = new QWidget();
    auto* column = new QVBoxLayout(page);
    column->addWidget(headline_);
    column->addLayout(entries_);
    column->addStretch();
    column->addWidget(button);
    auto* scroll = new QScrollArea();
    scroll->setWidgetResizable(true);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setWidget(page);
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->addWidget(scroll);

    // A run that is playing is summed up only now and then.
    due_.setSingleShot(true);
    connect(button, &QPushButton::clicked, brief, &QAction::trigger);
    connect(&due_, &QTimer::timeout, this, &SummaryPanel::refresh);
    const auto follow = [this] {
        if (!workspace_->player().playing()) {
            refresh();
        } else if (!due_.isActive()) {
            due_.start(500);
        }
    };
    connect(&workspace, &Workspace::pictureChanged, this, follow);
    connect(&workspace.player(), &Player::stateChanged, this, follow);
}

void SummaryPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void SummaryPanel::refresh() {
    const Player& player = workspace_->player();
    const Recording& run = player.recording();
    if (!isVisible() || run.empty()) {
        return;
    }
    const bool over = !player.run().canGoOn();
    const std::optional<Side> fog = workspace_->fog();
    const decltype(shownFor_) now{run.events.size() + (run.end() > Tick() ? 2 : 1),
                                  run.events.empty() ? 0
                                                     : upTo(run.marks, run.events.back().tick).back().hash,
                                  over, fog, static_cast<int>(chosenPlaceForm())};
    if (std::exchange(shownFor_, now) == now) {
        return;
    }
    while (const QLayoutItem* item = entries_->takeAt(0)) {
        item->widget()->hide();
        item->widget()->deleteLater();
        delete item;
    }
    if (run.end() == Tick()) {
        headline_->setText(
            "Press Play. This then tells who got through, who was caught or lost, and what decided it.");
        QLabel* about = plainLabel(QString::fromStdString(workspace_->shownScenario().description), "muted");
        about->setWordWrap(true);
        entries_->addWidget(about);
        return;
    }
    const Story story =
        fog ? storyOf(run,
                      [&](const Event& event) { return knownTo(*fog, event, run.scenarioAt(event.tick)); })
            : storyOf(run);
    headline_->setText(QString::fromStdString((over ? "" : "So far. ") + story.headline));
    addEntries("How it ended", "summary.fate", story.fates);
    addEntries("What decided it", "summary.moment", story.moments);
}

void SummaryPanel::addEntries(const QString& heading, const char* name,
                              const std::vector<Story::Entry>& entries) {
    constexpr std::size_t most = 40;
    const Recording& run = workspace_->player().recording();
    if (!entries.empty()) {
        entries_->addWidget(plainLabel(
            entries.size() > most ? heading + QString(" (the first %1 of %2)").arg(most).arg(entries.size())
                                  : heading,
            "heading"));
    }
    for (const Story::Entry& entry : std::span(entries).first(std::min(most, entries.size()))) {
        const Event& event = entry.event;
        auto* button =
            new EntryButton(QString::fromStdString(entry.text),
                            QString::fromStdString(momentOf(run, event.tick) + " · " +
                                                   describePlace(event.place, run.scenarioAt(event.tick),
                                                                 workspace_->locator(), chosenPlaceForm())));
        button->setObjectName(name);
        connect(button, &QPushButton::clicked, this, [this, event] { goTo(event); });
        entries_->addWidget(button);
    }
}

void SummaryPanel::goTo(const Event& event) {
    Player& player = workspace_->player();
    // The cards outlast a run that is reset, until they are next refreshed.
    if (player.recording().empty()) {
        return;
    }
    const Box area = areaOf(event, player.recording());
    player.pause();
    player.seek(event.tick);
    if (workspace_->shownScenario().find(event.unit) != nullptr) {
        workspace_->document().select(Selection::of(event.unit));
    }
    Q_EMIT sought(area);
}

} // namespace defilade::ui
