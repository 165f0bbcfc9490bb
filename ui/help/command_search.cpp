#include "ui/help/command_search.h"

#include "ui/document/event_filter.h"
#include "ui/panels/theme.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QRegularExpression>
#include <QTreeWidget>

namespace defilade::ui {
namespace {

void gatherCommands(const QList<QAction*>& actions, const QString& trail, bool usable,
                    std::vector<CommandSearch::Entry>& entries) {
    for (QAction* action : actions) {
        if (QMenu* menu = action->menu()) {
            // Some are filled or ticked only then.
            Q_EMIT menu->aboutToShow();
            gatherCommands(menu->actions(), (trail.isEmpty() ? "" : trail + " ▸ ") + plainTitleOf(*action),
                           usable && action->isEnabled(), entries);
        } else if (!action->isSeparator() && action->isVisible()) {
            entries.push_back({action, trail, usable && action->isEnabled()});
        }
    }
}

/// The lower, the better it answers the words; nothing if it does not.
std::optional<int> rankOf(const CommandSearch::Entry& entry, const QStringList& words) {
    const QString title = plainTitleOf(*entry.action);
    const auto allIn = [&](const QString& text) { return hasAllWords(text, words); };
    const std::array tests{words.empty() || title.compare(words.join(' '), Qt::CaseInsensitive) == 0,
                           title.startsWith(words.join(' '), Qt::CaseInsensitive),
                           title.contains(words.join(' '), Qt::CaseInsensitive),
                           allIn(title),
                           allIn(entry.menu + ' ' + title),
                           allIn(entry.menu + ' ' + title + ' ' + entry.action->whatsThis())};
    const auto rank = static_cast<int>(std::ranges::find(tests, true) - tests.begin());
    return tests.back() ? std::optional(rank + (entry.usable ? 0 : 10)) : std::nullopt;
}

} // namespace

QString plainTitleOf(const QAction& action) {
    return action.text().replace(QRegularExpression("&(.)"), "\\1").remove("…").trimmed();
}

std::vector<CommandSearch::Entry> CommandSearch::commandsOf(const QMainWindow& window) {
    std::vector<Entry> entries;
    gatherCommands(window.menuBar()->actions(), {}, true, entries);
    return entries;
}

void CommandSearch::open(QMainWindow& window) {
    auto* search = new CommandSearch(window);
    search->setAttribute(Qt::WA_DeleteOnClose);
    search->resize(QSize(680, 440).boundedTo(window.size()));
    search->move(window.mapToGlobal(QPoint((window.width() - search->width()) / 2, 70)));
    search->show();
    search->words_->setFocus();
}

CommandSearch::CommandSearch(QMainWindow& window)
    : QDialog(&window, Qt::Popup),
      entries_(commandsOf(window)),
      words_(new QLineEdit()),
      found_(new QTreeWidget()) {
    setObjectName("command-search");
    words_->setObjectName("command-words");
    words_->setPlaceholderText("Type what you want to do");
    words_->setAccessibleName("Search the commands");
    words_->installEventFilter(this);
    found_->setObjectName("commands-found");
    found_->setAccessibleName("Commands found");
    found_->setColumnCount(3);
    found_->setHeaderHidden(true);
    found_->setRootIsDecorated(false);
    found_->setFocusPolicy(Qt::NoFocus);
    found_->header()->setStretchLastSection(false);
    found_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    found_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    QLabel* help = plainLabel({}, "muted");
    help->setWordWrap(true);
    help->setFixedHeight(36);
    auto* column = new QVBoxLayout(this);
    column->addWidget(words_);
    column->addWidget(found_, 1);
    column->addWidget(help);

    const auto explain = [this, help] {
        const QTreeWidgetItem* item = found_->currentItem();
        help->setText(item != nullptr ? item->whatsThis(0)
                                      : "No command has those words. Try fewer, or search the manual (F1).");
    };
    connect(found_, &QTreeWidget::currentItemChanged, this, explain);
    connect(found_, &QTreeWidget::itemClicked, this, &CommandSearch::take);
    connect(words_, &QLineEdit::textChanged, this, &CommandSearch::list);
    connect(words_, &QLineEdit::returnPressed, this, &CommandSearch::take);
    list();
}

void CommandSearch::list() {
    const QStringList words = words_->text().split(' ', Qt::SkipEmptyParts);
    found_->clear();
    listed_.clear();
    std::ranges::copy_if(entries_, std::back_inserter(listed_),
                         [&](const Entry& entry) { return rankOf(entry, words).has_value(); });
    std::ranges::stable_sort(listed_, {},
                             [&](const Entry& entry) { return rankOf(entry, words).value_or(0); });
    for (const Entry& entry : listed_) {
        auto* item = new QTreeWidgetItem(
            found_, {plainTitleOf(*entry.action) + (entry.action->isChecked() ? "  ✓" : ""), entry.menu,
                     entry.action->shortcut().toString(QKeySequence::NativeText)});
        item->setWhatsThis(0,
                           entry.action->whatsThis() + (entry.usable ? "" : " It cannot be used just now."));
        for (int column = entry.usable ? 1 : 0; column < 3; ++column) {
            item->setForeground(column, palette().placeholderText());
        }
    }
    found_->setCurrentItem(found_->topLevelItem(0));
}

void CommandSearch::take() {
    if (const int row = found_->indexOfTopLevelItem(found_->currentItem());
        row >= 0 && listed_.at(row).usable) {
        // Once this has gone, so that the command has the keyboard.
        QMetaObject::invokeMethod(listed_.at(row).action, &QAction::trigger, Qt::QueuedConnection);
        accept();
    }
}

bool CommandSearch::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? dynamic_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
        return QCoreApplication::sendEvent(found_, event);
    }
    return QDialog::eventFilter(watched, event);
}

} // namespace defilade::ui
