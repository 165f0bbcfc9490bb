#pragma once

#include "core/analysis/infiltration.h"

namespace defilade {

/// The cells in which one could stand a post against that unit, within `area`. With no area, they are all
/// that are not within a fifth of its journey of its start, or of a goal that is one point. On a large map,
/// only the highest open cell of each block counts.
Polyline placesForPosts(const Scenario& scenario, const Unit& unit, const Infiltration& ways,
                        const std::optional<Shape>& area, double range);

/// What a commander would ask of posts, beyond that they see.
struct SitingRules {
    double apart = 0; ///< Metres from one to the next, where there is room.

    /// What they see within `clearance` of these does not count: an author's start is a guess.
    Polyline ends;
    double clearance = 0;

    bool adapts = true; ///< If not, it keeps near its quickest way wherever the posts are.

    /// What a sighting at each node of the ways counts for, up to 1. If it is empty, all count in full.
    std::vector<float> worths;

    bool nearAnEnd(Point place) const;
    float worthAt(Infiltration::Node node) const { return worths.empty() ? 1 : worths[node]; }
};

/// For posts that see that far.
SitingRules usualRulesAgainst(const Unit& unit, double range);

/// A sighting counts for more the sooner a reaction force could be there, and for next to nothing if the unit
/// would be at its goal by then. Empty if its opponents have no such force. Throws Cancelled.
std::vector<float> worthsOfSightings(const Scenario& scenario, const Unit& unit, const Infiltration& ways,
                                     const std::stop_token& stop);

struct Siting {
    Polyline posts;
    Infiltration::Route
        after; ///< The best against them and the present posts, as far as the rules count what they see.
};

/// Chooses `count` of `places`, for copies of `post`, to make the best route against them cost as much as can
/// be. Posts are fitted to the routes that are known, then routes are found that beat those posts, and so on
/// by turns (McMahan, Gordon and Blum, 2003). `tell` is given the share that is done. Throws Cancelled.
Siting sitePosts(const Infiltration& ways, const Unit& post, const Polyline& places, std::size_t count,
                 const SitingRules& rules, const std::function<void(double)>& tell,
                 const std::stop_token& stop);

} // namespace defilade
