#pragma once

#include "core/route/open_list.h"

#include <array>
#include <bit>

namespace defilade {

/// Holds open nodes in bands of cost, in no order within each. A search that takes a whole band at a time
/// sorts nothing, and knows early which nodes it will need.
class Bands {
public:
    /// Forgets everything. Bands are no wider than `width`, and the present one holds `first`.
    void reset(Cost width, Cost first) {
        forEachList([](std::vector<NodeId>& band) { band.clear(); });
        shift_ =
            static_cast<unsigned>(std::bit_width(static_cast<std::uint64_t>(std::max<Cost>(width, 1)))) - 1;
        number_ = first >> shift_;
        waiting_ = 0;
        far_ = {};
    }

    /// One that is too cheap for the present band goes in it all the same.
    void push(Cost cost, NodeId node) {
        const Cost number = std::max(cost >> shift_, number_);
        if (number - number_ >= ringSize) [[unlikely]] {
            far_.push({cost, 0}, node);
            return;
        }
        ring_[number % ringSize].push_back(node);
        ++waiting_;
    }

    const std::vector<NodeId>& present() const { return ring_[number_ % ringSize]; }
    /// The least cost that is beyond it.
    Cost limit() const { return (number_ + 1) << shift_; }

    /// Goes on to the next band that holds anything. False if there is none.
    bool advance() {
        waiting_ -= present().size();
        ring_[number_ % ringSize].clear();
        do {
            ++number_;
            if (far_.size() > 0) {
                bringNearer();
            }
        } while (waiting_ > 0 && present().empty());
        return waiting_ > 0;
    }

    template <class Visit>
    void forEach(Visit visit) {
        forEachList([&](const std::vector<NodeId>& band) { std::ranges::for_each(band, visit); });
        for (; far_.top(always) != nullptr; far_.pop()) {
            const OpenList::Entry* top = far_.top(always);
            visit(top->node);
        }
    }

private:
    static constexpr Cost ringSize = 256;
    static bool always(const OpenList::Entry& /*entry*/) { return true; }

    /// Those that may hold anything.
    template <class Visit>
    void forEachList(Visit visit) {
        std::size_t left = waiting_;
        for (Cost number = number_; left > 0; ++number) {
            left -= ring_[number % ringSize].size();
            visit(ring_[number % ringSize]);
        }
    }

    void bringNearer() {
        for (; far_.top(always) != nullptr; far_.pop()) {
            const OpenList::Entry* top = far_.top(always);
            const Cost number = top->key.first >> shift_;
            if (waiting_ == 0) {
                number_ = std::max(number_, number);
            }
            if (number - number_ >= ringSize) {
                return;
            }
            push(top->key.first, top->node);
        }
    }

    std::array<std::vector<NodeId>, ringSize> ring_;
    OpenList far_; ///< Those that are beyond the ring.
    unsigned shift_ = 0;
    Cost number_ = 0;         ///< Of the present band.
    std::size_t waiting_ = 0; ///< In the ring.
};

} // namespace defilade
