#include "core/io/study_folder.h"

#include "core/base/text.h"
#include "core/io/pack_file.h"
#include "core/io/study_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <chrono>
#include <map>

namespace defilade {
namespace {

constexpr const char* packName = "scenario.zip";
/// One of each that belongs to the shard, in order.
std::vector<Trial> belonging(std::vector<Trial> trials, const StudyPlan& plan, Shard shard) {
    std::erase_if(trials, [&](const Trial& trial) {
        return trial.key.number >= plan.study.trials || trial.key.variant >= plan.variants.size() ||
               trial.key.number % shard.count != shard.index;
    });
    std::ranges::sort(trials, {}, &Trial::key);
    trials.erase(std::ranges::unique(trials, {}, &Trial::key).begin(), trials.end());
    return trials;
}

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

std::string shardName(std::size_t index, std::size_t count) {
    return fmt::format("{}/{}", index, count);
}

} // namespace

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

StudyRun::StudyRun(StudyPlan plan, Path folder, Shard shard)
    : plan_(std::move(plan)),
      folder_(std::move(folder)),
      shard_(shard),
      total_(trialsOf(plan_, shard).size()) {
    prepareStudyFolder(folder_, plan_);
    journal_ = ::open((folder_ / journalName).c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (journal_ < 0) {
        throw Failure(fmt::format("{} could not be written: {}.", (folder_ / journalName).string(),
                                  std::generic_category().message(errno)));
    }
    try {
        resume(headerOf(plan_, shard_));
    } catch (...) {
        ::close(journal_);
        throw;
    }
}

StudyRun::~StudyRun() {
    ::fsync(journal_);
    ::close(journal_);
}

void StudyRun::resume(const std::string& header) {
    if (::flock(journal_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw Failure("Another program is running this study in " + folder_.string() +
                      ". Wait for it, or use another folder.");
    }
    Journal journal = readJournal(folder_);
    if (!journal.fingerprint.empty() && journal.shard != shard_) {
        throw Failure(fmt::format("{} holds shard {}, and this is {}. Give each shard its own folder.",
                                  folder_.string(), shardName(journal.shard.index, journal.shard.count),
                                  shardName(shard_.index, shard_.count)));
    }
    trials_ = belonging(std::move(journal.trials), plan_, shard_);
    if (!trials_.empty() && (!readFile(folder_ / journalName, header.size()).starts_with(header) ||
                             runTrial(plan_, trials_.front().key).hash != trials_.front().hash)) {
        throw Failure(
            "The trials in " + folder_.string() +
            " were run by another version of Defilade, and cannot be added to. Use another folder.");
    }
    if (::ftruncate(journal_, static_cast<off_t>(journal.soundBytes)) != 0 || journal.soundBytes == 0) {
        append(header);
    }
}

void StudyRun::append(const std::string& line) {
    const off_t before = ::lseek(journal_, 0, SEEK_END);
    for (std::string_view rest = line; !rest.empty();) {
        const ssize_t written = ::write(journal_, rest.data(), rest.size());
        if (written < 0 && errno != EINTR) {
            const std::string reason = std::generic_category().message(errno);
            std::ignore = ::ftruncate(journal_, before);
            throw Failure(fmt::format("{} could not be written: {}. The {} finished trials are safe. Make "
                                      "room, and run the study again to go on.",
                                      (folder_ / journalName).string(), reason, trials_.size()));
        }
        rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
}

void StudyRun::run(unsigned jobs, const std::function<void(const Progress&)>& report,
                   const std::stop_token& stop) {
    using Clock = std::chrono::steady_clock;
    std::ranges::sort(trials_, {}, &Trial::key);
    std::vector<TrialKey> keys = trialsOf(plan_, shard_);
    std::erase_if(keys,
                  [&](TrialKey key) { return std::ranges::binary_search(trials_, key, {}, &Trial::key); });
    const std::size_t before = trials_.size();
    const Clock::time_point start = Clock::now();
    Clock::time_point reported = start;
    if (report) {
        report({before, total_});
    }
    const auto keep = [&](Trial trial) {
        append(lineOf(trial));
        trials_.push_back(std::move(trial));
        if (const Clock::time_point now = Clock::now(); now - reported > std::chrono::milliseconds(300)) {
            reported = now;
            ::fdatasync(journal_);
            const double each = std::chrono::duration<double>(now - start).count() /
                                static_cast<double>(trials_.size() - before);
            report ? report({trials_.size(), total_, each * static_cast<double>(total_ - trials_.size())})
                   : void();
        }
    };
    runTrials(plan_, keys, jobs, keep, stop);
}

std::pair<StudyPlan, std::vector<Trial>> mergeShards(const std::vector<Path>& folders, const Path& output) {
    const StudyPlan plan = planIn(folders.front());
    const std::string fingerprint = fingerprintOf(plan);
    const std::size_t count = readJournal(folders.front()).shard.count;
    std::map<std::size_t, Path> seen;
    std::vector<std::string> faults;
    std::vector<Trial> all;
    for (const Path& folder : folders) {
        Journal journal = readJournal(folder);
        const std::string name = folder.string();
        const std::string shard = shardName(journal.shard.index, journal.shard.count);
        if (journal.fingerprint.empty() || journal.shard.count == 0) {
            faults.push_back(name + " holds no trials.");
        } else if (journal.fingerprint != fingerprint || journal.shard.count != count ||
                   planIn(folder).study.trials != plan.study.trials) {
            faults.push_back(fmt::format("{} (shard {}) does not match {}: its study, scenario, seed, number "
                                         "of trials or number of shards differs.",
                                         name, shard, folders.front().string()));
        } else if (const auto [first, fresh] = seen.emplace(journal.shard.index, folder); !fresh) {
            faults.push_back(
                fmt::format("Shard {} is repeated, in {} and {}.", shard, first->second.string(), name));
        } else if (const std::vector<Trial> trials =
                       belonging(std::move(journal.trials), plan, journal.shard);
                   trials.size() < trialsOf(plan, journal.shard).size()) {
            faults.push_back(
                fmt::format("{} (shard {}) is unfinished, with {} of {} trials. Run it again to go on.", name,
                            shard, trials.size(), trialsOf(plan, journal.shard).size()));
        } else {
            all.insert(all.end(), trials.begin(), trials.end());
        }
    }
    for (std::size_t i = 0; i < count && faults.size() < 100; ++i) {
        faults.insert(faults.end(), seen.contains(i) ? 0 : 1,
                      fmt::format("Shard {} is missing.", shardName(i, count)));
    }
    if (readJournal(output).shard.count > 1) {
        faults.push_back(output.string() + " holds a shard. Merge into another folder.");
    }
    if (!faults.empty()) {
        throw Failure(fmt::format("The shards cannot be merged.\n  {}", fmt::join(faults, "\n  ")));
    }
    std::ranges::sort(all, {}, &Trial::key);
    saveTrials(output, plan, all);
    return {plan, std::move(all)};
}

} // namespace defilade
