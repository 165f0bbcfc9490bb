#include "ui/help/manual_window.h"

#include "core/files/installation.h"
#include "ui/help/manual_page.h"
#include "ui/panels/theme.h"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QFile>
#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPointer>
#include <QRegularExpression>
#include <QScreen>
#include <QScrollBar>
#include <QShortcut>
#include <QToolButton>

namespace defilade::ui {
namespace {

constexpr int placeRole = Qt::UserRole;
constexpr int textRole = Qt::UserRole + 1;

QUrl placeOfPage(const QString& name) {
    return QUrl::fromLocalFile(QString::fromStdString(manualFolder() / name.toStdString()));
}

QString textOfPage(const QString& name) {
    QFile file(placeOfPage(name).toLocalFile());
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

} // namespace

ManualWindow& ManualWindow::open(const QString& page, const QWidget& owner) {
    static QPointer<ManualWindow> window;
    if (window.isNull()) {
        window = new ManualWindow();
        connect(&owner, &QObject::destroyed, window, [] { delete window; });
    }
    window->show();
    window->words_->clear();
    window->follow(placeOfPage(page));
    window->raise();
    window->activateWindow();
    return *window;
}

void ManualWindow::openBeside(const QString& page, QWidget& owner) {
    auto* window = dynamic_cast<ManualWindow*>(owner.findChild<QWidget*>("manual"));
    if (window == nullptr) {
        window = new ManualWindow();
        window->setParent(&owner, Qt::Tool);
        window->keepOnlyThePage();
        // Clear of the tool strip above and to its left, and of the events below.
        window->setGeometry(
            QRect(owner.mapToGlobal(QPoint(74, 80)), QSize(300, std::max(300, owner.height() * 4 / 7))));
    }
    window->follow(placeOfPage(page));
    window->show();
}

ManualWindow::ManualWindow()
    : words_(new QLineEdit()),
      contents_(new QListWidget()),
      back_(new QToolButton()),
      page_(new ManualPage()) {
    setObjectName("manual");
    setWindowTitle("Manual – Defilade");
    setWindowIcon(icon("logo"));
    setAttribute(Qt::WA_QuitOnClose, false);
    sizeToFit(*this, {1120, 860});
    words_->setObjectName("manual-words");
    words_->setPlaceholderText("Search the manual");
    words_->setAccessibleName(words_->placeholderText());
    contents_->setObjectName("manual-contents");
    contents_->setAccessibleName("Contents");
    contents_->setFixedWidth(240);
    back_->setObjectName("manual-back");
    back_->setText("‹ Back");
    back_->setToolTip("Go back to the last page (Alt+Left)");
    back_->setShortcut(QKeySequence::Back);
    words_->setFixedWidth(170);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 0, 0, 0);
    grid->setRowMinimumHeight(0, 42);
    grid->setVerticalSpacing(0);
    grid->addWidget(back_, 0, 0);
    grid->addWidget(words_, 0, 1);
    grid->addWidget(contents_, 1, 0, 1, 2);
    grid->addWidget(page_, 0, 2, 2, 1);
    grid->setColumnStretch(2, 1);
    listPages();

    connect(words_, &QLineEdit::textChanged, this, &ManualWindow::search);
    connect(page_, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& link) { follow(page_->place().resolved(link)); });
    connect(contents_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* item) {
        if (item != nullptr) {
            follow(item->data(placeRole).toUrl());
        }
    });
    connect(back_, &QToolButton::clicked, this, [this] {
        const auto [place, scrolled] = history_.back();
        history_.pop_back();
        turnTo(place);
        page_->verticalScrollBar()->setValue(scrolled);
    });
    new QShortcut(QKeySequence::Find, this, [this] { words_->setFocus(); });
    new QShortcut(QKeySequence::Cancel, this, [this] { close(); });
}

void ManualWindow::keepOnlyThePage() {
    words_->hide();
    contents_->hide();
    delete layout();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(page_, 1);
    column->addWidget(back_);
}

// The front page's headings and links are the table of contents.
void ManualWindow::listPages() {
    const QRegularExpression entry(R"(^## (.*)$|\]\((.*?)\))", QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& found : entry.globalMatch(textOfPage("README.md"))) {
        const QString page = found.captured(2);
        auto* item = new QListWidgetItem(
            page.isEmpty() ? found.captured(1) : textOfPage(page).section('\n', 0, 0).mid(2), contents_);
        if (page.isEmpty()) {
            QFont bold = font();
            bold.setBold(true);
            item->setFont(bold);
            item->setFlags(Qt::NoItemFlags);
            item->setSizeHint({0, 32});
            item->setTextAlignment(Qt::AlignBottom | Qt::AlignLeft);
        } else {
            item->setData(placeRole, placeOfPage(page));
            item->setData(textRole, textOfPage(page));
        }
    }
}

void ManualWindow::search() {
    const QStringList words = words_->text().split(' ', Qt::SkipEmptyParts);
    std::pair<qsizetype, QListWidgetItem*> best{0, nullptr};
    for (int row = 0; row < contents_->count(); ++row) {
        QListWidgetItem* item = contents_->item(row);
        qsizetype rarest = std::numeric_limits<qsizetype>::max();
        for (const QString& word : words) {
            rarest = std::min(rarest, item->data(textRole).toString().count(word, Qt::CaseInsensitive));
        }
        item->setHidden(rarest == 0);
        if (rarest > best.first) {
            best = std::pair(rarest, item);
        }
    }
    if (best.second != nullptr && !words.isEmpty()) {
        turnTo(best.second->data(placeRole).toUrl());
    } else {
        page_->highlight(words);
    }
}

void ManualWindow::follow(const QUrl& link) {
    if (!link.isLocalFile()) {
        QDesktopServices::openUrl(link);
        return;
    }
    if (!page_->place().isEmpty() && page_->place() != link) {
        history_.emplace_back(page_->place(), page_->verticalScrollBar()->value());
    }
    turnTo(link);
}

void ManualWindow::turnTo(const QUrl& place) {
    page_->display(place);
    page_->highlight(place.hasFragment() ? QStringList() : words_->text().split(' ', Qt::SkipEmptyParts));
    back_->setEnabled(!history_.empty());
    const QSignalBlocker quiet(contents_);
    contents_->setCurrentRow(-1);
    for (int row = 0; row < contents_->count(); ++row) {
        if (contents_->item(row)->data(placeRole).toUrl() == place.adjusted(QUrl::RemoveFragment)) {
            contents_->setCurrentRow(row);
        }
    }
}

} // namespace defilade::ui
