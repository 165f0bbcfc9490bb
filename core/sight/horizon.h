#pragma once

#include "core/sight/octant.h"

namespace defilade::detail {

/// For each thin wedge of an octant's directions, a bound on the horizon from below and one from above, as
/// height over the eye for each cell outwards.
class Horizon {
public:
    /// Columns are taken in bands of this many, from column 1.
    static constexpr int band = 6;
    static constexpr double doubt = 1e-6;

    /// With as many wedges as columns, no wedge is ever wider than a cell.
    explicit Horizon(int wedges)
        : wedges_(wedges),
          lower_(wedges, -1e18),
          upper_(wedges, -1e18),
          ofBands_(static_cast<std::size_t>(wedges) * (wedges / band + 1), -1e18) {}

    /// A rise below this is hidden in every wedge from `first` to before `end`.
    double lowestOf(int first, int end) const {
        return *std::min_element(lower_.begin() + first, lower_.begin() + end) - 2 * doubt;
    }

    /// Exactly what Octant::clear() says, for a cell of the column after the last that was taken in.
    bool clear(const Octant& octant, double eye, int out, int aside, double target) const {
        const int wedge = std::min(aside * wedges_ / out, wedges_ - 1);
        const double rise = (target - eye) * (1.0 / out);
        if (rise < lower_[wedge] - doubt || rise > upper_[wedge] + doubt) {
            return rise > upper_[wedge];
        }
        // The line is followed only through the bands in which something may reach it.
        for (int first = (out - 2) / band * band + 1; first > 0; first -= band) {
            if (rise > ofBands_[static_cast<std::size_t>(first / band) * wedges_ + wedge] + doubt) {
                continue;
            }
            for (int step = std::min(first + band, out) - 1; step >= first; --step) {
                if (octant.blockedAt(step, eye, out, aside, target)) {
                    return false;
                }
            }
        }
        return true;
    }

    /// Takes in column `out` for the wedges from `first` to before `end`. It must hold the rows that they
    /// cross, and one more each way; rows after `lastRow` do not matter. It is `Bare` if nothing stands on
    /// any of them.
    template <bool Bare>
    void raise(int out, int first, int end, const std::vector<Octant::Surface>& column, int lastRow,
               double eye) {
        constexpr double slack = 1e-9;
        const auto rowAt = [&](double place) { return std::min(static_cast<int>(place), lastRow); };
        const auto groundAt = [&](double place, int row) {
            const double near = column[row].ground;
            return near + (column[std::min(row + 1, lastRow)].ground - near) * (place - row);
        };
        const double perWedge = 1.0 / wedges_;
        const double perCell = 1.0 / out;
        double* ofBand = ofBands_.data() + static_cast<std::size_t>((out - 1) / band) * wedges_;
        double low = first * perWedge;
        int lowRow = rowAt(low * out);
        double near = groundAt(low * out, lowRow);
        for (int wedge = first; wedge < end && low * out <= lastRow; ++wedge) {
            const double high = (wedge + 1) * perWedge;
            const int highRow = rowAt(high * out);
            const double far = groundAt(high * out, highRow);
            const std::array between{near, column[highRow].ground};
            const double kink = between[static_cast<std::size_t>(highRow > lowRow)];
            double most = std::max({near, far, kink});
            double least = std::min({near, far, kink});
            if constexpr (!Bare) {
                for (int row = rowAt(low * (out - 0.5) + 0.5 - slack);
                     row <= rowAt(high * (out + 0.5) + 0.5 + slack); ++row) {
                    most = std::max(most, column[row].top);
                }
                least = std::max(
                    least, std::min(column[rowAt(low * out + 0.5)].top, column[rowAt(high * out + 0.5)].top));
            }
            lower_[wedge] = std::max(lower_[wedge], (least - eye) * perCell);
            ofBand[wedge] = std::max(ofBand[wedge], (most - eye) * perCell);
            upper_[wedge] = std::max(upper_[wedge], ofBand[wedge]);
            low = high;
            lowRow = highRow;
            near = far;
        }
    }

private:
    int wedges_;
    std::vector<double> lower_;
    std::vector<double> upper_;
    std::vector<double> ofBands_; ///< The upper bound of each band by itself.
};

} // namespace defilade::detail
