#include "ui/panels/outline_panel.h"

#include "core/base/text.h"
#include "core/scenario/parameters.h"
#include "ui/document/event_filter.h"
#include "ui/document/item_commands.h"
#include "ui/document/items.h"
#include "ui/paint/graphics.h"
#include "ui/paint/symbols.h"
#include "ui/panels/fold.h"
#include "ui/panels/theme.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QMouseEvent>
#include <QTreeWidget>

namespace defilade::ui {
namespace {

template <class Draw>
QIcon iconDrawnBy(double scale, Draw draw) {
    QPixmap picture(66, 66);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(33, 33);
    painter.scale(scale, scale);
    draw(painter);
    QIcon drawn(picture);
    drawn.addPixmap(picture, QIcon::Selected);
    return drawn;
}

enum OutlineColumn : std::uint8_t { NameColumn, EyeColumn, PadlockColumn };

QIcon pictureOf(const Selection& item, std::pair<int, int> look) {
    switch (item.kind()) {
    case Selection::Part::Unit:
        return iconDrawnBy(2, [&](QPainter& painter) {
            drawUnitSymbol(painter, {}, static_cast<Affiliation>(look.first),
                           static_cast<Symbol>(look.second));
        });
    case Selection::Part::Hazard:
        return iconDrawnBy(3.2, [](QPainter& painter) { drawHazardSign(painter, {0, 1}, true); });
    case Selection::Part::Graphic:
        return iconDrawnBy(2.8, [&](QPainter& painter) {
            paintGraphicSwatch(painter, {-11, -8, 22, 16}, static_cast<GraphicKind>(look.second),
                               QColor(static_cast<QRgb>(look.first)));
        });
    case Selection::Part::Object:
        return iconDrawnBy(2.8, [&](QPainter& painter) {
            objectKinds().at(item.list).paintSwatch(painter, {-11, -8, 22, 16}, look.second);
        });
    case Selection::Part::Command:
        return icon("command");
    default:
        return icon("scenario");
    }
}

/// Its name, its kind, and what it says or has been chosen to be.
template <class Item>
QString wordsFor(const Item& item) {
    std::string words(Item::noun);
    for (const char* key : {"id", "side", "symbol", "platform", "kind", "level", "text", "plan", "team"}) {
        if (const Parameter<Item>* described = findParameter(parametersOf<Item>(), key)) {
            words += ' ' + formatValue(described->get(item));
        }
    }
    return QString::fromStdString(words);
}

} // namespace

OutlinePanel::OutlinePanel(Workspace& workspace)
    : workspace_(&workspace), search_(new QLineEdit()), list_(new QTreeWidget()) {
    search_->setObjectName("search");
    search_->setProperty("role", "search");
    search_->setAccessibleName("Search the outline");
    search_->setPlaceholderText("Search by name, side or kind");
    search_->setClearButtonEnabled(true);
    search_->installEventFilter(this);
    list_->setObjectName("outline");
    list_->setAccessibleName("Outline");
    list_->setColumnCount(3);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setUniformRowHeights(true);
    list_->setIconSize({18, 18});
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->header()->setStretchLastSection(false);
    list_->header()->setMinimumSectionSize(26);
    list_->header()->setSectionResizeMode(NameColumn, QHeaderView::Stretch);
    list_->setColumnWidth(EyeColumn, 26);
    list_->setColumnWidth(PadlockColumn, 26);
    list_->viewport()->installEventFilter(this);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(search_);
    column->addWidget(list_);

    connect(&workspace, &Workspace::pictureChanged, this, &OutlinePanel::refresh);
    connect(&workspace.document(), &Document::opened, search_, &QLineEdit::clear);
    connect(search_, &QLineEdit::textChanged, this, [this] {
        refresh();
        filter();
    });
    connect(search_, &QLineEdit::returnPressed, this, [this] {
        list_->selectAll();
        list_->setFocus();
        Q_EMIT sought();
    });
    connect(list_, &QTreeWidget::itemSelectionChanged, this, &OutlinePanel::takeSelection);
    connect(list_, &QTreeWidget::itemActivated, this, &OutlinePanel::sought);
}

void OutlinePanel::startSearch() {
    reveal(*this);
    search_->setFocus();
    search_->selectAll();
}

std::vector<OutlinePanel::Entry> OutlinePanel::entries() const {
    const Scenario& scenario = workspace_->shownScenario();
    std::vector<Entry> all(1);
    const auto add = [&](const auto& item, auto side, auto sort) {
        const Selection selection = Selection::of(item.id);
        all.push_back({selection,
                       {static_cast<int>(side), static_cast<int>(sort)},
                       wordsFor(item),
                       handlingOf(*workspace_->document().scenario(), selection)});
    };
    std::ranges::for_each(
        scenario.units, [&](const Unit& unit) { add(unit, scenario.affiliationOf(unit.side), unit.symbol); });
    std::ranges::for_each(scenario.hazards, [&](const Hazard& hazard) { add(hazard, 0, 0); });
    std::ranges::for_each(scenario.graphics, [&](const Graphic& graphic) {
        add(graphic, inkOf(graphic, scenario).rgb(), graphic.kind);
    });
    std::ranges::for_each(scenario.commands, [&](const Command& command) { add(command, 0, 0); });
    // Map objects may be many thousands, so they are listed only when they are wanted.
    constexpr std::size_t mostFound = 200;
    const QStringList terms = search_->text().split(' ', Qt::SkipEmptyParts);
    const std::vector<Selection> selected = workspace_->document().selection().items();
    std::size_t found = 0;
    forEachObjectList(scenario, [&]<class Item>(const std::vector<Item>& objects) {
        for (const Item& object : objects) {
            const bool sought = !terms.isEmpty() && found < mostFound && hasAllWords(wordsFor(object), terms);
            found += sought ? 1 : 0;
            if (sought || object.handling != Handling() ||
                (selected.size() <= mostFound &&
                 std::ranges::count(selected, Selection::of(object.id)) > 0)) {
                add(object, 0, objectKinds().at(Item::listKey).lookOf(scenario, object.id.text).variety);
            }
        }
    });
    // The fog hides how many they are, too.
    const OverlayContent content = workspace_->overlayContent();
    std::erase_if(all, [&](const Entry& entry) {
        const Unit* unit = scenario.find(entry.item.unit());
        const Hazard* hazard = scenario.find(entry.item.hazard());
        const Graphic* graphic = scenario.find(entry.item.graphic());
        const Command* command = scenario.find(entry.item.command());
        return content.fog && ((unit != nullptr && opposed(unit->side, *content.fog)) ||
                               (hazard != nullptr && !content.reveals(*hazard)) ||
                               (graphic != nullptr && !content.reveals(*graphic)) ||
                               (command != nullptr && !content.reveals(*command)));
    });
    return all;
}

void OutlinePanel::refresh() {
    const QSignalBlocker quiet(list_);
    const std::vector<Entry> before = std::exchange(entries_, entries());
    if (before != entries_) {
        while (list_->topLevelItemCount() > std::ssize(entries_)) {
            delete list_->takeTopLevelItem(list_->topLevelItemCount() - 1);
        }
        for (std::size_t i = 0; i < entries_.size(); ++i) {
            const Entry& entry = entries_[i];
            if (i < before.size() && before[i] == entry) {
                continue;
            }
            QTreeWidgetItem* row =
                i < before.size() ? list_->topLevelItem(static_cast<int>(i)) : new QTreeWidgetItem(list_);
            const Graphic* graphic = workspace_->shownScenario().find(entry.item.graphic());
            row->setText(NameColumn,
                         i == 0 ? "Scenario settings"
                                : QString::fromStdString(graphic != nullptr && !trimmed(graphic->text).empty()
                                                             ? graphic->text
                                                             : entry.item.name)
                                      .simplified());
            row->setIcon(NameColumn, pictureOf(entry.item, entry.look));
            if (i > 0) {
                row->setIcon(EyeColumn, icon(entry.handling.hidden ? "hidden" : "shown"));
                row->setToolTip(EyeColumn, "Hide or show it. A hidden one still takes part in a run.");
                row->setIcon(PadlockColumn, icon(entry.handling.locked ? "locked" : "unlocked"));
                row->setToolTip(PadlockColumn,
                                "Lock or unlock it. A locked one cannot be moved, changed or deleted.");
            }
        }
        filter();
    }
    showSelection();
}

void OutlinePanel::showSelection() {
    const std::vector<Selection> selected = workspace_->document().selection().items();
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        QTreeWidgetItem* row = list_->topLevelItem(static_cast<int>(i));
        if (const bool wanted =
                i == 0 ? selected.empty() : std::ranges::count(selected, entries_[i].item) > 0;
            wanted != row->isSelected()) {
            row->setSelected(wanted);
            if (wanted && selected.size() <= 1) {
                list_->setCurrentItem(row, NameColumn, QItemSelectionModel::NoUpdate);
            }
        }
    }
}

