#include "core/analysis/coverage.h"
#include "core/ask/contest.h"
#include "core/ask/question.h"
#include "core/record/run.h"

#include <fmt/format.h>

namespace defilade {
namespace {

Answer askSearched(const Asking& asking) {
    constexpr double ofTheRun = 0.2; // Of the work.
    const Unit& unit = asking.unit();
    const Grid& grid = asking.scenario->terrain.grid;
    if (std::ranges::none_of(asking.scenario->units,
                             [&](const Unit& other) { return other.looksFor(unit); })) {
        throw Failure("Nobody looks for " + unit.id.text + ". Place a search team, a patrol or a post.");
    }
    requireRunnable(*asking.scenario, "");
    asking.tellShare(0, "Running it…");
    const Recording run = runThrough(asking.scenario, std::nullopt, asking.stop);
    const auto tell = [&](double done) {
        asking.tellShare(ofTheRun + (1 - ofTheRun) * done, "Looking from where they went…");
    };
    Raster<float> chances = coverageOf(run, unit, tell, asking.stop);
    double likely = 0;
    double nearlyCertain = 0;
    grid.cells().forEach([&](Cell cell) {
        likely += chances.at(cell) >= 0.5 ? grid.cellSize * grid.cellSize : 0;
        nearlyCertain += chances.at(cell) >= 0.9 ? grid.cellSize * grid.cellSize : 0;
    });
    return {
        .sentence = fmt::format("In the run's {}, one who stood still would more likely than not have been "
                                "seen anywhere in {}, and nine times in ten in {}.",
                                formatRoughSpan(run.tickLength().secondsAt(run.end())), formatArea(likely),
                                formatArea(nearlyCertain)),
        .assumes =
            "It is of one run, with this seed, and with any edits made from the start. All who look for " +
            unit.id.text + " count, in the light as they pass. Hearing does not.",
        .views = {{.name = "searched",
                   .title = "Chance of having been seen",
                   .unit = "%",
                   .field = {.values = std::move(chances), .note = "One who stood still there"},
                   .shownPerValue = 100}},
        .figures = {{"likely_m2", likely}, {"nearly_certain_m2", nearlyCertain}}};
}

} // namespace

Question searchedQuestion() {
    return {.name = "searched",
            .title = "What ground gets searched?",
            .keys = {"unit"},
            .slow = true,
            .ask = askSearched};
}

} // namespace defilade
