#include "core/io/study_folder.h"

#include "core/base/text.h"
#include "core/io/pack_file.h"
#include "core/io/study_file.h"

#include <fmt/format.h>

namespace defilade {
namespace {

constexpr const char* packName = "scenario.zip";

} // namespace

StudyPlan planIn(const Path& folder) {
    const Loaded<StudyFile> file = loadStudy(folder / studyInFolder);
    Loaded<StudyPlan> plan =
        file.value
            ? StudyPlan::of(file.value->study, std::make_shared<Scenario>(file.value->scenario.scenario))
            : Loaded<StudyPlan>{{}, file.problems};
    if (!plan.value) {
        throw Failure(folder.string() + " is not a folder of results. " + plan.problems.back().text());
    }
    return std::move(*plan.value);
}

void prepareStudyFolder(const Path& folder, const StudyPlan& plan) {
    std::error_code error;
    if (std::filesystem::create_directories(folder, error); error) {
        throw Failure(fmt::format("The folder {} could not be made: {}.", folder.string(), error.message()));
    }
    // A journal says whose folder it is. Without one, copies that are there must be of this study.
    const std::string fingerprint = readJournal(folder).fingerprint;
    const bool copied = std::filesystem::exists(folder / studyInFolder, error);
    const bool named =
        copied && readFile(folder / studyInFolder).find(fmt::format(R"("scenario": "{}")", packName)) !=
                      std::string::npos;
    if ((copied && !named) ||
        (fingerprint.empty() ? copied && fingerprintOf(planIn(folder)) != fingerprintOf(plan)
                             : fingerprint != fingerprintOf(plan))) {
        throw Failure(folder.string() + " holds another study, or this one with another seed or scenario. "
                                        "Use another folder, or empty that one.");
    }
    if (!copied && std::filesystem::exists(folder / packName, error) &&
        loadScenario(folder / packName).value.value_or(ScenarioFile()).scenario.units != plan.base->units) {
        throw Failure((folder / packName).string() + " would be written over. Use another folder.");
    }
    if (!copied || !std::filesystem::exists(folder / packName, error)) {
        savePack(*plan.base, folder / packName);
    }
    if (const std::string text = formatStudy(plan.study, packName);
        !copied || readFile(folder / studyInFolder) != text) {
        writeFile(folder / studyInFolder, text);
    }
}

std::vector<Trial> trialsIn(const Path& folder, const StudyPlan& plan) {
    Journal journal = readJournal(folder);
    return !journal.trials.empty() && journal.fingerprint == fingerprintOf(plan)
               ? belonging(std::move(journal.trials), plan, {})
               : std::vector<Trial>();
}

void saveTrials(const Path& folder, const StudyPlan& plan, const std::vector<Trial>& trials) {
    prepareStudyFolder(folder, plan);
    std::string text = headerOf(plan, {});
    std::ranges::for_each(trials, [&](const Trial& trial) { text += lineOf(trial); });
    writeFile(folder / journalName, text);
}

void discardTrialsIn(const Path& folder) {
    writeFile(folder / journalName, "");
}

} // namespace defilade
