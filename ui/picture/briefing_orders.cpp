#include "ui/picture/briefing_orders.h"

#include "core/base/text.h"
#include "core/files/html.h"
#include "core/plans/command_kind.h"
#include "core/record/moments.h"
#include "core/scenario/sky.h"

#include <fmt/format.h>

#include <set>

namespace defilade::ui {
namespace {

std::string sidesHtml(const Scenario& scenario) {
    std::vector<html::Cells> rows{{"Side", "Who", "Strength"}};
    for (const Side side : {Side::Blue, Side::Red, Side::Neutral}) {
        Names leaders;
        for (const Unit& unit : scenario.units) {
            if (unit.side == side && unit.follows.empty()) {
                leaders.push_back(unit.id.text);
            }
        }
        if (!leaders.empty()) {
            rows.push_back({scenario.titleOf(side),
                            leaders.size() > 12 ? shortListOf(leaders) : listOf(leaders, "and"),
                            std::to_string(std::ranges::count(scenario.units, side, &Unit::side))});
        }
    }
    return html::tableOf("Forces", rows, 2);
}

std::string taskOf(const Unit& unit, const Scenario& scenario, const Locator& locator) {
    if (unit.isMissing()) {
        return "Missing";
    }
    const auto takesIt = [&](const Command& command) {
        return !command.byHand() && unit.answersTo(command.team);
    };
    if (std::ranges::any_of(scenario.commands, takesIt)) {
        return "Follow the orders";
    }
    if (unit.goal) {
        return "Get to " +
               (unit.goalArea.empty() ? describePlace(*unit.goal, scenario, locator) : unit.goalArea) +
               (unit.deadline ? " by " + formatMoment(scenario.start, *unit.deadline) : "");
    }
    if (!unit.patrol.empty()) {
        return "Patrol";
    }
    return unit.reaction == Reaction::Respond ? "Go to reports" : "Watch";
}

std::string tasksHtml(const Scenario& scenario, const Locator& locator) {
    constexpr std::size_t most = 20;
    std::vector<html::Cells> rows{{"Who", "Starts at", "Task"}};
    std::set<std::string> teamsListed;
    for (const Unit& unit : scenario.units) {
        if (!unit.follows.empty() || (unit.side == Side::Neutral && !unit.isMissing())) {
            continue;
        }
        // A team that takes its orders as one has one row.
        const std::string& team = unit.soldiering.team;
        const bool asTeam =
            !team.empty() && std::ranges::any_of(scenario.commands, [&](const Command& command) {
                return !command.byHand() && std::ranges::count(command.team, team) > 0;
            });
        if (asTeam && !teamsListed.insert(team).second) {
            continue;
        }
        if (rows.size() > most) {
            return html::tableOf("The first tasks", rows, 3);
        }
        rows.push_back({asTeam ? team : unit.id.text, describePlace(unit.position, scenario, locator),
                        taskOf(unit, scenario, locator)});
    }
    return html::tableOf("Tasks", rows, 3);
}

std::string dangerAreasHtml(const Scenario& scenario, const Locator& locator) {
    constexpr std::size_t most = 20;
    std::vector<html::Cells> rows{{"Name", "Where", "At the start"}};
    for (const Hazard& hazard : std::span(scenario.hazards).first(std::min(most, scenario.hazards.size()))) {
        rows.push_back({hazard.id.text, describePlace(hazard.centre(), scenario, locator),
                        hazard.known ? "Known" : "Not known"});
    }
    return html::tableOf(scenario.hazards.size() > most ? "The first danger areas" : "Danger areas", rows, 3);
}

/// Its kind, and its name if that adds anything.
std::string taskTitleOf(const Command& command) {
    const std::string& kind = findCommandKind(command.kind)->title;
    if (command.kind == "set-rules") {
        constexpr std::array rules{"hold fire", "only return fire", "fire at will", "fire only at the armed"};
        return kind + ": " + rules.at(static_cast<std::size_t>(command.engagement));
    }
    return lowered(kind) == lowered(command.id.text) ? kind : kind + ' ' + inQuotes(command.id.text);
}

std::string endingOf(const Event& end) {
    if (end.cause.kind == Cause::TeamTaken) {
        return "Stopped";
    }
    if (end.kind == EventKind::CommandDone) {
        return "Done";
    }
    return end.cause.kind == Cause::FoundHazard ? "Broken off" : "Failed";
}

std::string placesOf(const Command& command, const Scenario& scenario, const Locator& locator) {
    Names places;
    for (const Point place : command.points) {
        const std::string words = describePlace(place, scenario, locator);
        places.push_back(command.points.size() > 1 ? '(' + words + ')' : words);
    }
    return places.empty() ? command.barrier + command.subject : shortListOf(places);
}

} // namespace

std::string situationHtml(const Scenario& scenario, const Locator& locator) {
    std::string part = html::element("h2", "Situation") + html::element("p", scenario.description) +
                       html::element("p", scenario.briefing.situation);
    const Visibility visibility = scenario.visibilityAt(0);
    part += html::element(
        "p", fmt::format("It begins on {} at {}, {} {}.", scenario.start.date(), scenario.start.timeOfDay(),
                         visibility.partOfDay() == "twilight" ? "in" : "by", visibility.partOfDay()));
    if (visibility.rain > 0) {
        part += html::element("p", visibility.rain < 0.5 ? "There is light rain." : "There is heavy rain.");
    }
    if (visibility.fog) {
        part += html::element("p", "Fog limits sight to " + formatDistance(*visibility.fog) + '.');
    }
    if (const std::optional<Degrees>& site = scenario.terrain.site.value; scenario.weather.followsSky(site)) {
        part += html::aside(skyInWords(*site, scenario.start));
    }
    part += sidesHtml(scenario) + tasksHtml(scenario, locator);
    const Briefing& order = scenario.briefing;
    for (const auto& [heading, words] : {std::pair{"Mission", order.mission},
                                         {"Execution", order.execution},
                                         {"Sustainment", order.sustainment},
                                         {"Command and signal", order.command}}) {
        if (!trimmed(words).empty()) {
            part += html::element("h3", heading) + html::element("p", words);
        }
    }
    return part + dangerAreasHtml(scenario, locator);
}

std::string commandsHtml(const Recording& run, const Locator& locator) {
    constexpr std::size_t most = 40;
    const Scenario& scenario = run.scenarioAt(run.end());
    std::vector<html::Cells> rows{{"Begun", "Who", "Command", "Where", "Ended"}};
    std::map<std::string, std::size_t> running;
    for (const Event& event : run.events) {
        const Command* command = scenario.find(CommandId{event.subject});
        // One that takes no time is only ever reported as done.
        const bool instant = command != nullptr && event.kind == EventKind::CommandDone &&
                             findCommandKind(command->kind)->span == CommandKind::Span::Instant;
        // One that an alarm orders is reported then, and again as it begins.
        const bool begins =
            (event.kind == EventKind::CommandBegun || instant) && !running.contains(event.subject);
        if (begins && command != nullptr && rows.size() <= most) {
            running[event.subject] = rows.size();
            rows.push_back({momentOf(run, event.tick), listOf(command->team, "and"), taskTitleOf(*command),
                            placesOf(*command, scenario, locator), "Not finished"});
        }
        if (event.kind == EventKind::CommandDone || event.kind == EventKind::CommandFailed) {
            if (const auto row = running.extract(event.subject)) {
                rows[row.mapped()].back() = endingOf(event) + ", " + momentOf(run, event.tick);
            }
        }
    }
    const bool cut =
        std::ranges::count(run.events, EventKind::CommandBegun, &Event::kind) >= std::ssize(rows) &&
        rows.size() > most;
    for (const Command& command : scenario.commands) {
        const CommandKind* kind = findCommandKind(command.kind);
        if (kind != nullptr && !command.team.empty() && rows.size() <= most &&
            std::ranges::count(run.events, command.id.text, &Event::subject) == 0) {
            rows.push_back({"Not begun", listOf(command.team, "and"), taskTitleOf(command),
                            placesOf(command, scenario, locator), ""});
        }
    }
    return html::tableOf(cut ? "The first orders" : "Orders", rows, 5);
}

} // namespace defilade::ui
