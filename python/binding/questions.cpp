#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/batch/study_run.h"
#include "core/facade/own_files.h"
#include "core/facade/queries.h"
#include "core/io/study_file.h"
#include "core/report/answer_report.h"
#include "core/report/study_report.h"
#include "core/report/study_tables.h"
#include "core/scenario/check.h"
#include "python/binding/calls.h"

namespace defilade::python {
namespace {

using GivenOptions = std::map<std::string, std::vector<std::string>>;
using GivenLine = std::vector<std::pair<double, double>>;

void requireNoFunctions(const Scenario& scenario) {
    if (!scenario.thinkers.empty()) {
        throw Failure("This scenario has Python minds, as it came from a world or a trial. Use the one that "
                      "was made into that.");
    }
}

py::tuple askOf(const HeldScenario& held, const std::string& name, const GivenOptions& given,
                const std::vector<GivenLine>& routes) {
    Names known;
    std::ranges::transform(queryOptions(), std::back_inserter(known), &QueryOption::name);
    for (const auto& [option, values] : given) {
        if (std::ranges::count(known, option) == 0) {
            throw Failure("There is no option called " + inQuotes(option) + ". " + suggestion(option, known));
        }
    }
    const Options options(
        [&](const std::string& option) { return given.contains(option) ? given.at(option) : Names(); });
    const Question& question = questionFor(name, options, "");
    requireNoFunctions(*held.value);
    held.requireReady();
    Asking asking{held.value, queryFrom(options, "", question, *held.value)};
    for (const GivenLine& route : routes) {
        if (route.size() < 2) {
            throw Failure("routes: Each needs at least two places.");
        }
        Polyline& line = asking.query.routes.emplace_back();
        for (const auto& [x, y] : route) {
            if (const Grid& grid = held.value->terrain.grid;
                !std::isfinite(x + y) || !grid.contains(Point{x, y})) {
                throw Failure("routes: " + offTheMap(grid, {x, y}));
            }
            line.push_back({x, y});
        }
    }
    const Answer answer = patiently([&](const std::stop_token& stop) {
        asking.stop = stop;
        return answerOf(question, asking);
    });
    py::dict maps;
    for (const Answer::View& view : answer.views) {
        if (!view.field.values.cells().empty()) {
            maps[py::str(view.name)] = bytesOf(view.field.values);
        }
    }
    return py::make_tuple(answerReport(answer, {}), maps, held.with(withProposals(answer, asking)));
}

struct HeldStudy {
    Study study;
    HeldScenario scenario;
};

HeldStudy loadHeldStudy(const std::string& path, bool allowOutside) {
    const StudyFile file = accept(patiently([&](const std::stop_token& /*stop*/) {
        return loadStudy(path, allowOutside ? Outside::Agreed : Outside::NotAgreed);
    }));
    const auto source = std::make_shared<ScenarioFile>(file.scenario);
    return {file.study, {{source, &source->scenario}, source}};
}

struct HeldFindings {
    Findings findings;
    std::shared_ptr<const ScenarioFile> source;
};

HeldFindings runStudy(const HeldStudy& held, const GivenOptions& given,
                      const std::optional<std::string>& folder, const MindFunctions& minds) {
    const Options options(
        [&](const std::string& option) { return given.contains(option) ? given.at(option) : Names(); });
    Study study = held.study;
    study.trials = static_cast<std::uint64_t>(options.wholeNumber("trials", 1, 1e9).value_or(study.trials));
    study.seed = static_cast<std::uint64_t>(
        options.wholeNumber("seed", 0, Scenario::greatestSeed).value_or(study.seed));
    const auto jobs = static_cast<unsigned>(options.wholeNumber("jobs", 0, 4096).value_or(0));
    requireNoFunctions(*held.scenario.value);
    if (folder && !minds.empty()) {
        throw Failure("A study's folder cannot hold a Python function, and so could not tell its trials from "
                      "another's. Leave out the folder.");
    }
    if (folder) {
        held.scenario.requireCopiable();
        requireReplaceable(Path(*folder) / "trials.csv", trialsKind);
        requireReplaceable(Path(*folder) / "summary.json", summaryKind);
        requireReplaceable(Path(*folder) / "report.html", reportKind);
    }
    const ScenarioPtr scenario =
        std::make_shared<Scenario>(withMinds(*held.scenario.value, minds, Raising::FailsTheTrial));
    const StudyPlan plan =
        accept(patiently([&](const std::stop_token& /*stop*/) { return StudyPlan::of(study, scenario); }));
    return {patiently([&](const std::stop_token& stop) {
                if (folder) {
                    StudyRun run(plan, *folder);
                    run.run(jobs, {}, stop);
                    throwIfCancelled(stop);
                    Findings findings = Findings::of(plan, run.trials());
                    saveResults(*folder, findings, {});
                    return findings;
                }
                std::vector<Trial> trials;
                runTrials(
                    plan, trialsOf(plan), jobs, [&](Trial trial) { trials.push_back(std::move(trial)); },
                    stop);
                throwIfCancelled(stop);
                return Findings::of(plan, std::move(trials));
            }),
            held.scenario.source};
}

/// The headings, and a list for each trial.
py::tuple trialRowsOf(const HeldFindings& held) {
    const StudyPlan& plan = held.findings.plan;
    Names headings{"condition", "trial", "seed", "outcome", "hash", "error"};
    std::ranges::copy(metricNames(), std::back_inserter(headings));
    std::ranges::transform(plan.study.sweeps, std::back_inserter(headings), &Sweep::path);
    py::list rows;
    for (const Trial& trial : held.findings.trials) {
        const Variant& variant = plan.variants[trial.key.variant];
        py::list row(py::make_tuple(variant.name, trial.key.number,
                                    plan.seedOf(trial.key.variant, trial.key.number), trial.outcome,
                                    formatHash(trial.hash), trial.error));
        for (const double value : trial.values) {
            row.append(value);
        }
        for (const Value& value : variant.swept) {
            row.append(objectOf(value));
        }
        rows.append(row);
    }
    return py::make_tuple(headings, rows);
}

HeldScenario scenarioOfTrial(const HeldFindings& held, std::int64_t row) {
    if (row < 0 || row >= std::ssize(held.findings.trials)) {
        throw py::index_error("There is no trial in that row.");
    }
    const TrialKey key = held.findings.trials[row].key;
    return {held.findings.plan.scenarioOf(key.variant, key.number), held.source};
}

} // namespace

void defineQuestions(py::module_& module) {
    py::class_<HeldFindings>(module, "Findings")
        .def("rows", trialRowsOf)
        .def("scenario", scenarioOfTrial)
        .def("summary", [](const HeldFindings& held) { return summaryJson(held.findings); });
    py::class_<HeldStudy>(module, "Study").def("run", runStudy);
    module.def("load_study", loadHeldStudy);
    module.def("design_study", [](const HeldScenario& scenario, const std::string& json) {
        return HeldStudy{accept(parseStudy(json)), scenario};
    });
    module.def("ask", askOf);
    module.attr("question_names") = questions().names();
}

} // namespace defilade::python
