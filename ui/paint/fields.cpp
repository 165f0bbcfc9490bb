#include "ui/paint/fields.h"

#include "core/base/text.h"
#include "core/sim/frame.h"

namespace defilade::ui {
namespace {

constexpr float noValue = std::numeric_limits<float>::quiet_NaN();

/// `valueAt(cell)` wherever `source` is not `blank`.
template <class T, class ValueAt>
Raster<float> derived(const Raster<T>& source, T blank, ValueAt valueAt) {
    const CellRect& cells = source.cells();
    Raster<float> values(cells.right, cells.bottom, noValue);
    std::vector<float> block;
    for (const CellRect& tile : source.tilesThatDiffer({cells.right, cells.bottom, blank})) {
        block.clear();
        tile.forEach([&](Cell cell) { block.push_back(valueAt(cell)); });
        values.write(tile, block);
    }
    return values;
}

void markViewshed(const Viewshed& viewshed, Field& field) {
    viewshed.window.forEach([&](Cell cell) {
        if (viewshed.contains(cell)) {
            field.values.set(cell, 1);
        }
    });
}

float valueIn(Layer layer, const SearchMap::Node& node) {
    switch (layer) {
    case Layer::GCost:
        return node.g;
    case Layer::HCost:
        return node.h;
    case Layer::FCost:
        return node.g + node.h;
    default:
        return node.status == NodeStatus::Open ? 1 : noValue;
    }
}

Field fieldOfSearch(Layer layer, const ShownSearch& shown, const Agent& agent) {
    const SearchMap& map = shown.map;
    const QString target = agent.navigator.targets().size() > 1 ? "the next waypoint" : "the goal";
    const QString how =
        shown.search->graph().landmarks() ? "D* Lite by landmarks, from " : "D* Lite, searching from ";
    const QString note =
        agent.unit.planner == Planner::DStarLite ? how + target : "A*, searching towards " + target;
    const Raster<float> values = derived(map.status, NodeStatus::Unreached, [&](Cell cell) {
        return valueIn(layer, {0, map.status.at(cell), map.g.at(cell), map.h.at(cell)});
    });
    Field field =
        layer == Layer::Frontier
            ? Field{values}
            : scaledField(values, shown.step ? QString("After %L1 expansions").arg(*shown.step) : note);
    for (const SearchMap::Node& node : map.triangles) {
        if (const float value = valueIn(layer, node); !std::isnan(value)) {
            field.triangles.emplace_back(node.triangle, value);
        }
    }
    return field;
}

Field fieldOfRepair(const LegPlanner& search) {
    Field field{{search.graph().grid(), noValue}};
    search.forEachRepairedCell([&](Cell cell) { field.values.set(cell, 1); });
    return field;
}

bool hasSearchLayer(const Agent* agent, Layer layer) {
    return needsWorld(layer) && !isBattleLayer(layer) && agent != nullptr &&
           (agent->unit.goal || (agent->navigator.search() && layer != Layer::CostToGoal));
}

std::shared_ptr<const Survey> surveyOf(const Agent* agent) {
    return agent != nullptr && agent->inPlay() ? agent->fighting.survey : nullptr;
}

} // namespace

float Fields::valueAt(const Field& field, const Grid& grid, Point place) const {
    if (mesh && !field.triangles.empty()) {
        const auto found = std::ranges::equal_range(field.triangles, mesh->locate(place), {},
                                                    &std::pair<Mesh::Index, float>::first);
        return found.empty() ? noValue : found.front().second;
    }
    return field.values.cells().contains(grid.cellAt(place)) ? field.values.at(grid.cellAt(place)) : noValue;
}

Field scaledField(Raster<float> values, QString note) {
    Field field{std::move(values), std::numeric_limits<double>::max(), 0, false, std::move(note)};
    const CellRect& cells = field.values.cells();
    const std::vector<CellRect> tiles = field.values.tilesThatDiffer({cells.right, cells.bottom, noValue});
    const std::size_t every = tiles.size() > 16 ? 17 : 1;
    std::vector<float> sample;
    std::size_t count = 0;
    for (const CellRect& tile : tiles) {
        for (const float value : field.values.read(tile)) {
            if (!std::isnan(value)) {
                field.low = std::min<double>(field.low, value);
                field.high = std::max<double>(field.high, value);
                sample.insert(sample.end(), count++ % every == 0 ? 1 : 0, value);
            }
        }
    }
    if (sample.empty()) {
        field.low = 0;
        return field;
    }
    const auto percentile = [&](std::size_t which) -> double {
        const auto place = sample.begin() + static_cast<std::ptrdiff_t>((sample.size() - 1) * which / 100);
        std::ranges::nth_element(sample, place);
        return *place;
    };
    const double third = percentile(75);
    if (const double fence = third + 1.5 * (third - percentile(25)); fence < field.high) {
        field.overflows = true;
        field.high = std::min(fence, percentile(99));
    }
    return field;
}

FieldRequest::FieldRequest(const Frame& frame, UnitId focus, const LayerSet& shown)
    : scenario(breached(frame.scenario, frame.openings)), unit(std::move(focus)), layers(shown) {
    const Unit* watched = scenario->find(unit);
    const UnitFrame* state = frame.find(unit);
    const Silhouette shape = Silhouette::of(*scenario, watched != nullptr ? *watched : Unit(),
                                            state != nullptr ? state->status->gait : Gait::Walk);
    const Visibility visibility = Visibility::of(scenario->weather, scenario->start.after(frame.seconds));
    height = shape.height;
    for (const UnitFrame& other : frame.units) {
        if (opposed(other.unit->side, watched != nullptr ? watched->side : Side::Blue) &&
            !outOfAction(other.status->outcome)) {
            opponents.push_back(visibility.limited(other.viewpoint(), shape.signature));
        }
    }
    for (const Outsider& other : frame.outsiders) {
        if (opposed(other.report.side, watched != nullptr ? watched->side : Side::Blue) && other.active()) {
            opponents.push_back(visibility.limited(other.viewpoint(), shape.signature));
        }
    }
}

bool FieldRequest::needsWorld() const {
    const Unit* focus = scenario->find(unit);
    return focus != nullptr && std::ranges::any_of(allLayers, [&](const LayerInfo& info) {
               return layers[info.layer].visible &&
                      (info.layer == Layer::Comparisons
                           ? focus->inquiry != Inquiry()
                           : ui::needsWorld(info.layer) && (!isBattleLayer(info.layer) || focus->armed()) &&
                                 (info.layer != Layer::Mesh || focus->graph != GraphKind::Grid));
           });
}

UnitId focusIn(const Scenario& scenario, const UnitId& wanted, std::optional<Side> side) {
    const auto fit = [&](const Unit& unit) {
        return unit.side == side.value_or(unit.side) && scenario.reckons(unit);
    };
    if (const Unit* unit = scenario.find(wanted); unit != nullptr && fit(*unit)) {
        return wanted;
    }
    const auto first = std::ranges::find_if(scenario.units, fit);
    return first == scenario.units.end() ? UnitId() : first->id;
}

Fields FieldMaker::make(const FieldRequest& request, const World* world, const std::stop_token& stop) {
    Fields fields;
    if (world == nullptr && request.needsWorld()) {
        fields.remark =
            "Search and danger layers are unavailable: today's models do not reproduce this replay.";
    }
    const Agent* agent = world != nullptr ? world->find(request.unit) : nullptr;
    if (agent != nullptr && agent->travels()) {
        fields.mesh = agent->mobility.mesh;
        followSearch(*agent, request.searchStep, stop);
    }
    fields.survey = request.layers[Layer::Positions].visible ? surveyOf(agent) : nullptr;
    for (const LayerInfo& info : allLayers) {
        std::shared_ptr<const Field> field;
        if (!request.layers[info.layer].visible || info.layer == Layer::Mesh) {
            continue;
        }
        if (info.layer == Layer::OpponentView) {
            field = viewField(request, stop);
        } else if (info.layer == Layer::CursorView && request.cursor) {
            field = cursorField(request.scenario, *request.cursor, stop);
        } else if (isDangerLayer(info.layer) && agent != nullptr && agent->unit.armed()) {
            field = agent->inPlay() ? battle_.make(info.layer, *world, *agent) : nullptr;
        } else if (hasSearchLayer(agent, info.layer)) {
            field = info.layer == Layer::Danger ? dangerField(agent->danger.field())
                                                : searchField(info.layer, *agent, stop);
        }
        if (field && !field->values.untouched()) {
            fields.byLayer[info.layer] = field;
            fields.search = isCostLayer(info.layer) || info.layer == Layer::Frontier ? shown_ : fields.search;
        }
    }
    return fields;
}

void FieldMaker::followSearch(const Agent& agent, std::optional<std::int64_t> step,
                              const std::stop_token& stop) {
    if (search_ == agent.navigator.search() && step == (shown_ ? shown_->step : std::nullopt)) {
        return;
    }
    shown_.reset();
    ofSearch_.clear();
    search_ = agent.navigator.search();
    if (search_ && step) {
        std::optional<Point> latest;
        const auto partial = std::make_shared<LegPlanner>(search_->afresh(
            search_->planner(), *step, [&](Point place, Cost /*f*/) { latest = place; }, stop));
        shown_ = std::make_shared<ShownSearch>(ShownSearch{partial, partial->map(), step, latest});
    }
}

std::shared_ptr<const Field> FieldMaker::searchField(Layer layer, const Agent& agent,
                                                     const std::stop_token& stop) {
    std::shared_ptr<const Field>& field = ofSearch_[layer];
    if (field || !search_) {
        return field;
    }
    if (layer == Layer::Repair) {
        return field = std::make_shared<Field>(fieldOfRepair(shown_ ? *shown_->search : *search_));
    }
    shown_ = shown_ ? shown_ : std::make_shared<ShownSearch>(ShownSearch{search_, search_->map()});
    if (layer == Layer::CostToGoal) {
        const TerrainGraph& graph = search_->graph();
        const Cell goal = graph.grid().cellAt(agent.unit.goal.value_or(Point()));
        const char* note =
            agent.unit.waypoints.empty() ? "As the unit believes it" : "As believed, leaving out waypoints";
        field = std::make_shared<Field>(scaledField(costToGoal(graph, goal, stop), note));
    } else {
        field = std::make_shared<Field>(fieldOfSearch(layer, *shown_, agent));
    }
    return field;
}

std::shared_ptr<const Field> FieldMaker::dangerField(const DangerField& danger) {
    if (ofDanger_ && danger.seen() == danger_.seen() && danger.standOffEdges() == danger_.standOffEdges() &&
        danger.unease() == danger_.unease()) {
        return ofDanger_;
    }
    danger_ = danger;
    Field field{derived(danger.seen(), std::uint8_t{0},
                        [&](Cell cell) {
                            const std::uint8_t level = danger.seen().at(cell);
                            return level > 0 ? static_cast<float>(DangerField::chargeFor(level)) : noValue;
                        }),
                0, DangerField::seenCharge, true, "Added cost of each metre, before weighting"};
    const CellRect& cells = danger.seen().cells();
    danger.unease().forEachDifference({cells.right, cells.bottom, 0}, [&](Cell cell) {
        // The thesis's outer charge is everywhere, and would only veil the map.
        if (const float unease = danger.unease().at(cell);
            !danger.byCell() || unease >= DangerField::standOffCharge) {
            field.values.set(cell,
                             unease + static_cast<float>(DangerField::chargeFor(danger.seen().at(cell))));
        }
    });
    danger.standOffEdges().forEachDifference({cells.right, cells.bottom, 0}, [&](Cell cell) {
        if (danger.standOffEdges().at(cell) == 0xFF) {
            field.values.set(cell, DangerField::standOffCharge);
        }
    });
    return ofDanger_ = std::make_shared<Field>(std::move(field));
}

std::shared_ptr<const Field> FieldMaker::viewField(const FieldRequest& request, const std::stop_token& stop) {
    const Scenario& scenario = *request.scenario;
    const bool sameLand = viewed_ && viewed_->height == request.height &&
                          viewed_->scenario->grounds == scenario.grounds &&
                          viewed_->scenario->terrain == scenario.terrain;
    if (sameLand && viewed_->opponents == request.opponents) {
        return ofView_;
    }
    Field field{{scenario.terrain.grid, noValue}};
    std::vector<std::shared_ptr<const Viewshed>> viewsheds;
    for (const Viewpoint& opponent : request.opponents) {
        const std::size_t place = viewsheds.size();
        const bool kept = sameLand && place < viewsheds_.size() && viewed_->opponents[place] == opponent;
        const Viewshed& viewshed = *viewsheds.emplace_back(
            kept ? viewsheds_[place]
                 : std::make_shared<Viewshed>(
                       computeViewshed(scenario.terrain, scenario.grounds, opponent, request.height, stop)));
        markViewshed(viewshed, field);
    }
    viewed_ = request;
    viewsheds_ = std::move(viewsheds);
    return ofView_ = std::make_shared<Field>(std::move(field));
}

std::shared_ptr<const Field> FieldMaker::cursorField(const ScenarioPtr& scenario, const Viewpoint& cursor,
                                                     const std::stop_token& stop) {
    if (probed_ != std::pair{scenario, cursor}) {
        Field field{.values = {scenario->terrain.grid, noValue},
                    .note = QString("Seen from %1 m up, to %2")
                                .arg(cursor.sensor.eyeHeight)
                                .arg(formatDistance(cursor.sensor.range).c_str())};
        markViewshed(computeViewshed(scenario->terrain, scenario->grounds, cursor, Unit().height, stop),
                     field);
        probed_ = {scenario, cursor};
        ofCursor_ = std::make_shared<Field>(std::move(field));
    }
    return ofCursor_;
}

} // namespace defilade::ui
