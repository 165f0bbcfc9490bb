#include "core/ask/contest.h"
#include "core/ask/question.h"
#include "core/base/clock.h"
#include "core/base/text.h"
#include "core/study/statistics.h"

#include <fmt/format.h>

namespace defilade {
namespace {

std::string titleOfFootprint(const Contest& contest, std::size_t kind) {
    return std::array{"Where they go", "Where they are seen",
                      contest.isSearch() ? "Where they are rescued" : "Where they are caught",
                      "Where they are hit"}
        .at(kind);
}

std::string nameOfFootprint(std::size_t kind) {
    return kind == Tally::hit ? "hit" : footprintNames.at(kind);
}

/// Where they are hit is left out if nothing could hit them.
std::size_t footprintsOf(const Contest& contest) {
    const bool dangerous = std::ranges::any_of(contest.entries, [](const Contest::Entry& entry) {
        return !entry.scenario->hazards.empty() || entry.scenario->hasFighters();
    });
    return dangerous ? Tally::hit + 1 : footprintNames.size();
}

/// Counts of trials, with none left blank.
Field fieldOfCounts(const Raster<float>& counts, std::size_t trials) {
    Field field{.values = {counts.cells().width(), counts.cells().height(), noValue},
                .note = fmt::format("Of {} trials", trials)};
    counts.forEachDifference({counts.cells().width(), counts.cells().height(), 0}, [&](Cell cell) {
        field.values.set(cell, counts.at(cell));
        field.high = std::max<double>(field.high, counts.at(cell));
    });
    return field;
}

Answer::View viewOfCounts(const Contest& contest, std::size_t kind) {
    const Contest::Entry& entry = contest.entries.front();
    const Tally& tally = entry.tally;
    const auto trialThrough = [examples = tally.examples.at(kind), grid = tally.grid,
                               scenario = entry.scenario, subject = contest.subject, series = contest.series,
                               varied = contest.varied](Point place) {
        std::pair<double, int> nearest{std::numeric_limits<double>::infinity(), -1};
        CellRect::of(grid.cellAt(place)).grown(2).within(grid.cells()).forEach([&](Cell cell) {
            if (examples.at(cell) >= 0) {
                nearest = std::min(nearest, {distance(place, grid.centreOf(cell)), examples.at(cell)});
            }
        });
        return nearest.second < 0 ? nullptr
                                  : scenarioOfTrial(*scenario, subject, series, nearest.second, varied);
    };
    Answer::View view{.name = nameOfFootprint(kind),
                      .title = titleOfFootprint(contest, kind),
                      .unit = "% of trials",
                      .field = fieldOfCounts(tally.counts.at(kind), tally.trials),
                      .colours = Answer::Colours::Danger,
                      .shownPerValue = 100 / static_cast<double>(tally.trials),
                      .spread = kind > 0 ? Answer::View::Spread::Spots : Answer::View::Spread::Trails,
                      .trialThrough = trialThrough};
    // All pass through the start, which would leave the rest of the map in the palest colour.
    if (const double usual = std::ceil(0.3 * static_cast<double>(tally.trials)); view.field.high > usual) {
        view.field.high = usual;
        view.field.overflows = true;
    }
    return view;
}

Field whereaboutsAt(const Tally& tally, std::size_t moment) {
    Raster<float> counts(tally.grid, 0);
    const auto block = static_cast<int>(std::lround(tally.coarse.cellSize / tally.grid.cellSize));
    if (moment < tally.whereabouts.size()) {
        const Raster<float>& coarse = tally.whereabouts[moment];
        coarse.forEachDifference({tally.coarse, 0}, [&](Cell one) {
            CellRect{one.column * block, one.row * block, (one.column + 1) * block, (one.row + 1) * block}
                .within(tally.grid.cells())
                .forEach([&](Cell cell) { counts.set(cell, coarse.at(one)); });
        });
    }
    return fieldOfCounts(counts, tally.trials);
}

void addCorridors(const Tally& tally, Answer& answer) {
    constexpr std::size_t mostShown = 6;
    std::vector<Corridor> corridors = tally.corridors;
    std::ranges::stable_sort(corridors, std::greater(), &Corridor::trials);
    corridors.resize(std::min(corridors.size(), mostShown));
    for (const Corridor& corridor : corridors) {
        const double share = static_cast<double>(corridor.trials) / static_cast<double>(tally.trials);
        const std::string name(1, static_cast<char>('A' + answer.lines.size()));
        answer.lines.push_back(
            {corridor.route, name + ' ' + formatPercent(share), Answer::Line::Style::Main, share});
        answer.table.push_back(
            {name, formatPercent(share), shareWithInterval(corridor.succeeded, corridor.trials)});
        if (tally.members > 1) {
            answer.table.back().push_back(formatPercent(static_cast<double>(corridor.allThrough) /
                                                        static_cast<double>(corridor.trials)));
        }
        answer.rows.push_back(
            {{"share", share},
             {"success", static_cast<double>(corridor.succeeded) / static_cast<double>(corridor.trials)}});
    }
    if (!corridors.empty()) {
        answer.table.insert(answer.table.begin(), {"Way", "Taken in", "Success"});
        if (tally.members > 1) {
            answer.table.front().emplace_back("All succeed");
        }
        answer.lineKeys = {{Answer::Line::Style::Main, "A way that they set out by"}};
    }
}

std::string capturesInWords(const Tally& tally, bool search) {
    std::vector<std::pair<std::string, std::size_t>> captors(tally.arrestsBy.begin(), tally.arrestsBy.end());
    std::ranges::stable_sort(captors, std::greater(), &std::pair<std::string, std::size_t>::second);
    std::vector<std::string> words;
    std::ranges::transform(captors, std::back_inserter(words), [](const auto& captor) {
        return fmt::format("{} by {}", captor.second, captor.first);
    });
    const char* taken = search ? "rescued" : "caught";
    if (words.empty()) {
        return fmt::format("Nobody is {}.", taken);
    }
    return fmt::format("Someone is {} in {}, on average after {}. {}: {}.", taken,
                       shareWithInterval(tally.caught, tally.trials),
                       formatRoughSpan(tally.caughtAt / static_cast<double>(tally.caught)),
                       search ? "Rescues" : "Arrests", shortListOf(words));
}

/// What else befalls them; empty if nothing does.
std::string setbacksInWords(const Tally& tally, bool search) {
    const auto trials = static_cast<double>(tally.trials);
    std::string words;
    Names blasts;
    for (const auto& [hazard, count] : tally.blasts) {
        blasts.push_back(hazard + " in " + formatPercent(static_cast<double>(count) / trials));
    }
    if (!blasts.empty()) {
        words += " They set off " + shortListOf(blasts) + '.';
    }
    if (tally.lost > 0) {
        words +=
            fmt::format(" On average {:.1f} are killed or hurt.", static_cast<double>(tally.lost) / trials);
    }
    if (tally.unfinished > 0 && !search) {
        words += fmt::format(" In {} some give up, find no way or run out of time.",
                             formatPercent(static_cast<double>(tally.unfinished) / trials));
    }
    return words;
}

Answer outcomeSoFar(const Contest& contest) {
    const Tally& tally = contest.entries.front().tally;
    const auto share = [&](std::size_t count) {
        return static_cast<double>(count) / static_cast<double>(tally.trials);
    };
    const auto [low, high] = statistics::proportionInterval(static_cast<double>(tally.succeeded),
                                                            static_cast<double>(tally.trials));
    Answer answer{
        .sentence = fmt::format(
            "In {}, {} in {}{}. They are seen in {}. {}", contest.trialsInWords(), contest.aimInWords(),
            shareWithInterval(tally.succeeded, tally.trials),
            tally.members > 1 ? fmt::format(", and all {} in {}", tally.members,
                                            shareWithInterval(tally.allThrough, tally.trials))
                              : "",
            shareWithInterval(tally.seen, tally.trials),
            capturesInWords(tally, contest.isSearch()) + setbacksInWords(tally, contest.isSearch())),
        .assumes = contest.assumes(),
        .figures = {{"trials", static_cast<double>(tally.trials)},
                    {"success", share(tally.succeeded)},
                    {"success_low", low},
                    {"success_high", high},
                    {"seen", share(tally.seen)},
                    {"caught", share(tally.caught)},
                    {"mean_lost", share(tally.lost)}}};
    for (std::size_t kind = 0; kind < footprintsOf(contest); ++kind) {
        answer.views.push_back(viewOfCounts(contest, kind));
    }
    answer.views.push_back({.name = "now",
                            .title = "Where they are now",
                            .unit = "% of trials",
                            .shownPerValue = 100 / static_cast<double>(tally.trials),
                            .trialThrough = answer.views.front().trialThrough});
    answer.moveTo = [kept = std::make_shared<const Tally>(tally), interval = contest.interval,
                     start = contest.entries.front().scenario->start](Answer& moved, double seconds) {
        const double moment = std::round(seconds / interval);
        Field& field = moved.views.back().field = whereaboutsAt(*kept, static_cast<std::size_t>(moment));
        field.note = "Those still on their way at " + formatMoment(start, moment * interval);
    };
    answer.moveTo(answer, 0);
    addCorridors(tally, answer);
    return answer;
}

/// Whether to show the answer after that many trials: often at first, and at most a hundred times or so.
bool isWorthShowing(std::size_t trials, std::size_t total) {
    return trials < total && trials % (1 + total / 100) == 0;
}

Answer askOutcome(const Asking& asking) {
    Contest contest(asking, {{"", asking.scenario}}, asking.scenario->seed);
    contest.run(asking, [&] {
        if (isWorthShowing(contest.trials(), asking.query.trials)) {
            Answer answer = outcomeSoFar(contest);
            answer.done = static_cast<double>(contest.trials()) / static_cast<double>(asking.query.trials);
            asking.tell(std::move(answer));
        }
    });
    return outcomeSoFar(contest);
}

Answer::View viewOfDifference(const Contest& contest, const Contest::Entry& other, std::size_t kind) {
    const Contest::Entry& first = contest.entries.front();
    const Raster<float>& before = first.tally.counts.at(kind);
    const Raster<float>& after = other.tally.counts.at(kind);
    Field field{.values = {first.tally.grid, noValue},
                .note = fmt::format("Red: more with {}. Blue: more with {}", other.name, first.name)};
    after.forEachDifference(before, [&](Cell cell) {
        field.values.set(cell, after.at(cell) - before.at(cell));
        field.high = std::max<double>(field.high, std::abs(field.values.at(cell)));
    });
    field.low = -field.high;
    return {.name = fmt::format("{}/{}", other.name, nameOfFootprint(kind)),
            .title = titleOfFootprint(contest, kind) + ", with " + other.name,
            .unit = "% of trials",
            .field = std::move(field),
            .colours = Answer::Colours::Difference,
            .shownPerValue = 100 / static_cast<double>(first.tally.trials),
            .spread = kind > 0 ? Answer::View::Spread::Spots : Answer::View::Spread::Trails};
}

std::string differenceInWords(const Contest::Entry& entry, const std::string& who) {
    const auto gained = static_cast<double>(entry.better);
    const auto lost = static_cast<double>(entry.worse);
    const auto count = static_cast<double>(entry.tally.trials);
    const auto [low, high] = statistics::pairedProportionInterval(gained, lost, count);
    const double points = 100 * (gained - lost) / count;
    const std::string verdict =
        low <= 0 && high >= 0 ? ", which may be chance"
                              : fmt::format(", so that is {} for {}", points < 0 ? "worse" : "better", who);
    return fmt::format(" With {}, it is {:.0f} points {} ({:+.0f} to {:+.0f}){}.", entry.name,
                       std::abs(points), points < 0 ? "less" : "more", 100 * low, 100 * high, verdict);
}

Answer comparisonSoFar(const Contest& contest) {
    const Contest::Entry& first = contest.entries.front();
    Answer answer{.sentence = fmt::format("In {} of {}, {} in {}.", contest.trialsInWords(), first.name,
                                          contest.aimInWords(),
                                          shareWithInterval(first.tally.succeeded, contest.trials())),
                  .assumes = "All have the same seeds and the same land. " + contest.assumes()};
    for (const Contest::Entry& entry : std::span(contest.entries).subspan(1)) {
        answer.sentence += differenceInWords(entry, contest.subject.unit.text);
        for (std::size_t kind = 0; kind < footprintsOf(contest); ++kind) {
            answer.views.push_back(viewOfDifference(contest, entry, kind));
        }
    }
    contest.tabulate(answer);
    return answer;
}

Answer askAlternatives(const Asking& asking) {
    const Scenario& scenario = *asking.scenario;
    std::vector<std::pair<std::string, ScenarioPtr>> scenarios;

    for (const Alternative& alternative : scenario.alternatives) {
        auto own = std::make_shared<Scenario>(scenario);
        own->adopt(alternative);

        scenarios.emplace_back(alternative.name, std::move(own));
    }
    if (!scenario.isKept()) {
        scenarios.emplace_back("the map as it is", asking.scenario);
    }
    if (scenarios.size() < 2) {
        throw Failure("There is nothing to compare yet. Keep the scenario as an alternative, and then move "
                      "things on the map.");
    }
    Contest contest(asking, scenarios, scenario.seed);
    contest.run(asking, [&] {
        if (isWorthShowing(contest.trials(), asking.query.trials)) {
            Answer answer = comparisonSoFar(contest);
            answer.done = static_cast<double>(contest.trials()) / static_cast<double>(asking.query.trials);
            asking.tell(std::move(answer));
        }
    });
    return comparisonSoFar(contest);
}

} // namespace

Question outcomeQuestion() {
    return {.name = "outcome",
            .title = "Where do they go? How does it end?",
            .keys = {"unit", "side", "trials", "varied"},
            .slow = true,
            .ask = askOutcome};
}

Question alternativesQuestion() {
    return {.name = "alternatives",
            .title = "Which plan is better?",
            .keys = {"unit", "side", "alternatives", "trials", "varied"},
            .slow = true,
            .ask = askAlternatives};
}

} // namespace defilade
