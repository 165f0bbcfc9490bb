#include "ui/review/review_panel.h"

#include "core/analysis/story.h"
#include "core/base/text.h"
#include "core/record/moments.h"
#include "core/report/review_report.h"
#include "ui/paint/words.h"
#include "ui/panels/event_looks.h"
#include "ui/panels/theme.h"
#include "ui/picture/review_marks.h"
#include "ui/review/lane_view.h"
#include "ui/review/note_list.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace defilade::ui {
namespace {

QToolButton* kindChooser(Player& player) {
    QToolButton* button =
        toolButton("review-kinds", "All events ▾", "The kinds of event to show and to jump to");
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    const auto show = [&player](const std::vector<EventKind>& kinds, bool shown, bool alone) {
        EventFilter filter = player.filter();
        for (int i = 0; i <= static_cast<int>(lastEventKind); ++i) {
            const auto kind = static_cast<EventKind>(i);
            const bool named = std::ranges::count(kinds, kind) > 0;
            if (named || alone) {
                if (named == shown) {
                    filter.hidden.erase(kind);
                } else {
                    filter.hidden.insert(kind);
                }
            }
        }
        player.setFilter(filter);
    };
    menu->addAction("All", button, [show] { show({}, false, true); });
    QMenu* only = menu->addMenu("Only");
    menu->addSeparator();
    for (const EventGroup& group : eventGroups()) {
        only->addAction(group.title, button, [show, &group] { show(group.kinds, true, true); })
            ->setObjectName("only." + group.title);
        QAction* action = menu->addAction(group.title, button,
                                          [show, &group](bool shown) { show(group.kinds, shown, false); });
        action->setCheckable(true);
        action->setChecked(true);
        QObject::connect(&player, &Player::filterChanged, action, [action, &player, &group] {
            action->setChecked(!player.filter().hidden.contains(group.kinds.front()));
        });
    }
    QObject::connect(&player, &Player::filterChanged, button, [button, &player] {
        const auto shown = std::ranges::count_if(eventGroups(), [&](const EventGroup& group) {
            return !player.filter().hidden.contains(group.kinds.front());
        });
        button->setText(player.filter().hidden.empty()
                            ? "All events ▾"
                            : QString("%1 of %2 kinds ▾").arg(shown).arg(eventGroups().size()));
    });
    return button;
}

QToolButton* keyButton() {
    QToolButton* button = toolButton("review-key", "Key ▾", "What the colours of the dots mean");
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    for (const auto& [kind, words] : eventKey()) {
        menu->addAction(dotOf(colourOf(kind)), words);
    }
    return button;
}

QLineEdit* wordFilter(Player& player) {
    auto* box = new QLineEdit();
    box->setObjectName("review.words");
    box->setPlaceholderText("Filter");
    box->setAccessibleName("Filter by unit or word");
    box->setToolTip("Show only the events of a unit, or those with a word in them");
    box->setClearButtonEnabled(true);
    box->setMaximumWidth(200);
    QObject::connect(box, &QLineEdit::textChanged, &player, [&player](const QString& words) {
        player.setFilter({player.filter().hidden, words.trimmed(), player.filter().fog});
    });
    QObject::connect(box, &QLineEdit::returnPressed, box, &QWidget::clearFocus);
    QObject::connect(&player, &Player::filterChanged, box, [box, &player] {
        if (box->text().trimmed() != player.filter().words) {
            box->setText(player.filter().words);
        }
    });
    return box;
}

/// How the unit in focus has fared in each run, as far as each goes; or everyone, if it is in a group.
QString endsOf(Workspace& workspace, const Recording& other) {
    const auto endOf = [&](const Recording& run) {
        const Frame last = frameAt(run, run.end());
        const UnitFrame* unit = last.find(workspace.focus());
        if (unit == nullptr) {
            return QString();
        }
        const QString activity = activityOf(*unit->status, *unit->unit);
        const Outcome outcome = unit->status->outcome;
        const std::vector<Status>& statuses = run.recordOfUnit(unit->unit->id, run.end())->statuses;
        const Tick until = outcome == Outcome::Active
                               ? run.end()
                               : std::ranges::find(statuses, outcome, &Status::outcome)->tick;
        return (activity.isEmpty() ? "under way" : activity) +
               QString::fromStdString(" after " + formatDistance(unit->pose.travelled) + ", by " +
                                      momentOf(run, until));
    };
    const Recording& run = workspace.player().recording();
    const Scenario& scenario = workspace.shownScenario();
    if (const Unit* unit = scenario.find(workspace.focus());
        unit != nullptr && !run.empty() && !scenario.followersOf(scenario.leaderOf(*unit)).empty()) {
        return QString::fromStdString("\nThis run, by " + momentOf(run, run.end()) + ": " +
                                      storyOf(run).headline + " The other, by " +
                                      momentOf(other, other.end()) + ": " + storyOf(other).headline);
    }
    const QString here = run.empty() ? "" : endOf(run);
    const QString there = endOf(other);
    return here.isEmpty() || there.isEmpty() ? ""
                                             : '\n' + QString::fromStdString(workspace.focus().text) + ": " +
                                                   here + " in this run; " + there + " in the other.";
}

QLabel* agreementLine(Workspace& workspace) {
    QLabel* line = plainLabel();
    line->setObjectName("review.agreement");
    line->setContentsMargins(8, 0, 8, 2);
    line->setWordWrap(true);
    line->hide();
    QObject::connect(&workspace, &Workspace::pictureChanged, line, [line, &workspace] {
        const Recording& run = workspace.player().recording();
        line->setText(run.empty()
                          ? ""
                          : QString::fromStdString(agreementInWords(
                                {.orders = {run.orders.front()}, .notes = workspace.document().notes()})));
        line->setVisible(!line->text().isEmpty());
    });
    return line;
}

/// Says what the run is compared with, and where they part.
QWidget* comparisonBar(Workspace& workspace) {
    auto* bar = new QWidget();
    QLabel* key = plainLabel();
    key->setPixmap(dotOf(otherRunColour).pixmap(10, 10));
    QLabel* words = plainLabel();
    words->setObjectName("review.parting");
    words->setWordWrap(true);
    words->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QToolButton* go = toolButton("review.go", "Go There", "Go to the moment at which the runs part");
    QToolButton* end = toolButton("review.end", "Stop Comparing", "Put the other run away");
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(8, 0, 4, 2);
    for (QWidget* part : std::initializer_list<QWidget*>{key, words, go, end}) {
        row->addWidget(part, part == words ? 1 : 0);
    }
    const auto describe = [=, &workspace] {
        const Comparison* comparison = workspace.comparison();
        bar->setVisible(comparison != nullptr);
        if (comparison == nullptr) {
            return;
        }
        const Parting* parting = comparison->parting();
        const Recording& other = comparison->other();
        const QString text =
            parting != nullptr ? QString::fromStdString("The runs part at " + momentOf(other, parting->tick) +
                                                        ". " + parting->text)
                               : "The runs agree so far.";
        words->setText(parting != nullptr ? text + endsOf(workspace, other) : text);
        words->setToolTip(plainTip("The other run is " + comparison->title() +
                                   ". It has the hollow dots here, and is purple on the map."));
        go->setEnabled(parting != nullptr);
    };
    QObject::connect(&workspace, &Workspace::pictureChanged, bar, describe);
    QObject::connect(&workspace, &Workspace::comparisonChanged, bar, describe);
    QObject::connect(end, &QToolButton::clicked, bar, [&workspace] { workspace.compareWith(nullptr); });
    QObject::connect(go, &QToolButton::clicked, bar, [&workspace] {
        const Tick tick = workspace.comparison()->parting()->tick;
        workspace.player().pause();
        workspace.player().seek(tick);
    });
    bar->hide();
    return bar;
}

} // namespace

