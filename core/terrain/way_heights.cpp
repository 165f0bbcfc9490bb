#include "core/terrain/way_heights.h"

#include "core/base/portable_math.h"
#include "core/terrain/terrain.h"

#include <set>

namespace defilade {
namespace {

using Index = WayNetwork::Index;

/// 63°, which is more than any hillside that a road is cut into.
constexpr double sheerStep = 2;

/// The most metres over which a road's bumps are evened out.
constexpr double longestGrading = 60;

/// Gives heights to the ways of one sort, a stretch between junctions at a time.
class Grader {
public:
    Grader(const WayNetwork& network, std::vector<double>& heights)
        : network_(&network), heights_(&heights), fixed_(heights.size()) {}

    /// What an earlier call has settled stays.
    void grade(bool carriageways, double smoothing) {
        const auto ofSort = [&](Index piece) {
            return isCarriageway(network_->wayOf(network_->pieces()[piece]).kind) == carriageways;
        };
        std::vector<Index> junctions;
        for (Index node = 0; node < fixed_.size(); ++node) {
            const auto degree = std::ranges::count_if(network_->piecesAt(node), ofSort);
            if (degree == 0 || (degree == 2 && !fixed_[node])) {
                continue;
            }
            if (!fixed_[node] && !network_->nodes()[node].grounded) {
                (*heights_)[node] = heightAmongEnds(node);
            }
            fixed_[node] = true;
            junctions.push_back(node);
        }
        for (const Index junction : junctions) {
            for (Index piece : network_->piecesAt(junction)) {
                if (!ofSort(piece)) {
                    continue;
                }
                std::vector chain{junction, network_->pieces()[piece].otherEnd(junction)};
                while (!fixed_[chain.back()]) {
                    piece = *std::ranges::find_if(network_->piecesAt(chain.back()),
                                                  [&](Index next) { return next != piece && ofSort(next); });
                    chain.push_back(network_->pieces()[piece].otherEnd(chain.back()));
                }
                smoothChain(chain, smoothing);
            }
        }
    }

private:
    /// For a node within a bridge or a tunnel: the heights of the ends that it leads to, the nearer counting
    /// for more.
    double heightAmongEnds(Index start) const {
        double sum = 0;
        double weights = 0;
        std::set met{start};
        std::vector<std::pair<Index, double>> reached{{start, 0}};
        for (std::size_t i = 0; i < reached.size(); ++i) {
            const auto [node, metres] = reached[i];
            if (network_->nodes()[node].grounded) {
                sum += (*heights_)[node] / metres;
                weights += 1 / metres;
                continue;
            }
            for (const Index index : network_->piecesAt(node)) {
                if (const WayPiece& piece = network_->pieces()[index];
                    met.insert(piece.otherEnd(node)).second) {
                    reached.emplace_back(piece.otherEnd(node), metres + lengthBetween(piece.from, piece.to));
                }
            }
        }
        return weights > 0 ? sum / weights : (*heights_)[start];
    }

    double lengthBetween(Index a, Index b) const {
        return std::max(distance(network_->placeOf(a), network_->placeOf(b)), 1e-4);
    }

    /// Between its fixed ends, makes least the squared departure from the ground plus `smoothing`² times the
    /// squared gradient, both summed by the metre. The equations are tridiagonal.
    void smoothChain(const std::vector<Index>& chain, double smoothing) {
        std::vector<double>& heights = *heights_;
        // Each height is `offset` plus `factor` times the next.
        std::vector<double> offset{heights[chain.front()]};
        std::vector<double> factor{0};
        for (std::size_t i = 1; i + 1 < chain.size(); ++i) {
            const double behind = lengthBetween(chain[i - 1], chain[i]);
            const double ahead = lengthBetween(chain[i], chain[i + 1]);
            const double pull =
                network_->nodes()[chain[i]].grounded ? (behind + ahead) / 2 / (smoothing * smoothing) : 0;
            const double total = pull + (1 - factor.back()) / behind + 1 / ahead;
            offset.push_back((pull * heights[chain[i]] + offset.back() / behind) / total);
            factor.push_back(1 / ahead / total);
        }
        for (std::size_t i = chain.size() - 2; i > 0; --i) {
            heights[chain[i]] = offset[i] + factor[i] * heights[chain[i + 1]];
            fixed_[chain[i]] = true;
        }
    }

    const WayNetwork* network_;
    std::vector<double>* heights_;
    std::vector<bool> fixed_;
};

std::uint8_t degreesOf(double gradient) {
    std::uint8_t degrees = 0;
    while (gradient * portable::cosDegrees(degrees + 1) >= portable::sinDegrees(degrees + 1)) {
        ++degrees;
    }
    return degrees;
}

/// Adds to WayHeights::sustained for the `pieces` of one way, which are in order along it.
void measureClimbs(const WayNetwork& network, std::span<const WayPiece> pieces, WayHeights& heights) {
    constexpr double reach = 100;
    std::vector<double> along{0};
    std::vector<double> climbed{0};
    for (const WayPiece& piece : pieces) {
        along.push_back(along.back() + network.lengthOf(piece));
        climbed.push_back(climbed.back() + heights.ofNodes[piece.to] - heights.ofNodes[piece.from]);
    }
    std::size_t first = 0;
    std::size_t last = 1;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        while (along[first + 1] < along[i] - reach) {
            ++first;
        }
        while (last < pieces.size() && along[last] < along[i + 1] + reach) {
            ++last;
        }
        heights.sustained.push_back(degreesOf(std::abs(climbed[last] - climbed[first]) /
                                              std::max(along[last] - along[first], 2 * reach)));
    }
}

} // namespace

WayHeights WayHeights::of(const WayNetwork& network, const Terrain& terrain) {
    WayHeights heights{terrain.elevation};
    for (const WayNode& node : network.nodes()) {
        heights.ofNodes.push_back(terrain.heightAt(node.place));
    }
    for (const WayPiece& piece : network.pieces()) {
        const Way& way = network.wayOf(piece);
        const double rise = std::abs(heights.ofNodes[piece.to] - heights.ofNodes[piece.from]);
        heights.sheer.push_back(way.level == WayLevel::Ground && way.kind != WayKind::Steps &&
                                rise > sheerStep * std::max(network.lengthOf(piece), 0.25));
    }
    Grader grader(network, heights.ofNodes);
    grader.grade(true, std::min(2 * terrain.grid.cellSize, longestGrading));
    grader.grade(false, 0.01);
    for (std::span<const WayPiece> rest = network.pieces(); !rest.empty();) {
        const auto end =
            std::ranges::find_if(rest, [&](const WayPiece& piece) { return piece.way != rest.front().way; });
        measureClimbs(network, {rest.begin(), end}, heights);
        rest = {end, rest.end()};
    }
    return heights;
}

} // namespace defilade
