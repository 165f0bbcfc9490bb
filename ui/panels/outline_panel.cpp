#include "ui/panels/outline_panel.h"

#include "ui/paint/symbols.h"
#include "ui/panels/theme.h"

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

} // namespace

OutlinePanel::OutlinePanel(Workspace& workspace) : workspace_(&workspace) {
    setIconSize({20, 20});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&workspace, &Workspace::pictureChanged, this, &OutlinePanel::refresh);
    connect(this, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0) {
            workspace_->document().select(Selection(entries_.at(row).selection));
        }
    });
    connect(this, &QListWidget::itemActivated, this, &OutlinePanel::sought);
}

void OutlinePanel::refresh() {
    const Scenario& scenario = workspace_->shownScenario();
    std::vector<Entry> entries(1);
    for (const Unit& unit : scenario.units) {
        entries.push_back({Selection::of(unit.id), unit.side, unit.symbol});
    }
    for (const Hazard& hazard : scenario.hazards) {
        entries.push_back({Selection::of(hazard.id)});
    }

    const QSignalBlocker quiet(this);
    if (entries != entries_) {
        entries_ = entries;
        clear();
        addItem(new QListWidgetItem(icon("scenario"), "Scenario settings"));
        for (const Entry& entry : std::span(entries_).subspan(1)) {
            const QIcon picture =
                entry.selection.part == Selection::Part::Unit
                    ? iconDrawnBy(
                          2,
                          [&](QPainter& painter) { drawUnitSymbol(painter, {}, entry.side, entry.symbol); })
                    : iconDrawnBy(3.2, [](QPainter& painter) { drawHazardSign(painter, {0, 1}, true); });
            addItem(new QListWidgetItem(picture, QString::fromStdString(entry.selection.name)));
        }
    }
    const auto selected =
        std::ranges::find(entries_, workspace_->document().selection().whole(), &Entry::selection);
    if (const int row = selected == entries_.end() ? 0 : static_cast<int>(selected - entries_.begin());
        row != currentRow()) {
        setCurrentRow(row);
    }
}

} // namespace defilade::ui
