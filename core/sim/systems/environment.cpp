#include "core/sim/quiet.h"
#include "core/sim/systems.h"

namespace defilade {
namespace {

void updateHeatStates(SimState& state) {
    std::array<std::optional<bool>, 2> known; // Without body armour, and with it.
    for (Agent& agent : state.agents) {
        std::optional<bool>& hot = known.at(agent.unit.armoured ? 1 : 0);
        if (!hot) {
            hot = state.scenario->wbgtAt(state.seconds, agent.unit.armoured) >= state.scenario->heat.hotFrom;
        }
        if (*hot != agent.body.hot && agent.unit.heat != HeatModel::Off && state.now > Tick()) {
            agent.navigation.cause = *hot ? Cause::Hot : Cause::Cool;
        }
        agent.body.hot = *hot;
    }
}

/// Out of twilight, light that is the same a minute apart is the same in between.
void updateLight(SimState& state) {
    constexpr double minute = 60;
    Quiet& quiet = state.quiet;
    if (state.shaken) {
        quiet.skyDueAt = quiet.skyProbeAt = 0;
    }
    if (state.seconds < quiet.skyDueAt) {
        return;
    }
    state.visibility = state.scenario->visibilityAt(state.seconds);
    if (state.seconds >= quiet.skyProbeAt) {
        quiet.skyProbeAt = state.seconds + minute;
        if (state.scenario->visibilityAt(quiet.skyProbeAt) == state.visibility) {
            quiet.skyDueAt = quiet.skyProbeAt;
        }
    }
}

void updateSky(SimState& state) {
    constexpr double forecastInterval = 3600;
    const Scenario& scenario = *state.scenario;
    const bool wasDark = state.visibility.daylight == 0;
    updateLight(state);
    if (state.shaken || wasDark != (state.visibility.daylight == 0) ||
        state.tickLength.due(state.now, forecastInterval)) {
        const std::optional<double> wait =
            scenario.weather.untilDark(scenario.terrain.site.value, scenario.start.after(state.seconds));
        state.darkAt = wait ? std::optional(state.seconds + *wait) : std::nullopt;
    }
}

/// The light decides how fast it goes, and both light and weather how far those that it knows of can see.
void noticeSky(Agent& agent, const Visibility& before, const Surroundings& world) {
    const Visibility& now = world.visibility;
    Navigation& navigation = agent.navigation;
    agent.body.light = now.light;
    if (before.cautious() != now.cautious() && !agent.beliefs.contacts().empty()) {
        navigation.cause =
            before.cautious().light != now.cautious().light ? Cause::LightChanged : Cause::WeatherChanged;
    }
    if (before.light == now.light) {
        return;
    }
    const double expected = navigation.mobility.light;
    agent.expectLight(*world.scenario, world.seconds);
    if (navigation.mobility.light != expected && agent.travels() && !navigation.cause) {
        navigation.cause = Cause::LightChanged;
    }
}

} // namespace

bool updateEnvironment(SimState& state) {
    const bool onTheSecond = state.shaken || state.tickLength.due(state.now, 1);
    const Visibility before = state.visibility;
    if (onTheSecond) {
        updateSky(state);
    }
    const bool changed = before != state.visibility;

    std::ranges::sort(state.noises, {}, [](const Noise& noise) {
        return std::tie(noise.sound.subject, noise.sound.kind, noise.place.x, noise.place.y);
    });
    if (changed) {
        for (Agent& agent : state.agents) {
            noticeSky(agent, before, state);
        }
    }
    if (onTheSecond) {
        updateHeatStates(state);
    }
    for (Group& group : state.groups) {
        wakeIfDisturbed(state, group, changed);
    }
    bool anyLooks = false;
    for (Agent& agent : state.agents) {
        const double interval = agent.unit.lookInterval;
        const bool due = interval == 1 ? onTheSecond : state.tickLength.due(state.now, interval);
        const bool startled = std::ranges::any_of(state.noises, [&](const Noise& noise) {
            return agent.hears(noise, state.visibility) ||
                   (noise.maker == agent.unit.side && noise.sound.kind == Cause::Blast);
        });
        const Senses& senses = agent.senses;
        const bool prompted =
            (senses.reactsAt > std::max(senses.lookedAt, 0.0) && senses.reactsAt <= state.seconds) ||
            state.groups[agent.group].hasNewsDue(state.seconds);
        agent.senses.looked = !agent.ending && !agent.captive() &&
                              (state.joined || state.editTouches(agent) || startled || due || prompted ||
                               agent.looksEveryTick());
        anyLooks = anyLooks || agent.senses.looked;
        if (agent.senses.looked && isAsleep(state, state.groups[agent.group])) {
            agent.senses.looked = false;
            agent.senses.lookedAt = state.seconds;
        }
    }
    return anyLooks;
}

} // namespace defilade
