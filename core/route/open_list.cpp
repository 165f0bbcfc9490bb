#include "core/route/open_list.h"

#include <utility>

namespace defilade {

void OpenList::sortFront() {
    if (front_.size() > fewEnoughToSort) {
        // The buckets that are finer than the one that it came from are all empty, so the limit is free to
        // come down within it.
        const Cost lowest = std::ranges::min(front_, std::less(), &Entry::key).key.first;
        limit_ = static_cast<std::uint64_t>(lowest);
        std::erase_if(front_, [&](const Entry& entry) {
            if (entry.key.first > lowest) {
                putInBucket(entry.key, entry.node);
            }
            return entry.key.first > lowest;
        });
    }
    roomInFront_ = usualRoom + front_.size();
    if (front_.size() > fewEnoughToSort) {
        std::ranges::sort(front_, [](const Entry& a, const Entry& b) { return b < a; });
        return;
    }
    for (std::size_t place = 1; place < front_.size(); ++place) {
        insertInFront(place, Entry(front_[place]));
    }
}

void OpenList::thinFront() {
    levels_.resize((63 + digitBits - 1) / digitBits);
    const Cost last = front_[front_.size() - fewEnoughToSort].key.first;
    const std::uint64_t before = std::exchange(limit_, static_cast<std::uint64_t>(last));

    // What waits by a digit below the highest in which the two limits differ now belongs in one bucket.
    const auto moved = static_cast<unsigned>(std::bit_width((before ^ limit_) | 1U) - 1) / digitBits;
    for (Level& level : std::span(levels_).first(moved)) {
        for (; level.used != 0; level.used &= level.used - 1) {
            for (std::uint32_t slot = level.heads[std::countr_zero(level.used)]; slot != none;) {
                link(std::exchange(slot, slots_[slot].next));
            }
        }
    }
    const auto kept =
        std::ranges::find_if(front_, [&](const Entry& entry) { return entry.key.first <= last; });
    std::for_each(front_.begin(), kept, [&](const Entry& entry) { putInBucket(entry.key, entry.node); });
    front_.erase(front_.begin(), kept);
    roomInFront_ = usualRoom + 2 * front_.size();
}

} // namespace defilade
