#pragma once

#include "core/route/search.h"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

namespace defilade {

/// The priority of an open node: the lower `first`, and among equals the lower `second`, goes first. Neither
/// is negative.
struct SearchKey {
    Cost first = 0;
    Cost second = 0;

    __extension__ using Wide = unsigned __int128;
    Wide whole() const {
        return Wide{static_cast<std::uint64_t>(first)} << 64U | static_cast<std::uint64_t>(second);
    }

    /// As one number, they compare without a branch that could be guessed wrong.
    bool operator<(const SearchKey& other) const { return whole() < other.whole(); }
};

/// A priority queue that keeps only its first few entries in order. The rest wait in buckets, by the highest
/// digit in which their keys differ from those few, and are sorted only if their turn comes. Keys may come in
/// any order.
///
/// An entry cannot be changed or taken out. A search adds another, and says which have gone stale.
class OpenList {
public:
    struct Entry {
        SearchKey key;
        NodeId node{};
        std::uint32_t next = 0; ///< In its bucket.

        /// The node settles a tie, so that no route depends on how this queue works.
        bool operator<(const Entry& other) const {
            return key.whole() == other.key.whole() ? node < other.node : key < other.key;
        }
    };

    OpenList() { front_.reserve(4 * usualRoom); }

    /// Stale ones too.
    std::size_t size() const { return front_.size() + waiting_; }

    void push(SearchKey key, NodeId node) {
        if (static_cast<std::uint64_t>(key.first) > limit_) {
            putInBucket(key, node);
            return;
        }
        const Entry entry{key, node};
        front_.push_back(entry);
        insertInFront(front_.size() - 1, entry);
        if (front_.size() > roomInFront_) [[unlikely]] {
            thinFront();
        }
    }

    /// The least entry that is still `current`, or null if there is none. It is good until the next change.
    /// An entry that is once found stale is dropped.
    template <class Current>
    const Entry* top(Current current) {
        for (;;) {
            for (; !front_.empty(); front_.pop_back()) {
                if (current(front_.back())) {
                    return &front_.back();
                }
            }
            if (waiting_ == 0) {
                limit_ = noLimit;
                return nullptr;
            }
            bringForward(current);
        }
    }

    /// Takes out what top() has just given.
    void pop() { front_.pop_back(); }

    /// Drops every entry that is not `current`, and gives back the room.
    template <class Current>
    void compact(Current current) {
        OpenList kept;
        const auto keep = [&](const Entry& entry) {
            if (current(entry)) {
                kept.push(entry.key, entry.node);
            }
        };
        std::ranges::for_each(front_, keep);
        for (const Level& level : levels_) {
            for (std::uint64_t used = level.used; used != 0; used &= used - 1) {
                for (std::uint32_t slot = level.heads[std::countr_zero(used)]; slot != none;
                     slot = slots_[slot].next) {
                    keep(slots_[slot]);
                }
            }
        }
        kept.slots_.shrink_to_fit();
        *this = std::move(kept);
    }

private:
    static constexpr unsigned digitBits = 6;
    static constexpr unsigned digits = 1U << digitBits;
    static constexpr std::uint32_t none = 0xFFFFFFFF;
    static constexpr std::uint64_t noLimit = std::numeric_limits<Cost>::max();
    static constexpr std::size_t fewEnoughToSort = 12;
    static constexpr std::size_t usualRoom = 24;

    /// One for each digit of a key.
    struct Level {
        std::uint64_t used = 0; ///< A bit for each bucket that holds something.
        std::array<std::uint32_t, digits> heads{};
    };

    /// Moves `entry` down from the hole at `place` to where it belongs.
    void insertInFront(std::size_t place, const Entry& entry) {
        Entry* hole = front_.data() + place;
        for (; hole != front_.data() && hole[-1] < entry; --hole) {
            *hole = hole[-1];
        }
        *hole = entry;
    }

    void putInBucket(SearchKey key, NodeId node) {
        std::uint32_t slot = spare_;
        if (slot == none) {
            slot = static_cast<std::uint32_t>(slots_.size());
            slots_.emplace_back();
        } else {
            spare_ = slots_[slot].next;
        }
        slots_[slot].key = key;
        slots_[slot].node = node;
        link(slot);
        ++waiting_;
    }

    void link(std::uint32_t slot) {
        const auto first = static_cast<std::uint64_t>(slots_[slot].key.first);
        const unsigned place = static_cast<unsigned>(63 - std::countl_zero(first ^ limit_)) / digitBits;
        const auto digit = static_cast<unsigned>(first >> (place * digitBits)) % digits;
        Level& level = levels_[place];
        slots_[slot].next = level.heads[digit] | (static_cast<std::uint32_t>(level.used >> digit & 1U) - 1);
        level.heads[digit] = slot;
        level.used |= std::uint64_t{1} << digit;
    }

    /// Empties the first bucket into the front; or, if it holds too many, only its least, and the others into
    /// finer buckets.
    template <class Current>
    void bringForward(Current& current) {
        unsigned place = 0;
        while (levels_[place].used == 0) {
            ++place;
        }
        Level& level = levels_[place];
        std::uint32_t slot = level.heads[std::countr_zero(level.used)];
        level.used &= level.used - 1;
        limit_ = static_cast<std::uint64_t>(slots_[slot].key.first) |
                 ((std::uint64_t{1} << (place * digitBits)) - 1);
        while (slot != none) {
            Entry& entry = slots_[slot];
            if (current(entry)) {
                front_.push_back(entry);
            }
            slot = std::exchange(entry.next, std::exchange(spare_, slot));
            --waiting_;
        }
        sortFront();
    }

    void sortFront();

    /// Lowers the limit, so that most of the front goes back into buckets.
    void thinFront();

    std::vector<Entry> front_;      ///< Every entry up to the limit, the least last.
    std::uint64_t limit_ = noLimit; ///< For the first part of a key.
    std::size_t roomInFront_ = usualRoom;
    std::vector<Level> levels_; ///< None until the front first overflows.
    std::vector<Entry> slots_;
    std::uint32_t spare_ = none;
    std::size_t waiting_ = 0;
};

} // namespace defilade
