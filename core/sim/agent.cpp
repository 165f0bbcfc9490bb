#include "core/sim/agent.h"

namespace defilade {

Agent::Agent(const Unit& authored, std::uint64_t seed)
    : unit(authored),
      body{authored.position, directionOf(authored.facing)},
      findingLuck(seed, authored.id.text, "finding hazards"),
      triggerLuck(seed, authored.id.text, "setting off hazards") {
    mind.brief(unit, body.position);
}

void Agent::rename(const HazardId& from, const HazardId& to) {
    beliefs.rename(from, to);
    for (std::set<HazardId>* areas : {&approached, &inside}) {
        if (areas->erase(from) > 0) {
            areas->insert(to);
        }
    }
}

Outcome Agent::outcome() const {
    if (stopped) {
        return Outcome::Stopped;
    }
    if (mind.arrived()) {
        return Outcome::Arrived;
    }
    return !navigator.route() && !navigator.targets().empty() ? Outcome::NoRoute : Outcome::Active;
}

} // namespace defilade
