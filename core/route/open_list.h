#pragma once

#include "core/route/node_store.h"

namespace defilade {

/// The priority of an open node: the lower `first`, and among equals the lower `second`, goes first.
struct SearchKey {
    Cost first = 0;
    Cost second = 0;

    __extension__ using Wide = unsigned __int128;
    Wide whole() const {
        return Wide{static_cast<std::uint64_t>(first)} << 64U | static_cast<std::uint64_t>(second);
    }

    bool operator<(const SearchKey& other) const {
        // Neither is negative. As one number, they compare without a branch that could be guessed wrong.
        return whole() < other.whole();
    }
};

/// The `place` of a node that is not in the open list.
inline constexpr std::uint32_t notOpen = 0xFFFFFFFF;

/// A four-way heap whose nodes know their `place` in it, so that any of them can be moved or removed.
template <class State>
class OpenList {
public:
    struct Entry {
        SearchKey key;
        NodeId node{};
    };

    bool empty() const { return heap_.empty(); }
    const Entry& top() const { return heap_.front(); }

    /// Adds `node`, or changes its key.
    void put(NodeStore<State>& nodes, NodeId node, SearchKey key) {
        std::size_t place = nodes[node].place;
        if (place == notOpen) {
            place = heap_.size();
            heap_.emplace_back();
        }
        settle(nodes, place, {key, node});
    }

    /// `node` must be in the list.
    void remove(NodeStore<State>& nodes, NodeId node) {
        const std::size_t place = std::exchange(nodes.edit(node).place, notOpen);
        const Entry last = heap_.back();
        heap_.pop_back();
        if (place < heap_.size()) {
            settle(nodes, place, last);
        }
    }

private:
    static constexpr std::size_t ways = 4;

    /// Among the children that begin there. Of equals, the first.
    std::size_t leastFrom(std::size_t first) const {
        const auto lesser = [&](std::size_t a, std::size_t b) {
            return a + (b - a) * static_cast<std::size_t>(heap_[b].key < heap_[a].key);
        };
        if (first + ways <= heap_.size()) [[likely]] {
            return lesser(lesser(first, first + 1), lesser(first + 2, first + 3));
        }
        std::size_t best = first;
        for (std::size_t child = first + 1; child < heap_.size(); ++child) {
            best = lesser(best, child);
        }
        return best;
    }

    /// Moves the hole at `place` up or down to where `entry` belongs, and fills it.
    void settle(NodeStore<State>& nodes, std::size_t place, const Entry& entry) {
        const auto fill = [&](const Entry& with) {
            heap_[place] = with;
            nodes.edit(with.node).place = static_cast<std::uint32_t>(place);
        };
        while (place > 0 && entry.key < heap_[(place - 1) / ways].key) {
            fill(heap_[(place - 1) / ways]);
            place = (place - 1) / ways;
        }
        for (std::size_t first = place * ways + 1; first < heap_.size(); first = place * ways + 1) {
            const std::size_t best = leastFrom(first);
            if (!(heap_[best].key < entry.key)) {
                break;
            }
            fill(heap_[best]);
            place = best;
        }
        fill(entry);
    }

    std::vector<Entry> heap_;
};

} // namespace defilade
