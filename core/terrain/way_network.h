#pragma once

#include "core/base/raster.h"
#include "core/terrain/obstacles.h"
#include "core/terrain/way_joining.h"

namespace defilade {

/// A map's ways as units meet them: a graph to travel along, obstacles to cross, and what both do to the
/// cells that they lie on.
class WayNetwork {
public:
    using Index = std::uint32_t;

    /// Metres from a piece within which a place is on it. Only a unit that follows the piece is so near.
    static constexpr double tolerance = 1e-6;

    // Bits of marks().
    static constexpr std::uint8_t noded = 1;      ///< nodesAt() has some.
    static constexpr std::uint8_t obstructed = 2; ///< A step from it may meet an obstacle.
    static constexpr std::uint8_t paved = 4;      ///< It is within a road at least two cells wide.
    static constexpr std::uint8_t felled = 8;     ///< A road or a river takes the place of its trees.
    static constexpr std::uint8_t opened = 16;    ///< A street runs through it, between any buildings.

    /// Of no ways.
    WayNetwork() = default;
    WayNetwork(const Grid& grid, std::span<const Way> ways);

    bool empty() const { return ways_.empty(); }

    /// True if it would be the same if it were made of these.
    bool isOf(const Grid& grid, std::span<const Way> ways) const;

    /// In the scenario's order, without their names and handling.
    const std::vector<Way>& ways() const { return ways_; }
    const std::vector<WayNode>& nodes() const { return joined_.nodes; }
    const std::vector<WayPiece>& pieces() const { return joined_.pieces; }
    const Obstacles& obstacles() const { return obstacles_; }

    /// It has no cells if there are no ways.
    const Raster<std::uint8_t>& marks() const { return marks_; }
    bool marked(Cell cell, std::uint8_t bit) const { return !empty() && (marks_.at(cell) & bit) != 0; }

    bool has(WayKind kind) const { return (kinds_ >> static_cast<unsigned>(kind) & 1U) != 0; }
    bool hasTunnels() const { return hasTunnels_; }
    bool hasPaving() const { return hasPaving_; }

    Point placeOf(Index node) const { return joined_.nodes[node].place; }
    const Way& wayOf(const WayPiece& piece) const { return ways_[piece.way]; }
    double lengthOf(const WayPiece& piece) const { return distance(placeOf(piece.from), placeOf(piece.to)); }
    Point nearestOn(const WayPiece& piece, Point place) const {
        return nearestOnSegment(place, placeOf(piece.from), placeOf(piece.to));
    }
    bool holds(const WayPiece& piece, Point place) const {
        const Point gap = nearestOn(piece, place) - place;
        return dot(gap, gap) <= tolerance * tolerance;
    }

    /// The places among pieces() of those that end at a node.
    std::span<const Index> piecesAt(Index node) const {
        return std::span(piecesByNode_)
            .subspan(firstPieces_[node], firstPieces_[node + 1] - firstPieces_[node]);
    }

    /// The cells from whose centres one can step onto a node, if it is grounded: its own, and all round a
    /// dead end.
    CellRect cellsOf(Index node) const;

    /// The reverse of cellsOf().
    std::span<const Index> nodesAt(Cell cell) const;

    /// Offers, among others, each piece within that many metres, or within its own verge.
    template <class Visit>
    void forEachPieceNear(Point place, double metres, Visit visit) const {
        if (metres > 0) {
            index_.forEachIn(Box{place, place}.grown(metres), [&](Index i) { visit(joined_.pieces[i]); });
            return;
        }
        index_.forEachAt(place, [&](Index i) {
            if (verges_[i].overlaps({place, place})) {
                visit(joined_.pieces[i]);
            }
        });
    }

    /// A piece that holds both places; null if there is none.
    const WayPiece* pieceJoining(Point a, Point b) const {
        const WayPiece* found = nullptr;
        forEachPieceNear(a, 0, [&](const WayPiece& piece) {
            if (found == nullptr && holds(piece, a) && holds(piece, b)) {
                found = &piece;
            }
        });
        return found;
    }

    /// Ground, unless the place is on a piece within a bridge or a tunnel.
    WayLevel levelAt(Point place) const;

    /// The nearest piece on that level whose verge the place is within; null if there is none.
    const WayPiece* pieceBeside(Point place, WayLevel level) const;

private:
    void indexPieces();
    void markCells();

    Grid grid_;
    std::vector<Way> ways_;
    JoinedWays joined_;
    Obstacles obstacles_;
    SegmentIndex index_;
    std::vector<Box> verges_; ///< Each piece and its verge lie within its own.

    std::vector<Index> firstPieces_;
    std::vector<Index> piecesByNode_;
    std::vector<Index> cellsWithNodes_; ///< In order, once for each of nodesByCell_.
    std::vector<Index> nodesByCell_;
    Raster<std::uint8_t> marks_;
    unsigned kinds_ = 0;
    bool hasTunnels_ = false;
    bool hasPaving_ = false;
};

} // namespace defilade
