#include "ui/document/workspace.h"

namespace defilade::ui {

Workspace::Workspace() {
    connect(&player_, &Player::frameChanged, this, &Workspace::refresh);
    connect(&document_, &Document::selectionChanged, this, &Workspace::refresh);
    connect(&document_, &Document::edited, this, &Workspace::pictureChanged);
    connect(&document_, &Document::refused, this, &Workspace::notice);
    connect(&player_, &Player::notice, this, &Workspace::notice);
    connect(&worker_, &Worker::failed, this, &Workspace::notice);
}

void Workspace::openScenario(Scenario scenario, std::optional<ScenarioFile> file) {
    forgetLayers();
    document_.open(std::move(scenario), std::move(file));
    selectFocus();
}

void Workspace::openReplay(Recording recording) {
    forgetLayers();
    document_.open(*recording.orders.front().scenario, std::nullopt, true);
    player_.showReplay(std::move(recording));
    selectFocus();
}

void Workspace::setLayers(const LayerSet& layers) {
    if (std::exchange(layers_, layers) != layers) {
        Q_EMIT layersChanged();
        refresh();
    }
}

const Scenario& Workspace::shownScenario() const {
    const bool present = !document_.readOnly() && (player_.atEnd() || player_.run().catchingUp());
    return present ? *document_.scenario() : *player_.frame().scenario;
}

void Workspace::pointAt(std::optional<Point> place) {
    const Grid& grid = document_.scenario()->terrain.grid;
    const auto cellOf = [&](std::optional<Point> point) {
        return point ? grid.cellAt(*point) : Cell{-1, -1};
    };
    if (cellOf(std::exchange(pointed_, place)) != cellOf(place) && layers_[Layer::CursorView].visible) {
        refresh();
    }
}

void Workspace::stopWork() {
    player_.stopPlanning();
    worker_.cancel();
}

void Workspace::forgetLayers() {
    worker_.cancel();
    makers_ = std::make_shared<Makers>();
    fields_ = {};
    focus_ = {};
    pointed_.reset();
}

void Workspace::selectFocus() {
    if (!focus_.text.empty()) {
        document_.select(Selection::of(focus_));
    }
}

void Workspace::refresh() {
    const Scenario& scenario = shownScenario();
    const Unit* selected = scenario.find(document_.selection().unit());
    focus_ = focusIn(scenario, selected != nullptr && selected->goal ? selected->id : focus_);
    if (!player_.recording().empty()) {
        requestFields();
    }
    Q_EMIT pictureChanged();
}

void Workspace::requestFields() {
    const Recording& recording = player_.recording();
    FieldRequest request(player_.frame(), focus_, layers_);
    if (const Unit* unit = request.scenario->find(document_.selection().unit()); pointed_) {
        const Grid& grid = request.scenario->terrain.grid;
        const Sensor sensor = unit != nullptr ? unit->sensor : Sensor();
        request.cursor = {.position = grid.centreOf(grid.cellAt(*pointed_)),
                          .sensor = {.range = sensor.range, .eyeHeight = sensor.eyeHeight}};
    }
    worker_.submit([this, makers = makers_, request, live = player_.atEnd() ? player_.run().world() : nullptr,
                    orders = recording.orders,
                    mark = upTo(recording.marks, player_.frame().tick).back()](const std::stop_token& stop) {
        const auto world =
            live || !request.needsWorld() ? live : makers->replayer.worldAt(orders, mark, stop);
        return [this, fields = makers->fields.make(request, world.get(), stop)] {
            if (std::exchange(fields_, fields) != fields) {
                Q_EMIT pictureChanged();
            }
        };
    });
}

} // namespace defilade::ui
