#include "core/ask/contest.h"

#include "core/base/cancel.h"
#include "core/plans/check_plans.h"
#include "core/study/trials.h"

#include <fmt/format.h>

namespace defilade {

void requireRunnable(const Scenario& scenario, const std::string& name) {
    for (const Problem& problem : checkWhole(scenario)) {
        if (problem.severity == Severity::Error) {
            throw Failure(fmt::format("{} cannot be run. {}: {}", name.empty() ? "It" : name, problem.where,
                                      problem.message));
        }
    }
}

Contest::Contest(const Asking& asking, const std::vector<std::pair<std::string, ScenarioPtr>>& scenarios,
                 std::uint64_t seeds)
    : subject{asking.unit().id, asking.query.wholeSide},
      series(seeds),
      varied(asking.query.varied),
      interval(momentIntervalFor(*asking.scenario, subject)) {
    for (const auto& [name, scenario] : scenarios) {
        if (scenario->find(subject.unit) == nullptr) {
            throw Failure(fmt::format("{} has no unit called {}. Ask about one that is in every alternative.",
                                      name, subject.unit.text));
        }
        requireRunnable(*scenario, name);
        entries.push_back({name, scenario, Tally(scenario->terrain.grid)});
    }
}

void Contest::run(const Asking& asking, const std::function<void()>& afterEach) {
    const auto commons = std::make_shared<Commons>(!varied);
    std::map<std::size_t, Outing> early; // Those that have finished before their turn.
    std::size_t next = 0;
    bool firstSucceeded = false;
    const auto takeInTurn = [&] {
        for (; early.contains(next); early.erase(next++)) {
            const Outing& outing = early[next];
            Entry& entry = entries[next % entries.size()];
            if (&entry == &entries.front()) {
                firstSucceeded = outing.succeeded;
            }
            entry.tally.add(outing);
            entry.better += outing.succeeded && !firstSucceeded ? 1 : 0;
            entry.worse += firstSucceeded && !outing.succeeded ? 1 : 0;
            if (&entry == &entries.back()) {
                afterEach();
            }
        }
    };
    runJobs(
        asking.query.trials * entries.size(), 0,
        [&](std::size_t i, const std::stop_token& stop) {
            const ScenarioPtr trial = scenarioOfTrial(*entries[i % entries.size()].scenario, subject, series,
                                                      i / entries.size(), varied);
            return [&, i, outing = Outing::of(trial, subject, interval, commons, stop)] {
                early[i] = outing;
                takeInTurn();
            };
        },
        asking.stop);
    throwIfCancelled(asking.stop);
}

std::string Contest::aimInWords() const {
    const Entry& first = entries.front();
    const std::string side(nameOf(first.scenario->find(subject.unit)->side));
    const std::string who = subject.wholeSide ? side : subject.unit.text;
    const std::string anyOf = first.tally.members > 1 || subject.wholeSide ? "at least one of " : "";
    switch (aimOf(*first.scenario, subject)) {
    case Aim::BeFound:
        return "the search succeeds";
    case Aim::GetThrough:
        return anyOf + who + " gets through";
    case Aim::GoAsOrdered:
        return anyOf + who + " gets where it was ordered";
    case Aim::CarryOutPlan:
        return side + "'s plan succeeds";
    case Aim::Win:
        return side + " wins";
    case Aim::TakeGoal:
        return who + " reaches its goal or wins";
    default:
        return who + " is neither caught nor a casualty";
    }
}

std::string Contest::assumes() const {
    return std::string("Each trial has a seed of its own. ") +
           (varied ? "People differ: their weights vary by about 40%, each has a whim for some places, and "
                     "one briefing of an opponent in five is missed. "
                   : "Everyone has the weights and the briefings that you gave. ") +
           (isSearch() ? "The missing always make for the place that you gave them. " : "") +
           "Intervals are of 95%, and allow only for chance, not for what the models get wrong.";
}

void Contest::tabulate(Answer& answer) const {
    const bool through = aimOf(*entries.front().scenario, subject) == Aim::GetThrough;
    answer.table = {{"", through ? "Through" : "Success", "Seen", isSearch() ? "Rescued" : "Caught"}};
    const bool losses = std::ranges::any_of(entries, [](const Entry& entry) { return entry.tally.lost > 0; });
    if (losses) {
        answer.table.front().emplace_back("Lost");
    }
    for (const Entry& entry : entries) {
        const Tally& tally = entry.tally;
        const auto share = [&](std::size_t count) {
            return static_cast<double>(count) / static_cast<double>(tally.trials);
        };
        answer.table.push_back({entry.name, shareWithInterval(tally.succeeded, tally.trials),
                                formatPercent(share(tally.seen)), formatPercent(share(tally.caught))});
        if (losses) {
            answer.table.back().push_back(fmt::format("{:.1f}", share(tally.lost)));
        }
        answer.rows.push_back({{"success", share(tally.succeeded)},
                               {"seen", share(tally.seen)},
                               {"caught", share(tally.caught)},
                               {"mean_lost", share(tally.lost)}});
    }
    answer.figures.emplace_back("trials", static_cast<double>(trials()));
}

} // namespace defilade
