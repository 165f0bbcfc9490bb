#include "core/study/charts.h"

#include "core/base/text.h"
#include "core/scenario/setting_words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>
#include <set>

namespace defilade {
namespace {

using Kind = Chart::Mark::Kind;
using Sample = MetricFindings::Group;
using statistics::Interval;

constexpr std::size_t mostHistograms = 12;
constexpr double axisRoom = 40;
constexpr std::array<std::uint32_t, 7> seriesColours{0x3C8FCB, 0xE0762A, 0x1FA67F, 0xCC79A7,
                                                     0xE6B422, 0x7CC4EC, 0x8A8F99};

/// Maps values to pixels.
struct Axis {
    Interval values;
    Interval pixels;

    static Axis over(Interval values, Interval pixels, double padding = 0.03) {
        const double spare = values.high > values.low ? (values.high - values.low) * padding
                                                      : std::max(1.0, std::abs(values.low) / 10);
        return {{values.low - spare, values.high + spare}, pixels};
    }

    double operator()(double value) const {
        return std::lerp(pixels.low, pixels.high, (value - values.low) / (values.high - values.low));
    }

    std::vector<double> ticks() const {
        const double wanted =
            (values.high - values.low) / std::max(6.0, std::abs(pixels.high - pixels.low) / 70);
        const double decade = std::pow(10, std::floor(std::log10(wanted)));
        const double step = decade * *std::ranges::lower_bound(roundSteps, wanted / decade * 0.999);
        std::vector<double> all;
        for (double i = std::ceil(values.low / step); i * step <= values.high && all.size() < 50; ++i) {
            all.push_back(i * step + 0.0);
        }
        return all;
    }

    static constexpr std::array<double, 4> roundSteps{1, 2, 5, 10};
};

/// At most that many letters, and whole ones.
std::string shortened(const std::string& text, std::size_t letters) {
    const std::string start(firstCharacters(text, letters));
    return start == text ? text : start + "…";
}

class ChartMaker {
public:
    ChartMaker(const Findings& findings, const MetricFindings& metric, double width)
        : findings_(&findings), metric_(&metric), width_(width) {
        for (const Variant& variant : findings.plan.variants) {
            left_ = std::clamp(6.8 * static_cast<double>(variant.name.size()) + 20, left_,
                               std::max(left_, width * 0.4));
        }
    }

    Chart histograms() const {
        const std::size_t conditions = conditionCount();
        const std::size_t rows =
            std::min(metric_->groups.size(),
                     conditions > mostHistograms ? mostHistograms : mostHistograms / conditions * conditions);
        const double pitch = rows <= 3 ? 96 : 56;
        const std::vector<double> edges = binEdges();
        const Axis across = Axis::over({edges.front(), edges.back()}, {left_, width_ - 20}, 0);
        Chart chart =
            frame(rows < metric_->groups.size() ? fmt::format("Histograms of {} of the conditions", rows)
                                                : "Histograms",
                  rows, pitch, across);
        std::vector bins(rows, std::vector<std::vector<std::size_t>>(edges.size() - 1));
        double tallest = 0;
        for (std::size_t row = 0; row < rows; ++row) {
            const Sample& group = metric_->groups[variantIn(row, rows)];
            for (std::size_t i = 0; i < group.values.size(); ++i) {
                auto& bin = bins[row][std::upper_bound(edges.begin() + 1, edges.end() - 1, group.values[i]) -
                                      edges.begin() - 1];
                bin.push_back(group.trials[i]);
                tallest = std::max(tallest, static_cast<double>(bin.size()) /
                                                static_cast<double>(group.values.size()));
            }
        }
        chart.title += fmt::format(" (the tallest bar is {:.0f}% of its trials)", 100 * tallest);
        for (std::size_t row = 0; row < rows; ++row) {
            const double foot = pitch * static_cast<double>(row + 1);
            for (std::size_t i = 0; i < bins[row].size(); ++i) {
                if (const std::vector<std::size_t>& bin = bins[row][i]; !bin.empty()) {
                    const double share =
                        static_cast<double>(bin.size()) /
                        static_cast<double>(metric_->groups[variantIn(row, rows)].values.size());
                    chart.marks.push_back(
                        {Kind::Bar,
                         {across(edges[i]) + 0.5, foot - std::max(1.5, (pitch - 12) * share / tallest)},
                         {across(edges[i + 1]) - 0.5, foot},
                         inkOf(variantIn(row, rows)),
                         fmt::format("{} to {}: {} trials, {:.1f}%", formatFigure(edges[i]),
                                     formatFigure(edges[i + 1]), bin.size(), 100 * share),
                         bin.front()});
                }
            }
        }
        return chart;
    }

