#include "core/unit/tiredness.h"

#include "core/scenario/sky.h"

namespace defilade {
namespace {

void tire(Tiredness& state, const Stamina& stamina, double watts, double seconds) {
    // The speed, unloaded on a level road, that would be as hard.
    const double speed = std::sqrt(std::max(0.0, watts / (1.5 * stamina.mass) - 1));
    const double excess = std::max(0.0, speed - stamina.hardSpeed);
    state.level = std::clamp(state.level + stamina.rate / 3600 *
                                               (speed - stamina.normalSpeed + excess * excess) * seconds,
                             0.0, 1.0);
    state.weary = state.level > stamina.resumeAt && (state.weary || state.level >= stamina.restAt);
}

/// It waits for the dark, but not for ever. A searcher needs the light, and so sleeps through the last of the
/// night, unless it has only just set out.
bool isBedtime(const Tiredness& state, const Unit& unit, const Scenario& scenario, double now) {
    constexpr double hour = 3600;
    const Stamina& stamina = unit.stamina;
    const auto darkIn = [&](double seconds) { return scenario.visibilityAt(now + seconds).daylight == 0; };
    if (stamina.sleep == 0 || state.awake < stamina.day / 4) {
        return false;
    }
    if (state.awake >= stamina.day) {
        return state.awake >= stamina.day + 4 * hour || darkIn(0);
    }
    return !unit.goal && unit.side != Side::Neutral &&
           std::ranges::any_of(scenario.units, &Unit::isMissing) && darkIn(0) && darkIn(stamina.sleep / 2) &&
           !darkIn(stamina.sleep + hour);
}

void countMarch(Tiredness& state, const Unit& unit, const Scenario& scenario, double now,
                const Tiredness::Effort& effort) {
    const Stamina& stamina = unit.stamina;
    state.stood = effort.metres > 0 ? 0 : state.stood + effort.seconds;
    state.marched += effort.metres > 0 ? effort.seconds : 0;
    // Those of a file stop one after another, and the last must not need a halt of its own.
    if (state.stood >= 0.8 * stamina.halt) {
        state.marched = 0;
    }
    const bool begins = !state.haltDue && state.marched >= std::max(stamina.march, 1.0);
    state.sleepDue = state.sleepDue || (begins && isBedtime(state, unit, scenario, now));
    state.awake = state.stood >= Tiredness::sleptShare * stamina.sleep ? 0 : state.awake + effort.seconds;
    const double lasts = state.sleepDue ? stamina.sleep : stamina.halt * (1 + 2 * state.heatBurden());
    state.haltDue = stamina.halt > 0 &&
                    (state.marched >= std::max(stamina.march, 1.0) || (state.haltDue && state.stood < lasts));
    state.sleepDue = state.sleepDue && state.haltDue;
}

/// In heat in which rest does not cool it, it marches for 10 minutes in each hour.
void heedTemperature(Tiredness& state) {
    constexpr double longestRest = 3000;
    constexpr double shortestMarch = 600;
    const double rectal = state.strain.rectal;
    if (state.tooHot && (rectal <= Tiredness::goesOnAt || state.stood >= longestRest)) {
        state.tooHot = false;
        state.marched = 0;
    } else if (rectal >= Tiredness::restsAt && state.marched >= shortestMarch) {
        state.tooHot = true;
    }
}

} // namespace

double wattsOf(const Stamina& body, double speed, double gradient, double footing) {
    const double whole = body.mass + body.load;
    const double share = body.load / body.mass;
    return 1.5 * body.mass + 2 * whole * share * share +
           footing * whole * (1.5 * speed * speed + 35 * speed * std::max(gradient, 0.0));
}

double paceUnderLoad(const Unit& unit) {
    const Stamina& body = unit.stamina;
    if (body.load == 0 || unit.platform != Platform::Foot) {
        return 1;
    }
    constexpr double slowest = 0.3;
    const double usual = PlatformTraits().speed;
    const double budget = (wattsOf(body, usual) + wattsOf({.mass = body.mass}, usual)) / 2;
    const double standing = wattsOf(body, 0);
    return std::sqrt(std::max(slowest * slowest, (budget - standing) / (wattsOf(body, usual) - standing)));
}

HeatStrain::Conditions climateFor(const Scenario& scenario, const Unit& unit, Point place, double now,
                                  double watts, double speed) {
    constexpr double fullSun = 20; // °C of radiant heat.
    const Air air = scenario.heat.airAt(scenario.start, now);
    const std::optional<Degrees>& site = scenario.terrain.site.value;
    const ClockTime time = scenario.start.after(now);
    const double sun = scenario.weather.followsSky(site)
                           ? std::sqrt(std::max(0.0, Sky::sunAt(site.value(), time).up))
                           : 0.8 * scenario.weather.daylightAt(site, time);
    // One who stands finds what shade there is.
    const double shade = scenario.terrain.groundAt(place) == Ground::Forest || speed == 0 ? 0.3 : 1;
    HeatStrain::Conditions conditions{.air = air.celsius,
                                      .radiant =
                                          air.celsius + fullSun * sun * shade * (1 - scenario.weather.rain),
                                      .vapour = air.vapour,
                                      .wind = 1,
                                      .clothing = unit.armoured ? 1 : 0.7,
                                      .mass = unit.stamina.mass,
                                      .walking = speed};
    conditions.metabolism = watts / conditions.skinArea();
    return conditions;
}

void Tiredness::exert(const Scenario& scenario, const Unit& unit, Point place, double now,
                      const Effort& effort) {
    constexpr double minute = 60;
    constexpr double sheddingAtRest = 1.0 / 20;
    constexpr double hottest = 41;
    const Stamina& stamina = unit.stamina;
    // One who stands puts down its load.
    const double standing = effort.metres > 0 ? wattsOf(stamina, 0) : wattsOf({.mass = stamina.mass}, 0);
    tire(*this, stamina, standing + effort.joules / effort.seconds, effort.seconds);
    countMarch(*this, unit, scenario, now, effort);
    seconds += effort.seconds;
    joules += standing * effort.seconds + effort.joules;
    metres += effort.metres;
    if (seconds < minute - 1e-6) {
        return;
    }
    const bool walked = metres > 1;
    const HeatStrain::Conditions conditions =
        climateFor(scenario, unit, place, now, joules / seconds, walked ? metres / seconds : 0).heldToRange();
    const auto minutes = static_cast<int>(seconds / minute + 1e-6);
    for (int i = 0; i < minutes; ++i) {
        strain.advance(conditions, walked ? 0 : sheddingAtRest);
    }
    strain.core = std::min(strain.core, hottest);
    const double left = std::max(0.0, 1 - minutes * minute / seconds);
    seconds *= left;
    joules *= left;
    metres *= left;
    heedTemperature(*this);
}

double Tiredness::heatBurden() const {
    constexpr double heaviest = 250; // W/m².
    const double recentWork = (strain.settled - 36.6) / 0.0036;
    return std::clamp((strain.sweat - recentWork) / heaviest, 0.0, 1.0);
}

double Tiredness::speedCap(const Stamina& stamina, double running) const {
    // Work warms the body by itself. Only what the air will not take away slows it: first to a walk, and then
    // to 70% of that.
    constexpr double unnoticed = 0.3;
    const double stored = strain.core - strain.settled;
    const double ofHeat = stored < unnoticed ? running : std::max(0.7, 1 - 0.4 * (stored - unnoticed));
    return std::min(ofHeat, running + (stamina.slowest - running) * level);
}

} // namespace defilade
