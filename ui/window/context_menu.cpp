// The part of Actions that answers a right click on the map.
#include "ui/panels/place_form.h"
#include "ui/review/note_dialog.h"
#include "ui/tools/picking.h"
#include "ui/window/actions.h"

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QMainWindow>
#include <QMenu>

namespace defilade::ui {

void Actions::showMenuAt(const Pointer& pointer, QPoint onScreen) {
    const Document& document = workspace_->document();
    const Scenario& scenario = workspace_->shownScenario();
    const Unit* unit = scenario.find(document.selection().unit());
    const Point place = pointer.place;
    auto* menu = new QMenu(window_);
    menu->setObjectName("map-menu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto offer = [&](const QString& id, const QString& title, const std::function<void()>& command) {
        menu->addAction(title, this, command)->setObjectName("here." + id);
    };
    const auto offerTool = [&](const QString& id, const QString& title) {
        if (!document.readOnly()) {
            offer(id, title, [this, id, pointer] { toolbox_->useAt(id, pointer); });
        }
    };
    const auto offerUsable = [&](const QStringList& ids) {
        for (QAction* action : list(ids)) {
            if (action->isEnabled()) {
                menu->addAction(action);
            }
        }
        menu->addSeparator();
    };

    if (partAt(*workspace_, pointer) != Selection()) {
        offerUsable({"copy", "duplicate", "delete", "hide", "lock"});
        offerUsable(unit != nullptr ? QStringList{"goal", "patrol", "why", "follow", "eyes", "fly", "card",
                                                  "save-template"}
                                    : QStringList());
    } else {
        if (unit != nullptr) {
            const QString who =
                document.selection().others.empty()
                    ? QString::fromStdString(scenario.leaderOf(*unit).id.text).replace('&', "&&")
                    : "Them";
            offerTool("goal", "Send " + who + " Here");
            if (scenario.leaderOf(*unit).goal) {
                offerTool("waypoint", "Pass through Here");
            }
            menu->addSeparator();
        }
        offerTool("unit", "Add a Unit Here");
        offerTool("opponent", "Add an Opponent Here");
        offerTool("circle", "Add a Danger Area Here");
        offerTool("text", "Add Text Here");
        menu->addSeparator();
    }
    if (!scenario.units.empty()) {
        offer("reach", "Where Could They Be from Here?", [this, place] {
            (*this)["ask"]->trigger();
            window_->findChild<QComboBox*>("ask.questions")
                ->setCurrentText(QString::fromStdString(questions().at("reach").title));
            Q_EMIT workspace_->landClicked(place);
        });
    }
    offer("stand", "Stand Here in 3D", [this, place] { views_->standAt(place); });
    if (met(Needs::Recording)) {
        offer("note", "Add a Note Here…",
              [this, place] { addNote(*workspace_, place, views_->across(), window_); });
    }
    const QString words = shownPlace({std::round(place.x), std::round(place.y)}, scenario.terrain);
    offer("copy", "Copy " + words, [words] { QGuiApplication::clipboard()->setText(words); });
    menu->popup(onScreen);
}

} // namespace defilade::ui
