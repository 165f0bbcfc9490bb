#include "ui/window/view_area.h"

#include "core/base/text.h"
#include "core/gis/locator.h"
#include "core/gis/place_names.h"
#include "ui/map/map_view.h"
#include "ui/panels/theme.h"
#include "ui/scene/scene_view.h"
#include "ui/tools/handles.h"

#include <QCompleter>
#include <QGridLayout>
#include <QGuiApplication>
#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>
#include <QToolBar>

namespace defilade::ui {

namespace {

/// Without case or accents, which are hard to type.
QString bareLetters(const QString& name) {
    static const QRegularExpression accents("\\p{Mn}");
    return name.normalized(QString::NormalizationForm_D).remove(accents).toLower();
}

/// The one that is that; or, unless it may be a grid reference, the first that has it in it.
std::optional<qsizetype> nameLike(const QString& typed, const QStringList& names) {
    const QString wanted = bareLetters(typed);
    auto found = std::ranges::find(names, wanted, bareLetters);
    if (found == names.end() && !typed.front().isDigit()) {
        found = std::ranges::find_if(names,
                                     [&](const QString& name) { return bareLetters(name).contains(wanted); });
    }
    return found != names.end() ? std::optional(found - names.begin()) : std::nullopt;
}

} // namespace

ViewArea::ViewArea(Workspace& workspace, Toolbox& toolbox)
    : workspace_(&workspace),
      splitter_(new QSplitter()),
      cameraBar_(new QToolBar()),
      notice_(plainLabel({}, "notice")) {
    auto* sceneFrame = new QWidget();
    auto* map = new MapView(workspace, toolbox);
    auto* truth = new MapView(workspace, toolbox);
    map->linkWith(*truth);
    truth->setObjectName("truth");
    truth->setAccessibleName("Map of what is really so");
    truth->setPerspective(Perspective::Truth);
    truth_ = truth;
    surfaces_ = {map, new SceneView(workspace, toolbox)};
    cameraBar_->setObjectName("Camera");
    cameraBar_->setToolButtonStyle(Qt::ToolButtonTextOnly);
    auto* column = new QVBoxLayout(sceneFrame);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(cameraBar_);
    column->addWidget(surfaces_[1], 1);
    connect(&scene(), &SceneView::cameraMoved, map, [this, map] { map->showCamera(scene().cameraMark()); });
    connect(&scene(), &SceneView::vantageChanged, this, [this] {
        if (escort_ == Escort::Eyes && scene().rig().vantage() != CameraRig::Vantage::Eyes) {
            escort_ = Escort::None;
        }
        placeLegend();
        Q_EMIT changed();
    });
    splitter_->addWidget(surfaces_[0]);
    splitter_->addWidget(sceneFrame);
    splitter_->addWidget(truth_);
    splitter_->setChildrenCollapsible(false);
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(splitter_, 0, 0);
    setMode(Mode::Map);

    notice_->setObjectName("notice");
    notice_->setParent(this);
    notice_->setWordWrap(true);
    notice_->setAttribute(Qt::WA_TransparentForMouseEvents);
    notice_->hide();
    noticeTimer_.setSingleShot(true);
    connect(&noticeTimer_, &QTimer::timeout, notice_, &QWidget::hide);
    connect(&workspace, &Workspace::notice, this, &ViewArea::showNotice);
    connect(&workspace.document(), &Document::opened, this, [this] {
        notice_->hide();
        glide_.stop();
        contactShown_.reset();
        setEscort(workspace_->forking() ? escort_ : Escort::None);
    });
    connect(&workspace, &Workspace::pictureChanged, this, &ViewArea::keepToUnit);
    connect(&workspace.player(), &Player::frameChanged, this, &ViewArea::followContact);
    for (Surface* surface : {surfaces_[0], surfaces_[1], truth_}) {
        connect(surface, &Surface::menuWanted, this, &ViewArea::menuWanted);
        connect(surface, &Surface::pointed, this, &ViewArea::placeNotice);
        connect(surface, &Surface::legendSwitched, this, &ViewArea::legendSwitched);
        connect(surface, &Surface::panned, this,
                [this] { setEscort(escort_ == Escort::Follow ? Escort::None : escort_); });
    }
}

SceneView& ViewArea::scene() const {
    return dynamic_cast<SceneView&>(*surfaces_[1]);
}

void ViewArea::setEscort(Escort escort) {
    if (escort_ == escort) {
        return;
    }
    if (escort == Escort::Eyes && !showsScene()) {
        setMode(Mode::Scene);
    }
    if (escort_ == Escort::Eyes) {
        scene().lookFromAbove();
    }
    escort_ = escort;
    escorted_ = workspace_->focus();
    escortedAt_.reset();
    // There is nothing to follow while the whole map is in view.
    if (const double wide =
            surfaces_[0]->across() / workspace_->shownScenario().terrain.grid.bounds().width();
        escort == Escort::Follow && wide > 0.9) {
        surfaces_[0]->zoom(surfaces_[0]->rect().center(), 2.5 * wide);
    }
    keepToUnit();
    Q_EMIT changed();
}

void ViewArea::bringUpScene(Mode wanted) {
    setEscort(Escort::None);
    if (!showsScene()) {
        setMode(wanted);
    }
    scene().setFocus();
}

void ViewArea::lookFromAbove() {
    bringUpScene(Mode::Scene);
    scene().lookFromAbove();
}

void ViewArea::standAt(std::optional<Point> place) {
    const Point middle = mode_ == Mode::Scene ? scene().rig().orbit.target
                                              : shown().placeAt(shown().rect().center()).value_or(Point());
    bringUpScene(Mode::Both);
    scene().standAt(place.value_or(middle));
}

void ViewArea::flyRoute() {
    const UnitId selected = workspace_->document().selection().unit();
    try {
        scene().fly(selected.text.empty() ? workspace_->focus() : selected);
        bringUpScene(Mode::Scene);
    } catch (const Failure& failure) {
        showNotice(failure.what());
        Q_EMIT changed();
    }
}

void ViewArea::showSighting(const Event& sighting) {
    if (const std::optional<SightingPair> pair = pairOf(sighting)) {
        bringUpScene(Mode::Scene);
        scene().showSighting(*pair);
    }
}

void ViewArea::keepToUnit() {
    if (escort_ == Escort::None) {
        return;
    }
    const Frame& frame = workspace_->player().frame();
    const UnitId selected = workspace_->document().selection().unit();
    if (frame.find(selected) != nullptr) {
        escorted_ = selected;
    }
    if (frame.find(escorted_) == nullptr && !frame.units.empty()) {
        escorted_ = frame.units.front().unit->id;
    }
    if (escort_ == Escort::Eyes) {
        scene().lookThrough(escorted_);
    }
    // Not while it is being dragged, or the map would run away under the hand.
    if (const UnitFrame* unit = frame.find(escorted_);
        escort_ == Escort::Follow && unit != nullptr &&
        (!escortedAt_ || !underMouse() || QGuiApplication::mouseButtons() != Qt::LeftButton) &&
        escortedAt_ != unit->pose.position) {
        if (!escortedAt_) {
            scene().closeInOn(*unit);
        }
        escortedAt_ = unit->pose.position;
        centreOn(unit->pose.position);
    }
}

void ViewArea::setMode(Mode mode) {
    const bool showedScene = showsScene();
    mode_ = mode;
    if (showsScene() != showedScene) {
        carryViewToScene();
    }
    splitter_->widget(0)->setVisible(mode != Mode::Scene);
    splitter_->widget(1)->setVisible(showsScene());
    truth_->setVisible(mode == Mode::BeliefAndTruth);
    surfaces_[0]->setPerspective(mode == Mode::BeliefAndTruth ? Perspective::Belief : Perspective::Both);
    workspace_->setComparing(mode == Mode::BeliefAndTruth);
    splitter_->setSizes({10'000, 10'000, 10'000});
    setFocusProxy(surfaces_.at(mode == Mode::Scene ? 1 : 0));
    setFocus();
    placeLegend();
    if (!showsScene()) {
        scene().lookFromAbove();
    }
    Q_EMIT changed();
}

void ViewArea::carryViewToScene() {
    const auto& map = dynamic_cast<const MapView&>(*surfaces_[0]);
    const std::pair view{map.projection().centre(), map.projection().scale()};
    const bool close = map.across() < 0.9 * workspace_->shownScenario().terrain.grid.bounds().width();
    if (showsScene() && close && view != mapViewAsSceneLeft_) {
        scene().lookAt(view.first, map.across());
    }
    mapViewAsSceneLeft_ = view;
}

void ViewArea::zoom(double factor) {
    for (Surface* surface : surfaces_) {
        if (surface->isVisible()) {
            surface->zoom(surface->rect().center(), factor);
        }
    }
}

void ViewArea::showWholeMap() {
    glide_.stop();
    setEscort(Escort::None);
    std::ranges::for_each(surfaces_, &Surface::showWholeMap);
}

void ViewArea::showSelection() {
    const Selection& selection = workspace_->document().selection();
    Polyline places;
    for (const Selection& item : selection.others.empty() ? std::vector{selection} : selection.items()) {
        if (const std::optional<Point> place = shownPlaceOf(*workspace_, item)) {
            places.push_back(*place);
        }
    }
    if (!places.empty()) {
        lookAt(boundsOf(places).centre(), std::max(across(), 1.2 * acrossFor(boundsOf(places))));
    }
}

double ViewArea::acrossFor(const Box& area) const {
    return std::max(area.width(), area.height() * shown().width() / shown().height());
}

void ViewArea::lookAt(Point place, double across) {
    glide_.stop();
    if (across > 0) {
        zoom(this->across() / across);
    }
    centreOn(place);
}

void ViewArea::glideTo(Point place, double across) {
    glide_.stop();
    glide_.disconnect(this);
    glide_.setStartValue(0.0);
    glide_.setEndValue(1.0);
    glide_.setDuration(700);
    glide_.setEasingCurve(QEasingCurve::InOutQuad);
    const Point from = shown().placeAt(shown().rect().center()).value_or(place);
    connect(&glide_, &QVariantAnimation::valueChanged, this,
            [=, this, before = this->across()](const QVariant& value) {
                // The middle moves in step with the width, so that the place stays in view.
                const double wide = before * std::pow(across / before, value.toDouble());
                const double share = std::abs(across - before) > before / 10
                                         ? (wide - before) / (across - before)
                                         : value.toDouble();
                zoom(this->across() / wide);
                centreOn(between(from, place, share));
            });
    glide_.start();
}

void ViewArea::followContact() {
    Player& player = workspace_->player();
    const Episode* contact = player.contact();
    if (!player.playing() || escort_ != Escort::None || scene().rig().onTheGround() || scene().flying() ||
        (contact != nullptr ? std::optional(contact->area) : std::nullopt) == contactShown_) {
        return;
    }
    if (contact == nullptr) {
        contactShown_.reset();
        glideTo(viewBeforeContact_.first, viewBeforeContact_.second);
        return;
    }
    if (!contactShown_ && glide_.state() != QAbstractAnimation::Running) {
        viewBeforeContact_ = {shown().placeAt(shown().rect().center()).value_or(contact->area.centre()),
                              across()};
    }
    contactShown_ = contact->area;
    glideTo(contact->area.centre(), std::min(viewBeforeContact_.second, acrossFor(contact->area)));
}

void ViewArea::centreOn(Point place) {
    std::ranges::for_each(surfaces_, [place](Surface* surface) { surface->centreOn(place); });
}

void ViewArea::askWhereToGo() {
    const std::vector<std::pair<std::string, Point>> named = gazetteerOf(workspace_->shownScenario());
    QStringList names;
    std::ranges::transform(named, std::back_inserter(names),
                           [](const auto& entry) { return QString::fromStdString(entry.first); });
    QInputDialog dialog(this);
    dialog.setWindowTitle("Go to a Place");
    dialog.setLabelText("A name; MGRS; latitude, longitude; or x, y in the map's metres:");
    dialog.setTextValue({});
    auto* completer = new QCompleter(names, &dialog);
    completer->setFilterMode(Qt::MatchContains);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    dialog.findChild<QLineEdit*>()->setCompleter(completer);
    connect(completer, qOverload<const QString&>(&QCompleter::activated), &dialog, &QDialog::accept,
            Qt::QueuedConnection);
    const QString text = dialog.exec() == QDialog::Accepted ? dialog.textValue().trimmed() : "";
    const Terrain& terrain = workspace_->shownScenario().terrain;
    if (text.isEmpty()) {
        return;
    }
    if (const std::optional<qsizetype> found = nameLike(text, names)) {
        lookAt(named.at(*found).second, std::min(across(), 150 * terrain.grid.cellSize));
        showNotice("The view is centred on " + names.at(*found));
        return;
    }
    if (!text.contains(QRegularExpression("\\d"))) {
        showNotice("Nothing on this map is called " + text + '.');
        return;
    }
    try {
        const Point place = Locator(terrain).parse(text.toStdString());
        if (!terrain.grid.contains(place)) {
            throw Failure(text.toStdString() + " is " +
                          formatDistance(distance(place, terrain.grid.clamp(place))) + " off the map.");
        }
        centreOn(place);
        showNotice("The view is centred on " + text);
    } catch (const Failure& failure) {
        showNotice(failure.what());
    }
}

void ViewArea::showWholeKey(bool whole) {
    wholeKey_ = whole;
    placeLegend();
}

void ViewArea::placeLegend() {
    using Legend = Surface::Legend;
    const Legend wanted = wholeKey_ ? Legend::Whole : Legend::Scales;
    const bool onTheGround = scene().rig().onTheGround();
    surfaces_[0]->showLegend(mode_ != Mode::Both || onTheGround ? wanted : Legend::Elsewhere);
    truth_->showLegend(wanted);
    surfaces_[1]->showLegend(wanted);
}

void ViewArea::showNotice(const QString& text) {
    notice_->setText(text);
    placeNotice();
    notice_->show();
    notice_->raise();
    noticeTimer_.start(3000 + 40 * static_cast<int>(text.size()));
}

void ViewArea::resizeEvent(QResizeEvent* /*event*/) {
    placeNotice();
}

void ViewArea::placeNotice() {
    const int wide = std::min(notice_->fontMetrics().horizontalAdvance(notice_->text()) + 44, width() - 40);
    const int high = notice_->heightForWidth(wide);
    // It keeps out from under the mouse.
    const QRect low((width() - wide) / 2, height() - high - 46, wide, high);
    notice_->setGeometry(low.adjusted(-60, -60, 60, 60).contains(mapFromGlobal(QCursor::pos()))
                             ? low.translated(0, 60 - low.top())
                             : low);
}

} // namespace defilade::ui