void OutlinePanel::filter() {
    const QSignalBlocker quiet(list_);
    const QStringList terms = search_->text().split(' ', Qt::SkipEmptyParts);
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        list_->topLevelItem(static_cast<int>(i))->setHidden(!hasAllWords(entries_[i].words, terms));
    }
}

void OutlinePanel::takeSelection() {
    std::vector<Selection> items;
    for (int i = 1; i < list_->topLevelItemCount(); ++i) {
        const QTreeWidgetItem* row = list_->topLevelItem(i);
        if (row->isSelected() && !row->isHidden()) {
            items.push_back(entries_.at(i).item);
        }
    }
    workspace_->document().select(Selection::of(items));
}

bool OutlinePanel::eventFilter(QObject* watched, QEvent* event) {
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    if (watched == search_ && key != nullptr && key->key() == Qt::Key_Escape) {
        search_->clear();
        list_->setFocus();
    }
    // A click on an eye or a padlock leaves the selection alone, and works on all of it if the row is a part.
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    const QModelIndex under =
        mouse != nullptr && watched != search_ ? list_->indexAt(mouse->pos()) : QModelIndex();
    if (under.row() <= 0 || under.column() == NameColumn || event->type() == QEvent::MouseButtonRelease) {
        return false;
    }
    if (event->type() != QEvent::MouseMove) {
        Document& document = workspace_->document();
        const Selection item = entries_.at(under.row()).item;
        toggleHandling(document,
                       document.selection().includes(item) ? document.selection().items() : std::vector{item},
                       under.column() == EyeColumn ? &Handling::hidden : &Handling::locked);
    }
    return true;
}

} // namespace defilade::ui
