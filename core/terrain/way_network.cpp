#include "core/terrain/way_network.h"

#include "core/terrain/drawing.h"

#include <numeric>

namespace defilade {

WayNetwork::WayNetwork(const Grid& grid, std::span<const Way> ways)
    : grid_(grid),
      ways_(ways.begin(), ways.end()),
      joined_(joinWays(grid, ways)),
      obstacles_(grid, ways),
      marks_(grid, 0) {
    for (Way& way : ways_) {
        way.id = {};
        way.handling = {};
        kinds_ |= 1U << static_cast<unsigned>(way.kind);
        hasTunnels_ = hasTunnels_ || (carriesTraffic(way.kind) && way.level == WayLevel::Tunnel);
    }
    for (WayPiece& piece : joined_.pieces) {
        if (wayOf(piece).level != WayLevel::Ground) {
            continue;
        }
        const Obstruction water = obstacles_.crossedBy(placeOf(piece.from), placeOf(piece.to));
        const WaterCrossing crossing = wayOf(piece).crossingOrUsual();
        if (crossing == WaterCrossing::Bridge) {
            piece.bridged = water.depth > 0;
        } else {
            piece.wet = water.metres;
            piece.depth = water.depth;
            if (wayOf(piece).crossing == WaterCrossing::Ford) {
                piece.depth = 0;
            } else if (crossing == WaterCrossing::Ford && water.depth > 0) {
                // A ford that is only presumed is there for the usual depth, and a flood covers it.
                piece.depth = std::max(0.0, water.depth - Way{.kind = ways_[water.way].kind}.depthOrUsual());
            }
        }
    }
    indexPieces();
    markCells();
}

void WayNetwork::indexPieces() {
    std::vector<SegmentIndex::Segment> segments;
    firstPieces_.resize(nodes().size() + 1);
    for (const WayPiece& piece : pieces()) {
        segments.push_back({placeOf(piece.from), placeOf(piece.to), wayOf(piece).verge()});
        verges_.push_back(
            boundsOf(placeOf(piece.from), placeOf(piece.to)).grown(wayOf(piece).verge() + 1e-3));
        ++firstPieces_[piece.from + 1];
        ++firstPieces_[piece.to + 1];
    }
    index_ = SegmentIndex(grid_, segments);
    std::partial_sum(firstPieces_.begin(), firstPieces_.end(), firstPieces_.begin());
    piecesByNode_.resize(2 * pieces().size());
    std::vector<Index> next = firstPieces_;
    for (Index i = 0; i < pieces().size(); ++i) {
        piecesByNode_[next[pieces()[i].from]++] = i;
        piecesByNode_[next[pieces()[i].to]++] = i;
    }
}

void WayNetwork::markCells() {
    const auto marker = [&](std::uint8_t bit) {
        return [this, bit](Cell cell) { marks_.set(cell, marks_.at(cell) | bit); };
    };
    std::vector<std::pair<Index, Index>> filed;
    for (Index node = 0; node < nodes().size(); ++node) {
        cellsOf(node).forEach([&](Cell cell) {
            filed.emplace_back(static_cast<Index>(grid_.cells().indexOf(cell)), node);
            marker(noded)(cell);
        });
    }
    std::ranges::sort(filed);
    for (const auto& [cell, node] : filed) {
        cellsWithNodes_.push_back(cell);
        nodesByCell_.push_back(node);
    }
    for (const SegmentIndex::Segment& segment : obstacles_.segments()) {
        forEachCellOfLine(grid_, std::array{segment.from, segment.to}, 2 * segment.reach + 3 * grid_.cellSize,
                          marker(obstructed));
    }
    for (const Way& way : ways_) {
        const double width = way.widthOrUsual();
        const bool broad =
            isCarriageway(way.kind) || way.kind == WayKind::River || way.kind == WayKind::Canal;
        if (!broad || way.level == WayLevel::Tunnel) {
            continue;
        }
        forEachCellOfLine(grid_, way.points, width, marker(felled));
        if (isCarriageway(way.kind) && way.level == WayLevel::Ground) {
            forEachCellOfLine(grid_, way.points, 0, marker(opened));
        }
        if (way.kind == WayKind::Road && way.level == WayLevel::Ground && width >= 2 * grid_.cellSize) {
            forEachCellOfLine(grid_, way.points, width, marker(paved));
            hasPaving_ = true;
        }
    }
}

bool WayNetwork::isOf(const Grid& grid, std::span<const Way> ways) const {
    return (empty() || grid == grid_) &&
           std::ranges::equal(ways_, ways, [](const Way& a, const Way& b) { return a.liesLike(b); });
}

CellRect WayNetwork::cellsOf(Index node) const {
    return CellRect::of(grid_.cellAt(placeOf(node)))
        .grown(nodes()[node].deadEnd ? 1 : 0)
        .within(grid_.cells());
}

std::span<const WayNetwork::Index> WayNetwork::nodesAt(Cell cell) const {
    if (!marked(cell, noded)) {
        return {};
    }
    const auto found =
        std::ranges::equal_range(cellsWithNodes_, static_cast<Index>(grid_.cells().indexOf(cell)));
    return std::span(nodesByCell_).subspan(found.begin() - cellsWithNodes_.begin(), found.size());
}

WayLevel WayNetwork::levelAt(Point place) const {
    const WayPiece* piece = pieceJoining(place, place);
    if (piece == nullptr) {
        return WayLevel::Ground;
    }
    for (const Index node : {piece->from, piece->to}) {
        if (nodes()[node].grounded && distance(placeOf(node), place) <= 10 * tolerance) {
            return WayLevel::Ground;
        }
    }
    return wayOf(*piece).level;
}

const WayPiece* WayNetwork::pieceBeside(Point place, WayLevel level) const {
    const WayPiece* nearest = nullptr;
    double least = std::numeric_limits<double>::infinity();
    forEachPieceNear(place, 0, [&](const WayPiece& piece) {
        if (const Way& way = wayOf(piece); way.level == level) {
            if (const double gap = distance(place, nearestOn(piece, place));
                gap < least && gap <= way.verge()) {
                nearest = &piece;
                least = gap;
            }
        }
    });
    return nearest;
}

} // namespace defilade
