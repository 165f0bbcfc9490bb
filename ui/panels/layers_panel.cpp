#include "ui/panels/layers_panel.h"

#include "ui/layers/layer_kind.h"
#include "ui/panels/fold.h"
#include "ui/panels/number_box.h"
#include "ui/panels/theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QPainter>
#include <QSettings>

#include <ranges>

namespace defilade::ui {
namespace {

QIcon swatchOf(const LayerKind& kind) {
    QPixmap picture(72, 48);
    picture.setDevicePixelRatio(3);
    picture.fill(colourOf(Ground::Open).lighter(105));
    QPainter painter(&picture);
    kind.paintSwatch(painter, QRectF(0, 0, 24, 16));
    return picture;
}

void addLayerRow(QVBoxLayout& rows, Workspace& workspace, const LayerKind& kind) {
    const std::string layer = kind.name;
    auto* shown = new QCheckBox(kind.title);
    shown->setObjectName(QString::fromStdString("layer." + kind.name));
    shown->setIcon(swatchOf(kind));
    shown->setIconSize({20, 14});
    shown->setStyleSheet("QCheckBox { font-size: 12px }");
    shown->setToolTip(plainTip(kind.title + ". " + kind.help +
                               (!kind.family.empty() ? " Of layers like this, one shows at a time." : "")));
    auto* opacity = new Slider(5, 100);
    opacity->setFixedWidth(34);
    shown->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    opacity->setToolTip("Opacity");
    opacity->setAccessibleName(shown->text() + " opacity");
    auto* row = new QHBoxLayout();
    row->addWidget(shown, 1);
    row->addWidget(opacity);
    rows.addLayout(row);

    const auto display = [=, &workspace, &kind] {
        const LayerSet::Setting setting = workspace.layers()[layer];
        const QSignalBlocker quiet(opacity);
        shown->setChecked(setting.visible);

        const bool offered = kind.offeredFor(*workspace.document().scenario());
        shown->setVisible(offered);
        opacity->setVisible(offered && setting.visible);
        opacity->setValue(static_cast<int>(std::lround(setting.opacity * 100)));
    };
    display();
    QObject::connect(&workspace, &Workspace::layersChanged, shown, display);
    if (kind.offered != nullptr) {
        QObject::connect(&workspace, &Workspace::pictureChanged, shown, display);
    }
    QObject::connect(shown, &QCheckBox::clicked, shown,
                     [layer, &workspace](bool checked) { workspace.showLayer(layer, checked); });
    QObject::connect(opacity, &QSlider::valueChanged, opacity, [layer, &workspace](int percent) {
        LayerSet layers = workspace.layers();
        layers[layer].opacity = percent / 100.0;
        workspace.setLayers(layers);
    });
}

} // namespace

LayersPanel::LayersPanel(Workspace& workspace) {
    auto* page = new QWidget();
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(6, 4, 6, 4);
    column->setSpacing(0);
    constexpr std::array questions{"What is the land like?", "What has been placed?",
                                   "Where do they go?",      "Who sees and fears what?",
                                   "Why that way?",          "How does the fight go?"};
    for (const Topic topic :
         {Topic::Movement, Topic::Danger, Topic::Fight, Topic::Reasons, Topic::Land, Topic::Placed}) {
        auto* fold = new Fold(questions.at(static_cast<std::size_t>(topic)), topic != Topic::Placed);
        auto* rows = new QVBoxLayout();
        rows->setSpacing(2);
        fold->body().addLayout(rows);
        column->addWidget(fold);
        for (const LayerKind& kind : layerKinds()) {
            // An answer comes and goes with the Ask panel.
            if (kind.topic == topic && kind.scaleFor == nullptr) {
                addLayerRow(*rows, workspace, kind);
            }
        }
        connect(&workspace, &Workspace::pictureChanged, fold, [fold] {
            fold->setVisible(std::ranges::any_of(fold->findChildren<QCheckBox*>(),
                                                 [](const QCheckBox* box) { return !box->isHidden(); }));
        });
    }
    column->addStretch();
    setWidget(page);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

LayerSet storedLayers() {
    const QSettings settings;
    LayerSet layers;
    for (const LayerKind& kind : layerKinds()) {
        const QString key = QString::fromStdString("layers/" + kind.name);
        // The editor opens on the map itself, which a search would cover.
        const bool atFirst = kind.usual.visible && kind.family != "cost" && kind.name != "frontier";
        layers[kind.name] = {
            settings.value(key + "/visible", atFirst).toBool(),
            std::clamp(settings.value(key + "/percent", qRound(kind.usual.opacity * 100)).toInt(), 5, 100) /
                100.0};
    }
    return layers;
}

void storeLayers(const LayerSet& layers) {
    QSettings settings;
    for (const LayerKind& kind : layerKinds()) {
        const QString key = QString::fromStdString("layers/" + kind.name);
        settings.setValue(key + "/visible", layers[kind.name].visible);
        settings.setValue(key + "/percent", qRound(layers[kind.name].opacity * 100));
    }
}

} // namespace defilade::ui
