#pragma once

#include "core/mind/situation.h"

namespace defilade {

/// The mind of a unit that holds, pursues or intercepts when it sees an opponent, and then goes back to its
/// orders.
class Chaser {
public:
    Urge think(const Situation& situation);

private:
    enum class Phase : std::uint8_t { OnDuty, Engaged, Searching, Returning };

    Urge engage(const Situation& situation, const Contact& quarry);
    Urge afterLosing(const Situation& situation);

    Phase phase_ = Phase::OnDuty;
    Urge urge_;
    double since_ = 0; ///< When the chase or the search began.
    double heedlessUntil_ = 0;
    double bangHeard_ = -1; ///< When the last one that it went to look at was.
};

/// Where one who goes at `speed` from `from` meets one who keeps `velocity` from `target`; nothing if it
/// cannot.
std::optional<Point> meetingPlace(Point from, double speed, Point target, Point velocity);

} // namespace defilade
