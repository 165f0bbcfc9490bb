#include "ui/panels/layers_panel.h"

#include "ui/paint/picture.h"
#include "ui/paint/swatch.h"
#include "ui/panels/number_box.h"
#include "ui/panels/theme.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QPainter>
#include <QScrollBar>
#include <QSettings>

#include <ranges>

namespace defilade::ui {
namespace {

QIcon swatchOf(Layer layer) {
    QPixmap picture(72, 48);
    picture.setDevicePixelRatio(3);
    picture.fill(colourOf(Ground::Open).lighter(105));
    QPainter painter(&picture);
    paintSwatch(painter, QRectF(0, 0, 24, 16), layer);
    return picture;
}

void addLayerRow(QGridLayout& grid, Workspace& workspace, const LayerInfo& info) {
    const Layer layer = info.layer;
    auto* shown = new QCheckBox(info.title);
    shown->setObjectName(QString("layer.") + info.name);
    shown->setIcon(swatchOf(layer));
    shown->setIconSize({24, 16});
    shown->setToolTip(plainTip(QString(info.help) +
                               (excludes(layer, layer) ? " Of layers like this, one shows at a time." : "")));
    auto* opacity = new Slider(5, 100);
    opacity->setToolTip("Opacity");
    opacity->setAccessibleName(shown->text() + " opacity");
    const int row = grid.rowCount();
    grid.addWidget(shown, row, 0);
    grid.addWidget(opacity, row, 1);

    const auto display = [=, &workspace] {
        const LayerSet::Setting setting = workspace.layers()[layer];
        const QSignalBlocker quiet(opacity);
        shown->setChecked(setting.visible);
        opacity->setEnabled(setting.visible);
        const bool pointless =
            layer == Layer::Backdrop && workspace.groundContent().backdrop.picture() == nullptr;
        shown->setEnabled(!pointless);
        const Scenario& scenario = *workspace.document().scenario();
        const bool offered = layer == Layer::Plans ? !scenario.commands.empty()
                                                   : !isBattleLayer(layer) || scenario.hasFighters();
        shown->setVisible(offered);
        opacity->setVisible(offered && !pointless);
        opacity->setValue(static_cast<int>(std::lround(setting.opacity * 100)));
    };
    display();
    QObject::connect(&workspace, &Workspace::layersChanged, shown, display);
    if (layer == Layer::Backdrop || layer == Layer::Plans || isBattleLayer(layer)) {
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
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins(10, 8, 10, 8);
    grid->setVerticalSpacing(2);
    grid->setColumnStretch(1, 1);
    // Heat maps come first, as they are switched most. The rest are in the order in which they lie.
    for (const LayerInfo& info : allLayers) {
        if (isHeatMap(info.layer)) {
            addLayerRow(*grid, workspace, info);
        }
    }
    for (const LayerInfo& info : std::views::reverse(allLayers)) {
        if (!isHeatMap(info.layer)) {
            addLayerRow(*grid, workspace, info);
        }
    }
    grid->setRowStretch(grid->rowCount(), 1);
    setWidget(page);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(page->minimumSizeHint().width() + verticalScrollBar()->sizeHint().width());
}

LayerSet storedLayers() {
    const QSettings settings;
    LayerSet layers;
    for (const LayerInfo& info : allLayers) {
        const QString key = QString("layers/") + info.name;
        layers[info.layer] = {
            settings.value(key + "/visible", info.visible).toBool(),
            std::clamp(settings.value(key + "/percent", qRound(info.opacity * 100)).toInt(), 5, 100) / 100.0};
    }
    return layers;
}

void storeLayers(const LayerSet& layers) {
    QSettings settings;
    for (const LayerInfo& info : allLayers) {
        const QString key = QString("layers/") + info.name;
        settings.setValue(key + "/visible", layers[info.layer].visible);
        settings.setValue(key + "/percent", qRound(layers[info.layer].opacity * 100));
    }
}

} // namespace defilade::ui
