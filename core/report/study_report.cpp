#include "core/report/study_report.h"

#include "core/base/text.h"
#include "core/files/html.h"
#include "core/files/quoting.h"
#include "core/files/write_guard.h"
#include "core/report/study_maps.h"
#include "core/report/study_tables.h"
#include "core/scenario/setting_words.h"
#include "core/study/charts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

namespace defilade {
namespace {

using html::aside;
using html::Cells;
using html::element;
using html::tableOf;

std::string pInWords(double p) {
    return p < 0.0001 ? "p < 0.0001" : fmt::format("p = {:.2g}", p);
}

std::string testInWords(const std::optional<statistics::Test>& test, std::string_view letter) {
    return test ? fmt::format("{} = {}, {}", letter, formatFigure(test->statistic, 3), pInWords(test->p))
                : "–";
}

std::string intervalInWords(const std::optional<statistics::Interval>& interval) {
    return interval ? formatFigure(interval->low) + " to " + formatFigure(interval->high) : "–";
}

std::string meanInWords(double mean, std::optional<double> deviation) {
    return formatFigure(mean, std::abs(mean) < 1 ? 4 : 5) +
           (deviation ? " (" + formatFigure(*deviation) + ')' : "");
}

std::string comparisonsHtml(const Findings& findings, const MetricFindings& metric) {
    const StudyPlan& plan = findings.plan;
    std::vector<Cells> rows{{"Condition", "Minus", "Mean difference", "95% interval", "Paired t",
                             "Dunn, with Holm's correction"}};
    // Conditions at the same point of the sweeps are what is most often compared.
    std::vector<MetricFindings::Pair> pairs = metric.pairs;
    std::ranges::stable_sort(pairs, {}, [&](const MetricFindings::Pair& pair) {
        return plan.variants[pair.one].swept != plan.variants[pair.other].swept;
    });
    for (const MetricFindings::Pair& pair : pairs) {
        std::optional<statistics::Test> dunn = pair.dunn;
        if (dunn) {
            dunn->p = pair.dunnHolm;
        }
        rows.push_back({plan.variants[pair.one].name, plan.variants[pair.other].name,
                        pair.difference ? formatFigure(pair.difference->mean) : "–",
                        intervalInWords(pair.difference.value_or(statistics::Summary()).interval),
                        testInWords(pair.pairedT, "t"), testInWords(dunn, "z")});
    }
    if (!plan.study.paired) {
        for (Cells& row : rows) {
            row.erase(row.begin() + 2, row.begin() + 5);
        }
    }
    if (!metric.kruskalWallis) {
        return "";
    }
    return tableOf("Differences between conditions", rows, 2) +
           aside(fmt::format("By Kruskal–Wallis, the conditions {} at the 5% level: {}.{}",
                             metric.kruskalWallis->p < 0.05 ? "differ" : "cannot be told apart",
                             testInWords(metric.kruskalWallis, "H"),
                             plan.study.paired && metric.pairs.size() > 1
                                 ? " The paired tests are not corrected for their number."
                                 : ""));
}

std::string svgOf(const Chart& chart) {
    using Kind = Chart::Mark::Kind;
    std::string svg = element("h3", chart.title) +
                      fmt::format(R"(<svg viewBox="0 0 {:.0f} {:.0f}" role="img" aria-label="{}">)",
                                  chart.width, chart.height, escaped(chart.title));
    for (const Chart::Mark& mark : chart.marks) {
        constexpr std::array inks{"var(--ink)", "var(--muted)", "var(--rule)"};
        const std::string ink =
            mark.ink < 0 ? inks.at(-1 - mark.ink) : fmt::format("#{:06x}", colourOfSeries(mark.ink));
        const std::string tip = mark.words.empty() ? "" : element("title", mark.words);
        const Point size = mark.b - mark.a;
        switch (mark.kind) {
        case Kind::Bar:
            svg += fmt::format(
                R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}">{}</rect>)", mark.a.x,
                mark.a.y, std::max(size.x, 0.0), size.y, ink, tip);
            break;
        case Kind::Line:
            svg +=
                fmt::format(R"(<path d="M{:.1f} {:.1f}l{:.1f} {:.1f}" style="stroke:{}" stroke-width="{}"/>)",
                            mark.a.x, mark.a.y, size.x, size.y, ink, mark.ink == Chart::rule ? 1 : 1.5);
            break;
        case Kind::Dot:
            svg += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3" style="fill:{}">{}</circle>)",
                               mark.a.x, mark.a.y, ink, tip);
            break;
        default:
            static const std::map<Kind, std::string_view> anchors{
                {Kind::TextFrom, "start"}, {Kind::TextAround, "middle"}, {Kind::TextTo, "end"}};
            svg += element("text", mark.words,
                           fmt::format(R"( x="{:.1f}" y="{:.1f}" style="fill:{}" text-anchor="{}")", mark.a.x,
                                       mark.a.y + 4, ink, anchors.at(mark.kind)));
        }
    }
    return svg + "</svg>\n";
}

