#include "core/study/morris.h"

#include "core/study/statistics.h"

#include <numeric>

namespace defilade {

Morris::Morris(std::size_t settings, std::size_t paths, std::uint64_t seed) : settings_(settings) {
    Random random(seed, "", "morris");
    for (std::size_t path = 0; path < paths; ++path) {
        std::vector<double> point(settings);
        std::ranges::generate(point, [&] { return random.below(4) / 3.0; });
        points_.push_back(point);
        std::vector<std::size_t> left(settings);
        std::iota(left.begin(), left.end(), 0);
        while (!left.empty()) {
            const auto next = left.begin() + random.below(static_cast<int>(left.size()));
            point[*next] = std::round(3 * point[*next] + (point[*next] < 0.5 ? 2 : -2)) / 3;
            points_.push_back(point);
            left.erase(next);
        }
    }
}

std::vector<Morris::Effect> Morris::effects(std::span<const double> outcomes) const {
    std::vector<std::vector<double>> slopes(settings_);
    for (std::size_t i = 1; i < pathOf(outcomes.size()) * (settings_ + 1); ++i) {
        if (pathOf(i) == pathOf(i - 1)) {
            const auto [before, after] = std::ranges::mismatch(points_[i - 1], points_[i]);
            slopes[after - points_[i].begin()].push_back((outcomes[i] - outcomes[i - 1]) /
                                                         (*after - *before));
        }
    }
    std::vector<Effect> all;
    for (std::vector<double>& own : slopes) {
        const statistics::Summary signedSlopes = statistics::summarise(own).value_or(statistics::Summary());
        std::ranges::transform(own, own.begin(), [](double slope) { return std::abs(slope); });
        all.push_back({signedSlopes.mean, statistics::summarise(own).value_or(statistics::Summary()).mean,
                       signedSlopes.deviation.value_or(0)});
    }
    return all;
}

} // namespace defilade
