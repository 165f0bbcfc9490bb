#include "core/batch/study_run.h"

#include "core/batch/study_folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <chrono>
#include <utility>

namespace defilade {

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
    // A header with no trials after it may be that of a version with other columns.
    if (journal.trials.empty()) {
        journal.soundBytes = 0;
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
    // After one line has failed, a shorter one might still fit, and make the count in the error wrong.
    bool failed = false;
    const auto keep = [&](Trial trial) {
        if (std::exchange(failed, true)) {
            return;
        }
        append(lineOf(trial));
        failed = false;
        trials_.push_back(std::move(trial));
        if (const Clock::time_point now = Clock::now(); now - reported > std::chrono::milliseconds(300)) {
            reported = now;
            ::fdatasync(journal_);
            const double each = std::chrono::duration<double>(now - start).count() /
                                static_cast<double>(trials_.size() - before);
            if (report) {
                report({trials_.size(), total_, each * static_cast<double>(total_ - trials_.size())});
            }
        }
    };
    runTrials(plan_, keys, jobs, keep, stop);
}

} // namespace defilade
