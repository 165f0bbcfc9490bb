#include "ui/why/why_panel.h"

#include "ui/panels/theme.h"
#include "ui/why/body_page.h"
#include "ui/why/compare_page.h"
#include "ui/why/mind_page.h"
#include "ui/why/route_chart.h"
#include "ui/why/search_page.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QToolButton>

namespace defilade::ui {

WhyPanel::WhyPanel(Workspace& workspace) : workspace_(&workspace) {
    setObjectName("why-pages");
    setDocumentMode(true);
    auto* chart = new RouteChart(workspace);
    auto* compare = new ComparePage(workspace);
    auto* mind = new MindPage(workspace);
    const auto add = [this](QWidget* page, const char* title, const char* tip) {
        setTabToolTip(addTab(page, title), tip);
    };
    add(chart, "Cost along the route", "Chart what each metre of the route costs, factor by factor.");
    add(compare, "Compare", "Set other routes beside the planned one.");
    add(new SearchPage(workspace), "Search", "Step through the planner's search.");
    add(mind, "Mind", "Show what the unit is deciding, and by which rules or goals.");
    add(new BodyPage(workspace), "Body", "Chart the unit's tiredness.");
    connect(chart, &RouteChart::sought, this, &WhyPanel::sought);
    connect(compare, &ComparePage::wantsOwnRoute, this, &WhyPanel::wantsOwnRoute);
    connect(mind, &MindPage::wantsRule, this, &WhyPanel::wantsRule);
    connect(&workspace, &Workspace::wantsComparison, this, [this, compare] { setCurrentWidget(compare); });

    // A fight is more a matter of the mind than of the route.
    connect(&workspace, &Workspace::pictureChanged, this, [this, mind, tactical = false]() mutable {
        const Unit* unit = workspace_->shownScenario().find(workspace_->focus());
        if (unit == nullptr) {
            return;
        }
        if (unit->tactical() && !tactical) {
            setCurrentWidget(mind);
        }
        tactical = unit->tactical();
    });

    auto* corner = new QWidget();
    auto* row = new QHBoxLayout(corner);
    row->setContentsMargins(0, 0, 4, 0);
    QLabel* whose = plainLabel({}, "muted");
    whose->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    whose->setFixedWidth(130);

    row->addWidget(whose);

    setCornerWidget(corner);

    connect(&workspace, &Workspace::pictureChanged, whose, [whose, &workspace] {
        whose->setText(whose->fontMetrics().elidedText(QString::fromStdString(workspace.focus().text),
                                                       Qt::ElideRight, whose->width()));
    });
}

// Here, Delete is about what is in the panel, and must not take the selected unit off the map.
bool WhyPanel::event(QEvent* event) {
    if (const auto* press = dynamic_cast<QKeyEvent*>(event);
        press != nullptr && event->type() == QEvent::ShortcutOverride &&
        (press->key() == Qt::Key_Delete || press->key() == Qt::Key_Backspace)) {
        event->accept();
        return true;
    }
    return QTabWidget::event(event);
}

void WhyPanel::showEvent(QShowEvent* event) {
    QTabWidget::showEvent(event);
    workspace_->setInquiring(true);
}

void WhyPanel::hideEvent(QHideEvent* /*event*/) {
    workspace_->setInquiring(false);
}

} // namespace defilade::ui
