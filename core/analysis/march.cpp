#include "core/analysis/march.h"

#include "core/base/cancel.h"
#include "core/unit/pushing_on.h"

namespace defilade {

March::March(const Scenario& scenario, const Unit& unit, Point from, double setsOut, double metres,
             const Tiredness& state)
    : scenario_(&scenario),
      unit_(&unit),
      setsOut_(setsOut),
      metres_(metres),
      body_{from, directionOf(unit.facing)} {
    body_.putAt(scenario.terrain, from);
    body_.tiredness = state;
    body_.tiredness.mateSpent = false;
    body_.light = scenario.visibilityAt(setsOut).light;
    samples_.push_back({0, 0, state.strain.rectal, state.strain.litres});
}

void March::step(Point target, std::optional<Point> beyond) {
    constexpr double pause = 5;
    const double longestRest =
        6 * 3600 + unit_->stamina.sleep; // With some settings, it would never be rested.
    Tiredness& state = body_.tiredness;
    if (state.haltDue && state.stood == 0 && metres_ - body_.travelled < pushesOnWithin(body_, *unit_)) {
        state.skipHalt();
    }
    halts_ += state.wantsRest() ? 1 : 0;
    for (const double began = seconds_; state.wantsRest() && seconds_ - began < longestRest;
         halted_ += pause) {
        body_.speed = 0;
        pass({pause});
    }
    state.weary = false;
    const double moment = std::min(scenario_->terrain.grid.cellSize / 16 / scenario_->speedOf(*unit_), 30.0);
    if (searching_) {
        body_.speedLimit = body_.searchingPace(*scenario_, *unit_);
    } else {
        body_.effort = 1 / slowness_;
    }
    const double work = body_.work;
    const double travelled = body_.travelled;
    const double taken = moment - body_.walk(*scenario_, *unit_, target, moment, beyond);
    moving_ += taken;
    pass({taken, body_.work - work, body_.travelled - travelled});
}

void March::obey(const Command& command) {
    searching_ = command.kind == "search";
    body_.gait = command.gait;
}

void March::wait(double seconds) {
    const int parts = static_cast<int>(std::ceil(seconds / 30));
    for (int i = 0; i < parts; ++i) {
        pass({seconds / parts});
    }
}

void March::pass(const Tiredness::Effort& effort) {
    constexpr double interval = 60;
    seconds_ += effort.seconds;
    const double now = setsOut_ + seconds_;
    if (unit_->tires() && effort.seconds > 0) {
        body_.tiredness.exert(*scenario_, *unit_, body_.position, now, effort);
    }
    if (seconds_ - samples_.back().seconds >= interval) {
        body_.light = scenario_->visibilityAt(now).light;
        const HeatStrain& strain = body_.tiredness.strain;
        samples_.push_back({body_.travelled, seconds_, strain.rectal, strain.litres});
        const HeatStrain::Conditions climate =
            climateFor(*scenario_, *unit_, body_.position, now, effort.joules / effort.seconds, 0);
        const HeatStrain::Conditions held = climate.heldToRange();
        withinStandard_ = withinStandard_ && climate.air <= held.air && climate.vapour <= held.vapour;
    }
}

MarchForecast MarchForecast::of(const Scenario& scenario, const Unit& unit, const Polyline& route,
                                double setsOut, const Tiredness& state, double slowness,
                                const std::stop_token& stop) {
    March march(scenario, unit, route.front(), setsOut, length(route), state);
    march.waitForGroup(slowness);
    for (std::size_t i = 1; i < route.size(); ++i) {
        while (march.body().position != route[i] && march.seconds() < Scenario::longestRun) {
            throwIfCancelled(stop);
            march.step(route[i], i + 1 < route.size() ? std::optional(route[i + 1]) : std::nullopt);
        }
        if (const auto waypoint = std::ranges::find(unit.waypoints, route[i], &Waypoint::position);
            waypoint != unit.waypoints.end()) {
            march.wait(waypoint->wait);
        }
    }
    std::vector<March::Sample> samples = march.samples();
    const HeatStrain& strain = march.body().tiredness.strain;
    samples.push_back({march.body().travelled, march.seconds(), strain.rectal, strain.litres});
    return {std::move(samples), march.halts(), march.halted(), march.withinStandard()};
}

} // namespace defilade
