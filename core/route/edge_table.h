#pragma once

#include "core/base/lazy_slots.h"
#include "core/route/terrain_graph.h"

namespace defilade {

// What is fixed of a map's edges is worked out when a search first comes to it, and kept for all later
// searches of that land, on any thread. The few latest tables are kept.

/// The FixedEdges of one terrain, for one platform.
class EdgeTable {
public:
    explicit EdgeTable(const TerrainGraph& graph);
    static std::shared_ptr<EdgeTable> of(const TerrainGraph& graph);

    /// Nothing if it has not been surveyed.
    [[gnu::always_inline]] std::optional<FixedEdges> find(NodeId node, bool into) const {
        const auto number = static_cast<std::size_t>(node);
        const Page* page = pages_.find(placeOfPage(node, into));
        const std::uint64_t bits =
            page != nullptr ? page->bits[number % nodesPerPage].load(std::memory_order_acquire) : 0;
        if ((bits & surveyed) == 0) {
            return std::nullopt;
        }
        return FixedEdges{bits, page->slopesOf(node)};
    }
    void prefetch(NodeId node, bool into) const {
        if (const Page* page = pages_.find(placeOfPage(node, into))) {
            __builtin_prefetch(&page->bits[static_cast<std::size_t>(node) % nodesPerPage]);
            __builtin_prefetch(page->slopesOf(node));
        }
    }
    /// For a step from a cell of the map to a neighbour.
    bool isOpen(Cell from, Cell to);
    /// `spare` holds the slopes, if the table cannot.
    FixedEdges survey(NodeId node, bool into, std::array<double, 8>& spare);
    /// Of the edges out of as many cells as it can hold, on all threads: quicker for a search that will come
    /// to them all.
    void surveyAll();

private:
    static constexpr std::uint64_t claimed = std::uint64_t{1} << 62U;
    static constexpr std::uint64_t surveyed = std::uint64_t{1} << 63U;

    struct Page {
        struct alignas(64) Slopes {
            std::array<double, 8 * nodesPerPage> of;
        };
        std::unique_ptr<Slopes> slopes; ///< Null on level land.
        std::array<std::atomic<std::uint64_t>, nodesPerPage> bits{};

        double* slopesOf(NodeId node) const {
            static std::array<double, 8> level{};
            return slopes ? &slopes->of[8 * (static_cast<std::size_t>(node) % nodesPerPage)] : level.data();
        }
    };
    static std::size_t placeOfPage(NodeId node, bool into) {
        return static_cast<std::size_t>(node) / nodesPerPage * 2 + (into ? 1 : 0);
    }

    TerrainGraph land_;
    LazySlots<Page> pages_;
    std::atomic<std::size_t> bytes_ = 0;
    std::atomic<bool> allSurveyed_ = false;
};

/// The links and the wading of one terrain, for one platform in one light, without danger.
class LinkTable {
public:
    struct Entry {
        std::vector<Link> links;
        bool crossesCells = false; ///< One of them goes across country from one cell to another.
        std::array<double, 8> wading{};
    };

    explicit LinkTable(const TerrainGraph& graph);
    static std::shared_ptr<LinkTable> of(const TerrainGraph& graph);

    const Entry& at(NodeId node, bool into) {
        const auto number = static_cast<std::size_t>(node);
        const LazySlots<Entry>* page = pages_.find(number / nodesPerPage);
        const Entry* entry =
            page != nullptr ? page->find(number % nodesPerPage * 2 + (into ? 1 : 0)) : nullptr;
        return entry != nullptr ? *entry : survey(node, into);
    }

private:
    const Entry& survey(NodeId node, bool into);

    TerrainGraph land_;
    LazySlots<LazySlots<Entry>> pages_;
};

} // namespace defilade