    Chart boxes() const {
        const bool proportion = metric_->metric->proportion;
        const Axis across = Axis::over(proportion ? Interval{0, 1} : metric_->range(), {left_, width_ - 20});
        const double pitch = metric_->groups.size() <= 12 ? 34 : 20;
        Chart chart = frame(proportion ? "Proportions, with 95% intervals"
                                       : "Box plots: quartiles, median and mean (dot)",
                            metric_->groups.size(), pitch, across);
        for (std::size_t row = 0; row < metric_->groups.size(); ++row) {
            const Sample& group = metric_->groups[row];
            const double y = pitch * (static_cast<double>(row) + 0.5);
            if (!group.summary) {
                continue;
            }
            const statistics::Summary& summary = *group.summary;
            if (const Interval interval = summary.interval.value_or(Interval()); proportion) {
                chart.marks.push_back({Kind::Bar,
                                       {across(0), y - pitch / 4},
                                       {across(summary.mean), y + pitch / 4},
                                       inkOf(row),
                                       fmt::format("{:.1f}% of {} trials", 100 * summary.mean, summary.count),
                                       nearest(group, 1)});
                chart.marks.push_back({Kind::Line, {across(interval.low), y}, {across(interval.high), y}});
            } else {
                addBox(chart, row, summary, across, {y - pitch / 4, y + pitch / 4});
            }
            chart.marks.push_back({Kind::Dot,
                                   {across(summary.mean), y},
                                   {},
                                   Chart::text,
                                   "Mean " + formatFigure(summary.mean),
                                   nearest(group, summary.mean)});
        }
        return chart;
    }

