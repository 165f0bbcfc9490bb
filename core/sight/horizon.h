#pragma once

#include "core/sight/octant.h"

#include <bit>
#include <cstring>

namespace defilade::detail {

/// One column of an octant, in metres over the eye. Single precision is enough for bounds that allow for it.
struct Skyline {
    int out = 0;
    int lastRow = 0; ///< Of those that can matter, now or later. Three more are filled in.
    std::vector<float> ground;
    std::vector<float> tops;    ///< Far below everything where nothing stands.
    std::vector<float> highest; ///< Thing or target, in each four rows.
    bool bare = true;           ///< Nothing stands on any of it.
};

/// For each thin wedge of an octant's directions, a bound on the horizon from below and one from above, as
/// height over the eye for each cell outwards. With as many wedges as columns, none is ever wider than a
/// cell, and so eight wedges at a time find all that they cross in ten rows.
class Horizon {
public:
    /// `doubt` is the most, in metres, by which a small height of a skyline may be out.
    Horizon(int wedges, float doubt)
        : wedges_(wedges),
          padded_(wedges + lanes),
          doubt_(doubt),
          wide_(1.0F / static_cast<float>(wedges)),
          lowest_(padded_ / lanes, -1e18F),
          lower_(padded_, -1e18F),
          upper_(padded_, -1e18F),
          ofBands_(padded_ * (wedges / band + 1), -1e18F) {}

    /// Takes in the next column. First it calls `look(aside, wedge)` for each cell at which something
    /// `target` metres high is not surely hidden.
    template <class Look>
    void takeIn(const Skyline& column, float target, Look look) {
        if (column.out <= column.lastRow) {
            look(column.out, wedges_ - 1);
        }
        perCell_ = 1.0F / static_cast<float>(column.out);
        const int end = std::min(wedges_, ((column.lastRow + 1) * wedges_ + column.out - 1) / column.out);
        const float rowsPerWedge = static_cast<float>(column.out) * wide_;
        for (int first = 0; first < end; first += lanes) {
            // Most of the land is far under the horizon, where it can neither be seen nor hide anything.
            const int row = std::max(0, static_cast<int>(static_cast<float>(first) * rowsPerWedge - 0.01F));
            const float highest = std::max({column.highest[row / 4], column.highest[row / 4 + 1],
                                            column.highest[row / 4 + 2], column.highest[row / 4 + 3]});
            if ((highest + doubt_ + std::abs(highest) * relativeDoubt) * perCell_ >= lowest_[first / lanes]) {
                takeInWedges(column, first, target, look);
            }
        }
    }

    /// Exactly what Octant::clear() says, for a cell that is being looked at. `roughly` is its target's
    /// height in the skyline.
    bool clear(const Octant& octant, int wedge, Cell cell, float roughly, double eye, double target) const {
        const auto [out, aside] = cell;
        const float margin = doubt_ + std::abs(roughly) * relativeDoubt;
        const float least = (roughly - margin) / static_cast<float>(out);
        if (least > upper_[wedge] || roughly + margin < lower_[wedge] * static_cast<float>(out)) {
            return least > upper_[wedge];
        }
        // The line is followed only through the bands in which something may reach it.
        const double height = octant.surfaceAt(out, aside).ground + target;
        for (int first = (out - 2) / band * band + 1; first > 0; first -= band) {
            const bool reaches = least <= ofBands_[first / band * padded_ + wedge];
            for (int step = std::min(first + band, out) - 1; reaches && step >= first; --step) {
                if (octant.blockedAt(step, eye, out, aside, height)) {
                    return false;
                }
            }
        }
        return true;
    }

private:
    static constexpr int lanes = 8;
    static constexpr int band = 4; ///< Columns, from column 1.
    static constexpr float relativeDoubt = 2e-6F;

    using Floats = float __attribute__((vector_size(32)));
    using Ints = int __attribute__((vector_size(32)));

    /// What each lane finds in the row of its wedge's near edge, and in the next two.
    struct Rows {
        Rows(const float* from, const Ints& offsets) {
            for (std::size_t next = 0; next < of.size(); ++next) {
                Floats run;
                std::memcpy(&run, from + next, sizeof run);
#ifdef __clang__
                for (int lane = 0; lane < lanes; ++lane) {
                    of[next][lane] = run[offsets[lane] & (lanes - 1)];
                }
#else
                of[next] = __builtin_shuffle(run, offsets);
#endif
            }
        }

        std::array<Floats, 3> of{};
    };

    /// Eight wedges in one column. Their edges are so many rows beyond the first of their Rows.
    struct Wedges {
        Floats near;
        Floats far;
        Floats least; ///< Of the heights that each line in the wedge meets.
        Floats most;
    };

    static void raiseTo(Floats& values, const Floats& floor) { values = values > floor ? values : floor; }
    static void lowerTo(Floats& values, const Floats& limit) { values = values < limit ? values : limit; }
    static void raiseTo(float* stored, const Floats& floor) {
        Floats values;
        std::memcpy(&values, stored, sizeof values);
        raiseTo(values, floor);
        std::memcpy(stored, &values, sizeof values);
    }

