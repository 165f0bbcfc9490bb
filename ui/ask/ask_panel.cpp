#include "ui/ask/ask_panel.h"

#include "ui/document/items.h"
#include "ui/panels/theme.h"

#include <QScrollArea>
#include <QToolButton>

namespace defilade::ui {

AskPanel::AskPanel(Workspace& workspace, std::function<bool()> mayReset)
    : workspace_(&workspace),
      form_(new QueryForm(workspace)),
      pane_(new AnswerPane(workspace, std::move(mayReset))) {
    list_->setObjectName("ask.questions");
    list_->setAccessibleName("Questions");
    list_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const Question& one : questions()) {
        list_->addItem(QString::fromStdString(one.title));
    }
    list_->setMaxVisibleItems(list_->count());
    list_->view()->setMinimumWidth(list_->view()->sizeHintForColumn(0) + 24);

    auto* page = new QWidget();
    auto* column = new QVBoxLayout(page);
    column->addWidget(list_);
    column->addWidget(form_);
    column->addWidget(pane_);
    column->addStretch();
    auto* scroll = new QScrollArea();
    scroll->setWidgetResizable(true);
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setWidget(page);
    auto* whole = new QVBoxLayout(this);
    whole->setContentsMargins({});
    whole->addWidget(scroll);

    Asker& asker = workspace.asker();

    connect(list_, &QComboBox::currentIndexChanged, this, [this] { choose(); });
    connect(form_, &QueryForm::changed, this, &AskPanel::askAgain);
    connect(&asker, &Asker::changed, this, &AskPanel::refresh);
    connect(&workspace.player(), &Player::frameChanged, this, &AskPanel::askAgain);
    connect(&workspace.document(), &Document::opened, this, [this] {
        kept_.clear();
        form_->follow(true);
        choose();
    });
    connect(&workspace.document(), &Document::edited, this, [this] {
        if (open_) {
            form_->follow(false);
            askAgain();
        }
    });
    connect(&workspace, &Workspace::landClicked, this, [this, &asker](Point place) {
        if (open_ && !form_->takePlace(place) && asker.openTrialThrough(place)) {
            Q_EMIT workspace_->notice("Running that trial again, to open it…");
        }
    });
    connect(pane_, &AnswerPane::started, this, [this] {
        wanted_ = true;
        asked_.reset();
        askAgain();
    });
    connect(pane_, &AnswerPane::stopped, this, [this, &asker] {
        wanted_ = false;
        asker.stop();
    });
    connect(pane_, &AnswerPane::postsAccepted, this, [this] {
        list_->setCurrentIndex(
            static_cast<int>(std::ranges::find(questions(), "gap", &Question::name) - questions().begin()));
    });
    form_->setQuestion(question());
}

bool AskPanel::Asked::sameAs(const Asked& other) const {
    return query == other.query &&
           (scenario == other.scenario || (sameButForHandling(*scenario, *other.scenario) &&
                                           scenario->alternatives == other.scenario->alternatives));
}

const Question& AskPanel::question() const {
    return *(questions().begin() + std::max(0, list_->currentIndex()));
}

void AskPanel::setOpen(bool open) {
    if (open_ == open) {
        return;
    }
    open_ = open;
    if (open) {
        form_->follow(false);
        workspace_->showLayer("answer", true);
    }
    if (open && std::exchange(leftWorking_, false)) {
        askAgain();
    } else if (!open && question().slow && workspace_->asker().working()) {
        leftWorking_ = true;
        workspace_->showLayer("answer", false);
    } else {
        choose();
    }
}

bool AskPanel::takeRoutes(const QString& file) {
    if (!open_ || !question().reads("routes")) {
        return false;
    }
    form_->addRoutesFrom(file);
    return true;
}

void AskPanel::choose() {
    form_->setQuestion(question());
    wanted_ = !question().slow;
    asked_.reset();
    workspace_->asker().clear();
    askAgain();
}

void AskPanel::askAgain() {
    if (!open_) {
        return;
    }
    const ScenarioPtr& scenario = workspace_->document().scenario();
    Asker& asker = workspace_->asker();
    try {
        const Asked now{scenario, form_->query()};
        if (const std::optional<Asked> before = std::exchange(asked_, now); before && before->sameAs(now)) {
            return;
        }
        if (const auto kept = kept_.find(question().name);
            !wanted_ && kept != kept_.end() && kept->second.first.sameAs(now)) {
            const AnswerPtr answer = kept->second.second;
            wanted_ = answer->done >= 1;
            asker.restore(question(), *answer);
            return;
        }
        waiting_ = "Press Start. You can go on editing while it works.";
        // An answer to what is no longer so must not stay for long.
        if (!wanted_ || question().slow) {
            asker.clear();
        }
        if (wanted_) {
            asker.ask(question(), scenario, now.query);
        }
    } catch (const Failure& failure) {
        waiting_ = failure.what();
        asked_.reset();
        asker.clear();
    }
}

void AskPanel::refresh() {
    const AnswerPtr& answer = workspace_->asker().answer();
    if (asked_ && answer && !answer->assumes.empty() && question().slow) {
        kept_[question().name] = {*asked_, answer};
    }
    pane_->refresh(question(), asked_ ? asked_->query.unit : UnitId(), waiting_);
}

} // namespace defilade::ui
