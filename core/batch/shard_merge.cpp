#include "core/batch/shard_merge.h"

#include "core/batch/study_folder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

namespace defilade {

std::pair<StudyPlan, std::vector<Trial>> mergeShards(const std::vector<Path>& folders, const Path& output) {
    const StudyPlan plan = planIn(folders.front());
    const std::string fingerprint = fingerprintOf(plan);
    const Journal lead = readJournal(folders.front());
    const std::size_t count = lead.shard.count;
    std::map<std::size_t, Path> seen;
    std::vector<std::string> faults;
    std::vector<Trial> all;
    for (const Path& folder : folders) {
        Journal journal = readJournal(folder);
        const std::string name = folder.string();
        const std::string shard = shardName(journal.shard.index, journal.shard.count);
        if (journal.fingerprint.empty() || journal.shard.count == 0) {
            faults.push_back(name + " holds no trials.");
        } else if (journal.model != lead.model) {
            faults.push_back(
                fmt::format("{} (shard {}) was run by model {}, and {} by model {}. Run one of them again.",
                            name, shard, journal.model, folders.front().string(), lead.model));
        } else if (fingerprintIn(folder, journal) != fingerprint || journal.shard.count != count ||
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
        if (!seen.contains(i)) {
            faults.push_back(fmt::format("Shard {} is missing.", shardName(i, count)));
        }
    }
    if (readJournal(output).shard.count > 1) {
        faults.push_back(output.string() + " holds a shard. Merge into another folder.");
    }
    if (!faults.empty()) {
        throw Failure(fmt::format("The shards cannot be merged.\n  {}", fmt::join(faults, "\n  ")));
    }
    return addTrials(output, plan, all, lead.model);
}

} // namespace defilade
