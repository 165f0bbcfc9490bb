#include "core/analysis/fields.h"

#include "core/tactics/corners.h"

namespace defilade {
namespace {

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

float valueIn(SearchValue value, const SearchMap::Node& node) {
    switch (value) {
    case SearchValue::G:
        return node.g;
    case SearchValue::H:
        return node.h;
    case SearchValue::F:
        return node.g + node.h;
    case SearchValue::Frontier:
        break;
    }
    return node.status == NodeStatus::Open ? 1 : noValue;
}

std::string methodOf(const ShownSearch& shown, const Agent& agent) {
    if (shown.step) {
        return "After " + std::to_string(*shown.step) + " expansions";
    }
    const std::string target = agent.navigation.main.targets().size() > 1 ? "the next waypoint" : "the goal";
    if (agent.unit.planner == Planner::AStar) {
        return "Searched towards " + target + " (A*)";
    }
    return "Searched from " + target +
           (shown.search->graph().landmarks() ? " (D* Lite, landmarks)" : " (D* Lite)");
}

} // namespace

Field scaledField(Raster<float> values, std::string note) {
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
                if (count++ % every == 0) {
                    sample.push_back(value);
                }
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

Field searchField(SearchValue value, const ShownSearch& shown, const Agent& agent) {
    const SearchMap& map = shown.map;
    const Raster<float> values = derived(map.status, NodeStatus::Unreached, [&](Cell cell) {
        return valueIn(value, {0, map.status.at(cell), map.g.at(cell), map.h.at(cell)});
    });
    Field field =
        value == SearchValue::Frontier ? Field{values} : scaledField(values, methodOf(shown, agent));
    for (const SearchMap::Node& node : map.triangles) {
        if (const float figure = valueIn(value, node); !std::isnan(figure)) {
            field.triangles.emplace_back(node.triangle, figure);
        }
    }
    return field;
}

Field repairField(const LegPlanner& search) {
    Field field{{search.graph().grid(), noValue}};
    search.forEachRepairedCell([&](Cell cell) { field.values.set(cell, 1); });
    return field;
}

Field costToGoalField(const LegPlanner& search, const Polyline& targets, const std::stop_token& stop) {
    const TerrainGraph& graph = search.graph();
    return scaledField(costToGoal(graph, targets.back(), stop), targets.size() == 1
                                                                    ? "As the unit believes it"
                                                                    : "As believed, leaving out waypoints");
}

Field dangerField(const DangerField& danger) {
    Field field{derived(danger.seen(), std::uint8_t{0},
                        [&](Cell cell) {
                            const std::uint8_t level = danger.seen().at(cell);
                            return level > 0 ? static_cast<float>(DangerField::chargeFor(level)) : noValue;
                        }),
                0, DangerField::seenCharge, true, "Added cost of each metre, before weighting"};
    const CellRect& cells = danger.seen().cells();
    danger.addedDanger().forEachDifference({cells.right, cells.bottom, 0}, [&](Cell cell) {
        // The thesis's outer charge is everywhere, and would only veil the map.
        if (const float addedDanger = danger.addedDanger().at(cell);
            !danger.byCell() || addedDanger >= DangerField::standOffCharge) {
            field.values.set(cell, addedDanger +
                                       static_cast<float>(DangerField::chargeFor(danger.seen().at(cell))));
        }
    });
    danger.standOffEdges().forEachDifference({cells.right, cells.bottom, 0}, [&](Cell cell) {
        if (danger.standOffEdges().at(cell) == 0xFF) {
            field.values.set(cell, DangerField::standOffCharge);
        }
    });
    return field;
}

Field combatField(const Scenario& scenario, const Agent& agent, const Group& group, double seconds,
                  std::optional<DangerLayer> layer, ViewCache& views) {
    constexpr double mostCells = 400;
    const Grid& grid = scenario.terrain.grid;
    const auto reach = static_cast<int>(std::min(scenario.combat.horizon() / grid.cellSize, mostCells));
    const CellRect window =
        CellRect::of(grid.cellAt(agent.body.position)).grown(reach + 1).within(grid.cells());
    const CombatDanger danger(scenario, agent.unit, agent.beliefs, group, seconds, views);
    const std::vector<float> levels = layer ? danger.levels(*layer, window) : danger.fused(window);
    const std::vector<float> open = danger.levels(DangerLayer::Terrain, window);
    // The scales are fixed, so that a colour means the same from one moment to the next.
    Field field{
        .values = {grid, noValue}, .high = 5 * DangerField::seenCharge, .note = "All dangers together"};
    if (layer) {
        field.high = layer == DangerLayer::Sight ? 3 : 1;
        field.note = "Before it is weighted";
    }
    if (!agent.report().heedsCombatDanger) {
        field.note = "What it is doing now ignores this";
    }
    window.forEach([&](Cell cell) {
        const double level = levels[window.indexOf(cell)];
        const double value = layer ? level : DangerField::seenCharge * level;
        // Open ground alone would veil the whole of the fused map.
        const double veil =
            layer ? 0 : agent.unit.soldiering.fears.front() * open[window.indexOf(cell)] * 1.001;
        const bool telling = level > veil;
        if (telling && !isSolid(scenario, cell)) {
            field.values.set(cell, static_cast<float>(std::min(value, field.high)));
        }
    });
    if (layer) {
        return field;
    }
    const Raster<std::uint8_t>& standOffs = agent.navigation.danger.field().standOffEdges();
    standOffs.forEachDifference({standOffs.cells().right, standOffs.cells().bottom, 0}, [&](Cell cell) {
        if (standOffs.at(cell) == 0xFF) {
            field.values.set(cell, DangerField::standOffCharge);
            field.overflows = true;
        }
    });
    return field;
}

void markViewshed(const Viewshed& viewshed, Field& field) {
    viewshed.window.forEach([&](Cell cell) {
        if (viewshed.contains(cell)) {
            field.values.set(cell, 1);
        }
    });
}

} // namespace defilade
