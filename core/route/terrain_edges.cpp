// The price of the eight edges at a cell, worked out side by side.
#include "core/route/steepness.h"
#include "core/route/terrain_graph.h"

#include <numeric>

namespace defilade {
namespace {

/// The place of each of neighbourSteps in a block of 3×3.
constexpr std::array<int, 8> placesInBlock{5, 7, 3, 1, 8, 6, 0, 2};

template <class T, class Convert>
void spreadRound(const std::array<T, 9>& block, Reals& lanes, Convert convert) {
    const auto at = [&](std::size_t i) { return static_cast<double>(convert(block[placesInBlock[i]])); };
    lanes = Reals{at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)};
}

void measureSteps(double cellSize, Reals& metres) {
    constexpr double diagonal = std::numbers::sqrt2;
    metres = Reals{1, 1, 1, 1, diagonal, diagonal, diagonal, diagonal} * cellSize;
}

} // namespace

unsigned TerrainGraph::openSteps(Cell cell, const std::array<Ground, 9>& grounds) const {
    unsigned open = 0;
#pragma GCC unroll 8
    for (unsigned i = 0; i < placesInBlock.size(); ++i) {
        open |= (openSlots_ >> slotOf(grounds[placesInBlock[i]]) & 1U) << i;
    }
    open &= ~(static_cast<unsigned>(cell.column + 1 == grid().columns) |
              static_cast<unsigned>(cell.row + 1 == grid().rows) << 1U |
              static_cast<unsigned>(cell.column == 0) << 2U | static_cast<unsigned>(cell.row == 0) << 3U);
    // Each diagonal lies between the side of its own number and the next.
    const unsigned sides = open & 0xFU;
    open &= sides | (sides & (sides >> 1U | sides << 3U)) << 4U;
    if (rateOf(grounds[4]) < 0) {
        return 0;
    }
    return restricted_ ? open & ~forbiddenSteps(cell, grounds, open) : open;
}

unsigned TerrainGraph::forbiddenSteps(Cell cell, const std::array<Ground, 9>& grounds, unsigned steps) const {
    const bool walled = !terrain_.closedSides.untouched() &&
                        terrain_.closedSides.around(cell) != std::array<std::uint8_t, 9>{};
    const std::array<float, 9> heights = terrain_.elevation.around(cell);
    const auto gentle = [&](float height) {
        return std::abs(height - heights[4]) * steepnessBound <= steepestGradient_ * grid().cellSize;
    };
    if (!walled && std::ranges::all_of(heights, gentle)) {
        return 0;
    }
    if (!walled && grounds[4] != Ground::Road && grounds[4] != Ground::Bridge &&
        grid().cells().grown(-1).contains(cell)) {
        return stepsSteeperThan(steepestGradient_, heights, grid().cellSize);
    }
    unsigned forbidden = 0;
    for (unsigned i = 0; i < neighbourSteps.size(); ++i) {
        if ((steps >> i & 1U) != 0 && !landPermits(cell, cell + neighbourSteps[i])) {
            forbidden |= 1U << i;
        }
    }
    return forbidden;
}

std::uint64_t TerrainGraph::surveyEdges(Cell cell) const {
    std::array<Ground, 9> grounds = terrain_.ground.around(cell);
    for (int i = 0; i < 9 && ways().hasPaving(); ++i) {
        if (const Cell near = cell + Cell{i % 3 - 1, i / 3 - 1}; grid().contains(near)) {
            grounds[i] = terrain_.groundOf(near);
        }
    }
    std::uint64_t bits = openSteps(cell, grounds) | std::uint64_t{slotOf(grounds[4])} << 40U;
    for (unsigned i = 0; i < placesInBlock.size(); ++i) {
        bits |= std::uint64_t{slotOf(grounds[placesInBlock[i]])} << (8 + 4 * i);
    }
    if (ways().marked(cell, WayNetwork::noded)) {
        bits |= FixedEdges::noded;
    }
    if (ways().marked(cell, WayNetwork::obstructed)) {
        bits |= FixedEdges::obstructed;
    }
    return bits;
}

void TerrainGraph::surveySlopes(Cell cell, bool into, double* slopes) const {
    withVectors(vectors_, [&] {
        const std::array<float, 9> heights = terrain_.elevation.around(cell);
        Reals near;
        Reals metres;
        spreadRound(heights, near, std::identity());
        measureSteps(grid().cellSize, metres);
        Reals charges =
            (into ? -1.0 : 1.0) * (near - double{heights[4]}) / metres * mobility_.platform.slopeEffect;
        hiking_->penalise(charges);
        std::memcpy(slopes, &charges, sizeof charges);
    });
}

[[gnu::noinline]] unsigned TerrainGraph::stepsOutOfNoGo(Cell cell, bool into) const {
    unsigned steps = 0;
    for (unsigned i = 0; i < neighbourSteps.size(); ++i) {
        const Cell near = cell + neighbourSteps[i];
        if (grid().contains(near) && (into ? zonesPermit(near, cell) : zonesPermit(cell, near))) {
            steps |= 1U << i;
        }
    }
    return steps;
}

