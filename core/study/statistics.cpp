#include "core/study/statistics.h"

#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <numeric>

namespace defilade::statistics {
namespace {

namespace math = boost::math;

std::vector<double> sorted(Sample sample) {
    std::vector<double> values(sample.begin(), sample.end());
    std::ranges::sort(values);
    return values;
}

double polynomial(double x, std::initializer_list<double> rising) {
    return std::accumulate(std::rbegin(rising), std::rend(rising), 0.0,
                           [x](double sum, double term) { return sum * x + term; });
}

double normalAbove(double z) {
    return math::cdf(math::complement(math::normal(), z));
}

/// The weights of the upper half of the order statistics, from the outside in.
std::vector<double> shapiroWeights(std::size_t count) {
    const auto n = static_cast<double>(count);
    std::vector<double> weights(count / 2);
    for (std::size_t i = 0; i < weights.size(); ++i) {
        weights[i] = -math::quantile(math::normal(), (static_cast<double>(i) + 0.625) / (n + 0.25));
    }
    double squares = 2 * std::inner_product(weights.begin(), weights.end(), weights.begin(), 0.0);
    const double norm = std::sqrt(squares);
    const double u = 1 / std::sqrt(n);
    const std::array corrections{polynomial(u, {0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056}),
                                 polynomial(u, {0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633})};
    const std::size_t corrected = count > 5 ? 2 : std::size_t{count > 3};
    double left = 1;
    for (std::size_t i = 0; i < corrected; ++i) {
        squares -= 2 * weights[i] * weights[i];
        weights[i] = weights[i] / norm + corrections.at(i);
        left -= 2 * weights[i] * weights[i];
    }
    std::ranges::for_each(std::span(weights).subspan(corrected),
                          [&](double& weight) { weight *= std::sqrt(left / squares); });
    return weights;
}

double shapiroP(double w, double n) {
    if (n == 3 || w >= 1) {
        return std::clamp(6 / std::numbers::pi * (std::asin(std::sqrt(w)) - std::numbers::pi / 3), 0.0, 1.0);
    }
    if (n > 11) {
        const double size = std::log(n);
        return normalAbove((std::log(1 - w) - polynomial(size, {-1.5861, -0.31082, -0.083751, 0.0038915})) /
                           std::exp(polynomial(size, {-0.4803, -0.082676, 0.0030302})));
    }
    const double room = 0.459 * n - 2.273 - std::log(1 - w);
    return room <= 0 ? 0
                     : normalAbove((-std::log(room) - polynomial(n, {0.544, -0.39978, 0.025054, -6.714e-4})) /
                                   std::exp(polynomial(n, {1.3822, -0.77857, 0.062767, -0.0020322})));
}

double lillieforsP(double d, double n) {
    const double held = std::min(n, 100.0);
    const double scaled = d * std::pow(n / held, 0.49);
    const double p = std::exp(-7.01256 * scaled * scaled * (held + 2.78019) +
                              2.99587 * scaled * std::sqrt(held + 2.78019) - 0.122119 +
                              0.974598 / std::sqrt(held) + 1.67997 / held);
    const double k = (std::sqrt(n) - 0.01 + 0.85 / std::sqrt(n)) * d;
    if (p <= 0.1 || k <= 0.302) {
        return p <= 0.1 ? p : 1;
    }
    if (k <= 0.5) {
        return polynomial(k, {2.76773, -19.828315, 80.709644, -138.55152, 81.218052});
    }
    return k <= 0.9 ? polynomial(k, {-4.901232, 40.662806, -97.490286, 94.029866, -32.355711})
                    : polynomial(k, {6.198765, -19.558097, 23.186922, -12.234627, 2.423045});
}

} // namespace

std::optional<Summary> summarise(Sample sample) {
    if (sample.empty()) {
        return std::nullopt;
    }
    const std::vector<double> values = sorted(sample);
    const auto n = static_cast<double>(values.size());
    const auto quantile = [&](double share) {
        const double place = share * (n - 1);
        return std::lerp(values[static_cast<std::size_t>(place)],
                         values[static_cast<std::size_t>(std::ceil(place))], place - std::floor(place));
    };
    // From the median, so that values that are all the same have exactly that mean and no deviation.
    const double median = quantile(0.5);
    const double mean =
        median + std::accumulate(values.begin(), values.end(), 0.0, [&](double sum, double value) {
                     return sum + (value - median);
                 }) / n;
    Summary summary{values.size(), mean,           {},           {}, values.front(), quantile(0.25),
                    median,        quantile(0.75), values.back()};
    if (values.size() > 1) {
        const double deviation = std::sqrt(
            std::accumulate(values.begin(), values.end(), 0.0,
                            [&](double sum, double value) { return sum + (value - mean) * (value - mean); }) /
            (n - 1));
        const double half = math::quantile(math::students_t(n - 1), 0.975) * deviation / std::sqrt(n);
        summary.deviation = deviation;
        summary.interval = {mean - half, mean + half};
    }
    return summary;
}

Interval proportionInterval(double successes, double count) {
    const double z = math::quantile(math::normal(), 0.975);
    const double half = z * std::sqrt(successes * (count - successes) / count + z * z / 4);
    return {successes == 0 ? 0 : (successes + z * z / 2 - half) / (count + z * z),
            successes == count ? 1 : (successes + z * z / 2 + half) / (count + z * z)};
}

Interval pairedProportionInterval(double gained, double lost, double count) {
    const double n = count + 2;
    const double middle = (gained - lost) / n;
    const double half =
        math::quantile(math::normal(), 0.975) * std::sqrt(((gained + lost + 1) / n - middle * middle) / n);
    return {std::max(-1.0, middle - half), std::min(1.0, middle + half)};
}

std::optional<Test> studentT(Sample sample, double expected) {
    const Summary summary = summarise(sample).value_or(Summary());
    const double deviation = summary.deviation.value_or(0);
    if (deviation <= 1e-12 * std::abs(summary.mean)) {
        return std::nullopt;
    }
    const auto n = static_cast<double>(summary.count);
    const double t = (summary.mean - expected) / deviation * std::sqrt(n);
    return Test{t, 2 * math::cdf(math::students_t(n - 1), -std::abs(t)), n - 1};
}

std::optional<Test> shapiroWilk(Sample sample) {
    const double deviation = summarise(sample).value_or(Summary()).deviation.value_or(0);
    if (sample.size() < 3 || sample.size() > 5000 || deviation == 0) {
        return std::nullopt;
    }
    const std::vector<double> values = sorted(sample);
    const std::vector<double> weights = shapiroWeights(values.size());
    double sum = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
        sum += weights[i] * (values[values.size() - 1 - i] - values[i]) / deviation;
    }
    const auto n = static_cast<double>(values.size());
    const double w = std::min(1.0, sum * sum / (n - 1));
    return Test{w, shapiroP(w, n)};
}

