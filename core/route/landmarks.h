#pragma once

#include "core/route/search.h"

#include <stop_token>
#include <vector>

namespace defilade {

class TerrainGraph;

/// The costs between every cell and a few far ones. By the triangle inequality they bound the cost of any way
/// from below, far more tightly than distance does (Goldberg and Harrelson, 2005). They take a search of the
/// whole map for each landmark and 64 bytes a cell, and so pay only where many routes are planned at the same
/// prices.
///
/// They leave out all but lasting danger. The rest only adds to costs, so one set serves whatever each unit
/// believes.
class Landmarks {
public:
    /// Throws Cancelled.
    explicit Landmarks(const TerrainGraph& graph, const std::stop_token& stop = {});

    /// Of the way from `a` to `b`.
    Cost estimate(NodeId a, NodeId b) const;
    void prefetch(NodeId node) const { __builtin_prefetch(&levels_[static_cast<std::size_t>(node)]); }

private:
    /// For each search, a level that no edge raises by more than it costs.
    struct alignas(64) Levels {
        std::array<std::uint32_t, 16> of{};
    };

    /// Fills one level of every node, and returns the reached node that is farthest from all landmarks so
    /// far.
    NodeId survey(const TerrainGraph& graph, NodeId landmark, std::size_t lane, bool towards,
                  std::vector<std::uint32_t>& nearest, const std::stop_token& stop);

    std::vector<Levels> levels_;
    unsigned shift_ = 0; ///< A level counts costs without this many of their lowest bits.
    bool symmetric_ =
        false; ///< Each edge costs the same both ways, so that no edge lowers a level by more either.
};

} // namespace defilade
