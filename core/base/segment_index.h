#pragma once

#include "core/base/grid.h"

#include <cstdint>

namespace defilade {

/// Finds the segments near a place or a line, among many on one map. It offers all that are near and some
/// that are not, and may offer one more than once.
class SegmentIndex {
public:
    struct Segment {
        Point from;
        Point to;
        double reach = 0; ///< Metres within which it counts as near.
    };

    SegmentIndex() = default;
    SegmentIndex(const Grid& map, std::span<const Segment> segments);

    /// Calls `visit` with the place of each among the segments.
    template <class Visit>
    void forEachIn(const Box& box, Visit visit) const {
        buckets_.cellsUnder(box).forEach([&](Cell bucket) { forEachInBucket(bucket, visit); });
    }

    template <class Visit>
    void forEachAt(Point place, Visit visit) const {
        if (entries_.empty()) {
            return;
        }
        if (const Cell bucket = buckets_.cellAt(place); buckets_.contains(bucket)) {
            forEachInBucket(bucket, visit);
        }
    }

    /// The same, for a line on the map.
    template <class Visit>
    void forEachAlong(Point a, Point b, Visit visit) const {
        if (entries_.empty()) {
            return;
        }
        walkCells(buckets_, buckets_.clamp(a), buckets_.clamp(b), [&](Cell bucket, double /*share*/) {
            forEachInBucket(bucket, visit);
            return true;
        });
    }

private:
    template <class Visit>
    void forEachInBucket(Cell bucket, Visit& visit) const {
        const std::size_t place = buckets_.cells().indexOf(bucket);
        for (std::uint32_t i = firsts_[place]; i < firsts_[place + 1]; ++i) {
            visit(entries_[i]);
        }
    }

    Grid buckets_;
    std::vector<std::uint32_t> firsts_; ///< Where the entries of each bucket begin.
    std::vector<std::uint32_t> entries_;
};

} // namespace defilade
