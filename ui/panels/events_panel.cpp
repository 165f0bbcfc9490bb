#include "ui/panels/events_panel.h"

#include "core/record/moments.h"
#include "ui/panels/event_looks.h"
#include "ui/panels/theme.h"
#include "ui/scenery/sighting_pair.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>
#include <QTimer>

namespace defilade::ui {
namespace {

/// Pixels, at the right of a sighting.
constexpr int eyeRoom = 24;
constexpr int sightingRole = Qt::UserRole;

/// Wraps an event's words itself, as the style measures them for one width and draws them in another.
class EventRows : public QStyledItemDelegate {
public:
    explicit EventRows(QListWidget& list) : QStyledItemDelegate(&list), list_(&list) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const int width = list_->viewport()->width() - 2 * list_->spacing();
        return {width, option.fontMetrics
                               .boundingRect(0, 0, width - indent - roomFor(index), 0, Qt::TextWordWrap,
                                             index.data().toString())
                               .height() +
                           2};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, option.palette.midlight());
        }
        index.data(Qt::DecorationRole)
            .value<QIcon>()
            .paint(painter, QRect(option.rect.topLeft() + QPoint(3, option.fontMetrics.height() / 2 - 3),
                                  QSize(9, 9)));
        painter->setPen(option.palette.color(QPalette::Text));
        painter->drawText(option.rect.adjusted(indent, 1, -roomFor(index), 0), Qt::TextWordWrap,
                          index.data().toString());
        if (roomFor(index) > 0) {
            icon("shown").paint(painter,
                                QRect(option.rect.topRight() - QPoint(eyeRoom - 4, 0), QSize(17, 17)));
        }
    }

private:
    static constexpr int indent = 17;

    static int roomFor(const QModelIndex& index) { return index.data(sightingRole).toBool() ? eyeRoom : 0; }

    QListWidget* list_;
};

} // namespace

EventsPanel::EventsPanel(Workspace& workspace) : player_(&workspace.player()) {
    setWordWrap(true);
    setItemDelegate(new EventRows(*this));
    setResizeMode(Adjust);
    setSpacing(2);
    setObjectName("events");
    setAccessibleName("Events");
    setIconSize({9, 9});
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // Or lines would be wrapped for a width that the bar then takes from them.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    connect(player_, &Player::frameChanged, this, &EventsPanel::refresh);
    connect(player_, &Player::filterChanged, this, &EventsPanel::refresh);
    const auto goToRow = [this](bool byItsEye) {
        if (currentRow() >= 0) {
            const Event chosen = listed_.at(currentRow());
            const QScopedValueRollback choosing(chosenByHand_, true);
            player_->pause();
            player_->seek(chosen.tick);
            if (pairOf(chosen)) {
                Q_EMIT sightingChosen(chosen, byItsEye);
            }
        }
    };
    connect(this, &QListWidget::itemClicked, this,
            [this, goToRow] { goToRow(pressedAt_ > viewport()->width() - eyeRoom - spacing()); });
    connect(this, &QListWidget::itemActivated, this, [goToRow] { goToRow(false); });
}

void EventsPanel::refresh() {
    const Recording& recording = player_->recording();
    if (filter_ != player_->filter()) {
        filter_ = player_->filter();
        listed_.clear();
    }
    const auto kept = std::ranges::mismatch(listed_, recording.events).in1 - listed_.begin();
    listed_.resize(kept);
    while (count() > kept) {
        delete item(count() - 1);
    }
    for (const Event& happened : std::span(recording.events).subspan(kept)) {

        addItem(new QListWidgetItem(
            dotOf(colourOf(happened.kind)),
            QString::fromStdString(momentOf(recording, happened.tick) + "  " + happened.text)));
        const bool sighting = pairOf(happened).has_value();
        item(count() - 1)->setData(sightingRole, sighting);
        item(count() - 1)
            ->setToolTip(plainTip(item(count() - 1)->text() +
                                  (sighting ? " Click the eye to see it in 3D, from both sides." : "")));
        item(count() - 1)->setHidden(!player_->lists(happened));
        listed_.push_back(happened);
    }
    int latest = static_cast<int>(player_->frame().events.size()) - 1;
    while (latest >= 0 && item(latest)->isHidden()) {
        --latest;
    }
    if (!chosenByHand_ && latest != currentRow()) {
        setCurrentRow(latest);
        if (latest < 0) {
            scrollToTop();
        }
    }
}

// Its rows are laid out only once it is on show.
void EventsPanel::showEvent(QShowEvent* event) {
    QListWidget::showEvent(event);
    QTimer::singleShot(0, this, [this] { scrollToItem(currentItem()); });
}

void EventsPanel::mousePressEvent(QMouseEvent* event) {
    pressedAt_ = event->pos().x();
    QListWidget::mousePressEvent(event);
}

void EventsPanel::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    if (count() == 0) {
        QPainter painter(viewport());
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(viewport()->rect().adjusted(12, 10, -12, 0), Qt::TextWordWrap,
                         "Sightings and replans are listed here as the run goes on.");
    }
}

} // namespace defilade::ui
