#include "ui/layers/fields.h"

#include "core/analysis/heat_maps.h"
#include "ui/layers/layer_kind.h"

namespace defilade::ui {

float Fields::valueAt(const Field& field, const Grid& grid, Point place) const {
    if (mesh && !field.triangles.empty()) {
        const auto found = std::ranges::equal_range(field.triangles, mesh->locate(place), {},
                                                    &std::pair<Mesh::Index, float>::first);
        return found.empty() ? noValue : found.front().second;
    }
    return field.values.cells().contains(grid.cellAt(place)) ? field.values.at(grid.cellAt(place)) : noValue;
}

FieldRequest::FieldRequest(const Frame& frame, UnitId focus, LayerSet shown)
    : scenario(breached(frame.scenario, frame.openings)), unit(std::move(focus)), layers(std::move(shown)) {
    const UnitFrame* state = frame.find(unit);
    light = scenario->visibilityAt(frame.seconds).roughLight();
    height = silhouetteOf(frame, unit).height;
    opponents = opponentsOf(frame, unit);
    if (state != nullptr) {
        beliefs = beliefsOf(frame, *state);
        stuck = state->status->outcome == Outcome::NoRoute;
    }
    if (beliefs) {
        believedAt = TickLength{scenario->tick}.secondsAt(beliefs->tick);
    }
}

bool FieldRequest::needsWorld() const {
    const Unit* focus = scenario->find(unit);
    if (stuck && layers["enclosure"].visible) {
        return true;
    }
    return focus != nullptr && std::ranges::any_of(layerKinds(), [&](const LayerKind& kind) {
               return layers[kind.name].visible && kind.needsAgent != nullptr && kind.needsAgent(*focus);
           });
}

UnitId focusIn(const Scenario& scenario, const UnitId& wanted, std::optional<Side> side) {
    const auto fit = [&](const Unit& unit) {
        return unit.side == side.value_or(unit.side) && scenario.plansRoutes(unit);
    };
    if (const Unit* unit = scenario.find(wanted); unit != nullptr && fit(*unit)) {
        return wanted;
    }
    if (const Unit* unit = scenario.find(wanted); unit != nullptr && fit(scenario.leaderOf(*unit))) {
        return scenario.leaderOf(*unit).id;
    }
    auto first = std::ranges::find_if(scenario.units, [&](const Unit& unit) {
        return fit(unit) && (unit.goal || looksLikeABattle(scenario));
    });
    if (first == scenario.units.end()) {
        first = std::ranges::find_if(scenario.units, fit);
    }
    return first == scenario.units.end() ? UnitId() : first->id;
}

Fields FieldMaker::make(const FieldRequest& request, const World* world, const std::stop_token& stop) {
    Fields fields;
    const SimState* state = world != nullptr ? &world->state() : nullptr;
    if (state == nullptr && request.needsWorld()) {
        state = recalled(request, stop);
        if (state != nullptr) {
            fields.remark = QString::fromStdString("Costs and danger are drawn from what it believed at " +
                                                   formatDuration(request.believedAt) +
                                                   ", as this replay cannot be run again.");
        }
    }
    const Agent* agent = state != nullptr ? state->find(request.unit) : nullptr;
    const Group* group = agent != nullptr ? &state->groups[agent->group] : nullptr;
    const double seconds = state != nullptr ? state->seconds : 0;
    if (agent != nullptr && agent->travels()) {
        fields.mesh = agent->navigation.mobility.mesh;
    }
    const auto search = [&] {
        return agent != nullptr && agent->travels() ? searchOf(*agent, request.searchStep, stop) : nullptr;
    };
    for (const LayerKind& kind : layerKinds()) {
        if (!request.layers[kind.name].visible || kind.field == nullptr) {
            continue;
        }
        FieldContext context{request, agent, group, seconds, search, fields, memories_[kind.name], stop};
        if (const FieldPtr field = kind.field(context); field && !field->values.untouched()) {
            fields.byLayer[kind.name] = field;
        }
    }
    return fields;
}

const SimState* FieldMaker::recalled(const FieldRequest& request, const std::stop_token& stop) {
    if (!request.beliefs) {
        return nullptr;
    }
    if (const std::tuple source{request.scenario, request.unit, *request.beliefs}; source != recalledFrom_) {
        recalled_ =
            stateFromBeliefs(*request.scenario, request.unit, *request.beliefs, request.believedAt, stop);
        recalledFrom_ = source;
    }
    return &recalled_.value();
}

std::shared_ptr<const ShownSearch> FieldMaker::searchOf(const Agent& agent, std::optional<std::int64_t> step,
                                                        const std::stop_token& stop) {
    const std::shared_ptr<const LegPlanner>& search = agent.navigation.main.search();
    if (!search) {
        return nullptr;
    }
    if (search == search_ && step == shown_->step) {
        return shown_;
    }
    std::optional<Point> latest;
    const auto note = [&](Point place, Cost /*f*/) { latest = place; };
    const auto shown = std::make_shared<LegPlanner>(
        step ? search->afresh(search->planner(), *step, note, stop) : search->inFull(stop));
    shown_ = std::make_shared<ShownSearch>(ShownSearch{shown, shown->map(), step, latest});
    search_ = search;
    return shown_;
}

void Fields::setAnswer(AnswerPtr shown, std::size_t view) {
    answer = std::move(shown);
    answerView = answer && view < answer->views.size() ? &answer->views[view] : nullptr;
    byLayer.erase("answer");
    if (answerView != nullptr) {
        byLayer["answer"] = {answer, &answerView->field};
    }
}

} // namespace defilade::ui
