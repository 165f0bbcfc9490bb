#pragma once

#include "core/record/recording.h"

namespace defilade {

/// A unit's planned route, cut into legs that a person could follow.
struct RouteCard {
    /// So that they fit on a page.
    static constexpr std::size_t mostLegs = 20;

    struct Leg {
        Point from;
        Point to;
        double metres = 0; ///< Along the route, which may bend on the way.
        double climb = 0;
        double descent = 0;
        double onWay = 0;    ///< Of its metres, those on a road, a track or a path.
        double steepest = 0; ///< The gradient, off those.
        bool wades = false;
        double halted = 0;              ///< Seconds of halts and rests.
        std::vector<double> haltsAt;    ///< When each of those begins, in seconds from the start.
        std::optional<double> sleepsAt; ///< The one of those that is for the night.
        double litres = 0;              ///< Of water lost.
        double seconds = 0;             ///< On the move.
        double arrival = 0;             ///< Seconds from the start, with all earlier waits.
        std::size_t stop = 0; ///< Which of the unit's stops it ends at, counting from 1; 0 for a mere turn.
        double wait = 0;
        std::optional<double> deadline;

        /// Waypoints on the way, for which the card has no room.
        std::size_t unlisted = 0;
        double unlistedWait = 0;
        std::size_t unlistedLate = 0;
    };

    UnitId unit;
    Polyline route;
    std::vector<Leg> legs; ///< At least one. They end at waypoints and at the sharpest turns.

    // For one who tires.
    int halts = 0;
    double litres = 0;
    double hottest = 0;         ///< Its body's temperature, in °C.
    bool withinStandard = true; ///< See March.

    std::optional<ClockTime> supersededAt; ///< When other orders took its place, if they did.

    /// Of the time at which it arrives.
    TimeBand band() const;
    std::string title() const;
};

/// A card, with the scenario that it is to be read against.
struct SetCard {
    ScenarioPtr scenario;
    RouteCard card;
};

/// To its goal, once round its patrol, or for its first Move or Search. The unit must exist. Throws Failure
/// if it has none of those, or no route; or Cancelled.
SetCard planRouteCard(const ScenarioPtr& scenario, const UnitId& id, const std::stop_token& stop = {});

/// Whether a route goes where the area would be set off.
bool runsInto(const Polyline& route, const Hazard& hazard);

/// For each Move or Search that a unit had begun by `until`, and each new goal or patrol that it had been
/// given: from where and when it then was. So too for its way round a danger area that was found across one,
/// and for its way on after an order was called off. One with no route has no card.
std::vector<SetCard> cardsOfOrders(const Recording& run, const UnitId& id, Tick until);

} // namespace defilade
