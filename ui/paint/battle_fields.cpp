#include "core/agent/corners.h"
#include "ui/paint/fields.h"

namespace defilade::ui {

std::shared_ptr<const Field> BattleFields::make(Layer layer, const World& world, const Agent& agent) {
    constexpr double mostCells = 400;
    const Grid& grid = world.scenario()->terrain.grid;
    if (std::exchange(scenario_, world.scenario()) != world.scenario()) {
        views_ = {};
    }
    const auto reach = static_cast<int>(std::min(scenario_->combat.horizon() / grid.cellSize, mostCells));
    const BattleDanger danger =
        world.dangerOf(agent, CellRect::of(grid.cellAt(agent.body.position)).grown(reach + 1), views_);
    const bool fused = layer == Layer::Danger;
    const auto own = static_cast<DangerLayer>(static_cast<int>(layer) - static_cast<int>(Layer::OpenGround));
    const bool heeded = !agent.drills || agent.unit.soldiering.bounds();
    // The scales are fixed, so that a colour means the same from one moment to the next.
    Field field{.values = {grid, std::numeric_limits<float>::quiet_NaN()},
                .high = fused ? 5 * DangerField::seenCharge : 1.0 + (own == DangerLayer::Sight ? 2 : 0),
                .note = fused ? "Fused; clear if merely open" : "Before it is weighted"};
    field.note = heeded ? field.note : "Its base behaviour ignores this";
    danger.window().forEach([&](Cell cell) {
        const double value = fused ? DangerField::seenCharge * danger.fused(cell) : danger.level(own, cell);
        // Open ground alone would veil the whole of the fused map.
        const bool telling =
            fused ? danger.fused(cell) > agent.unit.soldiering.fears.front() * 1.001 : value > 0;
        if (fused && agent.danger.field().standOffEdges().at(cell) == 0xFF) {
            field.values.set(cell, DangerField::standOffCharge);
            field.overflows = true;
        } else if (telling && !isSolid(*scenario_, cell)) {
            field.values.set(cell, static_cast<float>(std::min(value, field.high)));
        }
    });
    std::shared_ptr<const Field>& kept = made_[layer];
    if (!kept || kept->values != field.values || kept->note != field.note) {
        kept = std::make_shared<Field>(std::move(field));
    }
    return kept;
}

} // namespace defilade::ui
