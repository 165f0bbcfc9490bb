#include "ui/panels/welcome_page.h"

#include "core/io/scenario_file.h"
#include "ui/panels/theme.h"
#include "ui/picture/picture.h"

#include <QAction>
#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>

namespace defilade::ui {
namespace {

constexpr QSize thumbnailSize{260, 150};

/// A button whose face is a picture, a title and a paragraph.
struct SampleCard {
    explicit SampleCard(const QString& file)
        : title(plainLabel(QString::fromStdString(baseNameOf(file.toStdString())), "title")) {
        button->setObjectName("sample." + title->text());
        button->setAccessibleName("Sample: " + title->text());
        button->setProperty("role", "card");
        button->setCursor(Qt::PointingHandCursor);
        button->setFixedSize(thumbnailSize + QSize(24, 96));
        picture->setFixedSize(thumbnailSize);
        story->setWordWrap(true);
        story->setAlignment(Qt::AlignTop);
        auto* layout = new QVBoxLayout(button);
        layout->setContentsMargins(12, 12, 12, 12);
        layout->addWidget(picture);
        layout->addWidget(title);
        layout->addWidget(story, 1);
    }

    QPushButton* button = new QPushButton();
    QLabel* picture = new QLabel();
    QLabel* title;
    QLabel* story = plainLabel({}, "muted");
};

/// As tall as what it holds, if there is room.
class Shelf : public QScrollArea {
public:
    QSize sizeHint() const override { return widget()->sizeHint(); }
};

QPushButton* cardButton(const QIcon& picture, const QString& text) {
    auto* button = new QPushButton(picture, "  " + QString(text).replace('&', "&&"));
    button->setProperty("role", "card");
    button->setIconSize({22, 22});
    button->setFixedWidth(300);
    return button;
}

} // namespace

WelcomePage::WelcomePage(const QList<QAction*>& ways, const QStringList& samples)
    : recent_(new QVBoxLayout()) {
    auto* start = new QVBoxLayout();
    start->addWidget(plainLabel("Start", "heading"));
    for (QAction* way : ways) {
        QPushButton* button = cardButton(way->icon(), way->text().remove('&'));
        button->setToolTip(way->toolTip());
        connect(button, &QPushButton::clicked, way, &QAction::trigger);
        start->addWidget(button);
    }
    start->setSpacing(8);
    recent_->setSpacing(8);
    start->addLayout(recent_);
    start->addStretch();

    auto* shelf = new QWidget();
    auto* cards = new QGridLayout(shelf);
    cards->setContentsMargins({});
    cards->setSizeConstraint(QLayout::SetFixedSize);
    addSamples(*cards, samples);
    auto* scroller = new Shelf();
    scroller->setWidget(shelf);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setFixedWidth(cards->sizeHint().width() + 18);

    auto* tour = new QVBoxLayout();
    tour->addWidget(plainLabel(samples.isEmpty() ? "" : "Or open a sample, and press Play", "heading"));
    tour->setSpacing(8);
    tour->addWidget(scroller, 1);

    auto* logo = new QLabel();
    logo->setPixmap(icon("logo").pixmap(56));
    auto* masthead = new QHBoxLayout();
    masthead->setSpacing(14);
    masthead->addWidget(logo);
    masthead->addWidget(plainLabel("Defilade", "banner"), 1);

    auto* grid = new QGridLayout(this);
    grid->setHorizontalSpacing(36);
    grid->setVerticalSpacing(10);
    grid->addLayout(masthead, 1, 1, 1, 2);
    grid->addWidget(
        plainLabel("Lay out the ground and the threat, then watch how a unit finds its way.", "muted"), 2, 1,
        1, 2);
    grid->addLayout(start, 3, 1);
    grid->addLayout(tour, 3, 2);
    grid->setColumnStretch(0, 1);
    grid->setColumnStretch(3, 1);
    grid->setRowStretch(0, 2);
    grid->setRowStretch(4, 3);
}

void WelcomePage::addSamples(QGridLayout& shelf, const QStringList& samples) {
    std::vector<SampleCard> cards;
    for (const QString& file : samples) {
        const int place = static_cast<int>(cards.size());
        shelf.addWidget(cards.emplace_back(file).button, place / 3, place % 3);
        connect(cards.back().button, &QPushButton::clicked, this, [this, file] { Q_EMIT chosen(file); });
    }
    paintSamples_ = [this, samples, cards] {
        thumbnails_.submit([samples, cards, ratio = devicePixelRatioF()](const std::stop_token& stop) {
            std::vector<std::pair<Scenario, QImage>> faces(cards.size());
            for (std::size_t i = 0; i < cards.size(); ++i) {
                throwIfCancelled(stop);
                if (const std::optional<ScenarioFile> file =
                        loadScenario(samples.at(static_cast<qsizetype>(i)).toStdString()).value) {
                    faces[i] = {file->scenario, paintThumbnail(file->scenario, thumbnailSize * ratio)};
                    faces[i].second.setDevicePixelRatio(ratio);
                }
            }
            return [cards, faces] {
                for (std::size_t i = 0; i < cards.size(); ++i) {
                    cards[i].picture->setPixmap(QPixmap::fromImage(faces[i].second));
                    const QString story = QString::fromStdString(faces[i].first.description);
                    cards[i].story->setText(story.left(story.indexOf(". ") + 1));
                    cards[i].button->setToolTip(plainTip(story));
                    if (!faces[i].first.name.empty()) {
                        cards[i].title->setText(QString::fromStdString(faces[i].first.name));
                    }
                }
            };
        });
    };
}

void WelcomePage::showEvent(QShowEvent* /*event*/) {
    if (paintSamples_) {
        paintSamples_();
        paintSamples_ = nullptr;
    }
}

void WelcomePage::showRecent(const QStringList& files) {

    if (!files.isEmpty()) {
        recent_->addWidget(plainLabel("Recent", "heading"));
    }
    for (const QString& file : files.mid(0, 5)) {
        const QString name = fontMetrics().elidedText(QFileInfo(file).fileName(), Qt::ElideMiddle, 235);
        QPushButton* button = cardButton(icon(file.endsWith(".replay") ? "replay" : "scenario"), name);
        button->setToolTip(plainTip(QDir::toNativeSeparators(file)));
        connect(button, &QPushButton::clicked, this, [this, file] { Q_EMIT chosen(file); });
        recent_->addWidget(button);
    }
}

} // namespace defilade::ui