    /// A line touches what stands on each cell that it enters within the column, and is sure to be stopped by
    /// the one that it is over in the middle.
    static void addTops(const Rows& tops, const Floats& slope, float wide, Wedges& wedges) {
        constexpr float slack = 1e-5F;
        const Floats none = Floats{} - 1e9F;
        const Floats enters = wedges.near + 0.5F - slope / 2.0F - slack;
        const Floats leaves = wedges.far + 0.5F + (slope + wide) / 2.0F + slack;
        raiseTo(wedges.most, enters < 1.0F ? tops.of[0] : none);
        raiseTo(wedges.most, leaves >= 1.0F ? tops.of[1] : none);
        raiseTo(wedges.most, leaves >= 2.0F ? tops.of[2] : none);
        Floats sure = wedges.near < 0.5F + slack ? tops.of[0] : tops.of[1];
        lowerTo(sure, wedges.far > 0.5F - slack ? tops.of[1] : sure);
        lowerTo(sure, wedges.far > 1.5F - slack ? tops.of[2] : sure);
        raiseTo(wedges.least, sure);
    }

    template <class Look>
    void takeInWedges(const Skyline& column, int first, float target, Look& look) {
        const Ints numbers = Ints{0, 1, 2, 3, 4, 5, 6, 7} + first;
        // Wedge w begins at row w × out / wedges. The quotient is guessed, and then put right by its
        // remainder.
        const Ints products = numbers * column.out;
        const float wide = wide_;
        Ints rows = __builtin_convertvector(__builtin_convertvector(products, Floats) * wide + 0.5F, Ints);
        Ints rests = products - rows * wedges_;
        rows += rests < 0;
        rests += (rests < 0) & wedges_;

        const Ints offsets = rows - rows[0];
        const auto [here, next, beyond] = Rows(&column.ground[rows[0]], offsets).of;

        Wedges wedges{__builtin_convertvector(rests, Floats) * wide,
                      __builtin_convertvector(rests + column.out, Floats) * wide};
        const Ints crosses = rests + column.out > wedges_;
        const Floats atFar =
            crosses ? next + (beyond - next) * (wedges.far - 1.0F) : here + (next - here) * wedges.far;
        const Floats atCell = crosses ? next : here + (next - here) * wedges.near;
        wedges.least = wedges.most = here + (next - here) * wedges.near;
        for (const Floats* height : {&atFar, &atCell}) {
            raiseTo(wedges.most, *height);
            lowerTo(wedges.least, *height);
        }
        if (!column.bare) {
            addTops(Rows(&column.tops[rows[0]], offsets), __builtin_convertvector(numbers, Floats) * wide,
                    wide, wedges);
        }
        Floats size = Floats{} + target;
        for (const Floats* height : std::array<const Floats*, 4>{&here, &next, &beyond, &wedges.most}) {
            raiseTo(size, *height);
            raiseTo(size, -*height);
        }
        const Floats margin = size * relativeDoubt + doubt_;
        const float perCell = perCell_;

        Floats lower;
        std::memcpy(&lower, &lower_[first], sizeof lower);
        const Ints open = (crosses | (rests == 0)) & ((atCell + target + margin) * perCell >= lower) &
                          Ints{1, 2, 4, 8, 16, 32, 64, 128};
        const Ints halves = open | __builtin_shufflevector(open, open, 4, 5, 6, 7, 0, 1, 2, 3);
        const Ints pairs = halves | __builtin_shufflevector(halves, halves, 2, 3, 0, 1, 6, 7, 4, 5);
        for (auto bits = static_cast<unsigned>(pairs[0] | pairs[1]); bits != 0; bits &= bits - 1) {
            if (const int wedge = first + std::countr_zero(bits); wedge < wedges_) {
                look(rows[wedge - first] + (rests[wedge - first] > 0 ? 1 : 0), wedge);
            }
        }
        raiseTo(lower, numbers < wedges_ ? (wedges.least - margin) * perCell : Floats{} + 1e18F);
        std::memcpy(&lower_[first], &lower, sizeof lower);
        lowerTo(lower, __builtin_shufflevector(lower, lower, 4, 5, 6, 7, 0, 1, 2, 3));
        lowerTo(lower, __builtin_shufflevector(lower, lower, 2, 3, 0, 1, 6, 7, 4, 5));
        lowest_[first / lanes] = std::min(lower[0], lower[1]);
        raiseTo(&upper_[first], (wedges.most + margin) * perCell);
        raiseTo(&ofBands_[(column.out - 1) / band * padded_ + first], (wedges.most + margin) * perCell);
    }

    int wedges_;
    std::size_t padded_;
    float doubt_;
    float wide_;
    float perCell_ = 1;
    std::vector<float> lowest_; ///< The least lower bound of each eight.
    std::vector<float> lower_;
    std::vector<float> upper_;
    std::vector<float> ofBands_; ///< The upper bound of each band by itself.
};

} // namespace defilade::detail
