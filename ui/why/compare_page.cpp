#include "ui/why/compare_page.h"

#include "core/base/text.h"
#include "ui/panels/event_looks.h"
#include "ui/panels/theme.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTreeWidget>

namespace defilade::ui {
namespace {

constexpr int firstFactorColumn = 7;

class NoEditing : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* /*parent*/, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& /*index*/) const override {
        return nullptr;
    }
};

QString weightsInWords(const Weights& weights, bool zoned) {
    QStringList parts;
    for (const FactorKind& factor : factorsInPlay(zoned)) {
        parts << QString::fromUtf8(factor.name) + ' ' + QString::number(weights.*factor.weight, 'g', 3);
    }
    return "Planned with these weights: " + parts.join(", ") + '.';
}

QTreeWidget* makeTable() {
    auto* table = new QTreeWidget();
    table->setObjectName("comparison");
    table->setAccessibleName("Routes compared");
    table->setRootIsDecorated(false);
    table->setIconSize({10, 10});
    table->setHeaderLabels({"Route", "Length", "Time", "Climb", "In view", "Seen", "Cost"});
    QTreeWidgetItem* header = table->headerItem();
    header->setToolTip(4, "Time in view of the opponents that it knows of");
    header->setToolTip(5, "The chance that they see it, walking upright, if they stay where they are");
    header->setToolTip(6, plainTip("In metres of easy going. So that they can be compared, all are priced by "
                                   "the weights that the unit now has, and by what it now believes."));
    for (std::size_t i = 0; i < allFactors.size(); ++i) {
        header->setText(firstFactorColumn + static_cast<int>(i), capitalised(allFactors[i].name));
        header->setToolTip(firstFactorColumn + static_cast<int>(i), "Its part of the cost");
    }
    for (int column = 1; column < table->columnCount(); ++column) {
        header->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        table->setItemDelegateForColumn(column, new NoEditing(table));
    }
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table->header()->setStretchLastSection(false);
    table->header()->setMinimumSectionSize(40);
    return table;
}

} // namespace

ComparePage::ComparePage(Workspace& workspace)
    : Page(workspace),
      table_(makeTable()),
      verdict_(plainLabel()),
      use_(makeButton("use-pin", "Use", "Give the unit the weights of the selected route.")),
      remove_(makeButton("remove-pin", "Remove", "Take the selected route out of the comparison.")),
      buttons_(new QWidget()) {
    QPushButton* own = makeButton("draw-own", "Draw Your Own",
                                  "Click out a route on the map, and see what makes it lose. (Shift+R)");
    QPushButton* pin =
        makeButton("pin", "Pin These Weights",
                   "Keep the route of the inspector's weights on the map while you try others. "
                   "Double-click a pin to rename it.");
    QPushButton* presets = makeButton("pin-presets", "Pin the Presets",
                                      "Compare the fastest, the balanced and the covert route.");
    auto* row = new QHBoxLayout(buttons_);
    row->setContentsMargins({});
    for (QPushButton* button : {own, pin, presets, use_, remove_}) {
        row->addWidget(button);
    }
    row->insertStretch(3);
    verdict_->setObjectName("verdict");
    verdict_->setWordWrap(true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 6, 10, 6);
    column->addWidget(buttons_);
    column->addWidget(table_, 1);
    column->addWidget(verdict_);

    connect(own, &QPushButton::clicked, this, &ComparePage::wantsOwnRoute);
    connect(pin, &QPushButton::clicked, this, &ComparePage::pinWeights);
    connect(presets, &QPushButton::clicked, this, &ComparePage::pinPresets);
    connect(remove_, &QPushButton::clicked, this, &ComparePage::removeChosen);
    connect(use_, &QPushButton::clicked, this, [this] {
        if (const std::optional<std::size_t> chosen = chosenPin()) {
            change("Change Weights",
                   [weights = shown_->pinned[*chosen].weights](Unit& unit) { unit.weights = weights; });
        }
    });
    connect(table_, &QTreeWidget::itemSelectionChanged, this, &ComparePage::enableButtons);
    connect(table_, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
        change("Rename Pin", [&](Unit& unit) {
            if (const std::size_t index = table_->indexOfTopLevelItem(table_->currentItem()) - 1;
                index < unit.inquiry.pins.size()) {
                unit.inquiry.pins[index].name.text = item->text(0).trimmed().toStdString();
            }
        });
        typedOver_ = true;
    });
}