    std::optional<Chart> trend(std::size_t sweep) const {
        const std::vector<Variant>& variants = findings_->plan.variants;
        std::vector<std::tuple<std::size_t, double, double, Interval>> points;
        Interval xs{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
        Interval ys = xs;
        for (std::size_t i = 0; i < variants.size(); ++i) {
            const double* x = std::get_if<double>(&variants[i].swept[sweep]);
            if (const auto& summary = metric_->groups[i].summary; x != nullptr && summary) {
                const Interval interval = summary->interval.value_or(Interval{summary->mean, summary->mean});
                points.emplace_back(i, *x, summary->mean, interval);
                xs = {std::min(xs.low, *x), std::max(xs.high, *x)};
                ys = {std::min(ys.low, interval.low), std::max(ys.high, interval.high)};
            }
        }
        if (points.empty()) {
            return std::nullopt;
        }
        constexpr double height = 220;
        const Axis across = Axis::over(xs, {70, width_ - 20});
        const Axis up = Axis::over(ys, {height, 6}, 0.06);
        Chart chart{metric_->metric->title() + ": mean and 95% interval", width_, height + axisRoom};
        const Setting setting =
            settingAt(settingsOf(*findings_->plan.base), findings_->plan.study.sweeps[sweep].path);
        const std::string& unit = setting.description.unit;
        addScale(chart, across, titleOf(setting) + (unit.empty() ? "" : ", " + unit), 6);
        for (const double tick : up.ticks()) {
            chart.marks.push_back(
                {Kind::Line, {across.pixels.low, up(tick)}, {across.pixels.high, up(tick)}, Chart::rule});
            chart.marks.push_back(
                {Kind::TextTo, {across.pixels.low - 8, up(tick)}, {}, Chart::muted, formatFigure(tick, 6)});
        }
        const Series series = seriesAlong(sweep);
        const double middle = static_cast<double>(series.names.size() - 1) / 2;
        for (const auto& [i, value, mean, interval] : points) {
            // Series stand a little apart, or equal ones would hide each other.
            const int ink = series.inks[i];
            const double x = across(value) + 5 * (ink - middle);
            chart.marks.push_back({Kind::Line, {x, up(interval.low)}, {x, up(interval.high)}, ink});
            chart.marks.push_back({Kind::Dot,
                                   {x, up(mean)},
                                   {},
                                   ink,
                                   variants[i].name + ": " + formatFigure(mean),
                                   nearest(metric_->groups[i], mean)});
        }
        addKey(chart, series.names, across.pixels);
        return chart;
    }

private:
    struct Series {
        std::vector<std::string> names;
        std::vector<int> inks; ///< One for each variant.
    };

    /// The variants that differ only in that sweep are one series. If there are not colours enough for that,
    /// each condition is one.
    Series seriesAlong(std::size_t sweep) const {
        const StudyPlan& plan = findings_->plan;
        const auto divide = [&](bool bySweeps) {
            Series series;
            for (const Variant& variant : plan.variants) {
                std::vector<std::string> parts;
                if (!plan.study.conditions.empty()) {
                    parts.push_back(plan.study.conditions[variant.condition].name.text);
                }
                for (std::size_t other = 0; bySweeps && other < variant.swept.size(); ++other) {
                    if (other != sweep) {
                        parts.push_back(labelOf(plan.study, other, variant.swept[other]));
                    }
                }
                const std::string name = fmt::format("{}", fmt::join(parts, ", "));
                const auto found = std::ranges::find(series.names, name);
                series.inks.push_back(static_cast<int>(found - series.names.begin()));
                if (found == series.names.end()) {
                    series.names.push_back(name);
                }
            }
            return series;
        };
        const Series fine = divide(plan.study.design == Design::Factorial);
        return fine.names.size() <= seriesColours.size() ? fine : divide(false);
    }

    /// Under the chart, in as many rows as it takes.
    static void addKey(Chart& chart, const std::vector<std::string>& names, Interval across) {
        constexpr double pitch = 18;
        double x = across.high;
        for (int ink = 0; ink < std::ssize(names) && !names[ink].empty(); ++ink) {
            const std::string name = shortened(names[ink], 40);
            const double wide = 7 * static_cast<double>(name.size()) + 28;
            if (x + wide > across.high) {
                x = across.low;
                chart.height += pitch;
            }
            const double y = chart.height - pitch / 2;
            chart.marks.push_back({Kind::Dot, {x, y}, {}, ink});
            chart.marks.push_back({Kind::TextFrom, {x + 8, y}, {}, Chart::text, name});
            x += wide;
        }
    }

    int inkOf(std::size_t variant) const {
        return static_cast<int>(findings_->plan.variants[variant].condition);
    }

    std::size_t conditionCount() const { return findings_->plan.variants.back().condition + 1; }

    /// Too few rows are spread over all the variants, and show the same points of each condition if they can.
    std::size_t variantIn(std::size_t row, std::size_t rows) const {
        const std::size_t blocks = rows % conditionCount() == 0 ? conditionCount() : 1;
        const std::size_t points = metric_->groups.size() / blocks;
        const std::size_t shown = rows / blocks;
        return row / shown * points + (shown > 1 ? row % shown * (points - 1) / (shown - 1) : 0);
    }

    static std::size_t nearest(const Sample& group, double value) {
        return group.trials[std::ranges::min_element(group.values, {},
                                                     [&](double one) { return std::abs(one - value); }) -
                            group.values.begin()];
    }

    /// Values that lie on a few even steps get a bin each.
    std::vector<double> binEdges() const {
        constexpr std::size_t mostBins = 30;
        std::set<double> distinct;
        for (const Sample& group : metric_->groups) {
            for (std::size_t i = 0; i < group.values.size() && distinct.size() <= mostBins; ++i) {
                distinct.insert(group.values[i]);
            }
        }
        const Interval range = metric_->range();
        double step = range.high > range.low ? range.high - range.low : 1;
        for (auto one = distinct.begin(); std::next(one) != distinct.end(); ++one) {
            step = std::min(step, *std::next(one) - *one);
        }
        step = std::max(step, (range.high - range.low) / mostBins);
        std::vector<double> edges(static_cast<std::size_t>(std::lround((range.high - range.low) / step)) + 2);
        std::ranges::generate(edges, [&, i = -0.5]() mutable { return range.low + step * i++; });
        return edges;
    }

    static void addScale(Chart& chart, const Axis& across, const std::string& label, double top) {
        const double foot = chart.height - axisRoom;
        for (const double tick : across.ticks()) {
            chart.marks.push_back({Kind::Line, {across(tick), top}, {across(tick), foot}, Chart::rule});
            chart.marks.push_back(
                {Kind::TextAround, {across(tick), foot + 12}, {}, Chart::muted, formatFigure(tick, 6)});
        }
        chart.marks.push_back({Kind::TextAround,
                               {std::midpoint(across.pixels.low, across.pixels.high), foot + 30},
                               {},
                               Chart::muted,
                               label});
    }

    Chart frame(std::string title, std::size_t rows, double pitch, const Axis& across) const {
        Chart chart{std::move(title), width_, pitch * static_cast<double>(rows) + axisRoom};
        addScale(chart, across, metric_->metric->title(), 0);
        for (std::size_t row = 0; row < rows; ++row) {
            chart.marks.push_back({Kind::TextTo,
                                   {left_ - 10, pitch * (static_cast<double>(row) + 0.5)},
                                   {},
                                   Chart::text,
                                   shortened(findings_->plan.variants[variantIn(row, rows)].name,
                                             static_cast<std::size_t>((left_ - 16) / 6.8))});
        }
        return chart;
    }

    /// Whiskers reach the last values within one and a half boxes. Of those beyond, one is drawn for each
    /// pixel.
    void addBox(Chart& chart, std::size_t row, const statistics::Summary& summary, const Axis& across,
                Interval ys) const {
        const Sample& group = metric_->groups[row];
        const double y = std::midpoint(ys.low, ys.high);
        const double reach = 1.5 * (summary.upperQuartile - summary.lowerQuartile);
        Interval whiskers{summary.lowerQuartile, summary.upperQuartile};
        std::set<long> drawn;
        for (std::size_t i = 0; i < group.values.size(); ++i) {
            const double value = group.values[i];
            if (value >= summary.lowerQuartile - reach && value <= summary.upperQuartile + reach) {
                whiskers = {std::min(whiskers.low, value), std::max(whiskers.high, value)};
            } else if (drawn.insert(std::lround(across(value) / 3)).second) {
                chart.marks.push_back(
                    {Kind::Dot,
                     {across(value), y},
                     {},
                     inkOf(row),
                     fmt::format("Trial {}: {}", findings_->trials[group.trials[i]].key.number,
                                 formatFigure(value)),
                     group.trials[i]});
            }
        }
        for (const auto& [from, to] :
             {std::pair{whiskers.low, summary.lowerQuartile}, {whiskers.high, summary.upperQuartile}}) {
            chart.marks.push_back({Kind::Line, {across(from), y}, {across(to), y}, inkOf(row)});
            chart.marks.push_back({Kind::Line,
                                   {across(from), y - 4},
                                   {across(from), y + 4},
                                   inkOf(row),
                                   "Whisker at " + formatFigure(from),
                                   nearest(group, from)});
        }
        chart.marks.push_back(
            {Kind::Bar,
             {across(summary.lowerQuartile), ys.low},
             {across(summary.upperQuartile), ys.high},
             inkOf(row),
             fmt::format("Median {}; quartiles {} and {}", formatFigure(summary.median),
                         formatFigure(summary.lowerQuartile), formatFigure(summary.upperQuartile)),
             nearest(group, summary.median)});
        chart.marks.push_back(
            {Kind::Line, {across(summary.median), ys.low}, {across(summary.median), ys.high}});
    }

    const Findings* findings_;
    const MetricFindings* metric_;
    double width_;
    double left_ = 70;
};

} // namespace

std::uint32_t colourOfSeries(int ink) {
    return seriesColours.at(static_cast<std::size_t>(ink) % seriesColours.size());
}

std::string formatFigure(double value, int figures) {
    const bool huge = std::abs(value) >= std::pow(10, figures) - 0.5 && std::abs(value) < 1e15;
    return huge ? fmt::format("{:.0f}", value) : fmt::format("{:.{}g}", value + 0.0, figures);
}

std::vector<Chart> chartsOf(const Findings& findings, const MetricFindings& metric, double width) {
    const ChartMaker maker(findings, metric, width);
    std::vector<Chart> charts;
    for (std::size_t sweep = 0; sweep < findings.plan.study.sweeps.size(); ++sweep) {
        if (std::optional<Chart> chart = maker.trend(sweep)) {
            charts.push_back(std::move(*chart));
        }
    }
    if (!metric.metric->proportion) {
        charts.push_back(maker.histograms());
    }
    charts.push_back(maker.boxes());
    return charts;
}

} // namespace defilade
