#pragma once

#include <optional>
#include <span>
#include <vector>

// Intervals are of 95%, and tests are two-sided. Where a sample is too small or too even for a figure to mean
// anything, there is none.
namespace defilade::statistics {

using Sample = std::span<const double>;

struct Interval {
    double low = 0;
    double high = 0;
};

struct Summary {
    std::size_t count = 0;
    double mean = 0;
    std::optional<double> deviation;
    std::optional<Interval> interval; ///< Of the mean, by Student's t.
    double least = 0;
    double lowerQuartile = 0; ///< By linear interpolation, as R and NumPy do by default.
    double median = 0;
    double upperQuartile = 0;
    double most = 0;
};

struct Test {
    double statistic = 0;
    double p = 1;
    double freedom = 0; ///< Its degrees, where it has them.
};

std::optional<Summary> summarise(Sample sample);

/// Wilson's score interval. `count` must not be 0.
Interval proportionInterval(double successes, double count);

/// Agresti and Min's (2005) interval for the difference of two shares, from `count` pairs, of which some were
/// `gained` and some `lost`.
Interval pairedProportionInterval(double gained, double lost, double count);

/// Whether the mean is `expected`. On differences, this is the paired test.
std::optional<Test> studentT(Sample sample, double expected = 0);

/// W, by Royston's approximation of 1995, for 3 to 5,000 values.
std::optional<Test> shapiroWilk(Sample sample);

/// D, for 5 values or more. Its p is by Dallal and Wilkinson up to 0.1, and by Stephens above.
std::optional<Test> lilliefors(Sample sample);

/// The ranks of several groups taken together. Ties share their mean rank, and the tests allow for them.
class Ranking {
public:
    explicit Ranking(std::span<const std::vector<double>> groups);

    /// H. Empty groups are left out.
    std::optional<Test> kruskalWallis() const;

    /// Dunn's z for the mean rank of one group less that of another.
    std::optional<Test> dunn(std::size_t one, std::size_t other) const;

private:
    std::vector<double> counts_;
    std::vector<double> meanRanks_; ///< Counted from the middle rank.
    double total_ = 0;
    double variance_ = 0; ///< Of one rank.
};

/// The p-values of a family of tests, adjusted by Holm's method.
std::vector<double> holm(Sample ps);

} // namespace defilade::statistics
