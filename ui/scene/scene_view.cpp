#include "ui/scene/scene_view.h"

#include "core/base/text.h"
#include "ui/paint/furniture.h"
#include "ui/scene/eyepiece.h"

#include <QKeyEvent>
#include <QPainter>

namespace defilade::ui {
namespace {

using Vantage = CameraRig::Vantage;

Polyline flightPathOf(const Unit& unit, const UnitFrame* state) {
    Polyline path;
    if (state != nullptr) {
        std::ranges::transform(state->track, std::back_inserter(path), &Pose::position);
        std::ranges::copy(state->routeAhead(), std::back_inserter(path));
    }
    return length(path) > 1 || unit.patrol.size() < 2 ? path : unit.patrol;
}

QString wordsFor(const SightingPair& pair) {
    return QString::fromStdString(pair.target.text.empty()
                                      ? "As " + pair.observer.text + " sees it"
                                      : "From " + pair.observer.text + " towards " + pair.target.text);
}

} // namespace

SceneView::SceneView(Workspace& workspace, Toolbox& toolbox)
    : Surface(workspace, toolbox, nullptr),
      land_(std::make_shared<Scenery>(Terrain::flat({1, 1}))),
      shown_(orbitCamera()) {
    setObjectName("scene");
    setAccessibleName("3D view");
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(240, 200);
    flight_.setStartValue(0.0);
    flight_.setEndValue(1.0);
    flight_.setDuration(40'000);
    connect(&flight_, &QVariantAnimation::valueChanged, this,
            [this](const QVariant& share) { flyTo(share.toDouble()); });
    connect(&image_, &SceneImage::failed, &workspace, &Workspace::notice);
    connect(&image_, &SceneImage::ready, this, [this] {
        if (!image_.pictures().empty()) {
            shown_ = image_.pictures().front().view.camera;
        }
        update();
        Q_EMIT cameraMoved();
    });
    connect(&workspace.player(), &Player::frameChanged, this, [this] {
        // Later, when the views have moved with it.
        QTimer::singleShot(0, this, &SceneView::requestLand);
    });
    connect(&workspace.document(), &Document::opened, this, [this, &workspace] {
        if (!workspace.forking()) {
            showWholeMap();
        }
    });
}

std::optional<Point> SceneView::placeAt(QPointF pixel) const {
    const bool current = !image_.pictures().empty() && projection().land()->terrain.grid == terrain().grid;
    return current ? projection().pick(pixel) : std::nullopt;
}

double SceneView::across() const {
    return rig_.onTheGround() ? 60 * terrain().grid.cellSize : rig_.orbit.range;
}

std::optional<CameraMark> SceneView::cameraMark() const {
    if (!isVisible() || image_.pictures().empty()) {
        return std::nullopt;
    }
    const CameraPose& pose = projection().pose();
    return CameraMark{pose.place, pose.heading, projection().breadth(),
                      rig_.onTheGround() ? 0 : 1.3 * rig_.orbit.range};
}

Visibility SceneView::visibility() const {
    return workspace().shownScenario().visibilityAt(workspace().player().frame().seconds);
}

void SceneView::changeVantage(const std::function<void()>& change) {
    flight_.stop();
    flightPath_.clear();
    change();
    requestLand();
    update();
    Q_EMIT vantageChanged();
}

void SceneView::lookFromAbove() {
    changeVantage([this] { rig_.lookFromAbove(); });
}

void SceneView::showWholeMap() {
    fitted_ = true;
    rig_.orbit = Orbit::overAll(terrain(), size());
    lookFromAbove();
}

void SceneView::lookThrough(const UnitId& unit) {
    const Unit* viewer = workspace().shownScenario().find(unit);
    if (viewer != nullptr && (rig_.vantage() != Vantage::Eyes || rig_.pair().observer != unit)) {
        changeVantage([&] { rig_.lookThrough(*viewer, visibility()); });
    }
}

void SceneView::standAt(Point place) {
    const double heading = rig_.onTheGround() ? projection().pose().heading : rig_.orbit.heading;
    changeVantage([&] { rig_.standAt(terrain().grid.clamp(place), heading); });
}

void SceneView::showSighting(const SightingPair& pair) {
    if (const Unit* observer = workspace().shownScenario().find(pair.observer)) {
        changeVantage([&] { rig_.showSighting(*observer, pair.target, visibility()); });
    }
}

void SceneView::closeInOn(const UnitFrame& unit) {
    fitted_ = false;
    rig_.orbit = {.heading = bearingOf(unit.viewpoint().facing),
                  .tilt = 24,
                  .range = unit.unit->platform == Platform::Foot ? 60.0 : 90.0};
    rig_.orbit.centreOn(terrain(), unit.pose.position);
    lookFromAbove();
}

void SceneView::fly(const UnitId& unit) {
    const Scenario& scenario = workspace().shownScenario();
    const Unit* flown = scenario.find(unit);
    const Unit* leader = flown != nullptr ? &scenario.leaderOf(*flown) : nullptr;
    const Polyline path =
        leader != nullptr ? flightPathOf(*leader, workspace().player().frame().find(leader->id)) : Polyline();
    if (length(path) <= 1) {
        throw Failure("There is no route to fly. Select a unit that has a goal or a patrol.");
    }
    fitted_ = false;
    changeVantage([&] {
        rig_.lookFromAbove();
        flightPath_ = path;
        flyTo(0);
        flight_.start();
    });
}

void SceneView::flyTo(double share) {
    if (flying()) {
        rig_.orbit = Orbit::along(terrain(), flightPath_, share);
        requestLand();
    }
}

void SceneView::setFilming(std::optional<double> share) {
    image_.setPatient(share.has_value());
    flight_.stop();
    if (share) {
        flyTo(*share);
    }
    requestLand();
}

void SceneView::setSensor(SensorKind sensor) {
    changeVantage([&] { rig_.setSensor(sensor); });
}

void SceneView::setExaggeration(double factor) {
    exaggeration_ = factor;
    requestLand();
}

void SceneView::setMarkedOnTheGround(bool marked) {
    markedOnTheGround_ = marked;
    requestLand();
    update();
}

void SceneView::movedByHand() {
    fitted_ = false;
    if (flying()) {
        lookFromAbove();
    }
    requestLand();
}

void SceneView::centreOn(Point place) {
    rig_.orbit.centreOn(terrain(), place);
    movedByHand();
}

void SceneView::lookAt(Point place, double across) {
    rig_.orbit.range = across;
    centreOn(place);
}

void SceneView::zoom(QPointF pixel, double factor) {
    if (rig_.onTheGround()) {
        rig_.magnify(factor);
    } else {
        refreshLand();
        rig_.orbit.zoom(orbitCamera(), pixel, factor);
    }
    movedByHand();
}

void SceneView::pan(QPointF from, QPointF to) {
    if (rig_.onTheGround()) {
        const QPointF degrees = (to - from) * projection().pose().lens / height();
        rig_.glance(-degrees.x(), degrees.y());
    } else {
        rig_.orbit.pan(orbitCamera(), from, to);
    }
    movedByHand();
}

void SceneView::swing(QPointF from, QPointF to) {
    constexpr double degreesPerPixel = 0.3;
    if (rig_.onTheGround()) {
        pan(from, to);
        return;
    }
    rig_.orbit.turn((to.x() - from.x()) * degreesPerPixel, (to.y() - from.y()) * degreesPerPixel);
    movedByHand();
}

void SceneView::keyPressEvent(QKeyEvent* event) {
    if (rig_.vantage() == Vantage::Standing && (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)) {
        rig_.walk(terrain().grid,
                  (event->key() == Qt::Key_Up ? 1 : -1) * std::clamp(terrain().grid.cellSize / 5, 1.0, 10.0));
        requestLand();
    } else {
        Surface::keyPressEvent(event);
    }
}

void SceneView::mousePressEvent(QMouseEvent* event) {
    if (insetRoom().contains(event->pos())) {
        showSighting({rig_.pair().target, rig_.pair().observer});
    } else {
        Surface::mousePressEvent(event);
    }
}

void SceneView::refreshLand() {
    Scenery land = Scenery::of(workspace().shownScenario(), workspace().player().frame().openings,
                               rig_.onTheGround() ? 1 : exaggeration_);
    if (land != *land_) {
        land_ = std::make_shared<Scenery>(std::move(land));
    }
}

void SceneView::requestLand() {
    if (!isVisible()) {
        return;
    }
    if (const UnitId& eyes = rig_.pair().observer;
        !eyes.text.empty() && workspace().shownScenario().find(eyes) == nullptr) {
        lookFromAbove();
        return;
    }
    refreshLand();
    GroundContent ground = workspace().groundContent();
    const std::vector<SceneRequest> views =
        rig_.views(workspace().overlayContent(), land_, size(), ground.layers["night"].visible);
    SheetRequest sheets = rig_.sheetsFor(views.front());
    if (!overlay().bare) {
        sheets.backdrop = ground.backdrop;
        sheets.backdropStrength = ground.layers.strengthOf("backdrop");
        ground.darkness = 0;
        sheets.heatMaps = std::move(ground);
    }
    image_.request(views, sheets, devicePixelRatioF());
}

OverlayContent SceneView::overlay() const {
    OverlayContent content = workspace().overlayContent();
    content.fromTheGround = rig_.onTheGround();
    content.bare = rig_.onTheGround() && !markedOnTheGround_;
    if (const Unit* viewer = content.scenario->find(rig_.pair().observer)) {
        content.eyes = viewer->id;
        content.fog = viewer->side;
    }
    return content;
}

QRect SceneView::insetRoom() const {
    if (image_.pictures().size() < 2) {
        return {};
    }
    QRect room(QPoint(), image_.pictures()[1].view.camera.size());
    room.moveBottomRight(rect().bottomRight() - QPointF(cardMargin, cardMargin).toPoint());
    return room;
}

void SceneView::paintScene(QPainter& painter) {
    const std::vector<SceneImage::Picture>& pictures = image_.pictures();
    const auto moment = static_cast<std::uint64_t>(workspace().player().frame().tick.count);
    if (projection().size() != size()) {
        painter.fillRect(rect(), palette().color(QPalette::Dark));
    }
    paintThroughEyepiece(painter, pictures.front(), moment);
    paintOverLand(painter, 0, overlay());
    paintNorthArrow(painter, rect(),
                    projection().pose().heading +
                        MgrsGrid(workspace().locator(), terrain().grid.bounds().centre()).bearingOfTop());
    if (const QRect room = insetRoom(); !room.isEmpty()) {
        const SightingPair back{rig_.pair().target, rig_.pair().observer};
        paintBrackets(painter, pictures.front().view, back.observer);
        drawCard(painter, room.adjusted(-3, -3, 3, 3));
        painter.save();
        painter.translate(room.topLeft());
        painter.setClipRect(QRect(QPoint(), room.size()));
        paintThroughEyepiece(painter, pictures[1], moment);
        paintBrackets(painter, pictures[1].view, back.target);
        paintCaption(painter, QRect(QPoint(), room.size()).adjusted(-6, 0, 0, 6), wordsFor(back));
        painter.restore();
    }
}

QString SceneView::viewInWords() const {
    const Frame& frame = workspace().player().frame();
    const SightingPair& pair = rig_.pair();
    QString words = pair.observer.text.empty() ? "↑ and ↓ walk" : wordsFor(pair);
    if (const UnitFrame* target = frame.find(pair.target)) {
        words += QString::fromStdString(
            ", " + formatDistance(distance(projection().pose().place, target->pose.position)) +
            " off: " + verdictOn(pair, frame, land_->terrain));
    }
    if (const UnitFrame* viewer = frame.find(pair.observer);
        viewer != nullptr && viewer->pose.level == WayLevel::Tunnel) {
        words += ", in a tunnel";
    }
    if (const double power = CameraPose().lens / projection().pose().lens; power > 1.25) {
        words += QString("  ·  Enlarged × %1").arg(power, 0, 'f', power < 3 ? 1 : 0);
    }
    return words;
}

QImage SceneView::picture() {
    if (image_.pictures().empty()) {
        throw Failure(std::string(noOpenGL) + " Export a video of the map.");
    }
    QImage image(size() * devicePixelRatioF(), QImage::Format_RGB32);
    image.setDevicePixelRatio(devicePixelRatioF());
    QPainter painter(&image);
    paintScene(painter);
    if (!rig_.pair().observer.text.empty()) {
        paintCaption(painter, rect(), viewInWords());
    }
    painter.end();
    return image;
}

void SceneView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (image_.pictures().empty() || projection().land()->terrain.grid != terrain().grid) {
        painter.fillRect(rect(), palette().color(QPalette::Dark));
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         image_.unavailable() ? noOpenGL + QString("\nEverything also works on the 2D map.")
                                              : "Building the scene…");
        return;
    }
    paintScene(painter);
    QString caption = "Drag to pan, right-drag to orbit, wheel to zoom";
    if (rig_.vantage() == Vantage::Sighting) {
        caption = viewInWords();
    } else if (rig_.onTheGround()) {
        caption = viewInWords() + "  ·  Drag to look round, wheel to look closer, Esc to leave";
    } else if (exaggeration_ != 1) {
        caption.prepend(QString("Heights × %1  ·  ").arg(exaggeration_));
    }
    paintCaption(painter, rect(), caption);
}

void SceneView::resizeEvent(QResizeEvent* /*event*/) {
    if (fitted_) {
        rig_.orbit = Orbit::overAll(terrain(), size());
    }
    requestLand();
}

void SceneView::showEvent(QShowEvent* /*event*/) {
    updateWhenWhole();
    Q_EMIT cameraMoved();
}

void SceneView::hideEvent(QHideEvent* /*event*/) {
    flight_.stop();
    Q_EMIT cameraMoved();
}

} // namespace defilade::ui
