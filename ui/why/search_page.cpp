#include "ui/why/search_page.h"

#include "ui/panels/number_box.h"
#include "ui/panels/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QProgressBar>
#include <QPushButton>

namespace defilade::ui {

SearchPage::SearchPage(Workspace& workspace)
    : Page(workspace),
      slider_(new Slider(0, 1)),
      progress_(plainLabel()),
      band_(new NumberBox(0.01, 1e9, "m")),
      live_(makeButton("search-live", "As It Stands", "Show the unit's own search again, with its repairs.")),
      repair_(plainLabel()),
      bars_{new QProgressBar(), new QProgressBar()},
      showRepair_(new QCheckBox("Show the repaired cells on the map")) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 2, 12, 8);
    row->setSpacing(28);
    row->addLayout(makeStepper(), 3);
    row->addLayout(makeRepairReport(), 2);
}

QLayout* SearchPage::makeStepper() {
    auto* buttons = new QHBoxLayout();
    const auto add = [&](const char* name, const char* text, const char* tip,
                         const std::function<std::int64_t()>& target) {
        QPushButton* button = makeButton(name, text, tip);
        button->setAutoRepeat(true);
        button->setAccessibleName(tip);
        button->setMinimumWidth(52);
        buttons->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, target] {
            if (story_) {
                stepTo(target());
            }
        });
    };
    add("search-start", "Start", "Go back to before the first expansion.", [] { return 0; });
    add("search-band-back", "− Band", "Take back a band of f.",
        [this] { return story_->beforeBand(done(), band_->value()); });
    add("search-back", "− 1", "Take back one expansion.", [this] { return done() - 1; });
    // From the search as it stands, going on means going through it from the start.
    add("search-on", "+ 1", "Expand one more node. Hold it down to go on.",
        [this] { return workspace().searchStep().value_or(0) + 1; });
    add("search-band-on", "+ Band", "Expand all the nodes of the next band of f.",
        [this] { return story_->afterBand(workspace().searchStep().value_or(0), band_->value()); });
    connect(slider_, &QSlider::valueChanged, this, &SearchPage::stepTo);
    connect(live_, &QPushButton::clicked, this, [this] { workspace().setSearchStep(std::nullopt); });
    slider_->setAccessibleName("Expansions");
    band_->setObjectName("search-band");
    band_->setAccessibleName("Band of f");
    progress_->setObjectName("search-progress");
    progress_->setWordWrap(true);

    auto* foot = new QHBoxLayout();
    foot->addWidget(plainLabel("Width of a band"));
    foot->addWidget(band_);
    foot->addStretch();
    foot->addWidget(live_);
    auto* column = new QVBoxLayout();
    column->setSpacing(8);
    column->addWidget(plainLabel("Step through the search", "heading"));
    column->addWidget(slider_);
    column->addLayout(buttons);
    column->addLayout(foot);
    column->addWidget(progress_);
    column->addStretch();
    return column;
}

QLayout* SearchPage::makeRepairReport() {
    auto* column = new QVBoxLayout();
    column->setSpacing(6);
    column->addWidget(plainLabel("The last search, against a fresh A*", "heading"));
    for (QProgressBar* bar : bars_) {
        bar->setProperty("role", "count");
        column->addWidget(bar);
    }
    repair_->setObjectName("repair");
    repair_->setWordWrap(true);
    column->addWidget(repair_);
    column->addWidget(showRepair_);
    column->addStretch();
    connect(showRepair_, &QCheckBox::clicked, this,
            [this](bool checked) { workspace().showLayer("repair", checked); });
    return column;
}

QString SearchPage::display(const Agent& agent) {
    const bool fresh = story_ != routeExplainer().story();
    story_ = routeExplainer().story();
    if (!story_ || story_->f.empty()) {
        return agent.navigation.main.search() && !story_ ? "Working it out…"
                                                         : "It is not searching at this moment.";
    }
    if (fresh) {
        band_->setValue(roundNumberBelow(std::max(1.0, (story_->f.back() - story_->f.front()) / 20.0)));
    }
    const QSignalBlocker quiet(slider_);
    slider_->setMaximum(static_cast<int>(story_->f.size()));
    slider_->setValue(static_cast<int>(done()));
    live_->setEnabled(workspace().searchStep().has_value());
    if (!workspace().searchStep()) {
        progress_->setText(
            QString("Begun from nothing, this search takes %L1 expansions.").arg(story_->f.size()));
    } else if (done() == 0) {
        progress_->setText("Nothing has been expanded yet.");
    } else {
        progress_->setText(QString("Expansion %L1 of %L2, ringed on the map, has f = %L3.")
                               .arg(done())
                               .arg(story_->f.size())
                               .arg(double{story_->f[done() - 1]}, 0, 'f', 1));
    }
    displayRepair(agent);
    return {};
}

void SearchPage::displayRepair(const Agent& agent) {
    const bool dStar = agent.unit.planner == Planner::DStarLite;
    const QString own = story_->repairedCells ? "The repair" : "Its search";
    const std::array counts{std::pair{own, story_->expanded},
                            std::pair{QString("A fresh A*"), story_->freshAStar}};
    for (std::size_t i = 0; i < bars_.size(); ++i) {
        bars_[i]->setMaximum(
            static_cast<int>(std::max({std::int64_t{1}, story_->expanded, story_->freshAStar})));
        bars_[i]->setValue(static_cast<int>(counts[i].second));
        bars_[i]->setFormat(QString("  %1: %L2 expansions").arg(counts[i].first).arg(counts[i].second));
    }
    if (const std::optional<std::int64_t> cells = story_->repairedCells) {
        // With landmarks, there is no earlier copy to count them from.
        repair_->setText("D* Lite mended its last search" +
                         (*cells > 0 ? QString(", and changed the costs of %L1 cells.").arg(*cells) : "."));
    } else {
        repair_->setText(dStar ? "This was no repair. D* Lite starts afresh at first, when its weights "
                                 "change, and when so much has changed that a repair would take longer."
                               : "A* never repairs. Choose D* Lite as the planner to see one.");
    }
    showRepair_->setChecked(workspace().layers()["repair"].visible);
}

std::int64_t SearchPage::done() const {
    return std::min(workspace().searchStep().value_or(unlimited), std::ssize(story_->f));
}

void SearchPage::stepTo(std::int64_t expansions) {
    if (!story_) {
        return;
    }
    workspace().player().pause();
    if (const LayerSet& layers = workspace().layers();
        !layers["g-cost"].visible && !layers["h-cost"].visible) {
        workspace().showLayer("f-cost", true);
    }
    if (!workspace().searchStep()) {
        workspace().showLayer("frontier", true);
    }
    workspace().setSearchStep(std::clamp<std::int64_t>(expansions, 0, std::ssize(story_->f)));
    refresh();
}

void SearchPage::showEvent(QShowEvent* event) {
    routeExplainer().wantStory(true);
    Page::showEvent(event);
}

void SearchPage::hideEvent(QHideEvent* /*event*/) {
    routeExplainer().wantStory(false);
    workspace().setSearchStep(std::nullopt);
}

} // namespace defilade::ui