ReviewPanel::ReviewPanel(Workspace& workspace, const QList<QAction*>& commands) {
    auto* lanes = new LaneView(workspace);
    auto* top = new QHBoxLayout();
    top->setContentsMargins(6, 3, 4, 3);
    top->setSpacing(4);
    top->addWidget(wordFilter(workspace.player()), 5);
    top->addWidget(kindChooser(workspace.player()));
    top->addWidget(keyButton());
    for (const auto& [name, tip, factor] :
         {std::tuple{"zoom-out", "Show more time", 0.5}, {"zoom-in", "Show less time  (Ctrl+wheel)", 2.0}}) {
        QToolButton* button = toolButton(name, {}, tip);
        button->setIcon(icon(name));
        connect(button, &QToolButton::clicked, lanes, [lanes, by = factor] { lanes->zoom(by); });
        top->addWidget(button);
    }
    top->addStretch(1);
    for (QAction* command : commands) {
        auto* button = new QToolButton();
        button->setDefaultAction(command);
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setFocusPolicy(Qt::TabFocus);
        top->addWidget(button);
    }

    auto* notes = new NoteList(workspace);
    connect(notes, &NoteList::sought, this, &ReviewPanel::sought);
    auto* body = new QHBoxLayout();
    body->setSpacing(1);
    body->addWidget(lanes, 1);
    body->addWidget(notes);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(top);
    column->addWidget(comparisonBar(workspace));
    column->addWidget(agreementLine(workspace));
    column->addLayout(body, 1);
}

} // namespace defilade::ui