std::string designHtml(const Findings& findings) {
    const Study& study = findings.plan.study;
    const std::vector<Setting> settings = settingsOf(*findings.plan.base);
    std::vector<Cells> rows{{"What", "How it is set"}};
    for (const Condition& condition : study.conditions) {
        Cells changes(condition.changes.size());
        std::ranges::transform(condition.changes, changes.begin(), [&](const Change& change) {
            const Setting setting = settingAt(settings, change.path);
            return titleOf(setting) + " = " + valueWithUnit(setting, change.value);
        });
        rows.push_back(
            {"Condition " + condition.name.text,
             changes.empty() ? "As the scenario is drawn" : fmt::format("{}", fmt::join(changes, "; "))});
    }
    for (const Sweep& sweep : study.sweeps) {
        const Setting setting = settingAt(settings, sweep.path);
        const auto inWords = [&](const Value& value) { return valueWithUnit(setting, value); };
        Cells values(sweep.values.size());
        std::ranges::transform(sweep.values, values.begin(), inWords);
        const bool factorial = study.design == Design::Factorial;
        const std::string range =
            fmt::format("from {} to {}{}", inWords(sweep.from.value_or(0)), inWords(sweep.to.value_or(0)),
                        factorial ? fmt::format(", in {} steps", sweep.steps) : "");
        rows.push_back({factorial ? "Sweep" : "Latin hypercube",
                        titleOf(setting) + ": " + (values.empty() ? range : listOf(values))});
    }
    std::ranges::for_each(study.scatters, [&](const Scatter& scatter) {
        rows.push_back({"Varies by trial", titleOf(settingAt(settings, scatter.path)) + ", within " +
                                               formatDistance(scatter.radius)});
    });
    return tableOf("Design", rows, 2);
}

std::string outcomesHtml(const Findings& findings) {
    constexpr std::size_t mostFailures = 50;
    const StudyPlan& plan = findings.plan;
    std::map<std::string, std::vector<int>> counts;
    std::vector<Cells> failed{{"Condition", "Why", "Trial", "Seed"}};
    for (const Trial& trial : findings.trials) {
        ++counts.try_emplace(trial.outcome, plan.variants.size()).first->second[trial.key.variant];
        if (!trial.error.empty() && failed.size() <= mostFailures) {
            failed.push_back({plan.variants[trial.key.variant].name, trial.error,
                              std::to_string(trial.key.number),
                              std::to_string(plan.seedOf(trial.key.variant, trial.key.number))});
        }
    }
    std::vector<Cells> rows(plan.variants.size() + 1, {"Condition"});
    for (const auto& [outcome, byVariant] : counts) {
        rows.front().push_back(outcome);
        for (std::size_t i = 0; i < byVariant.size(); ++i) {
            rows[i + 1].front() = plan.variants[i].name;
            rows[i + 1].push_back(std::to_string(byVariant[i]));
        }
    }
    return (counts.empty()
                ? ""
                : tableOf(plan.subject.text.empty() ? "Outcomes"
                                                    : "Outcomes of " + plan.subject.text + " alone",
                          rows)) +
           tableOf(findings.failures() > mostFailures
                       ? "The first failed trials, which are left out of all figures"
                       : "Failed trials, which are left out of all figures",
                   failed, 2);
}

} // namespace

