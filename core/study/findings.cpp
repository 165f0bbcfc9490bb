#include "core/study/findings.h"

namespace defilade {
namespace {

void describeGroup(MetricFindings::Group& group, const Metric& metric, const StudyPlan& plan,
                   std::size_t variant) {
    group.summary = statistics::summarise(group.values);
    if (group.summary && metric.proportion) {
        group.summary->interval =
            statistics::proportionInterval(static_cast<double>(std::ranges::count(group.values, 1.0)),
                                           static_cast<double>(group.values.size()));
    } else {
        group.shapiroWilk = statistics::shapiroWilk(group.values);
        group.lilliefors = statistics::lilliefors(group.values);
    }
    for (const Published& figure : plan.study.published) {
        if (figure.metric == metric.name && figure.condition == plan.variants[variant].name) {
            group.published.emplace_back(figure, statistics::studentT(group.values, figure.mean));
        }
    }
}

std::vector<double> differencesOf(const MetricFindings::Group& one, const MetricFindings::Group& other,
                                  const std::vector<Trial>& trials) {
    std::vector<double> differences;
    for (std::size_t i = 0, j = 0; i < one.trials.size() && j < other.trials.size();) {
        const auto order = trials[one.trials[i]].key.number <=> trials[other.trials[j]].key.number;
        if (std::is_eq(order)) {
            differences.push_back(one.values[i] - other.values[j]);
        }
        if (std::is_lteq(order)) {
            ++i;
        }
        if (std::is_gteq(order)) {
            ++j;
        }
    }
    return differences;
}

std::optional<statistics::Summary> summaryOfDifferences(const std::vector<double>& differences,
                                                        const Metric& metric) {
    std::optional<statistics::Summary> summary = statistics::summarise(differences);
    if (summary && metric.proportion) {
        summary->interval =
            statistics::pairedProportionInterval(static_cast<double>(std::ranges::count(differences, 1.0)),
                                                 static_cast<double>(std::ranges::count(differences, -1.0)),
                                                 static_cast<double>(differences.size()));
    }
    return summary;
}

void compareGroups(MetricFindings& found, const Findings& all) {
    std::vector<std::vector<double>> samples(found.groups.size());
    std::ranges::transform(found.groups, samples.begin(), &MetricFindings::Group::values);
    const statistics::Ranking ranking(samples);
    found.kruskalWallis = ranking.kruskalWallis();
    std::vector<double> ps;
    for (std::size_t one = 0; one < (samples.size() <= MetricFindings::mostForAllPairs ? samples.size() : 1);
         ++one) {
        for (std::size_t other = one + 1; other < samples.size(); ++other) {
            const std::vector<double> differences =
                all.plan.study.paired ? differencesOf(found.groups[one], found.groups[other], all.trials)
                                      : std::vector<double>();
            found.pairs.push_back({one, other, summaryOfDifferences(differences, *found.metric),
                                   statistics::studentT(differences), ranking.dunn(one, other)});
            ps.push_back(found.pairs.back().dunn.value_or(statistics::Test()).p);
        }
    }
    for (std::size_t i = 0; const double p : statistics::holm(ps)) {
        found.pairs[i++].dunnHolm = p;
    }
}

} // namespace

statistics::Interval MetricFindings::range() const {
    statistics::Interval range{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
    for (const Group& group : groups) {
        if (group.summary) {
            range = statistics::Interval{std::min(range.low, group.summary->least),
                                         std::max(range.high, group.summary->most)};
        }
    }
    return range;
}

Findings Findings::of(StudyPlan plan, std::vector<Trial> trials, int model) {
    std::ranges::sort(trials, {}, &Trial::key);
    Findings all{std::move(plan), std::move(trials)};
    for (std::size_t column = 0; column < allMetrics().size(); ++column) {
        MetricFindings found{&allMetrics()[column],
                             std::vector<MetricFindings::Group>(all.plan.variants.size())};
        for (std::size_t i = 0; i < all.trials.size(); ++i) {
            if (const double value = all.trials[i].values[column]; !std::isnan(value)) {
                found.groups[all.trials[i].key.variant].values.push_back(value);
                found.groups[all.trials[i].key.variant].trials.push_back(i);
            }
        }
        for (std::size_t variant = 0; variant < found.groups.size(); ++variant) {
            describeGroup(found.groups[variant], *found.metric, all.plan, variant);
        }
        if (found.range().low <= found.range().high) {
            compareGroups(all.metrics.emplace_back(std::move(found)), all);
        }
    }
    all.model = model;
    return all;
}

std::size_t Findings::failures() const {
    return std::ranges::count(trials, "failed", &Trial::outcome);
}

std::vector<const MetricFindings*> Findings::reported() const {
    std::vector<const MetricFindings*> chosen;
    for (const std::string& name : plan.study.metrics.empty() ? metricNames() : plan.study.metrics) {
        const auto found =
            std::ranges::find(metrics, name, [](const MetricFindings& one) { return one.metric->name; });
        if (found != metrics.end() &&
            (!plan.study.metrics.empty() || found->range().low < found->range().high ||
             std::ranges::count(plan.study.published, name, &Published::metric) > 0)) {
            chosen.push_back(&*found);
        }
    }
    return chosen;
}

RouteDensity RouteDensity::of(const Findings& findings, std::size_t variant) {
    constexpr int widest = 300;
    const Grid& fine = findings.plan.base->terrain.grid;
    const int factor = (std::max(fine.columns, fine.rows) + widest - 1) / widest;
    RouteDensity density{{(fine.columns + factor - 1) / factor, (fine.rows + factor - 1) / factor,
                          fine.cellSize * factor, fine.origin}};
    const CellRect cells = density.grid.cells();
    density.shares.resize(cells.count());
    std::vector<const Trial*> lastVisitor(cells.count());
    float count = 0;
    for (const Trial& trial : findings.trials) {
        if (trial.key.variant != variant || trial.tracks.empty()) {
            continue;
        }
        ++count;
        const auto visit = [&](Cell cell, double share) {
            if (share > 1e-4 && cells.contains(cell) && lastVisitor[cells.indexOf(cell)] != &trial) {
                lastVisitor[cells.indexOf(cell)] = &trial;
                ++density.shares[cells.indexOf(cell)];
            }
            return true;
        };
        for (const Polyline& track : trial.tracks) {
            for (std::size_t i = 1; i < track.size(); ++i) {
                walkCells(density.grid, fine.clamp(track[i - 1]), fine.clamp(track[i]), visit);
            }
        }
    }
    std::ranges::for_each(density.shares, [&](float& share) { share /= std::max(count, 1.0F); });
    return density;
}

} // namespace defilade
