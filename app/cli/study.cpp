#include "app/cli/command.h"
#include "app/cli/headless.h"
#include "core/base/text.h"
#include "core/batch/shard_merge.h"
#include "core/batch/slurm_script.h"
#include "core/batch/study_folder.h"
#include "core/batch/study_run.h"
#include "core/io/study_file.h"
#include "core/report/reports.h"
#include "core/report/study_report.h"
#include "core/report/study_tables.h"
#include "core/study/charts.h"
#include "ui/picture/density.h"

#include <fmt/format.h>
#include <unistd.h>

#include <thread>

namespace defilade::cli {
namespace {

Shard shardIn(const Arguments& arguments) {
    if (!arguments.has("--shard")) {
        return {};
    }
    const std::string text = arguments.text("--shard");
    const std::vector<std::string_view> parts = split(text, '/');
    const double index = parseNumber(parts.front()).value_or(-1);
    const double count = parseNumber(parts.back()).value_or(-1);
    if (parts.size() != 2 || index < 0 || index >= count || count > 1e6 || index != std::floor(index) ||
        count != std::floor(count)) {
        throw BadUsage(fmt::format(
            "--shard: {} is not allowed here. Use I/N, where I counts from 0, as in 0/4.", inQuotes(text)));
    }
    return {static_cast<std::size_t>(index), static_cast<std::size_t>(count)};
}

std::string findingsInWords(const Findings& findings, const Path& folder) {
    constexpr std::size_t mostListed = 12;
    std::string words;
    for (const MetricFindings* metric : findings.reported()) {
        words += fmt::format("{}: mean (SD)\n", metric->metric->title());
        for (std::size_t i = 0; i < std::min(metric->groups.size(), mostListed); ++i) {
            if (const auto& summary = metric->groups[i].summary) {
                words +=
                    fmt::format("  {:<28}{:>10} ({})\n", findings.plan.variants[i].name,
                                formatFigure(summary->mean, 5), formatFigure(summary->deviation.value_or(0)));
            }
        }
    }
    const std::size_t whole = findings.plan.study.trials * findings.plan.variants.size();
    return words +
           fmt::format(
               "{} of the study's {} trials. Wrote trials.csv, summary.json, report.html and maps in {}.\n",
               findings.trials.size(), whole, folder.string());
}

void publish(const Arguments& arguments, const Findings& findings) {
    const Path folder = arguments.text("--output");
    saveResults(folder, findings, withoutDisplay([&] { return ui::densityPictures(findings); }));
    if (findings.failures() > 0) {
        tell({{"",
               fmt::format("{} of the trials failed. trials.csv gives the seed and the cause of each.",
                           findings.failures()),
               Severity::Warning}});
    }
    arguments.answer(summaryJson(findings), findingsInWords(findings, folder));
}

/// Until it is done, or is interrupted.
void runWithProgress(StudyRun& run, unsigned jobs) {
    catchInterrupts();
    const std::stop_source stop;
    const std::jthread watcher([&](const std::stop_token& over) {
        while (!over.stop_requested() && !(interrupted() && stop.request_stop())) {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
    });

    const bool watched = ::isatty(STDERR_FILENO) != 0;
    int calls = 0;
    run.run(
        jobs,
        [&](const StudyRun::Progress& progress) {
            if (watched || calls++ % 30 == 0) {
                fmt::print(stderr, "{} of {} trials{}{}", progress.done, progress.total,
                           progress.secondsLeft
                               ? ", about " + formatSpan(std::ceil(*progress.secondsLeft)) + " left"
                               : "",
                           watched ? "\x1b[K\r" : "\n");
            }
        },
        stop.get_token());
    fmt::print(stderr, "{}", watched ? "\x1b[K" : "");
}

Exit doStudy(const Arguments& arguments) {
    const Shard shard = shardIn(arguments);
    const auto jobs = static_cast<unsigned>(arguments.wholeNumber("--jobs", 0, 4096).value_or(0));
    const std::optional<double> trials = arguments.wholeNumber("--trials", 1, 1e9);
    const std::optional<double> seed = arguments.wholeNumber("--seed", 0, Scenario::greatestSeed);
    const std::optional<double> tasks = arguments.wholeNumber("--slurm", 1, mostSlurmTasks);
    StudyFile file = accept(loadStudy(arguments.text("STUDY"), outsideOf(arguments)));
    requireAgreement(file.scenario, file.path);
    if (trials) {
        file.study.trials = static_cast<std::uint64_t>(*trials);
    }
    if (seed) {
        file.study.seed = static_cast<std::uint64_t>(*seed);
    }
    Loaded<StudyPlan> checked = StudyPlan::of(file.study, std::make_shared<Scenario>(file.scenario.scenario));
    blame(checked.problems, file.path.string());
    const StudyPlan plan = accept(std::move(checked));
    const Path folder = arguments.text("--output");
    if (tasks) {
        const Path script = writeSlurmScript(folder, plan, static_cast<std::size_t>(*tasks),
                                             std::filesystem::read_symlink("/proc/self/exe"));
        arguments.answer(
            packReport(script, std::filesystem::file_size(script)),
            fmt::format("Wrote {}. Its first lines say how to submit it, and how to merge the shards.\n",
                        script.string()));
        return Exit::Done;
    }
    checkRoomForResults(folder);
    StudyRun run(plan, folder, shard);
    runWithProgress(run, jobs);
    publish(arguments, Findings::of(plan, run.trials()));
    if (!run.complete()) {
        throw Failure("The study was interrupted. Run it again with the same folder to go on.");
    }
    return Exit::Done;
}

Exit doMerge(const Arguments& arguments) {
    const std::vector<std::string> names = arguments.all("DIR");
    checkRoomForResults(arguments.text("--output"));
    auto [plan, trials] = mergeShards({names.begin(), names.end()}, arguments.text("--output"));
    publish(arguments,
            Findings::of(std::move(plan), std::move(trials), readJournal(arguments.text("--output")).model));
    return Exit::Done;
}

} // namespace

Command studyCommand() {
    return {"study",
            "Run every trial of a study, or go on with one, and report on them.",
            {{"STUDY", "FILE", "A study file.", Option::Use::Required},
             {"-o,--output", "DIR", "The folder for the results.", Option::Use::Required},
             {"--trials", "N", "For each condition, instead of the study's own number."},
             {"--seed", "N", "Instead of the study's own."},
             {"--jobs", "N", "The threads to use (one for each core). The results never depend on this."},
             {"--shard", "I/N", "Run only this part of N, counting from 0."},
             {"--slurm", "TASKS",
              "Run nothing, but write a batch script for a Slurm job array of this many shards."},
             outsideOption()},
            doStudy};
}

Command mergeCommand() {
    return {"merge",
            "Join the shards of a study, and report on them.",
            {{"DIR", "DIR", "The folder of each shard.", Option::Use::Several},
             {"-o,--output", "DIR", "The folder for the results.", Option::Use::Required}},
            doMerge};
}

} // namespace defilade::cli