std::optional<Test> lilliefors(Sample sample) {
    const Summary summary = summarise(sample).value_or(Summary());
    const double deviation = summary.deviation.value_or(0);
    if (sample.size() < 5 || deviation == 0) {
        return std::nullopt;
    }
    const auto n = static_cast<double>(sample.size());
    double d = 0;
    double below = 0;
    for (const double value : sorted(sample)) {
        const double expected = normalAbove((summary.mean - value) / deviation);
        d = std::max({d, expected - below / n, (below + 1) / n - expected});
        ++below;
    }
    return Test{d, lillieforsP(d, n)};
}

Ranking::Ranking(std::span<const std::vector<double>> groups)
    : counts_(groups.size()), meanRanks_(groups.size()) {
    std::vector<std::pair<double, std::size_t>> all;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        counts_[i] = static_cast<double>(groups[i].size());
        std::ranges::transform(groups[i], std::back_inserter(all),
                               [i](double value) { return std::pair{value, i}; });
    }
    std::ranges::sort(all);
    total_ = static_cast<double>(all.size());
    for (auto first = all.begin(); first != all.end();) {
        const auto last =
            std::find_if(first, all.end(), [&](const auto& one) { return one.first != first->first; });
        const double rank = (static_cast<double>((first - all.begin()) + (last - all.begin())) - total_) / 2;
        for (; first != last; ++first) {
            meanRanks_[first->second] += rank / counts_[first->second];
            variance_ += rank * rank / std::max(1.0, total_ - 1);
        }
    }
}

std::optional<Test> Ranking::kruskalWallis() const {
    const auto freedom =
        static_cast<double>(std::ranges::count_if(counts_, [](double count) { return count > 0; }) - 1);
    if (freedom < 1 || variance_ == 0) {
        return std::nullopt;
    }
    const double h =
        std::transform_reduce(counts_.begin(), counts_.end(), meanRanks_.begin(), 0.0, std::plus(),
                              [&](double count, double mean) { return count * mean * mean / variance_; });
    return Test{h, math::cdf(math::complement(math::chi_squared(freedom), h)), freedom};
}

std::optional<Test> Ranking::dunn(std::size_t one, std::size_t other) const {
    if (counts_[one] == 0 || counts_[other] == 0 || variance_ == 0) {
        return std::nullopt;
    }
    const double z = (meanRanks_[one] - meanRanks_[other]) /
                     std::sqrt(variance_ * (1 / counts_[one] + 1 / counts_[other]));
    return Test{z, 2 * normalAbove(std::abs(z))};
}

std::vector<double> holm(Sample ps) {
    std::vector<std::size_t> order(ps.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return ps[i]; });
    std::vector<double> adjusted(ps.size());
    double floor = 0;
    for (std::size_t i = 0; i < order.size(); ++i) {
        adjusted[order[i]] = floor =
            std::clamp(ps[order[i]] * static_cast<double>(ps.size() - i), floor, 1.0);
    }
    return adjusted;
}

} // namespace defilade::statistics
