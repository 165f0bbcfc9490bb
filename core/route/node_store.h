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
    static constexpr std::size_t pageSize = 1024;
    using Page = std::array<State, pageSize>;

    [[gnu::noinline]] static void create(Shared<Page>& page) { page = Shared<Page>(std::in_place); }

    std::vector<Shared<Page>> pages_;
};

} // namespace defilade
