#include "core/study/trials.h"

#include "core/base/cancel.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/study/metrics.h"

#include <fmt/format.h>

#include <mutex>
#include <thread>

namespace defilade {

std::vector<TrialKey> trialsOf(const StudyPlan& plan, Shard shard) {
    std::vector<TrialKey> keys;
    for (std::size_t number = shard.index; number < plan.study.trials; number += shard.count) {
        for (std::size_t variant = 0; variant < plan.variants.size(); ++variant) {
            keys.push_back({number, variant});
        }
    }
    return keys;
}

Trial runTrial(const StudyPlan& plan, TrialKey key, const std::stop_token& stop,
               const std::shared_ptr<Commons>& commons) {
    Trial trial{.key = key,
                .outcome = "failed",
                .values = std::vector(allMetrics().size(), std::numeric_limits<double>::quiet_NaN())};
    try {
        World world(plan.scenarioOf(key.variant, key.number), stop, commons);
        TrialObserver observer(plan.subject);
        FootprintObserver tracker(world, plan.subject);
        for (;; world.step(nullptr, stop)) {
            throwIfCancelled(stop);
            if (const auto broken = std::ranges::find(world.events(), EventKind::RuleError, &Event::kind);
                broken != world.events().end()) {
                throw Failure(broken->text);
            }
            observer.observe(world);
            tracker.observe(world);
            if (world.finished()) {
                break;
            }
        }
        std::ranges::transform(allMetrics(), trial.values.begin(), [&](const Metric& metric) {
            const double value = metric.measure(world, observer);
            return parseNumber(fmt::format("{:.9g}", value)).value_or(value);
        });
        trial.hash = world.hash();
        trial.footprint = tracker.footprint();
        const std::string_view verdict = world.verdict() ? nameOf(*world.verdict()) : "";
        trial.outcome =
            observer.subjectIn(world) != nullptr ? nameOf(observer.subjectIn(world)->outcome()) : verdict;
        trial.tracks = std::move(observer.tracks);
        for (Polyline& track : trial.tracks) {
            std::ranges::transform(track, track.begin(), toCentimetres);
        }
    } catch (const Cancelled&) {
        throw;
    } catch (const std::exception& error) {
        trial.error = error.what();
    }
    return trial;
}

void runJobs(std::size_t count, unsigned jobs, const Job& work, const std::stop_token& stop) {
    std::stop_source halt;
    const std::stop_callback passOn(stop, [&] { halt.request_stop(); });

    std::atomic<std::size_t> next = 0;
    std::mutex turn;
    std::exception_ptr failure;
    const auto serve = [&] {
        try {
            for (std::size_t i = next++; i < count; i = next++) {
                const std::function<void()> deliver = work(i, halt.get_token());
                const std::scoped_lock lock(turn);
                deliver();
            }
        } catch (const Cancelled&) {
            return;
        } catch (...) {
            const std::scoped_lock lock(turn);
            if (!failure) {
                failure = std::current_exception();
            }
            halt.request_stop();
        }
    };
    std::vector<std::jthread> threads(
        std::min<std::size_t>(jobs > 0 ? jobs : std::max(1U, std::thread::hardware_concurrency()), count));
    std::ranges::generate(threads, [&] { return std::jthread([&] { withThreads(1, serve); }); });
    threads.clear();
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void runTrials(const StudyPlan& plan, std::span<const TrialKey> keys, unsigned jobs,
               const std::function<void(Trial)>& sink, const std::stop_token& stop) {
    const auto commons = std::make_shared<Commons>(true);
    runJobs(
        keys.size(), jobs,
        [&](std::size_t i, const std::stop_token& halt) {
            return [&sink, trial = runTrial(plan, keys[i], halt, commons)] { sink(trial); };
        },
        stop);
}

} // namespace defilade
