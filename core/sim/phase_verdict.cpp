// How a battle ends.
#include "core/sim/world.h"

#include <fmt/format.h>

namespace defilade {

Strength World::strengthOf(Side side) const {
    const bool armed = std::ranges::any_of(
        agents_, [&](const Agent& agent) { return agent.unit.side == side && agent.unit.armed(); });
    Strength strength;
    for (const Agent& agent : agents_) {
        if (agent.unit.side == side && (!armed || agent.unit.armed())) {
            ++strength.all;
            strength.left += agent.ending ? 0 : 1;
            strength.arrived += !agent.ending && agent.arrived() && !agent.drills ? 1 : 0;
        }
    }
    return strength;
}

std::optional<std::pair<EventKind, std::string>> World::findVerdict() const {
    const std::array sides{strengthOf(Side::Blue), strengthOf(Side::Red)};
    const auto drawn = [&](std::string_view why) {
        return std::pair{EventKind::Drawn, fmt::format("It is a draw, with {} blue and {} red left: {}.",
                                                       sides[0].left, sides[1].left, why)};
    };
    if (sides[0].left + sides[1].left == 0) {
        return drawn("neither side has anyone");
    }
    for (const bool through : {false, true}) {
        for (std::size_t i = 0; i < 2; ++i) {
            const Strength& own = sides.at(i);
            const Strength& other = sides.at(1 - i);
            if (through ? own.arrived == own.left : other.left == 0) {
                const char* how = other.all == 0 ? " unopposed" : "";
                return std::pair{std::array{EventKind::BlueWon, EventKind::RedWon}.at(i),
                                 fmt::format("{} wins{}, with {} of {} left.",
                                             std::array{"Blue", "Red"}.at(i),
                                             through ? " by getting through" : how, own.left, own.all)};
            }
        }
    }
    const bool lost = std::ranges::count(agents_, Outcome::NoRoute, &Agent::outcome) > 0;
    if (seconds() - progressAt_ >= scenario_->combat.stalemate) {
        return drawn(fmt::format("{}nobody has been killed or got any farther for {}",
                                 lost ? "there is no way through, and " : "",
                                 formatSpan(scenario_->combat.stalemate)));
    }
    // Where a plan ends the run, it says how things went.
    if (errandsDone() && plans_.anyOver()) {
        return std::nullopt;
    }
    if (errandsDone()) {
        return drawn(lost ? "there is no way through" : "nobody has anywhere left to go");
    }
    return finished() ? std::optional(drawn("the time is up")) : std::nullopt;
}

void World::judgeBattle() {
    const bool noBattle = teams_.empty() || (!opposed_ && !scenario_->commands.empty());
    if (noBattle || (verdict_ && !edited_)) {
        verdict_ = noBattle ? std::nullopt : verdict_;
        return;
    }
    const auto getsOn = [&](const Agent& agent) {
        return agent.unit.goal && !agent.commanded() && agent.inPlay() && !agent.mind.arrived() &&
               (!agent.free(now_) || (!agent.unit.armed() && agent.outcome() == Outcome::Active) ||
                agent.urge.action == Urge::Action::Rest ||
                (agent.urge.action == Urge::Action::CarryOn && agent.moving(now_)));
    };
    progressAt_ = plans_.gettingOn() || std::ranges::any_of(agents_, getsOn) ? seconds() : progressAt_;
    // An edit may open a battle that was over.
    const std::optional<EventKind> before = std::exchange(verdict_, std::nullopt);
    const auto verdict = findVerdict();
    if (!verdict) {
        return;
    }
    verdict_ = verdict->first;
    std::ranges::for_each(agents_, [](Agent& agent) { agent.fighting.standsBy = false; });
    if (verdict_ != before) {
        events_.push_back({.tick = now_, .kind = verdict->first, .text = verdict->second});
    }
}

} // namespace defilade
