#include "core/report/study_tables.h"

#include "core/base/text.h"
#include "core/files/quoting.h"
#include "core/io/settings_json.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace defilade {
namespace {

Json jsonOfTest(const std::optional<statistics::Test>& test, const char* statistic) {
    if (!test) {
        return nullptr;
    }
    Json json{{statistic, test->statistic}, {"p", test->p}};
    if (test->freedom > 0) {
        json["df"] = test->freedom;
    }
    return json;
}

Json jsonOfSummary(const std::optional<statistics::Summary>& summary) {
    if (!summary) {
        return {{"n", 0}};
    }
    const auto& interval = summary->interval;
    return {{"n", summary->count},
            {"mean", summary->mean},
            {"sd", summary->deviation ? Json(*summary->deviation) : Json()},
            {"ci95", interval ? Json{interval->low, interval->high} : Json()},
            {"min", summary->least},
            {"q1", summary->lowerQuartile},
            {"median", summary->median},
            {"q3", summary->upperQuartile},
            {"max", summary->most}};
}

Json jsonOfVariant(const Findings& findings, std::size_t index) {
    const Variant& variant = findings.plan.variants[index];
    Json json{{"name", variant.name},
              {"swept", Json::object()},
              {"outcomes", Json::object()},
              {"metrics", Json::object()}};
    for (std::size_t i = 0; i < variant.swept.size(); ++i) {
        json["swept"][findings.plan.study.sweeps[i].path] = jsonFrom(variant.swept[i]);
    }
    for (const MetricFindings& metric : findings.metrics) {
        const MetricFindings::Group& group = metric.groups[index];
        Json figures = jsonOfSummary(group.summary);
        figures.update({{"shapiro_wilk", jsonOfTest(group.shapiroWilk, "w")},
                        {"lilliefors", jsonOfTest(group.lilliefors, "d")}});
        for (const auto& [figure, test] : group.published) {
            figures["published"].push_back(
                jsonOf(figure, Spelling::Everything, {{"t_test", jsonOfTest(test, "t")}}));
        }
        json["metrics"][std::string(metric.metric->name)] = std::move(figures);
    }
    return json;
}

} // namespace

std::string trialsCsv(const Findings& findings) {
    const StudyPlan& plan = findings.plan;
    std::string text = fmt::format("condition,trial,seed,outcome,{}", fmt::join(metricNames(), ","));
    std::ranges::for_each(plan.study.sweeps, [&](const Sweep& sweep) { text += ',' + textCell(sweep.path); });
    text += ",error\n";
    for (const Trial& trial : findings.trials) {
        const Variant& variant = plan.variants[trial.key.variant];
        text += fmt::format("{},{},{},{}", textCell(variant.name), trial.key.number,
                            plan.seedOf(trial.key.variant, trial.key.number), textCell(trial.outcome));
        std::ranges::for_each(trial.values, [&](double value) {
            text += ',' + (std::isnan(value) ? "" : formatNumber(value));
        });
        std::ranges::for_each(variant.swept, [&](const Value& value) {
            text += ',' + (std::holds_alternative<double>(value) ? formatValue(value)
                                                                 : textCell(formatValue(value)));
        });
        text += ',' + textCell(trial.error) + '\n';
    }
    return text;
}

std::string summaryJson(const Findings& findings) {
    const StudyPlan& plan = findings.plan;
    Json root{{"name", plan.study.name},
              {"seed", plan.study.seed},
              {"model", findings.model},
              {"unit", plan.subject.text},
              {"trials_per_condition", plan.study.trials},
              {"trials_done", findings.trials.size()},
              {"complete", findings.trials.size() == plan.study.trials * plan.variants.size()},
              {"failed", Json::array()},
              {"conditions", Json::array()},
              {"comparisons", Json::object()}};
    for (std::size_t i = 0; i < plan.variants.size(); ++i) {
        root["conditions"].push_back(jsonOfVariant(findings, i));
    }
    for (const Trial& trial : findings.trials) {
        Json& outcomes = root["conditions"][trial.key.variant]["outcomes"];
        outcomes[trial.outcome] = outcomes.value(trial.outcome, 0) + 1;
        if (!trial.error.empty()) {
            root["failed"].push_back({{"condition", plan.variants[trial.key.variant].name},
                                      {"trial", trial.key.number},
                                      {"seed", plan.seedOf(trial.key.variant, trial.key.number)},
                                      {"error", trial.error}});
        }
    }
    for (const MetricFindings& metric : findings.metrics) {
        Json json{{"kruskal_wallis", jsonOfTest(metric.kruskalWallis, "h")}, {"pairs", Json::array()}};
        for (const MetricFindings::Pair& pair : metric.pairs) {
            json["pairs"].push_back({{"a", plan.variants[pair.one].name},
                                     {"b", plan.variants[pair.other].name},
                                     {"difference", jsonOfSummary(pair.difference)},
                                     {"paired_t", jsonOfTest(pair.pairedT, "t")},
                                     {"dunn", jsonOfTest(pair.dunn, "z")},
                                     {"dunn_holm_p", pair.dunn ? Json(pair.dunnHolm) : Json()}});
        }
        root["comparisons"][std::string(metric.metric->name)] = std::move(json);
    }
    return formatJson(root);
}

} // namespace defilade
