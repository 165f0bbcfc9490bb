#include "core/ask/answer.h"

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/plans/command_kind.h"
#include "core/study/statistics.h"

#include <fmt/format.h>

namespace defilade {

std::vector<const Unit*> subjectsOf(const Scenario& scenario) {
    std::vector<const Unit*> leaders;
    for (const Unit& unit : scenario.units) {
        if (&scenario.leaderOf(unit) == &unit) {
            leaders.push_back(&unit);
        }
    }
    std::ranges::stable_sort(leaders, {}, [&](const Unit* unit) {
        const bool commanded = std::ranges::any_of(
            scenario.commands, [&](const Command& command) { return unit->answersTo(command.team); });
        return std::tuple(!unit->isMissing(), unit->side == Side::Neutral, !unit->goal, !commanded,
                          !scenario.plansRoutes(*unit));
    });
    return leaders;
}

const Unit& Asking::unit() const {
    const std::vector<Unit>& units = scenario->units;
    if (units.empty()) {
        throw Failure("There is nobody to ask about. Add a unit.");
    }
    const Unit& usual = *subjectsOf(*scenario).front();
    const Unit* named = query.unit.text.empty() ? &usual : scenario->find(query.unit);
    if (named == nullptr) {
        throw Failure("There is no unit called " + inQuotes(query.unit.text) + ". " +
                      suggestion(query.unit.text, namesOf(units)));
    }
    return scenario->leaderOf(*named);
}

Unit Asking::traveller() const {
    Unit leader = unit();
    if (const Command* move = redirectionOf(*scenario, leader)) {
        leader.goal = move->points.back();
        leader.goalArea.clear();
    } else if (!leader.goal) {
        leader.goal = destinationUnderOrders(*scenario, leader);
    }
    if (!leader.goal) {
        throw Failure(leader.id.text +
                      " has nowhere to go. Give it a goal or a command, or ask about a unit that has one.");
    }
    return leader;
}

const Graphic* Asking::area() const {
    const Graphic* found = scenario->find(GraphicId{query.area});
    if (found == nullptr && !query.area.empty()) {
        throw Failure("There is no line or outline called " + inQuotes(query.area) + ". " +
                      suggestion(query.area, namesOf(scenario->graphics)));
    }
    return found;
}

std::string formatPercent(double share) {
    if (share > 0 && share < 0.005) {
        return "under 1%";
    }
    return share < 1 && share > 0.995 ? "over 99%" : fmt::format("{:.0f}%", 100 * share);
}

std::string shareWithInterval(std::size_t successes, std::size_t count) {
    const auto [low, high] =
        statistics::proportionInterval(static_cast<double>(successes), static_cast<double>(count));
    return fmt::format("{} ({:.0f}–{:.0f}%)",
                       formatPercent(static_cast<double>(successes) / static_cast<double>(count)),
                       100 * std::max(0.0, low), 100 * high);
}

std::string formatArea(double squareMetres) {
    if (squareMetres < 1e4) {
        return fmt::format("{:.0f} m²", squareMetres);
    }
    return squareMetres < 1e6 ? fmt::format("{:.0f} ha", squareMetres / 1e4)
                              : fmt::format("{:.{}f} km²", squareMetres / 1e6, squareMetres < 1e8 ? 1 : 0);
}

std::optional<Shape> outlineOf(const Graphic& graphic) {
    const Polyline edge = graphic.edge();
    if (graphic.points.size() < 3 || distance(edge.front(), edge.back()) > length(edge) / 3) {
        return std::nullopt;
    }
    return Shape::polygon({edge.begin(), edge.end() - (edge.front() == edge.back() ? 1 : 0)});
}

double roughly(double seconds) {
    return seconds < 600 ? std::round(seconds) : 60 * std::round(seconds / 60);
}

std::string formatRoughSpan(double seconds) {
    return formatSpan(roughly(seconds));
}

} // namespace defilade
