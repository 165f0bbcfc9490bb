#pragma once

#include "core/mind/mind.h"

namespace defilade {

/// A decision that was made outside the program, and the second from which it holds.
struct ScriptLine {
    double seconds = 0;
    Decision::Action action = Decision::Action::FollowRoute;
    Point place;
    Gait gait = Gait::Walk;
    UnitId fireAt;
    std::string reason;

    bool operator==(const ScriptLine&) const = default;

    /// Throws Failure if there is no action or gait of that name, or the place is not finite.
    static ScriptLine of(double seconds, std::string_view action, Point place, std::string_view gait,
                         std::string_view fireAt, std::string_view reason);

    /// As Unit::script holds it, with tabs between its parts and a line break at its end.
    std::string text() const;
};

/// A function of the program that embeds the core, such as one in Python.
struct Thinker {
    /// `memory` is the unit's own, and `draw` its next random number from 0 to 1. With no answer, it goes on
    /// as it was.
    std::function<std::optional<ScriptLine>(const Situation& situation, std::string& memory, double draw)>
        think;
};

/// Asks its unit's Thinker; or, with none, follows its script. A run's decisions are saved as that script, so
/// the run can be made again without the function.
class ScriptMind : public CopyableMind<ScriptMind> {
public:
    ScriptMind(const Scenario& scenario, const Unit& unit, std::uint64_t seed);

    Decision think(const Situation& situation) override;
    Decision thinkUnderOrders(const Situation& situation) override { return think(situation); }
    Decision thinkAsFollower(const Situation& situation) override { return think(situation); }
    bool suits(const Scenario& /*scenario*/, const Unit& unit) const override {
        return unit.script == *script_;
    }

    /// Its present decision, as of when it first made it. Nothing until it has thought.
    const std::optional<ScriptLine>& latest() const { return latest_; }

private:
    /// The last line that is due, if that is a new one. Throws Failure.
    std::optional<ScriptLine> readOn(double now);

    std::shared_ptr<const Thinker> thinker_;
    std::shared_ptr<const std::string> script_;
    std::size_t read_ = 0; ///< Bytes of it.
    std::string memory_;
    Random random_;
    Grid grid_;
    double thoughtAt_ = -1;
    std::optional<ScriptLine> latest_;
};

} // namespace defilade
