#pragma once

#include "core/mind/goals/arbiter.h"
#include "core/mind/goals/goal_tree.h"

namespace defilade {

Stimuli stimuliOf(const Situation& situation);

/// A mind in three layers: control, which chooses a goal and ends it; that goal's tree; and reflexes, which
/// run beside it.
class GoalMind {
public:
    enum class Reflex : std::uint8_t { None, Drop, ReturnFire };

    explicit GoalMind(Random luck) : arbiter_(luck) {}

    Urge think(const Situation& present);

    const Arbiter& arbiter() const { return arbiter_; }
    const GoalNode& goal() const { return tree_.root(); }
    Reflex reflex() const { return reflex_; }

private:
    Arbiter arbiter_;
    GoalTree tree_;
    Urge urge_;
    Reflex reflex_ = Reflex::None;
    std::optional<double> choseAt_;
};

} // namespace defilade
