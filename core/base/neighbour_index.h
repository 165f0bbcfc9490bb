#pragma once

#include "core/base/geometry.h"

#include <memory>

namespace defilade {

/// Finds which of many places are near another, without looking at them all. Any thread may ask.
class NeighbourIndex {
public:
    NeighbourIndex() = default;
    /// `questions` is about how often it will be asked.
    NeighbourIndex(Polyline places, std::size_t questions);

    /// The numbers of the places that are within `radius` of `centre`, in rising order.
    std::vector<std::size_t> within(Point centre, double radius) const;

    /// Calls `visit` with each of those.
    template <class Visit>
    void forEachWithin(Point centre, double radius, Visit visit) const {
        const auto consider = [&](std::size_t number) {
            const Point gap = places_[number] - centre;
            if (dot(gap, gap) <= radius * radius) {
                visit(number);
            }
        };
        // Where most would be found, the tree saves nothing.
        if (!tree_ || 3 * radius > std::max(bounds_.width(), bounds_.height())) {
            for (std::size_t i = 0; i < places_.size(); ++i) {
                consider(i);
            }
            return;
        }
        for (const std::size_t number : inBox(centre, radius)) {
            consider(number);
        }
    }

private:
    struct Tree;
    std::vector<std::size_t> inBox(Point centre, double radius) const;

    Box bounds_;

    Polyline places_;
    std::shared_ptr<const Tree> tree_; ///< Null where building one would not pay.
};

} // namespace defilade
