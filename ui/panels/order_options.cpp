#include "ui/panels/order_options.h"

#include "core/plans/command_kind.h"
#include "ui/document/orders.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QMenu>
#include <QPushButton>

namespace defilade::ui {
namespace {

QComboBox* chooser(const QString& name, const QStringList& choices, const std::function<void(int)>& take) {
    auto* box = new QComboBox();
    box->setObjectName("order." + name.toLower());
    box->setAccessibleName(name);
    box->setToolTip(name);
    box->setFocusPolicy(Qt::TabFocus);
    box->addItems(choices);
    QObject::connect(box, &QComboBox::activated, box, take);
    return box;
}

/// In the words that suit the selected unit.
QComboBox* gaitChooser(Command& order, Workspace& workspace) {
    const QStringList onFoot{"Walk", "Run", "Crawl"};
    const QStringList driving{"Drive", "Hurry", "Creep"};
    QComboBox* box = chooser("Gait", onFoot, [&order](int i) { order.gait = static_cast<Gait>(i); });
    const Document& document = workspace.document();
    QObject::connect(&document, &Document::selectionChanged, box, [=, &document] {
        const Unit* unit = document.scenario()->find(document.selection().unit());
        const bool drives = unit != nullptr && unit->platform != Platform::Foot;
        for (int i = 0; i < box->count(); ++i) {
            box->setItemText(i, drives ? driving[i] : onFoot[i]);
        }
    });
    return box;
}

QPushButton* placelessOrders(Workspace& workspace) {
    auto* button = new QPushButton("More");
    button->setObjectName("order.now");
    button->setToolTip("Orders that need no place");
    button->setFocusPolicy(Qt::TabFocus);
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    for (const auto& [title, order] :
         {std::pair{"Halt and Guard", Command{.kind = "guard"}},
          {"Dismount", {.kind = "dismount"}},
          {"Hold Fire", {.kind = "set-rules", .engagement = Engagement::Hold}},
          {"Return Fire Only", {.kind = "set-rules", .engagement = Engagement::ReturnFire}},
          {"Fire at Will", {.kind = "set-rules"}},
          {"Go Back to the Plan", {.kind = "dismiss"}}}) {
        menu->addAction(title, button, [&workspace, given = order] { giveOrder(workspace, given); });
    }
    return button;
}

} // namespace

QWidget* makeOrderOptions(Toolbox& toolbox, Workspace& workspace) {
    auto* bar = new QWidget();
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins({});
    Names kinds{""};
    QStringList titles{"Order: automatic"};
    for (const CommandKind& kind : allCommandKinds()) {
        if ((kind.mostPlaces > 0 && kind.fewestPlaces <= 1) || kind.holdsSubject) {
            kinds.push_back(kind.name);
            titles << QString::fromStdString(kind.title);
        }
    }
    Command& order = toolbox.order();
    row->addWidget(chooser("Order", titles, [&order, kinds](int i) { order.kind = kinds.at(i); }));
    row->addWidget(chooser("Formation", {"As they are", "In file", "In wedge", "In line"}, [&order](int i) {
        order.formation =
            std::array{Formation::Group, Formation::File, Formation::Wedge, Formation::Line}.at(i);
    }));
    row->addWidget(gaitChooser(order, workspace));
    row->addWidget(placelessOrders(workspace));
    auto* fog = new QCheckBox("Fog");
    fog->setObjectName("order.fog");
    fog->setToolTip("See only what the selected unit's side knows");
    fog->setFocusPolicy(Qt::TabFocus);
    row->addWidget(fog);
    QObject::connect(fog, &QCheckBox::clicked, fog, [&workspace](bool on) {
        workspace.setFog(on ? std::optional(playedSide(workspace)) : std::nullopt);
    });
    QObject::connect(&workspace, &Workspace::pictureChanged, fog,
                     [fog, &workspace] { fog->setChecked(workspace.fog().has_value()); });
    return bar;
}

} // namespace defilade::ui
