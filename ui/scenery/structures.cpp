#include "ui/scenery/structures.h"

#include "ui/paint/colours.h"
#include "ui/scenery/noise.h"
#include "ui/scenery/ribbons.h"

namespace defilade::ui {
namespace {

constexpr Finish concrete{0xB4B0A6, 0.45F};
constexpr Finish masonry{0xBFAF94, 0.45F};
constexpr Finish steel{0x62666A, 0.35F};

/// Metres to which things reach below the ground, so that no gap shows beneath them.
constexpr double footing = 1;

/// A roof on wider cells is flat, as sight takes it. On narrower ones that would be a staircase, and so it
/// follows the ground.
constexpr double widestSlopingCell = 6;

QVector3D up(double metres) {
    return {0, static_cast<float>(metres), 0};
}

/// The width and the height of a tunnel.
std::pair<double, double> boreOf(const Way& way) {
    const double width = std::max(2.0, way.widthOrUsual() + 1);
    return {width, std::clamp(width * 0.75, 2.4, 5.5)};
}

double roofAt(const Scenery& land, Cell cell, Point corner) {
    const Grid& grid = land.terrain.grid;
    return land.heightAt(grid.cellSize > widestSlopingCell ? grid.centreOf(cell) : corner) +
           land.buildingAt(cell);
}

/// Visits runs of cells along `way` that pass the test, and have one height. They are kept short, so that
/// they follow the ground.
template <class Test, class Visit>
void forEachRun(const Scenery& land, const CellRect& cells, Cell way, Test test, Visit visit) {
    const int longest = land.terrain.grid.cellSize > widestSlopingCell ? 1 : 8;
    const auto carriesOn = [&](Cell cell) {
        const Cell before = cell - way;
        return (way.column != 0 ? cell.column : cell.row) % longest != 0 && cells.contains(cell) &&
               cells.contains(before) && land.buildingAt(cell) == land.buildingAt(before) && test(cell) &&
               test(before);
    };
    cells.forEach([&](Cell first) {
        if (land.terrain.ground.at(first) != Ground::Building || !test(first) || carriesOn(first)) {
            return;
        }
        Cell last = first;
        while (carriesOn(last + way)) {
            last = last + way;
        }
        visit(land.terrain.grid.boundsOf(CellRect::of(first).joined(CellRect::of(last))), first);
    });
}

class Builder {
public:
    Builder(const Scenery& land, const CellRect& cells)
        : land_(&land), cells_(cells), box_(land.terrain.grid.boundsOf(cells)) {
        // On a lattice, so that windows and stains carry on from one mesh to the next.
        constexpr double period = 14;
        mesh.origin =
            Point{std::round(box_.centre().x / period), std::round(box_.centre().y / period)} * period;
    }

    SceneMesh mesh;

    void addBuildings() {
        forEachRun(
            *land_, cells_, {1, 0}, [&](Cell cell) { return land_->buildingAt(cell) > 0; },
            [&](const Box& roof, Cell cell) {
                const auto at = [&](Point corner) { return mesh.at(corner, roofAt(*land_, cell, corner)); };
                mesh.addFace({at(roof.low), at({roof.high.x, roof.low.y}), at(roof.high),
                              at({roof.low.x, roof.high.y})},
                             {mixed(0x9A6650, 0x8E8880, toneOf(cell)), 0.5F});
            });
        forEachBuildingWall(*land_, cells_, [&](Point left, Point right, Cell cell) {
            const double lowest = std::min(land_->heightAt(left), land_->heightAt(right));
            const bool flat = land_->terrain.grid.cellSize > widestSlopingCell;
            const auto foot = [&](Point end) {
                return mesh.at(end, (flat ? lowest : land_->heightAt(end)) - footing);
            };
            const auto top = [&](Point end) {
                return mesh.at(end, std::max<double>(foot(end).y(), roofAt(*land_, cell, end)));
            };
            mesh.addFace({foot(left), foot(right), top(right), top(left)},
                         {mixed(0xDCCFB6, 0xC8C2B8, toneOf(cell)), 0.52F, distance(left, right) >= 3});
        });
    }

    void addBarrier(const Barrier& barrier) {
        const double longest =
            barrier.kind == GraphicKind::Fence ? 3 : std::clamp(land_->terrain.grid.cellSize, 4.0, 12.0);
        for (std::size_t i = 1; i < barrier.line.size(); ++i) {
            const Point from = barrier.line[i - 1];
            const Point to = barrier.line[i];
            const int pieces = boundsOf(from, to).overlaps(box_)
                                   ? static_cast<int>(std::ceil(distance(from, to) / longest))
                                   : 0;
            for (int piece = 0; piece < pieces; ++piece) {
                if (holds(box_, between(from, to, (piece + 0.5) / pieces))) {
                    addPanel(barrier, onGround(between(from, to, 1.0 * piece / pieces)),
                             onGround(between(from, to, (piece + 1.0) / pieces)));
                }
            }
        }
    }

