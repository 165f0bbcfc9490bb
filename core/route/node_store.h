#pragma once

#include "core/base/shared.h"
#include "core/route/search.h"

#include <vector>

namespace defilade {

/// A `State` for every node, kept in pages that are made when first written and shared between copies. A
/// search thus pays for the nodes that it touched, and a snapshot of it costs a pointer a page.
template <class State>
class NodeStore {
public:
    NodeStore() = default;
    explicit NodeStore(std::size_t nodeLimit) : pages_((nodeLimit + pageSize - 1) / pageSize) {}

    const State& operator[](NodeId node) const {
        static constexpr State blank{};
        const Shared<Page>& page = pages_[static_cast<std::size_t>(node) / pageSize];
        return page ? (*page)[static_cast<std::size_t>(node) % pageSize] : blank;
    }

    /// The reference holds until this store is next copied.
    State& edit(NodeId node) {
        Shared<Page>& page = pages_[static_cast<std::size_t>(node) / pageSize];
        if (!page) [[unlikely]] {
            create(page);
        }
        return page.edit()[static_cast<std::size_t>(node) % pageSize];
    }

    /// The page of a node that has been written.
    const State* pageOf(NodeId node) const {
        return pages_[static_cast<std::size_t>(node) / pageSize]->data();
    }

    /// How many nodes its pages hold.
    std::size_t size() const { return size_; }

    /// False if neither it nor any node of its page has ever been written.
    bool mayHold(NodeId node) const {
        return static_cast<bool>(pages_[static_cast<std::size_t>(node) / pageSize]);
    }

    /// Calls `visit(node, state)` for every node that may have been written.
    template <class Visit>
    void forEach(Visit visit) const {
        for (std::size_t page = 0; page < pages_.size(); ++page) {
            for (std::size_t i = 0; pages_[page] && i < pageSize; ++i) {
                visit(static_cast<NodeId>(page * pageSize + i), (*pages_[page])[i]);
            }
        }
    }

private:
    static constexpr std::size_t pageSize = nodesPerPage;
    using Page = std::array<State, pageSize>;

    [[gnu::noinline]] void create(Shared<Page>& page) {
        page = Shared<Page>(std::in_place);
        size_ += pageSize;
    }

    std::vector<Shared<Page>> pages_;
    std::size_t size_ = 0;
};

/// Call as a node is opened, so that its edges are at hand when its turn comes.
template <bool Into, SearchGraph Graph>
void prefetchEdges([[maybe_unused]] const Graph& graph, [[maybe_unused]] NodeId node) {
    if constexpr (requires { graph.prefetch(node, Into); }) {
        graph.prefetch(node, Into);
    }
}

/// Calls `improve(next, g + cost)` for each edge from `node` (or, if `Into`, into it) by which that comes to
/// less than what is `known` of next. A graph that has fans, and links for its other edges, is spared a
/// branch for each edge of a fan.
template <bool Into, SearchGraph Graph, class State, class Improve>
[[gnu::always_inline]] inline void relaxEdges(const Graph& graph, NodeId node, Cost g,
                                              const NodeStore<State>& nodes, Cost State::* known,
                                              Improve improve) {
    const auto relax = [&](NodeId next, Cost cost) {
        if (g + cost < nodes[next].*known) {
            improve(next, g + cost);
        }
    };
    if constexpr (requires { graph.fanOf(node, Into); }) {
        const Fan fan = graph.fanOf(node, Into);
        const auto improved = [&](auto stateOf) {
            unsigned bits = 0;
#pragma GCC unroll 8
            for (unsigned i = 0; i < fan.ends.size(); ++i) {
                bits |= static_cast<unsigned>(g + fan.costs[i] < stateOf(fan.ends[i])->*known) << i;
            }
            return bits;
        };
        const State* page = nodes.pageOf(node);
        unsigned better =
            fan.onOnePage
                ? improved([&](NodeId end) { return page + static_cast<std::size_t>(end) % nodesPerPage; })
                : improved([&](NodeId end) { return &nodes[end]; });
        for (; better != 0; better &= better - 1) {
            improve(fan.ends[std::countr_zero(better)], g + fan.costs[std::countr_zero(better)]);
        }
        if (fan.linked) {
            graph.forEachLink(node, Into, relax);
        }
    } else {
        if (Into) {
            graph.forEachEdgeInto(node, relax);
        } else {
            graph.forEachEdgeFrom(node, relax);
        }
    }
}

} // namespace defilade