std::string statisticsHtml(const Findings& findings, const MetricFindings& metric) {
    std::vector<Cells> summaries{
        {"Condition", "Trials", "Mean (SD)", "95% interval", "Least", "Median", "Most"}};
    std::vector<Cells> published{
        {"Condition", "Source", "Theirs: mean (SD)", "Ours", "Ours against their mean"}};
    std::vector<Cells> normality{{"Condition", "Shapiro–Wilk", "Lilliefors"}};
    for (std::size_t i = 0; i < metric.groups.size(); ++i) {
        const MetricFindings::Group& group = metric.groups[i];
        const std::string& name = findings.plan.variants[i].name;
        if (!group.summary) {
            continue;
        }
        const statistics::Summary& ours = *group.summary;
        const std::string mean = meanInWords(ours.mean, ours.deviation);
        summaries.push_back({name, std::to_string(ours.count), mean, intervalInWords(ours.interval),
                             formatFigure(ours.least), formatFigure(ours.median), formatFigure(ours.most)});
        for (const auto& [figure, test] : group.published) {
            published.push_back({name, figure.source, meanInWords(figure.mean, figure.deviation), mean,
                                 testInWords(test, "t")});
        }
        if (group.shapiroWilk || group.lilliefors) {
            normality.push_back(
                {name, testInWords(group.shapiroWilk, "W"), testInWords(group.lilliefors, "D")});
        }
    }
    if (metric.metric->proportion) {
        std::ranges::for_each(summaries, [](Cells& row) { row.resize(4); });
    }
    return tableOf("Summary", summaries) + tableOf("Beside published figures", published, 2) +
           comparisonsHtml(findings, metric) +
           tableOf("Is it normally distributed? A small p says not", normality);
}

std::string reportHtml(const Findings& findings, const std::vector<ReportPicture>& pictures) {
    const StudyPlan& plan = findings.plan;
    const Study& study = plan.study;
    const std::string title = study.name.empty() ? "Study" : study.name;
    const std::size_t planned = study.trials * plan.variants.size();
    std::string html = html::pageStart(title);
    html += element("h1", title) + element("p", study.description);
    html += aside(fmt::format(
        "{} trials{}, with seed {}{}.{}{}", findings.trials.size(),
        findings.trials.size() < planned ? fmt::format(" of the {} that are planned", planned) : "",
        study.seed, study.paired ? " and common random numbers" : "",
        plan.base->name.empty() ? "" : " Scenario: " + plan.base->name + '.',
        plan.subject.text.empty() ? "" : " Unit: " + plan.subject.text + '.'));
    if (findings.model != modelVersion) {
        html += aside("These trials were run by " + otherModelInWords(findings.model) + '.');
    }
    html += designHtml(findings) + outcomesHtml(findings);
    for (const MetricFindings* metric : findings.reported()) {
        html += element("h2", metric->metric->title()) + aside(metric->metric->help);
        std::ranges::for_each(chartsOf(findings, *metric, 860),
                              [&](const Chart& chart) { html += svgOf(chart); });
        html += statisticsHtml(findings, *metric);
    }
    if (!pictures.empty()) {
        html += element("h2", "Where the routes went");
    }
    html += R"(<div class="maps">)";
    for (const ReportPicture& picture : pictures) {
        html += fmt::format(
            R"(<div>{}<img alt="The share of trials through each place" src="data:image/png;base64,{}"></div>)",
            element("h3", plan.variants.at(picture.variant).name), picture.base64Png);
    }
    return html + "</div>\n" + aside("Made by Defilade. Tests are two-sided.") + "</body></html>\n";
}

void checkRoomForResults(const Path& folder) {
    for (const char* name : {"trials.csv", "summary.json", "report.html"}) {
        if (WriteGuard* guard = WriteGuard::active()) {
            guard->checkTarget(folder / name);
        }
    }
}

void saveResults(const Path& folder, const Findings& findings, const std::vector<ReportPicture>& pictures) {
    writeFile(folder / "trials.csv", trialsCsv(findings));
    writeFile(folder / "summary.json", summaryJson(findings));
    writeFile(folder / "report.html", reportHtml(findings, pictures));
    saveMaps(folder, findings);
}

} // namespace defilade
