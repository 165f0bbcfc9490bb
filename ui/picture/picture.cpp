#include "ui/picture/picture.h"

#include "core/analysis/explanation.h"
#include "core/base/problem.h"
#include "core/files/files.h"
#include "core/gis/geotiff.h"
#include "ui/layers/layer_kind.h"
#include "ui/paint/furniture.h"
#include "ui/paint/symbols.h"
#include "ui/picture/legend.h"
#include "ui/picture/overlay.h"
#include "ui/picture/scoreboard.h"

#include <QBuffer>
#include <QImageWriter>

namespace defilade::ui {

std::string encodeHeatMap(const Frame& frame, const World* world, const UnitId& focus,
                          const std::string& layer) {
    LayerSet alone;
    for (const LayerKind& kind : layerKinds()) {
        alone[kind.name].visible = kind.name == layer;
    }
    const Fields fields = FieldMaker().make(FieldRequest(frame, focus, alone), world);
    const Field* field = fields.find(layer);
    if (field == nullptr) {
        throw Failure("The layer " + layer + " is empty at that moment. Choose another layer, unit or time.");
    }
    return encodeResultGeoTiff(frame.scenario->terrain.grid, frame.scenario->terrain.crs, field->values);
}

QImage PicturePainter::paint(const Frame& frame, const World* world, const UnitId& focus,
                             const LayerSet& layers, QSize size, const Scenario* latest,
                             Perspective perspective) {
    const int width = size.width();
    const Scenario& scenario = *frame.scenario;
    const Box bounds = extras.window.value_or(scenario.terrain.grid.bounds());
    const int mapWidth = extras.margin == Margin::Beside ? width - legendRoom : width;
    const int height = size.height() > 0
                           ? size.height()
                           : static_cast<int>(std::clamp(mapWidth * bounds.height() / bounds.width(), 560.0,
                                                         std::max(560.0, 2.0 * mapWidth)));
    const Viewport view = Viewport::fitting(bounds, {mapWidth, height});
    Fields fields = fields_.make(FieldRequest(frame, focus, layers), world);
    fields.setAnswer(extras.answer, 0);
    const Agent* agent = world != nullptr ? world->find(focus) : nullptr;
    const Unit* asker = (latest != nullptr ? *latest : scenario).find(focus);
    const Explanation explanation =
        agent != nullptr && asker != nullptr && agent->unit.goal && layers["comparisons"].visible
            ? explainRoute(*world->scenario(), *agent, asker->inquiry)
            : Explanation();
    OverlayContent content{&scenario,
                           &frame,
                           layers,
                           focus,
                           latest,
                           &explanation,
                           perspective,
                           fields.survey.get(),
                           extras.fog,
                           extras.other,
                           extras.parting,
                           extras.notes,
                           {},
                           fields.patrols.get(),
                           extras.answer.get()};
    content.everyTrack = extras.everyTrack;
    content.named = extras.named;
    const double sharpness = extras.sharpness;
    QImage image(QSize(width, height) * sharpness, QImage::Format_RGB32);
    image.fill(QColor(232, 234, 238));
    QPainter painter(&image);
    painter.drawImage(0, 0,
                      ground_.paint({scenario.terrain, fields, layers, scenario.backdrop,
                                     hiddenWaysOf(scenario), darknessOf(scenario, frame.seconds)},
                                    {view.centre(), view.scale() * sharpness, view.size() * sharpness},
                                    sharpness));
    painter.scale(sharpness, sharpness);
    painter.setClipRect(QRect(QPoint(), view.size()));
    const QRectF screen(0, 0, width, height);
    paintOverlay(painter, view, content,
                 extras.margin == Margin::None ? std::vector<QRectF>() : roomOfArrowAndScale(screen));
    painter.setClipping(false);
    if (extras.margin == Margin::None) {
        return image;
    }
    paintScoreboard(painter, screen.adjusted(66, 0, -legendRoom, 0), content);
    paintLegend(painter, screen, content, fields, contourInterval(view.scale(), scenario.terrain),
                extras.margin == Margin::Beside ? LegendDetail::Whole : LegendDetail::Scales);
    paintScaleBar(painter, screen, view.scale());
    paintNorthArrow(painter, screen, MgrsGrid(locator_.of(scenario.terrain), view.centre()).bearingOfTop());
    paintPerspective(painter, screen, content);
    if (extras.margin == Margin::Over) {
        return image;
    }
    const QRectF side(mapWidth, 0, legendRoom, height);
    const ClockTime clock = scenario.start.after(frame.seconds);
    paintCaption(painter, side,
                 QString::fromStdString(clock.date() + ' ' + clock.timeOfDay() + "  (+" +
                                        formatDuration(frame.seconds) + ')'));
    if (!scenario.name.empty()) {
        paintCaption(painter, side.adjusted(0, 0, 0, -32), QString::fromStdString(scenario.name));
    }
    painter.end();
    return image;
}

QImage paintThumbnail(const Scenario& scenario, QSize size) {
    const Box bounds = scenario.terrain.grid.bounds();
    const Viewport view(bounds.centre(),
                        std::max(size.width() / bounds.width(), size.height() / bounds.height()), size);
    LayerSet bare;
    bare["contours"].visible = false;
    QImage image = GroundPainter().paint(
        {scenario.terrain, {}, bare, scenario.backdrop, hiddenWaysOf(scenario)}, view, 0.7);
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Hazard& hazard : scenario.hazards) {
        strokeCased(painter, view.trace(outlineOf(hazard.shape())), hazardPen(true),
                    QColor(255, 255, 255, 170));
    }
    for (const Unit& unit : scenario.units) {
        const QPointF pixel = view.toScreen(unit.position);
        constexpr double margin = 18;
        drawUnitSymbol(painter,
                       {std::max(margin, std::min(pixel.x(), size.width() - margin)),
                        std::max(margin, std::min(pixel.y(), size.height() - margin))},
                       scenario.affiliationOf(unit.side), unit.symbol);
    }
    painter.end();
    return image;
}

std::string encodePng(const QImage& image) {
    QBuffer buffer;
    QImageWriter writer(&buffer, "PNG");
    writer.setText("Software", makersMark);
    if (!writer.write(image)) {
        throw Failure("The picture is too large to be written. Make it smaller.");
    }
    return buffer.data().toStdString();
}

void savePng(const QImage& image, const Path& path) {
    writeFile(path, encodePng(image));
}

std::string inBase64(const QImage& image, const char* format) {
    QBuffer buffer;
    if (!buffer.open(QIODevice::WriteOnly) || !image.save(&buffer, format, 82)) {
        throw Failure(
            "The pictures could not be made, as Qt's JPEG plug-in is missing. Install Qt's image formats.");
    }
    return buffer.data().toBase64().toStdString();
}

html::Picture forAPage(const QImage& image) {
    return {inBase64(image), static_cast<double>(image.width()) / image.height()};
}

} // namespace defilade::ui
