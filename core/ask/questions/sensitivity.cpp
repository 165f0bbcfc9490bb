#include "core/ask/contest.h"
#include "core/ask/question.h"
#include "core/base/cancel.h"
#include "core/base/text.h"
#include "core/scenario/parameters.h"
#include "core/study/morris.h"
#include "core/study/trials.h"

#include <fmt/format.h>

#include <numeric>

namespace defilade {
namespace {

/// Something to vary, from one end of its range at 0 to the other at 1.
struct Lever {
    std::string name;
    std::function<void(Scenario&, double)> set;
};

/// From 1 / `most` times what it is, to `most` times.
template <class Whose, class Scale>
Lever leverOfUnits(std::string name, double most, const Whose& whose, const Scale& scale) {
    return {std::move(name), [=](Scenario& scenario, double level) {
                for (Unit& unit : scenario.units) {
                    if (whose(unit)) {
                        scale(scenario, unit, portable::exp((2 * level - 1) * portable::log(most)));
                    }
                }
            }};
}

std::vector<Lever> usualLevers(const Scenario& scenario, const Unit& subject) {
    constexpr std::size_t mostWatchers = 5;
    const auto groupOf = [&](const Unit& leader) {
        std::set members{leader.id};
        for (const Unit* follower : scenario.followersOf(leader)) {
            members.insert(follower->id);
        }
        return [members](const Unit& unit) { return members.contains(unit.id); };
    };
    const auto opponent = [subject](const Unit& unit) { return unit.looksFor(subject); };
    const auto pace = [](const Scenario& whole, Unit& unit, double times) {
        unit.speed = whole.speedOf(unit) * times;
    };
    const auto sight = [](const Scenario& /*whole*/, Unit& unit, double times) {
        unit.sensor.range *= times;
    };
    const auto weight = [](double Weights::* which) {
        return [which](const Scenario& /*whole*/, Unit& unit, double times) {
            unit.weights.*which = std::min(Weights::greatest, unit.weights.*which * times);
        };
    };
    const std::string& name = subject.id.text;
    std::vector levers{leverOfUnits("Pace of " + name, 1.25, groupOf(subject), pace),
                       leverOfUnits("Sight of " + name, 2, groupOf(subject), sight),
                       leverOfUnits("Weight of exposure", 2, groupOf(subject), weight(&Weights::exposure)),
                       leverOfUnits("Weight of danger", 2, groupOf(subject), weight(&Weights::danger))};
    std::vector<const Unit*> watchers;
    for (const Unit& unit : scenario.units) {
        if (opponent(unit) && unit.follows.empty()) {
            watchers.push_back(&unit);
        }
    }
    if (watchers.empty()) {
        return levers;
    }
    if (watchers.size() > mostWatchers) {
        levers.push_back(leverOfUnits("Opponents' sight", 2, opponent, sight));
        watchers.clear();
    }
    for (const Unit* watcher : watchers) {
        levers.push_back(leverOfUnits("Sight of " + watcher->id.text, 2, groupOf(*watcher), sight));
    }
    levers.push_back(leverOfUnits("Opponents' pace", 1.25, opponent, pace));
    levers.push_back(
        leverOfUnits("How long they chase", 2, opponent,
                     [](const Scenario& /*whole*/, Unit& unit, double times) { unit.chaseTime *= times; }));
    return levers;
}

Lever leverOf(const SettingRange& range) {
    return {range.path, [range](Scenario& scenario, double level) {
                if (const std::optional<Problem> problem = applySetting(
                        scenario, range.path, formatNumber(range.low + (range.high - range.low) * level))) {
                    throw Failure(range.path + ": " + problem->message);
                }
            }};
}

Answer rankingSoFar(const std::vector<Lever>& levers, const Morris& design, std::span<const double> outcomes,
                    const std::string& outcome) {
    const std::vector<Morris::Effect> effects = design.effects(outcomes);
    std::vector<std::size_t> order(levers.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return effects[i].size; });
    Answer answer{.table = {{"Setting", "Effect", "More"}},
                  .figures = {{"trials", static_cast<double>(outcomes.size())}}};
    const double paths = std::max(1.0, static_cast<double>(design.pathOf(outcomes.size())));
    std::vector<std::string> telling;
    for (const std::size_t i : order) {
        const Morris::Effect& effect = effects[i];
        const bool chance = i + 1 == levers.size();
        const bool steady =
            !chance && paths > 2 && std::abs(effect.mean) > 2 * effect.deviation / std::sqrt(paths);
        const std::string way = effect.mean > 0 ? "helps" : "hinders";
        answer.table.push_back(
            {levers[i].name, fmt::format("{:.0f}", 100 * Morris::step * effect.size), steady ? way : ""});
        answer.bars.push_back(effect.size / std::max(effects[order.front()].size, 1e-9));
        answer.rows.push_back({{"mu_star", effect.size}, {"mu", effect.mean}, {"sigma", effect.deviation}});
        if (steady) {
            telling.push_back(inQuotes(levers[i].name));
        }
    }
    answer.sentence =
        fmt::format("In {} trials, ", outcomes.size()) +
        (telling.empty() ? "no setting has a steady effect on " + outcome + '.'
                         : "what steadily changes " + outcome + " is " + shortListOf(telling) + '.');
    return answer;
}

Answer askSensitivity(const Asking& asking) {
    const Scenario& scenario = *asking.scenario;
    const Query& query = asking.query;
    const Subject subject{asking.unit().id, query.wholeSide};
    requireRunnable(scenario);
    std::vector<Lever> levers =
        query.ranges.empty() ? usualLevers(scenario, asking.unit()) : std::vector<Lever>();
    std::ranges::transform(query.ranges, std::back_inserter(levers), leverOf);
    levers.push_back({"Chance alone", [](Scenario& trial, double level) {
                          trial.seed += static_cast<std::uint64_t>(std::lround(3 * level));
                      }});
    const Morris design(levers.size(), std::max<std::size_t>(3, query.trials / (levers.size() + 1)),
                        scenario.seed);
    const bool through = aimOf(scenario, subject) == Aim::GetThrough;
    const auto soFar = [&](std::span<const double> outcomes) {
        Answer answer = rankingSoFar(levers, design, outcomes,
                                     through ? "the share who get through" : "the chance of success");
        answer.assumes =
            std::string("By Morris's method. An effect is the mean change, in points, when a setting moves "
                        "by two thirds of its range. ") +
            (query.ranges.empty()
                 ? "Paces run from 0.8 to 1.25 times their own, and the rest from half to twice. "
                 : "") +
            "One that is no larger than that of chance alone may be nothing.";
        answer.done = static_cast<double>(outcomes.size()) / static_cast<double>(design.points().size());
        return answer;
    };
    const auto commons = std::make_shared<Commons>();
    std::map<std::size_t, double> early;
    std::vector<double> outcomes;
    runJobs(
        design.points().size(), 0,
        [&](std::size_t i, const std::stop_token& stop) {
            const auto trial = std::make_shared<Scenario>(
                *scenarioOfTrial(scenario, subject, scenario.seed, design.pathOf(i), query.varied));
            for (std::size_t lever = 0; lever < levers.size(); ++lever) {
                levers[lever].set(*trial, design.points()[i][lever]);
            }
            const Outing outing = Outing::of(trial, subject, Scenario::longestRun, commons, stop);
            return [&, i,
                    outcome = through ? 1.0 * outing.through / outing.members
                                      : static_cast<double>(outing.succeeded)] {
                for (early[i] = outcome; early.contains(outcomes.size());) {
                    outcomes.push_back(early.extract(outcomes.size()).mapped());
                }
                asking.tell(soFar(outcomes));
            };
        },
        asking.stop);
    throwIfCancelled(asking.stop);
    return soFar(outcomes);
}

} // namespace

Question sensitivityQuestion() {
    return {.name = "sensitivity",
            .title = "What matters most?",
            .keys = {"unit", "side", "trials", "varied", "vary"},
            .slow = true,
            .offeredTrials = 200,
            .ask = askSensitivity};
}

} // namespace defilade