    void addWayWorks() {
        const WayNetwork& ways = land_->terrain.ways();
        for (const WayPiece& piece : ways.pieces()) {
            const WayLevel level = ways.wayOf(piece).level;
            if ((level == WayLevel::Ground && !piece.bridged) || ways.lengthOf(piece) == 0 ||
                !holds(box_, between(ways.placeOf(piece.from), ways.placeOf(piece.to), 0.5)) ||
                std::ranges::binary_search(land_->hiddenWays, piece.way)) {
                continue;
            }
            if (level == WayLevel::Bridge) {
                addSpan(piece);
            } else if (level == WayLevel::Ground) {
                addCrossings(piece);
            } else {
                addMouth(piece, piece.from);
                addMouth(piece, piece.to);
            }
        }
    }

private:
    QVector3D onGround(Point place) const { return mesh.at(place, land_->heightAt(place)); }

    /// From 0 to 1. Where a cell is a whole building, each has its own.
    double toneOf(Cell cell) const {
        if (land_->terrain.grid.cellSize > widestSlopingCell) {
            return lotsFor(cell.column, cell.row, 9)[0];
        }
        return lotsFor(std::lround(land_->buildingAt(cell)), 0, 9)[0];
    }

    void addPanel(const Barrier& barrier, QVector3D from, QVector3D to) {
        // A gate that hides nothing is of bars.
        if (barrier.kind == GraphicKind::Fence || barrier.height == 0) {
            constexpr int wires = 6;
            const double height = barrier.height > 0 ? barrier.height : 1.8;
            for (const QVector3D post : {from, to}) {
                mesh.addRod(post - up(0.3), post + up(height), 0.05F, 0.05F, steel, 4);
            }
            for (int wire = 1; wire <= wires; ++wire) {
                const QVector3D level = up(height * (wire - 0.2) / wires);
                mesh.addRod(from + level, to + level, 0.014F, 0.014F, steel, 3);
            }
            return;
        }
        // A gate may be drawn over the wall that it is in, and so is the thicker.
        const bool wall = barrier.kind == GraphicKind::Wall;
        const Finish leaf = barrier.kind == GraphicKind::Gate ? Finish{0x3E5C58, 0.35F} : Finish{0x6C4A2E};
        mesh.addSlab(from - up(footing), to - up(footing), wall ? 0.3 : 0.38,
                     barrier.height + footing + (wall ? 0 : 0.02), wall ? masonry : leaf);
    }

    /// True if a parapet there would stand in the carriageway of a way at about its height.
    bool meetsAnotherWay(QVector3D from, QVector3D to) const {
        const WayNetwork& ways = land_->terrain.ways();
        bool meets = false;
        for (const QVector3D spot : {from * 0.85F + to * 0.15F, (from + to) / 2, from * 0.15F + to * 0.85F}) {
            const Point place = mesh.placeOf(spot);
            ways.forEachPieceNear(place, 0, [&](const WayPiece& piece) {
                const Way& way = ways.wayOf(piece);
                const Point near = ways.nearestOn(piece, place);
                meets =
                    meets || (!isWatercourse(way.kind) && distance(place, near) < way.widthOrUsual() / 2 &&
                              std::abs(land_->heightOnLevel(near, way.level) - spot.y()) < 2.5);
            });
        }
        return meets;
    }

    void addParapets(QVector3D from, QVector3D to, double width) {
        const QVector3D right = QVector3D::normal(to - from, up(1)) * static_cast<float>(width / 2 + 0.15);
        for (const QVector3D aside : {right, -right}) {
            if (meetsAnotherWay(from + aside, to + aside)) {
                continue;
            }
            mesh.addSlab(from + aside - up(0.6), to + aside - up(0.6), 0.3, 0.9, concrete);
            mesh.addRod(from + aside + up(1), to + aside + up(1), 0.04F, 0.04F, steel, 4);
            const int posts = static_cast<int>((to - from).length() / 2.5F) + 1;
            for (int post = 0; post <= posts; ++post) {
                const QVector3D foot = from + aside + (to - from) * static_cast<float>(1.0 * post / posts);
                mesh.addRod(foot, foot + up(1), 0.04F, 0.04F, steel, 4);
            }
        }
    }

    void addSpan(const WayPiece& piece) {
        constexpr double longest = 12;
        const WayNetwork& ways = land_->terrain.ways();
        const Way& way = ways.wayOf(piece);
        const int spans = static_cast<int>(ways.lengthOf(piece) / longest) + 1;
        const auto deckAt = [&](int span) {
            const Point place = between(ways.placeOf(piece.from), ways.placeOf(piece.to), 1.0 * span / spans);
            return mesh.at(place, land_->heightOnLevel(place, WayLevel::Bridge));
        };
        for (int span = 0; span < spans; ++span) {
            const QVector3D from = deckAt(span);
            const QVector3D to = deckAt(span + 1);
            mesh.addSlab(from - up(0.6), to - up(0.6), way.widthOrUsual(), 0.6,
                         {Ribbon{way.kind}.colour(), 0.5F});
            addParapets(from, to, way.widthOrUsual());
            const QVector3D foot = onGround(mesh.placeOf(from));
            // About one in 40 m, however short the pieces are.
            if (from.y() - foot.y() > 1.5F &&
                (piece.from * spans + span) % std::max(1L, std::lround(40 / (to - from).length())) == 0) {
                const QVector3D along = QVector3D(to.x() - from.x(), 0, to.z() - from.z()).normalized() / 2;
                mesh.addSlab(foot - along - up(footing), foot + along - up(footing),
                             way.widthOrUsual() * 0.45, from.y() - foot.y() + footing - 0.6, concrete);
            }
        }
    }

