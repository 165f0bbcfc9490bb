// The expected values are from R 4.2 (shapiro.test, t.test, kruskal.test, prop.test, p.adjust, and
// lillie.test of nortest), and Dunn's from the ranks of SciPy 1.10.
#include "core/base/random.h"
#include "core/study/statistics.h"

#include <gmock/gmock.h>

namespace defilade::testing {
namespace {

using Values = std::vector<double>;

template <class Term>
Values series(int count, Term term) {
    Values values(count);
    std::ranges::generate(values, [&, i = 0]() mutable { return static_cast<double>(term(++i)); });
    return values;
}

void expectClose(double actual, double expected) {
    EXPECT_NEAR(actual, expected, 2e-6 * std::abs(expected) + 1e-30);
}

void expectTest(const std::optional<statistics::Test>& test, double statistic, double p) {
    expectClose(test.value_or(statistics::Test{0, 0}).statistic, statistic);
    expectClose(test.value_or(statistics::Test{0, 0}).p, p);
}

TEST(Statistics, OfOneSampleAreThoseOfR) {
    // W and its p; D and its p; t against 5 and its p; the interval; the deviation; the quartiles.
    const std::vector<std::pair<Values, std::array<double, 11>>> cases{
        {{1, 2, 4},
         {0.964285714, 0.636886845, 0, 0, -3.02371578, 0.0941783727, -1.4612497, 6.12791637, 1.52752523, 1.5,
          3}},
        {{2.5, 2.5, 3, 9},
         {0.684496308, 0.00754909332, 0, 0, -0.472377493, 0.6688952, -0.802812135, 9.30281214, 3.17542648,
          2.5, 4.5}},
        {{148, 154, 158, 160, 236},
         {0.673637459, 0.00497177795, 0.420479348, 0.00415773683, 10.1781388, 0.000524848316, 125.863108,
          216.536892, 36.5130114, 154, 160}},
        {{3, 3, 4, 4, 4, 5, 5, 6, 7, 7, 12},
         {0.820787326, 0.017663313, 0.206202811, 0.21297909, 0.583608992, 0.572410657, 3.71915343, 7.18993748,
          2.58316226, 4, 6.5}},
        {series(20, [](int i) { return i * 7 % 11 + i * i / 40.0; }),
         {0.952118234, 0.400392481, 0.102582313, 0.84033903, 3.89435639, 0.000975300494, 6.79816092,
          10.9768391, 4.46426233, 6.35625, 10.85625}},
        {series(30, [](int i) { return i * 7 % 13 + i * 5 % 11; }),
         {0.539674124, 1.44454888e-08, 0.306347801, 9.15035872e-08, 14.7154863, 5.49905296e-15, 10.2234919,
          11.9098414, 2.25806346, 10, 11}},
        {series(3000, [](int i) { return (i * 7919 % 1009 + i * 104'729 % 997 + i * 13 % 503) / 30; }),
         {0.995630736, 1.02768634e-07, 0.0248710647, 0.000202602334, 136.844962, 0, 40.7164713, 41.7548621,
          14.5033413, 31, 51.25}}};
    for (const auto& [sample, expected] : cases) {
        SCOPED_TRACE(sample.size());
        expectTest(statistics::shapiroWilk(sample), expected[0], expected[1]);
        expectTest(statistics::lilliefors(sample), expected[2], expected[3]);
        expectTest(statistics::studentT(sample, 5), expected[4], expected[5]);
        const statistics::Summary summary = statistics::summarise(sample).value_or(statistics::Summary());
        expectClose(summary.interval.value_or(statistics::Interval()).low, expected[6]);
        expectClose(summary.interval.value_or(statistics::Interval()).high, expected[7]);
        expectClose(summary.deviation.value_or(0), expected[8]);
        expectClose(summary.lowerQuartile, expected[9]);
        expectClose(summary.upperQuartile, expected[10]);
    }
    expectTest(statistics::studentT(Values{1, 4}), 1.666666667, 0.3440417392);
    expectTest(statistics::studentT(Values{12 - 10, 0, 11 - 8, 18 - 13, 14 - 15}), 1.685854461, 0.1671033157);
}

TEST(Statistics, OfRanksAllowForTies) {
    const statistics::Ranking ranking(
        std::vector<Values>{{1, 2, 2, 3, 7}, {2, 4, 4, 5, 8, 8}, {8, 9, 9, 12}, {}});
    expectTest(ranking.kruskalWallis(), 9.32230303, 0.009455567901);
    expectTest(ranking.dunn(0, 1), -1.291736824, 0.1964483004);
    expectTest(ranking.dunn(0, 2), -3.043967374, 0.002334804599);
    EXPECT_FALSE(ranking.dunn(0, 3));
    expectTest(statistics::Ranking(std::vector<Values>{{1}, {2}}).kruskalWallis(), 1, 31.73105079 / 100);
    EXPECT_THAT(statistics::holm(Values{0.04, 0.01, 0.03, 0.03, 0.6}),
                ::testing::Pointwise(::testing::DoubleEq(), Values{0.12, 0.05, 0.12, 0.12, 0.6}));
}

TEST(Statistics, OfProportionsAreWilsons) {
    for (const auto& [successes, count, low, high] : {std::array{0.0, 1.0, 0.0, 0.7934506856},
                                                      {3, 10, 0.1077912674, 0.6032218525},
                                                      {20, 20, 0.8388748419, 1},
                                                      {517, 1000, 0.48602236, 0.5478475303}}) {
        expectClose(statistics::proportionInterval(successes, count).low, low);
        expectClose(statistics::proportionInterval(successes, count).high, high);
    }
}

TEST(Statistics, ADifferenceOfSharesHasAgrestiAndMinsIntervalAndStaysPossible) {
    EXPECT_NEAR(statistics::pairedProportionInterval(3, 12, 50).low, -0.31632, 1e-5);
    EXPECT_NEAR(statistics::pairedProportionInterval(3, 12, 50).high, -0.02984, 1e-5);
    EXPECT_EQ(statistics::pairedProportionInterval(0, 10, 10).low, -1);
    EXPECT_EQ(statistics::pairedProportionInterval(10, 0, 10).high, 1);
}

TEST(Statistics, AreWithheldWhereTheyWouldMeanNothing) {
    const Values same(7, 0.1);
    EXPECT_FALSE(statistics::summarise({}));
    EXPECT_FALSE(statistics::summarise(Values{3}).value_or(statistics::Summary{.deviation = 1}).deviation);
    EXPECT_FALSE(statistics::studentT(same) || statistics::shapiroWilk(same) || statistics::lilliefors(same));
    EXPECT_FALSE(statistics::studentT(Values{3}) || statistics::shapiroWilk(Values{1, 2}));
    EXPECT_FALSE(statistics::Ranking(std::vector{same, same}).kruskalWallis());
}

TEST(Statistics, OurNormalDrawsPassThem) {
    Random random(1);
    const Values draws = series(5000, [&](int /*i*/) { return random.normal(); });
    EXPECT_GT(statistics::shapiroWilk(draws).value_or(statistics::Test{0, 0}).p, 0.01);
    EXPECT_GT(statistics::studentT(draws).value_or(statistics::Test{0, 0}).p, 0.01);
    for (const double x : {1e-300, 0.001, 0.70710678, 0.999999, 2.0, 1e9}) {
        EXPECT_NEAR(portable::log(x), std::log(x), 2e-16 + std::abs(std::log(x)) * 1e-15);
    }
}

} // namespace
} // namespace defilade::testing
