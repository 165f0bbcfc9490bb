#include "core/mind/mind.h"

#include "core/mind/reflexes.h"

namespace defilade {

Decision Mind::thinkAsFollower(const Situation& situation) {
    Decision decision;
    fireOnSight(situation, decision);
    return decision;
}

Cause Mind::news(const Decision& before, const Decision& now, SideTrip trip) {
    if (now.stance == Stance::None && before.stance == Stance::None) {
        return now.summary() != before.summary() ? now.summary() : Cause();
    }
    if (before.stance == Stance::Pinned && now.reason.kind == Cause::GetsDown) {
        return {}; // It never got up.
    }
    // In a fight, a bound that comes to nothing is no news.
    return now.reason != before.reason && (trip == SideTrip::UnderWay || !now.tactical()) ? now.reason
                                                                                          : Cause();
}

} // namespace defilade