    /// Where a way on the ground has a small bridge.
    void addCrossings(const WayPiece& piece) {
        const WayNetwork& ways = land_->terrain.ways();
        const Point from = ways.placeOf(piece.from);
        const Point to = ways.placeOf(piece.to);
        for (const Way& water : ways.ways()) {
            for (std::size_t i = 1; i < water.points.size() && isWatercourse(water.kind); ++i) {
                if (const std::optional<double> share =
                        crossingOf(from, to, water.points[i - 1], water.points[i])) {
                    const double half = (water.widthOrUsual() / 2 + 2) / distance(from, to);
                    addParapets(onGround(between(from, to, *share - half)),
                                onGround(between(from, to, *share + half)), ways.wayOf(piece).widthOrUsual());
                }
            }
        }
    }

    void addMouth(const WayPiece& piece, std::uint32_t node) {
        const WayNetwork& ways = land_->terrain.ways();
        const auto outside = [&](std::uint32_t other) {
            return ways.wayOf(ways.pieces()[other]).level != WayLevel::Tunnel;
        };
        if (ways.piecesAt(node).size() > 1 && std::ranges::none_of(ways.piecesAt(node), outside)) {
            return;
        }
        const Point place = ways.placeOf(node);
        const Point inward = (ways.placeOf(piece.otherEnd(node)) - place) * (1 / ways.lengthOf(piece));
        const auto [width, height] = boreOf(ways.wayOf(piece));
        const auto at = [&](double metres) {
            return mesh.at(place + inward * metres, land_->heightAt(place) - 2);
        };
        mesh.addSlab(at(0), at(14), width + 2.4, height + 3.2, concrete);
        mesh.addSlab(at(-0.1), at(1), width, height + 2, {0x08080A, 0.3F});
    }

    const Scenery* land_;
    CellRect cells_;
    Box box_;
};

} // namespace

void forEachBuildingWall(const Scenery& land, const CellRect& cells,
                         const std::function<void(Point, Point, Cell)>& visit) {
    const Grid& grid = land.terrain.grid;
    for (const Cell outward : {Cell{0, 1}, Cell{1, 0}, Cell{0, -1}, Cell{-1, 0}}) {
        const auto exposed = [&](Cell cell) {
            const Cell next = cell + outward;
            return land.buildingAt(cell) > 0 &&
                   (land.buildingAt(next) == 0 ||
                    roofAt(land, cell, grid.centreOf(cell)) > roofAt(land, next, grid.centreOf(cell)));
        };
        forEachRun(
            land, cells, {std::abs(outward.row), std::abs(outward.column)}, exposed,
            [&](const Box& run, Cell cell) {
                const Point middle =
                    run.centre() + Point{outward.column * run.width(), -outward.row * run.height()} * 0.5;
                const Point right = Point{outward.row * run.width(), outward.column * run.height()} * 0.5;
                visit(middle - right, middle + right, cell);
            });
    }
}

SceneMesh tunnelsNear(const Scenery& land, Point place) {
    constexpr double reach = 150;
    const WayNetwork& ways = land.terrain.ways();
    SceneMesh mesh{place};
    ways.forEachPieceNear(place, reach, [&](const WayPiece& piece) {
        if (ways.wayOf(piece).level != WayLevel::Tunnel || ways.lengthOf(piece) == 0) {
            return;
        }
        const auto [width, height] = boreOf(ways.wayOf(piece));
        const auto floorAt = [&](std::uint32_t node) {
            return mesh.at(ways.placeOf(node), land.heightOnLevel(ways.placeOf(node), WayLevel::Tunnel));
        };
        // Each is a little long, so that no gap shows at a bend.
        const QVector3D ahead = (floorAt(piece.to) - floorAt(piece.from)).normalized();
        const QVector3D from = floorAt(piece.from) - ahead;
        const QVector3D to = floorAt(piece.to) + ahead;
        const QVector3D right = QVector3D::normal(ahead, up(1)) * static_cast<float>(width / 2 + 0.25);
        mesh.addSlab(from - up(0.5), to - up(0.5), width + 1, 0.5,
                     {Ribbon{ways.wayOf(piece).kind}.colour(), 0.5F});
        mesh.addSlab(from + up(height), to + up(height), width + 1, 0.5, concrete);
        for (const QVector3D aside : {right, -right}) {
            mesh.addSlab(from + aside, to + aside, 0.5, height, concrete);
        }
    });
    return mesh;
}

SceneMesh structuresOn(const Scenery& land, const CellRect& cells) {
    Builder builder(land, cells);
    builder.addBuildings();
    for (const Barrier& barrier : land.barriers) {
        builder.addBarrier(barrier);
    }
    builder.addWayWorks();
    return std::move(builder.mesh);
}

} // namespace defilade::ui