void TerrainGraph::addCharges(Cell cell, bool into, const Reals& metres, Reals& rates) const {
    Reals near{};
    const std::int64_t standOffs = standingOff_ ? danger_.standOffEdges().at(cell) : 0;
    const std::array<std::uint8_t, 9> seen =
        watched_ ? danger_.seen().around(cell) : std::array<std::uint8_t, 9>{};
    if (standOffs != 0 || (watched_ && std::accumulate(seen.begin(), seen.end(), 0U, std::bit_or<>()) != 0)) {
        spreadRound(seen, near, std::identity());
        Reals entering{};
        setLanes(entering, standOffs, double{DangerField::standOffCharge});
        rates += weights_.danger *
                 ((near + static_cast<double>(seen[4])) / 2.0 * DangerField::chargeFor(1) + entering);
    }
    if (hasAddedDanger_) {
        const std::array<float, 9> addedDanger = danger_.addedDanger().around(cell);
        spreadRound(addedDanger, near, std::identity());
        const Reals here = Reals{} + double{addedDanger[4]};
        const Reals& entered = into ? here : near;
        rates +=
            weights_.danger * (danger_.byCell() ? entered * grid().cellSize / metres : (here + near) / 2.0);
    }
    if (!mobility_.zones.empty()) {
        spreadRound(mobility_.zones.marks().around(cell), near,
                    [&](ZoneField::Mark mark) { return mobility_.zones.chargeFor(mark); });
        rates += weights_.zones * (zoneCharge(cell) + near) / 2.0;
    }
}

void TerrainGraph::priceEdges(Cell cell, const FixedEdges& fixed, bool into, Wholes& costs) const {
    const LaneBits slots = (LaneBits{} + fixed.bits) >> LaneBits{8, 12, 16, 20, 24, 28, 32, 36} & 15U;
    const std::size_t own = fixed.bits >> 40U & 15U;
    Reals metres;
    measureSteps(grid().cellSize, metres);
    Reals rates{};
    lookUp(rates, rates_, slots);
    rates = (rates_[own] + rates) / 2.0;
    if (sloped_) {
        Reals charges;
        Reals slownesses{};
        std::memcpy(&charges, fixed.slopes, sizeof charges);
        lookUp(slownesses, slownesses_, slots);
        rates += weights_.slope * charges * ((slownesses_[own] + slownesses) / 2.0);
    }
    addCharges(cell, into, metres, rates);

    // As edgeCost() does it.
    Reals priced = rates * metres;
    holdAtMost(priced, dearestEdgeInMetres);
    costs = __builtin_convertvector(priced * costPerMetre, Wholes) + 1;
}

Fan TerrainGraph::weigh(Cell cell, const FixedEdges& fixed, bool into) const {
    return withVectors(vectors_, [&] {
        auto open = static_cast<std::int64_t>(fixed.bits & 0xFFU);
        if (barred_) {
            open &= ~unsigned{mobility_.liveAreas.standOffEdges().at(cell)};
        }
        if (!mobility_.zones.empty()) {
            open &= stepsOutOfNoGo(cell, into);
        }
        Wholes costs{leastSide_,     leastSide_,     leastSide_,     leastSide_,
                     leastDiagonal_, leastDiagonal_, leastDiagonal_, leastDiagonal_};
        if (!uniform_) {
            priceEdges(cell, fixed, into, costs);
        }
        setLanes(costs, ~open, infiniteCost);

        using Numbers = std::uint32_t __attribute__((vector_size(32)));
        using Offsets = std::int32_t __attribute__((vector_size(32)));
        // A closed step may lead off the map, and so is made to end where it began.
        const Offsets taken = (Offsets{1, 2, 4, 8, 16, 32, 64, 128} & static_cast<int>(open)) != 0;
        const auto columns =
            __builtin_convertvector((Offsets{1, 0, -1, 0, 1, -1, -1, 1} & taken) + cell.column, Numbers);
        const auto rows =
            __builtin_convertvector((Offsets{0, 1, 0, -1, 1, 1, -1, -1} & taken) + cell.row, Numbers);
        const Numbers ends =
            (((rows >> 5U << blockShift_) + (columns >> 5U)) << 10U) + ((rows & 31U) << 5U) + (columns & 31U);
        Fan fan; // NOLINT(cppcoreguidelines-pro-type-member-init): all of it is written here.
        std::memcpy(fan.costs.data(), &costs, sizeof costs);
        std::memcpy(fan.ends.data(), &ends, sizeof ends);
        fan.linked = (fixed.bits & FixedEdges::noded) != 0;
        fan.onOnePage =
            static_cast<unsigned>(cell.column + 1) % 32 > 1 && static_cast<unsigned>(cell.row + 1) % 32 > 1;
        return fan;
    });
}

Fan TerrainGraph::fanOf(NodeId node, bool into) const {
    Fan fan{};
    if (isOfWay(node)) {
        fan.costs.fill(infiniteCost);
        fan.ends.fill(node);
        fan.linked = true;
        return fan;
    }
    const Cell cell = cellOf(node);
    std::array<double, 8> slopes{};
    if (sloped_) {
        surveySlopes(cell, into, slopes.data());
    }
    fan = weigh(cell, {surveyEdges(cell), slopes.data()}, into);
    if (ways().marked(cell, WayNetwork::obstructed)) {
        addWading(wadingRound(cell, into), fan);
    }
    return fan;
}

} // namespace defilade
