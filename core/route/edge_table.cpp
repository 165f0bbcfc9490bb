#include "core/route/edge_table.h"

#include "core/base/memo.h"
#include "core/base/parallel.h"
#include "core/route/directions.h"

namespace defilade {
namespace {

constexpr std::size_t mostTables = 6;
/// Of one table. The edges of any more of its land are priced afresh each time.
constexpr std::size_t mostBytes = 128 << 20;

} // namespace

EdgeTable::EdgeTable(const TerrainGraph& graph)
    : land_(graph.withoutDanger()), pages_(2 * (graph.cellNodes_ / nodesPerPage)) {}

std::shared_ptr<EdgeTable> EdgeTable::of(const TerrainGraph& graph) {
    static Memo<EdgeTable> tables(mostTables);
    return tables.get(
        [&](const EdgeTable& table) {
            const TerrainGraph& land = table.land_;
            return land.terrain().sameAs(graph.terrain()) && land.openSlots_ == graph.openSlots_ &&
                   land.mobility().platform == graph.mobility().platform;
        },
        [&] { return std::make_shared<EdgeTable>(graph); });
}

FixedEdges EdgeTable::survey(NodeId node, bool into, std::array<double, 8>& spare) {
    const Cell cell = land_.cellOf(node);
    const bool level = land_.terrain().elevation.untouched();
    Page* page = pages_.find(placeOfPage(node, into));
    if (page == nullptr && bytes_.load(std::memory_order_relaxed) < mostBytes) {
        auto fresh = std::make_unique<Page>();
        if (!level) {
            fresh->slopes = std::make_unique_for_overwrite<Page::Slopes>();
        }
        bytes_ += sizeof(Page) + (level ? 0 : sizeof(Page::Slopes));
        page = &pages_.put(placeOfPage(node, into), std::move(fresh));
    }
    // Only the first thread to come to a cell writes it.
    std::atomic<std::uint64_t>* kept =
        page != nullptr ? &page->bits[static_cast<std::size_t>(node) % nodesPerPage] : nullptr;
    std::uint64_t blank = 0;
    const bool first = kept != nullptr && kept->compare_exchange_strong(blank, claimed);
    double* slopes = first ? page->slopesOf(node) : spare.data();
    if (!level) {
        land_.surveySlopes(cell, into, slopes);
    }
    const std::uint64_t bits = land_.surveyEdges(cell);
    if (first) {
        kept->store(bits | surveyed, std::memory_order_release);
    }
    return {bits, slopes};
}

void EdgeTable::surveyAll() {
    constexpr int rowsAtATime = 32;
    if (allSurveyed_.exchange(true)) {
        return;
    }
    const CellRect cells = land_.grid().cells();
    inParallel(static_cast<std::size_t>(cells.height() / rowsAtATime) + 1, [&](std::size_t strip) {
        if (bytes_.load(std::memory_order_relaxed) >= mostBytes) {
            return;
        }
        const int top = static_cast<int>(strip) * rowsAtATime;
        std::array<double, 8> spare{};
        CellRect{cells.left, top, cells.right, top + rowsAtATime}.within(cells).forEach([&](Cell cell) {
            if (const NodeId node = land_.nodeAt(cell); !find(node, false)) {
                survey(node, false, spare);
            }
        });
    });
}

bool EdgeTable::isOpen(Cell from, Cell to) {
    const NodeId node = land_.nodeAt(from);
    std::optional<FixedEdges> edges = find(node, true);
    if (!edges) {
        edges = find(node, false);
    }
    std::array<double, 8> spare{};
    const auto step =
        static_cast<unsigned>(std::ranges::find(neighbourSteps, to - from) - neighbourSteps.begin());
    return ((edges ? *edges : survey(node, true, spare)).bits >> step & 1U) != 0;
}

LinkTable::LinkTable(const TerrainGraph& graph)
    : land_(graph.withoutDanger()), pages_(graph.nodeLimit() / nodesPerPage + 1) {}

std::shared_ptr<LinkTable> LinkTable::of(const TerrainGraph& graph) {
    static Memo<LinkTable> tables(2 * mostTables);
    return tables.get(
        [&](const LinkTable& table) {
            const Mobility& own = table.land_.mobility();
            const Mobility& other = graph.mobility();
            return table.land_.terrain().sameAs(graph.terrain()) && own.light == other.light &&
                   own.platform == other.platform && own.zones.marks().sameAs(other.zones.marks()) &&
                   table.land_.grounds() == graph.grounds();
        },
        [&] { return std::make_shared<LinkTable>(graph); });
}

const LinkTable::Entry& LinkTable::survey(NodeId node, bool into) {
    auto entry = std::make_unique<Entry>();
    land_.visitLinks(node, into, [&](const Link& link) {
        entry->links.push_back(link);
        entry->crossesCells = entry->crossesCells || (!link.level && link.from != link.to);
    });
    if (!land_.isOfWay(node) && land_.ways().marked(land_.cellOf(node), WayNetwork::obstructed)) {
        entry->wading = land_.wadingRound(land_.cellOf(node), into);
    }
    const auto number = static_cast<std::size_t>(node);
    LazySlots<Entry>* page = pages_.find(number / nodesPerPage);
    if (page == nullptr) {
        page = &pages_.put(number / nodesPerPage, std::make_unique<LazySlots<Entry>>(2 * nodesPerPage));
    }
    return page->put(number % nodesPerPage * 2 + (into ? 1 : 0), std::move(entry));
}

} // namespace defilade