QString ComparePage::display(const Agent& /*agent*/) {
    const std::shared_ptr<const Explanation>& latest = routeExplainer().explanation();
    buttons_->setEnabled(!workspace().document().readOnly());
    if (!latest) {
        return "Working it out…";
    }
    if (shown_ == latest && !typedOver_) {
        return {};
    }
    shown_ = latest;
    typedOver_ = false;
    const int selected = table_->indexOfTopLevelItem(table_->currentItem());
    const QSignalBlocker quiet(table_);
    table_->clear();
    table_->setColumnHidden(table_->columnCount() - 1, !shown_->zoned);
    addRow(shown_->planned, lineOf(Affiliation::Friend));
    for (std::size_t i = 0; i < shown_->pinned.size(); ++i) {
        QTreeWidgetItem* item = addRow(shown_->pinned[i], colourOfPin(i));
        item->setFlags(item->flags().setFlag(Qt::ItemIsEditable, buttons_->isEnabled()));
    }
    verdict_->hide();
    if (const std::optional<Explanation::Contest>& contest = shown_->contest) {
        addRow(contest->own, palette().color(QPalette::Text));
        // Unless it has the ends of the planned route, it needs a rival of its own.
        const auto& planned = shown_->planned.route;
        if (contest->rival.route &&
            (!planned ||
             std::abs(shown_->planned.weights.costOf(planned->total().factors) -
                      shown_->planned.weights.costOf(contest->rival.route->total().factors)) > 1)) {
            addRow(contest->rival, Qt::transparent)->setFlags(Qt::ItemIsEnabled);
        }
        verdict_->setText(QString::fromStdString(contest->verdict));
        verdict_->show();
    }
    table_->setCurrentItem(table_->topLevelItem(selected));
    enableButtons();
    return {};
}

QTreeWidgetItem* ComparePage::addRow(const Explanation::Entry& entry, const QColor& colour) {
    QStringList cells{QString::fromStdString(entry.name), "no route"};
    if (entry.route) {
        const RouteProfile::Step& total = entry.route->total();
        const Weights& weights = shown_->planned.weights;
        cells.back() = QString::fromStdString(formatDistance(total.factors.distance));
        cells << QString::fromStdString(formatDuration(total.seconds))
              << QString("%1 m").arg(qRound(total.climb))
              << QString::fromStdString(formatDuration(total.exposedSeconds))
              << QString("%1%").arg(qRound(100 * entry.chanceSeen))
              << formatCompact(weights.costOf(total.factors));
        for (const FactorKind& factor : allFactors) {
            cells << formatCompact(total.factors.*factor.amount * weights.*factor.weight);
        }
    }
    auto* item = new QTreeWidgetItem(table_, cells);
    item->setIcon(0, dotOf(colour));
    item->setToolTip(0, plainTip(weightsInWords(entry.weights, shown_->zoned)));
    item->setFont(firstFactorColumn - 1, mapFont(13, QFont::DemiBold));
    for (int column = 1; column < cells.size(); ++column) {
        item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    }
    return item;
}

void ComparePage::keyPressEvent(QKeyEvent* event) {
    event->setAccepted(event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace);
    if (event->isAccepted()) {
        remove_->click();
    }
}

void ComparePage::enableButtons() {
    use_->setEnabled(chosenPin().has_value());
    remove_->setEnabled(!table_->selectedItems().isEmpty() &&
                        table_->indexOfTopLevelItem(table_->currentItem()) > 0);
}

std::optional<std::size_t> ComparePage::chosenPin() const {
    const int row = table_->indexOfTopLevelItem(table_->selectedItems().value(0));
    return shown_ && row > 0 && row <= std::ssize(shown_->pinned) ? std::optional<std::size_t>(row - 1)
                                                                  : std::nullopt;
}

void ComparePage::change(const QString& label, const std::function<void(Unit&)>& how) {
    Scenario next = *workspace().document().scenario();
    if (Unit* unit = next.find(workspace().focus())) {
        how(*unit);
        workspace().document().edit(label, std::move(next));
    }
}

void ComparePage::pinWeights() {
    change("Pin Weights", [](Unit& unit) {
        std::vector<Pin>& pins = unit.inquiry.pins;
        std::vector<std::string> taken(pins.size());
        std::ranges::transform(pins, taken.begin(), [](const Pin& pin) { return pin.name.text; });
        const auto preset = std::ranges::find(presets(), unit.weights, &Pin::weights);
        pins.push_back(
            {{freshName(preset != presets().end() ? preset->name.text : "pin", taken)}, unit.weights});
    });
}

void ComparePage::pinPresets() {
    change("Pin the Presets", [](Unit& unit) {
        for (const Pin& preset : presets()) {
            if (std::ranges::count(unit.inquiry.pins, preset) == 0) {
                unit.inquiry.pins.push_back(preset);
            }
        }
    });
}

void ComparePage::removeChosen() {
    change("Remove from Comparison", [pin = chosenPin()](Unit& unit) {
        if (!pin) {
            unit.inquiry.ownRoute.clear();
        } else if (*pin < unit.inquiry.pins.size()) {
            unit.inquiry.pins.erase(unit.inquiry.pins.begin() + static_cast<std::ptrdiff_t>(*pin));
        }
    });
}

} // namespace defilade::ui
