#include "ui/plan/plan_panel.h"

#include "core/base/text.h"
#include "ui/document/plan_edits.h"
#include "ui/paint/plans.h"
#include "ui/panels/theme.h"
#include "ui/plan/plan_canvas.h"

#include <QBoxLayout>
#include <QMenu>
#include <QTabBar>
#include <QToolBar>
#include <QToolButton>

namespace defilade::ui {

PlanPanel::PlanPanel(Workspace& workspace)
    : workspace_(&workspace),
      canvas_(new PlanCanvas(workspace)),
      tabs_(new QTabBar()),
      state_(plainLabel({}, "muted")),
      adder_(toolButton("add-command", "+ Command", "Add a command to this plan.")) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(makeHeader());
    palette_ = makePalette();
    column->addWidget(palette_);
    column->addWidget(canvas_, 1);

    Document& document = workspace.document();
    const auto followSelection = [this, &document] {
        if (const Command* command = document.scenario()->find(document.selection().command())) {
            canvas_->setPlan(command->plan);
        }
        refresh();
    };
    connect(&document, &Document::selectionChanged, this, followSelection);
    connect(&document, &Document::edited, this, followSelection);
    connect(&document, &Document::opened, this, [this] {
        begun_.reset();
        canvas_->setPlan({});
    });
    connect(&workspace, &Workspace::pictureChanged, this, &PlanPanel::refresh);
    connect(tabs_, &QTabBar::tabBarClicked, this, [this, &document](int tab) {
        if (tab >= 0) {
            canvas_->setPlan(listed_.at(tab));
            document.select(document.selection().command().text.empty() ? document.selection() : Selection());
            refresh();
        }
    });
}

QLayout* PlanPanel::makeHeader() {
    tabs_->setObjectName("plans");
    tabs_->setAccessibleName("Plans");
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    tabs_->setFocusPolicy(Qt::NoFocus);
    state_->setObjectName("plan-state");
    state_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QToolButton* fresh =
        toolButton("new-plan", "+ New Plan", "Each side, or each team, can have plans of its own.");
    QToolButton* tidier = toolButton("tidy-plan", "Tidy", "Lay the plan out along its arrows.");
    QToolButton* fitter =
        toolButton("fit-plan", "Fit", "Show the whole plan. Drag to pan, and turn the wheel to zoom.");

    adder_->setMenu(new QMenu(adder_));
    adder_->setPopupMode(QToolButton::InstantPopup);
    editors_ = {fresh, adder_, tidier};
    connect(fresh, &QToolButton::clicked, this, [this] {
        Names taken;
        std::ranges::transform(workspace_->document().scenario()->plans(), std::back_inserter(taken),
                               &PlanId::text);
        begun_ = PlanId{freshName("plan", taken)};
        Document& document = workspace_->document();
        document.select(document.selection().command().text.empty() ? document.selection() : Selection());
        canvas_->setPlan(begun_.value_or(PlanId()));
        refresh();
    });
    connect(tidier, &QToolButton::clicked, this, &PlanPanel::tidy);
    connect(fitter, &QToolButton::clicked, canvas_, &PlanCanvas::fit);

    auto* row = new QHBoxLayout();
    row->setContentsMargins(0, 0, 4, 0);
    row->setSpacing(8);
    for (QWidget* part : std::initializer_list<QWidget*>{tabs_, fresh, adder_, state_, tidier, fitter}) {
        row->addWidget(part, part == state_ ? 1 : 0);
    }
    return row;
}

QWidget* PlanPanel::makePalette() {
    // In two rows, as one would hide the last of them in a window of the usual size.
    auto* palette = new QWidget();
    palette->setAccessibleName("Commands to add");
    auto* column = new QVBoxLayout(palette);
    column->setContentsMargins({});
    column->setSpacing(0);
    const std::array rows{new QToolBar(), new QToolBar()};
    for (QToolBar* row : rows) {
        row->setObjectName("palette");
        column->addWidget(row);
    }
    std::size_t count = 0;
    for (const CommandKind& kind : allCommandKinds()) {
        QToolBar* row = rows.at(2 * count++ / allCommandKinds().size());
        QAction* action =
            row->addAction(QString::fromStdString(kind.title), this, [this, &kind] { add(kind); });
        action->setObjectName(QString::fromStdString("add." + kind.name));
        action->setToolTip(plainTip(QString::fromStdString(kind.help)));
        adder_->menu()->addAction(action);
        row->widgetForAction(action)->setProperty("role", "chip");
    }
    editors_.push_back(palette);
    return palette;
}

void PlanPanel::add(const CommandKind& kind) {
    Q_EMIT workspace_->wantsTool("select");
    Document& document = workspace_->document();
    Scenario next = *document.scenario();
    const Selection added = Selection::of(addCommand(next, kind, canvas_->plan(), document.selection()).id);
    if (document.edit("Add " + QString::fromStdString(kind.title), std::move(next), Gesture::None, added) &&
        (kind.mostPlaces > 0 || kind.reads("subject"))) {
        Q_EMIT workspace_->wantsTool("command-place");
    }
}

void PlanPanel::tidy() {
    Scenario next = *workspace_->document().scenario();
    for (Command& command : next.commands) {
        if (command.plan == canvas_->plan() && !command.handling.locked) {
            command.node = std::nullopt;
        }
    }
    workspace_->document().edit("Tidy Plan", std::move(next));
    canvas_->fit();
}

void PlanPanel::resizeEvent(QResizeEvent* /*event*/) {
    constexpr int leastForPalette = 185;
    palette_->setVisible(height() >= leastForPalette);
    adder_->setVisible(height() < leastForPalette);
}

void PlanPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void PlanPanel::refresh() {
    if (!isVisible()) {
        return;
    }
    const Scenario& scenario = workspace_->shownScenario();
    std::vector<PlanId> plans = scenario.plans();
    std::erase_if(plans, [&](const PlanId& plan) {
        return workspace_->fog() && plan != ordersPlan && scenario.sideOf(plan) != workspace_->fog();
    });
    if (begun_ != canvas_->plan() || std::ranges::count(plans, begun_) != 0) {
        begun_ = std::nullopt;
    }
    if (begun_ || plans.empty()) {
        plans.push_back(begun_.value_or(Command().plan));
    }
    if (listed_ != plans) {
        listed_ = plans;
        while (tabs_->count() > 0) {
            tabs_->removeTab(0);
        }
        std::ranges::for_each(plans, [&](const PlanId& plan) {
            tabs_->addTab(QString::fromStdString(plan.text).replace('&', "&&"));
        });
    }
    const auto shown = std::ranges::count(plans, canvas_->plan()) > 0
                           ? std::ranges::find(plans, canvas_->plan())
                           : plans.begin();
    tabs_->setCurrentIndex(static_cast<int>(shown - plans.begin()));
    canvas_->setPlan(*shown);

    const Frame& frame = workspace_->player().frame();
    const Names failed = frame.failedForward(*shown);
    const QString state =
        wordsFor(frame.progressOf(*shown)) +
        QString::fromStdString(failed.empty() ? "" : "; failed forward: " + listOf(failed, "and"));
    state_->setText(frame.tick > Tick() && *shown != ordersPlan && !canvas_->graph().nodes.empty() ? state
                                                                                                   : "");
    std::ranges::for_each(editors_,
                          [&](QWidget* editor) { editor->setEnabled(!workspace_->document().readOnly()); });
}

} // namespace defilade::ui
