#include "ui/panels/problems_bar.h"

#include "core/scenario/check.h"
#include "ui/panels/theme.h"

namespace defilade::ui {

ProblemsBar::ProblemsBar(Document& document) : document_(&document) {
    setObjectName("problems");
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    setSelectionMode(NoSelection);
    hide();
    connect(&document, &Document::opened, this, &ProblemsBar::refresh);
    connect(&document, &Document::edited, this, &ProblemsBar::refresh);
    connect(this, &QListWidget::itemClicked, this, [this](const QListWidgetItem* clicked) {
        const std::string where = problems_.at(row(clicked)).where;
        const std::string name = where.substr(0, where.rfind('.')).substr(where.find('.') + 1);
        document_->select(where.starts_with("units.") ? Selection::of(UnitId{name})
                                                      : Selection::of(HazardId{name}));
    });
}

void ProblemsBar::refresh() {
    const Problems problems = checkPlacement(*document_->scenario());
    if (std::exchange(problems_, problems) == problems) {
        return;
    }
    clear();
    for (const Problem& problem : problems_) {
        auto* entry = new QListWidgetItem(icon("circle"), QString::fromStdString(problem.text()), this);
        entry->setToolTip(plainTip(entry->text()));
    }
    setFixedHeight(std::min(count(), 3) * std::max(sizeHintForRow(0), 0) + 4);
    setVisible(count() > 0);
}

} // namespace defilade::ui
