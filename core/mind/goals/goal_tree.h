#pragma once

#include "core/mind/situation.h"

namespace defilade {

/// A goal: an atomic one, or a composite that is planned into parts as it goes.
struct GoalNode {
    enum class Kind : std::uint8_t {
        Advance,
        Attack,
        Avoid,
        Rest,
        // The rest are atomic.
        FollowRoute,
        Search,
        EnterCover,
        LieDown,
        Shoot,
        BreakContact,
        Hide,
        Recover,
    };
    enum class Progress : std::uint8_t { Waiting, Running, Done, Skipped, Failed };

    Kind kind = Kind::Advance;
    Progress progress = Progress::Waiting;
    std::vector<GoalNode> parts;
    double since = 0; ///< The second from which it counts its patience.

    bool over() const { return progress != Progress::Waiting && progress != Progress::Running; }
};

/// As in "enter cover".
std::string_view nameOf(GoalNode::Kind kind);

/// Carries one goal through, part by part.
class GoalTree {
public:
    /// Drops the present goal.
    void begin(Goal goal) {
        root_ = {static_cast<GoalNode::Kind>(goal)};
        quarry_ = {};
    }

    Decision pursue(const Situation& situation) { return decision_ = pursue(root_, situation); }

    const GoalNode& root() const { return root_; }

    /// Whom it is attacking; empty for nobody.
    const UnitId& quarry() const { return quarry_; }

private:
    Decision pursue(GoalNode& node, const Situation& situation);
    Decision inTurn(GoalNode& node, const Situation& situation);
    Decision attack(GoalNode& node, const Situation& situation);
    Decision search(GoalNode& node, bool fresh, const Situation& situation);
    Decision shoot(GoalNode& node, const Situation& situation);
    Decision breakContact(GoalNode& node, bool fresh, const Situation& situation);

    /// Sends it on `sideTrip` if the node is `fresh`, and follows how that goes.
    Decision run(GoalNode& node, bool fresh, Decision sideTrip, const Situation& situation);

    GoalNode root_;
    Decision decision_;
    UnitId quarry_;
    std::optional<Point> brokeAt_; ///< Where it last broke contact.
    bool dashing_ = false;
    int attempts_ = 0;
};

} // namespace defilade
