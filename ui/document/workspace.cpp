#include "ui/document/workspace.h"

#include "ui/layers/layer_kind.h"

#include <QScopedValueRollback>

namespace defilade::ui {

Workspace::Workspace() {
    connect(&player_, &Player::frameChanged, this, [this] {
        searchStep_.reset();
        followComparison();
        asker_.setMoment(player_.frame().seconds);
        refresh();
    });
    connect(&routeExplainer_, &RouteExplainer::changed, this, &Workspace::pictureChanged);
    connect(&asker_, &Asker::changed, this, [this] {
        fields_.setAnswer(asker_.answer(), asker_.viewNumber());
        Q_EMIT pictureChanged();
    });
    connect(&document_, &Document::selectionChanged, this, &Workspace::refresh);
    connect(&document_, &Document::edited, this, [this] {
        // An edit that is no order to the run brings no new frame.
        if (player_.run().catchingUp()) {
            Q_EMIT pictureChanged();
        } else {
            refresh();
        }
    });
    connect(&player_, &Player::rewriting, this, [this](Tick from) {
        if (const std::vector<Note>& notes = document_.notes();
            !notes.empty() &&
            (from == Tick() || notes.back().tick > from || std::ranges::any_of(notes, &Note::overall))) {
            Q_EMIT runSetAside(annotatedRun());
            document_.forgetNotes();
        }
    });
    connect(&document_, &Document::annotated, this, &Workspace::pictureChanged);
    connect(&document_, &Document::refused, this, &Workspace::notice);
    connect(&player_, &Player::notice, this, &Workspace::notice);
    connect(&worker_, &Worker::failed, this, &Workspace::notice);
    connect(&routeExplainer_, &RouteExplainer::failed, this, &Workspace::notice);
}

void Workspace::openScenario(Scenario scenario, std::optional<ScenarioFile> file) {
    suitLayersTo(scenario);
    forgetLayers();
    document_.open(std::move(scenario), std::move(file));
    selectFocus();
}

void Workspace::openReplay(Recording recording) {
    suitLayersTo(*recording.orders.front().scenario);
    forgetLayers();
    document_.open(*recording.orders.front().scenario, std::nullopt, true,
                   std::exchange(recording.notes, {}));
    player_.showReplay(std::move(recording));
    selectFocus();
}

void Workspace::fork(Recording whole, const QString& title) {
    const Tick tick = player_.frame().tick;
    if (document_.readOnly()) {
        const QScopedValueRollback opening(forking_, true);
        const Selection selection = document_.selection();
        document_.open(*player_.frame().scenario, std::nullopt);
        document_.select(selection);
    }
    player_.branch(whole, tick);
    compareWith(std::make_unique<Comparison>(std::move(whole), title));
}

void Workspace::compareWith(std::unique_ptr<Comparison> comparison) {
    if (comparison) {
        requireComparable(player_.recording(), comparison->other());
    }
    comparison_ = std::move(comparison);
    followComparison();
    Q_EMIT comparisonChanged();
    Q_EMIT pictureChanged();
}

void Workspace::lookAs(const Workspace& other) {
    compareWith(other.comparison_ ? std::make_unique<Comparison>(*other.comparison_) : nullptr);
    setLayers(other.layers_);
    player_.setSpeed(other.player_.speed());
    player_.seek(other.player_.frame().tick);
    const UnitId unit = other.document_.selection().unit();
    document_.select(unit.text.empty() ? Selection() : Selection::of(unit));
}

void Workspace::showLayer(const std::string& layer, bool visible) {
    LayerSet layers = layers_;
    layers.toggle(layer, visible);
    setLayers(layers);
}

void Workspace::followComparison() {
    if (!comparison_ || player_.recording().empty()) {
        return;
    }
    try {
        requireComparable(player_.recording(), comparison_->other());
        comparison_->follow(player_.recording(), player_.frame().tick);
    } catch (const Failure& failure) {
        comparison_.reset();
        Q_EMIT comparisonChanged();
        Q_EMIT notice(QString("The comparison has ended. ") + failure.what());
    }
}

Recording Workspace::annotatedRun() const {
    Recording run = player_.recording();
    run.notes = document_.notes();
    // An edit that is undone takes its tick back.
    for (Note& note : run.notes) {
        note.tick = std::min(note.tick, run.end());
    }
    return run;
}

void Workspace::setLayers(const LayerSet& layers) {
    if (layers_ != layers) {
        layers_ = layers;
        Q_EMIT layersChanged();
        refresh();
    }
}

const Scenario& Workspace::shownScenario() const {
    const bool present = !document_.readOnly() && (player_.atEnd() || player_.run().catchingUp());
    return present ? *document_.scenario() : *player_.frame().scenario;
}

Terrain Workspace::shownTerrain() const {
    const Scenario& shown = shownScenario();
    if (player_.frame().openings.empty()) {
        return shown.terrain;
    }
    Scenario opened{.terrain = shown.terrain, .graphics = shown.graphics};
    opened.raiseWalls(player_.frame().openings);
    return opened.terrain;
}

GroundContent Workspace::groundContent(Perspective perspective) const {
    return {shownTerrain(),
            fields_,
            layersFrom(perspective),
            (document_.readOnly() ? shownScenario() : *document_.scenario()).backdrop,
            hiddenWaysOf(shownScenario()),
            darknessOf(shownScenario(), player_.frame().seconds)};
}

OverlayContent Workspace::overlayContent(Perspective perspective) const {
    return {&shownScenario(),
            &player_.frame(),
            layersFrom(perspective),
            focus_,
            document_.scenario().get(),
            routeExplainer_.explanation().get(),
            perspective,
            fields_.survey.get(),
            perspective == Perspective::Truth ? std::nullopt : fog_,
            comparison_ ? &comparison_->frame() : nullptr,
            comparison_ ? comparison_->parting() : nullptr,
            document_.notes(),
            {},
            fields_.patrols.get(),
            asker_.answer().get(),
            asker_.viewNumber()};
}

LayerSet Workspace::layersFrom(Perspective perspective) const {
    LayerSet layers = layers_.seenFrom(perspective);
    if (asker_.answer() && layers["answer"].visible) {
        layers = layers.forAnAnswer();
    }
    layers["opponent-view"].visible =
        layers["opponent-view"].visible && (!fog_ || perspective == Perspective::Truth);
    return layers;
}

void Workspace::setFog(std::optional<Side> side) {
    if (fog_ != side) {
        fog_ = side;
        player_.setFilter({player_.filter().hidden, player_.filter().words, side});
        Q_EMIT layersChanged();
        refresh();
    }
}

void Workspace::setComparing(bool comparing) {
    if (comparing_ != comparing) {
        comparing_ = comparing;
        refresh();
    }
}

void Workspace::setInquiring(bool inquiring) {
    if (inquiring_ != inquiring) {
        inquiring_ = inquiring;
        refresh();
    }
}

void Workspace::setSearchStep(std::optional<std::int64_t> step) {
    if (searchStep_ != step) {
        searchStep_ = step;
        refresh();
    }
}

void Workspace::mark(std::optional<Point> place) {
    if (marked_ != place) {
        marked_ = place;
        Q_EMIT pictureChanged();
    }
}

void Workspace::pointAt(std::optional<Point> place) {
    const Grid& grid = document_.scenario()->terrain.grid;
    const auto cellOf = [&](std::optional<Point> point) {
        return point ? grid.cellAt(*point) : Cell{-1, -1};
    };
    const bool newCell = cellOf(pointed_) != cellOf(place);
    pointed_ = place;
    if (newCell && layers_["cursor-view"].visible) {
        refresh();
    }
    Q_EMIT pointerMoved();
}

void Workspace::stopWork() {
    player_.stopPlanning();
    routeExplainer_.cancel();
    worker_.cancel();
}

void Workspace::suitLayersTo(const Scenario& scenario) {
    if (battleLayers_ != looksLikeABattle(scenario)) {
        layers_ = layers_.carriedOver(battleLayers_, looksLikeABattle(scenario));
        battleLayers_ = looksLikeABattle(scenario);
        Q_EMIT layersChanged();
    }
}

void Workspace::forgetLayers() {
    worker_.cancel();
    makers_ = std::make_shared<Makers>();
    asker_.forget();
    fields_ = {};
    focus_ = {};
    fog_.reset();
    player_.setFilter({});
    comparison_.reset();
    Q_EMIT comparisonChanged();
    pointed_.reset();
    marked_.reset();
    routeExplainer_.look(nullptr, {}, {});
}

void Workspace::selectFocus() {
    if (!focus_.text.empty()) {
        document_.select(Selection::of(focus_));
    }
}

void Workspace::refresh() {
    const Scenario& scenario = shownScenario();
    const Unit* selected = scenario.find(document_.selection().unit());
    const UnitId former = focus_;
    focus_ = focusIn(scenario, selected != nullptr && scenario.plansRoutes(*selected) ? selected->id : focus_,
                     fog_);
    if (focus_ != former) {
        searchStep_ = std::nullopt;
    }
    if (!player_.recording().empty()) {
        requestFields();
    }
    Q_EMIT pictureChanged();
}

void Workspace::requestFields() {
    const Recording& recording = player_.recording();
    FieldRequest request(player_.frame(), focus_, layers_);
    request.searchStep = searchStep_;
    for (const char* layer : {"danger", "opponent-view"}) {
        request.layers[layer].visible = request.layers[layer].visible || comparing_;
    }
    const Unit* asker = document_.scenario()->find(focus_);
    const Inquiry inquiry = asker != nullptr ? asker->inquiry : Inquiry();
    const bool needed = request.needsWorld() || (asker != nullptr && (inquiring_ || inquiry != Inquiry()));
    if (const Unit* unit = request.scenario->find(document_.selection().unit()); pointed_) {
        const Grid& grid = request.scenario->terrain.grid;
        const Sensor sensor = unit != nullptr ? unit->sensor : Sensor();
        request.cursor = {.position = grid.centreOf(grid.cellAt(*pointed_)),
                          .sensor = {.range = sensor.range, .eyeHeight = sensor.eyeHeight}};
    }
    const auto live = player_.atEnd() ? player_.run().world() : nullptr;
    worker_.submit([this, makers = makers_, request, inquiry, needed, live,
                    script = needed && !live ? recording.script() : Script(),
                    mark = upTo(recording.marks, player_.frame().tick).back()](const std::stop_token& stop) {
        const auto world = live || !needed ? live : makers->replayer.worldAt(script, mark, stop);
        return [this, world, inquiry, unit = request.unit,
                fields = makers->fields.make(request, world.get(), stop)] {
            fields_ = fields;
            fields_.setAnswer(asker_.answer(), asker_.viewNumber());
            routeExplainer_.look(world, unit, inquiry);
        };
    });
}

} // namespace defilade::ui
