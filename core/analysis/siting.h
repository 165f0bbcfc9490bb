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

    bool nearAnEnd(Point place) const;
};

/// For posts that see that far.
SitingRules usualRulesAgainst(const Unit& unit, double range);

/// What a copy of `post` would see from each place, as far as the rules count it. Throws Cancelled.
std::vector<Infiltration::Watch> watchesFrom(const Infiltration& ways, const Unit& post,
                                             const Polyline& places, const SitingRules& rules,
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
