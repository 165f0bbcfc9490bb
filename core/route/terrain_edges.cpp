// The price of the eight edges at a cell, worked out side by side.
#include "core/route/steepness.h"
#include "core/route/terrain_graph.h"

namespace defilade {
namespace {

/// The place of each of neighbourSteps in a block of 3×3.
constexpr std::array<int, 8> placesInBlock{5, 7, 3, 1, 8, 6, 0, 2};

/// A value for each of the four straight steps, and for each of the four diagonal ones.
using Round = std::array<Reals, 2>;

/// `valueOf` is given the place of a step among neighbourSteps.
template <class ValueOf>
Round roundOf(ValueOf valueOf) {
    const auto at = [&](unsigned i) { return static_cast<double>(valueOf(i)); };
    return {Reals{at(0), at(1), at(2), at(3)}, Reals{at(4), at(5), at(6), at(7)}};
}

template <class T>
Round roundIn(const std::array<T, 9>& block) {
    return roundOf([&](unsigned i) { return block[placesInBlock[i]]; });
}

std::array<double, 2> lengthsOfSteps(double cellSize) {
    return {cellSize, std::numbers::sqrt2 * cellSize};
}

/// For numbers from 0 to 2^53. AVX2 has no instruction for it; but from 2^52 on, a number's bits count in
/// ones.
void truncate(const Reals& numbers, Wholes& wholes) {
    constexpr double counting = 0x1p52;
    const Reals added = numbers < counting ? Reals{} + counting : Reals{};
    const Reals rounded = numbers + added;
    wholes = __builtin_bit_cast(Wholes, rounded) - std::bit_cast<std::int64_t>(counting) +
             (rounded - added > numbers) + ((numbers >= counting) & std::int64_t{1} << 52U);
}

/// Does `work` for the straight steps, with 0, and then for the diagonal ones, with 1.
template <class Work>
void forBothHalves(Work work) {
    work(std::size_t{0});
    work(std::size_t{1});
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
        const Round near = roundIn(heights);
        forBothHalves([&](std::size_t half) {
            Reals charges = (into ? -1.0 : 1.0) * (near[half] - double{heights[4]}) /
                            lengthsOfSteps(grid().cellSize)[half] * mobility_.platform.slopeEffect;
            hiking_->penalise(charges);
            std::memcpy(slopes + half * lanesOfReals, &charges, sizeof charges);
        });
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

void TerrainGraph::addCharges(Cell cell, bool into, std::array<Reals, 2>& rates) const {
    const std::int64_t standOffs = standingOff_ ? danger_.standOffEdges().at(cell) : 0;
    if (standOffs != 0 || (watched_ && !danger_.seen().isZeroAround(cell))) {
        const std::array<std::uint8_t, 9> seen =
            watched_ ? danger_.seen().around(cell) : std::array<std::uint8_t, 9>{};
        const Round near = roundIn(seen);
        forBothHalves([&](std::size_t half) {
            Reals entering{};
            setLanes(entering, standOffs >> half * lanesOfReals, double{DangerField::standOffCharge});
            rates[half] +=
                weights_.danger *
                ((near[half] + static_cast<double>(seen[4])) / 2.0 * DangerField::chargeFor(1) + entering);
        });
    }
    if (hasAddedDanger_) {
        const std::array<float, 9> addedDanger = danger_.addedDanger().around(cell);
        const Round near = roundIn(addedDanger);
        const Reals here = Reals{} + double{addedDanger[4]};
        forBothHalves([&](std::size_t half) {
            const Reals& entered = into ? here : near[half];
            const double metres = lengthsOfSteps(grid().cellSize)[half];
            rates[half] += weights_.danger * (danger_.byCell() ? entered * grid().cellSize / metres
                                                               : (here + near[half]) / 2.0);
        });
    }
    if (!mobility_.zones.empty()) {
        const std::array<ZoneField::Mark, 9> marks = mobility_.zones.marks().around(cell);
        const Round near =
            roundOf([&](unsigned i) { return mobility_.zones.chargeFor(marks[placesInBlock[i]]); });
        forBothHalves(
            [&](std::size_t half) { rates[half] += weights_.zones * (zoneCharge(cell) + near[half]) / 2.0; });
    }
}

void TerrainGraph::priceEdges(Cell cell, const FixedEdges& fixed, bool into,
                              std::array<Wholes, 2>& costs) const {
    const std::uint32_t own = fixed.bits >> 40U & 15U;
    const auto slots = static_cast<std::uint32_t>(fixed.bits >> 8U);
    const auto meansIn = [&](const std::array<double, 16>& table) {
        // Most cells have their own ground on every side.
        if (slots == own * 0x11111111U) {
            return Round{Reals{} + table[own], Reals{} + table[own]};
        }
        const Round near = roundOf([&](unsigned i) { return table[slots >> 4 * i & 15U]; });
        return Round{(table[own] + near[0]) / 2.0, (table[own] + near[1]) / 2.0};
    };
    Round rates = meansIn(rates_);
    if (sloped_) {
        const Round slownesses = meansIn(slownesses_);
        forBothHalves([&](std::size_t half) {
            Reals charges;
            std::memcpy(&charges, fixed.slopes + half * lanesOfReals, sizeof charges);
            rates[half] += weights_.slope * charges * slownesses[half];
        });
    }
    addCharges(cell, into, rates);

    // As edgeCost() does it.
    forBothHalves([&](std::size_t half) {
        Reals priced = rates[half] * lengthsOfSteps(grid().cellSize)[half];
        holdAtMost(priced, dearestEdgeInMetres);
        truncate(priced * costPerMetre, costs[half]);
        costs[half] += 1;
    });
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
        std::array costs{Wholes{} + leastSide_, Wholes{} + leastDiagonal_};
        if (!uniform_) {
            priceEdges(cell, fixed, into, costs);
        }
        forBothHalves(
            [&](std::size_t half) { setLanes(costs[half], ~open >> half * lanesOfReals, infiniteCost); });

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
        forBothHalves([&](std::size_t half) {
            std::memcpy(&fan.costs[half * lanesOfReals], &costs[half], sizeof(Wholes));
        });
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
