#include "core/analysis/weight_fit.h"
#include "core/ask/question.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace defilade {
namespace {

Answer askWeights(const Asking& asking) {
    const Unit& unit = asking.unit();
    const Grid& grid = asking.scenario->terrain.grid;
    const std::vector<Polyline>& routes = asking.query.routes;
    if (routes.empty()) {
        throw Failure("There is no route to learn from. Draw the way that you would take, or add a GPX "
                      "track. Two or three different journeys tell the most.");
    }
    for (std::size_t i = 0; i < routes.size(); ++i) {
        if (routes[i].size() < 2 || distance(routes[i].front(), routes[i].back()) <
                                        std::max(3 * grid.cellSize, length(routes[i]) / 10)) {
            throw Failure(fmt::format("Route {} ends about where it began, so it is no choice of a way. Use "
                                      "the way out or the way back.",
                                      i + 1));
        }
    }
    const WeightFit fit = fitWeights(
        asking.scenario, unit.id, routes, [&](double done) { asking.tellShare(done, "Trying weights…"); },
        asking.stop);
    using enum Answer::Line::Style;
    Answer answer{.assumes =
                      "The routes were chosen by someone who knew what " + unit.id.text +
                      " knows at the start, in its light, and who went straight from one end to the other.",
                  .lineKeys = {{Main, "The fitted route"},
                               {Other, "The given route"},
                               {Fault, "What no weighting explains"}},
                  .table = {{"Route", "Agrees", "Mean gap"}},
                  .weights = fit.weights};
    double agreeing = 0;
    for (std::size_t i = 0; i < routes.size(); ++i) {
        const WeightFit::Journey& journey = fit.journeys[i];
        answer.lines.push_back({routes[i], "", Other});
        answer.lines.push_back(
            {journey.fitted, fmt::format("{}: {} agrees", i + 1, formatPercent(journey.agreeing))});
        for (const Polyline& stretch : journey.unexplained) {
            answer.lines.push_back({stretch, "", Fault});
        }
        answer.table.push_back(
            {std::to_string(i + 1),
             fmt::format("{} within {}", formatPercent(journey.agreeing), formatDistance(journey.tolerance)),
             formatDistance(journey.meanGap)});
        answer.rows.push_back({{"agreeing", journey.agreeing}, {"mean_gap_m", journey.meanGap}});
        agreeing += journey.agreeing / static_cast<double>(routes.size());
    }
    const Weights& weights = fit.weights;
    answer.sentence = fmt::format("With distance 1, terrain {:.3g}, slope {:.3g}, exposure {:.3g} and danger "
                                  "{:.3g}, {} would keep to {} of these routes.",
                                  weights.terrain, weights.slope, weights.exposure, weights.danger,
                                  unit.id.text, formatPercent(agreeing));
    if (!fit.untold.empty()) {
        answer.sentence +=
            " Here they can tell nothing of " + listOf(fit.untold) + ", which is left as it was.";
    }
    answer.figures = {{"agreeing", agreeing}};
    return answer;
}

} // namespace

Question weightsQuestion() {
    return {.name = "weights",
            .title = "What weights does an expert use?",
            .keys = {"unit", "routes"},
            .slow = true,
            .ask = askWeights};
}

} // namespace defilade
