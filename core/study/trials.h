#pragma once

#include "core/study/footprint.h"
#include "core/study/plan.h"
#include "core/unit/commons.h"

#include <stop_token>

namespace defilade {

/// Trials are ordered by number and then by variant, so that any first part of a study is balanced.
struct TrialKey {
    std::size_t number = 0;
    std::size_t variant = 0;

    auto operator<=>(const TrialKey&) const = default;
};

struct Trial {
    TrialKey key;
    std::uint64_t hash = 0;
    std::string outcome;        ///< Of the subject; or "failed".
    std::string error;          ///< Empty unless it failed.
    std::vector<double> values; ///< One for each of allMetrics(), to nine figures; NaN for none.
    std::vector<Polyline> tracks;
    Footprint footprint; ///< Empty if it was run by a release that kept none.
};

/// One part of a study that is split among machines. It has every `count`th trial of every variant.
struct Shard {
    std::size_t index = 0;
    std::size_t count = 1;

    bool operator==(const Shard&) const = default;
};

std::vector<TrialKey> trialsOf(const StudyPlan& plan, Shard shard = {});

/// A trial that goes wrong comes back as failed. Throws only Cancelled.
Trial runTrial(const StudyPlan& plan, TrialKey key, const std::stop_token& stop = {},
               const std::shared_ptr<Commons>& commons = {});

/// Does `work` for each number below `count`, on `jobs` threads, or one for each core if that is 0. What it
/// returns is then called, one at a time. It returns early if it is stopped. If either throws, so does this.
using Job = std::function<std::function<void()>(std::size_t number, const std::stop_token& stop)>;
void runJobs(std::size_t count, unsigned jobs, const Job& work, const std::stop_token& stop);

/// Likewise runs those trials, and hands each to `sink`, in no set order.
void runTrials(const StudyPlan& plan, std::span<const TrialKey> keys, unsigned jobs,
               const std::function<void(Trial)>& sink, const std::stop_token& stop = {});

} // namespace defilade
