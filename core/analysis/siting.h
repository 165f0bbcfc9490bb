#pragma once

#include "core/analysis/infiltration.h"

namespace defilade {

/// The cells in which one could stand a post against that unit, within `area`. With no area, they are all
/// that are not within a fifth of its journey of its start, or of a goal that is one point. On a large map,
/// only the highest open cell of each block counts.
Polyline placesForPosts(const Scenario& scenario, const Unit& unit, const Infiltration& ways,
                        const std::optional<Shape>& area, double range);

struct Siting {
    Polyline posts;
    Infiltration::Route before; ///< The best against the present posts.
    Infiltration::Route after;  ///< And against those with the new.
};

/// Chooses `count` of `places`, for copies of `post`, to make the best route against them cost as much as can
/// be. Posts are fitted to the routes that are known, then routes are found that beat those posts, and so on
/// by turns (McMahan, Gordon and Blum, 2003). `tell` is given the share that is done. Throws Cancelled.
Siting sitePosts(const Infiltration& ways, const Unit& post, const Polyline& places, std::size_t count,
                 const std::function<void(double)>& tell, const std::stop_token& stop);

} // namespace defilade
