// The part of Actions that works the camera of the 3D view, and the bar above that view.
#include "ui/scene/scene_view.h"
#include "ui/window/actions.h"
#include "ui/window/command.h"

#include <QActionGroup>
#include <QMenu>
#include <QSettings>
#include <QToolBar>
#include <QToolButton>

namespace defilade::ui {

void Actions::addCameraMenu(QMenu& parent, ViewArea& views) {
    using Vantage = CameraRig::Vantage;
    SceneView& scene = views.scene();
    QMenu* menu = parent.addMenu("Camer&a");
    const auto addSwitch = [&](QMenu* to, const QString& id, const QString& title, const QString& keys,
                               const std::function<void()>& command) {
        QAction* action = add(to, id, title, keys, Needs::Anything, command);
        action->setCheckable(true);
        return action;
    };
    addSwitch(menu, "orbit", "Look from &Above", "", [&] { views.lookFromAbove(); })->setIconText("Above");
    addSwitch(menu, "stand", "&Stand Here", "8", [&, this] {
        views.standAt(workspace_->pointed());
    })->setIconText("Stand");
    addSwitch(menu, "fly", "&Fly the Route", "9", [&] { views.flyRoute(); })->setIconText("Fly");
    (*this)["follow"]->setIconText("Follow");
    (*this)["eyes"]->setIconText("Eyes");

    QMenu* sight = menu->addMenu("See &With");
    auto* sensors = new QActionGroup(this);
    for (const auto& [id, title, kind] : {std::tuple{"naked-eye", "The Naked &Eye", SensorKind::Eye},
                                          {"binoculars", "&Binoculars", SensorKind::Binoculars},
                                          {"night-sight", "A &Night Sight", SensorKind::NightSight},
                                          {"thermal", "A &Thermal Sight", SensorKind::Thermal}}) {
        sensors->addAction(addSwitch(sight, id, title, "", [&, chosen = kind] {
            if (!scene.rig().onTheGround()) {
                views.setEscort(ViewArea::Escort::Eyes);
            }
            scene.setSensor(chosen);
        }));
    }

    QMenu* picture = menu->addMenu("&Picture");
    addSwitch(picture, "ground-marks", "Heat &Maps and Routes at Eye Level", "",
              [&] { scene.setMarkedOnTheGround(!scene.markedOnTheGround()); });
    addSwitch(picture, "full-quality", "Full &Quality While Moving", "", [&, this] {
        QSettings().setValue("full-quality", (*this)["full-quality"]->isChecked());
        scene.setFullQuality((*this)["full-quality"]->isChecked());
    })->setChecked(QSettings().value("full-quality").toBool());
    scene.setFullQuality((*this)["full-quality"]->isChecked());
    picture->addSeparator();
    auto* heights = new QActionGroup(this);
    for (const auto& [id, title, factor] : {std::tuple{"heights-true", "&True Heights", 1.0},
                                            {"heights-2", "Heights × &2", 2.0},
                                            {"heights-3", "Heights × &3", 3.0}}) {
        heights
            ->addAction(
                addSwitch(picture, id, title, "", [&, chosen = factor] { scene.setExaggeration(chosen); }))
            ->setChecked(factor == 1);
    }

    QToolBar& bar = views.cameraBar();
    bar.addActions(list({"orbit", "follow", "eyes", "stand", "fly"}));
    bar.addSeparator();
    const auto addButton = [&](QMenu* of, const QString& help) {
        explain(*of->menuAction(), help);
        bar.addAction(of->menuAction());
        qobject_cast<QToolButton*>(bar.widgetForAction(of->menuAction()))
            ->setPopupMode(QToolButton::InstantPopup);
    };
    addButton(sight, "Choose what the view from the ground is through.");
    addButton(picture, "Choose what the 3D view shows, and how finely.");

    connect((*this)["escape"], &QAction::triggered, &views, [&] {
        if (scene.rig().onTheGround() || scene.flying()) {
            views.lookFromAbove();
        }
    });

    const auto show = [&, this, sensors, sight] {
        const Vantage vantage = scene.rig().vantage();
        (*this)["orbit"]->setChecked(vantage == Vantage::Above && !scene.flying() &&
                                     views.escort() == ViewArea::Escort::None);
        (*this)["stand"]->setChecked(vantage == Vantage::Standing);
        (*this)["fly"]->setChecked(scene.flying());
        QAction* sensor = sensors->actions().at(static_cast<int>(scene.rig().sensor()));
        sensor->setChecked(true);
        sight->menuAction()->setIconText(std::array{"Naked eye", "Binoculars", "Night sight", "Thermal"}.at(
            static_cast<std::size_t>(scene.rig().sensor())));
    };
    connect(&views, &ViewArea::changed, this, show);
    show();
}

} // namespace defilade::ui
