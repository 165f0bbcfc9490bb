#include "core/report/reports.h"

#include "core/base/hash.h"
#include "core/files/json.h"
#include "core/gis/import.h"
#include "core/gis/locator.h"
#include "core/gis/mgrs_grid.h"
#include "core/record/frame.h"
#include "core/report/review_report.h"

#include <set>

namespace defilade {
namespace {

/// To within the time between marks.
double movingSeconds(const UnitFrame& unit, TickLength tick) {
    Tick moving;
    for (std::size_t i = 1; i < unit.track.size(); ++i) {
        if (unit.track[i].travelled > unit.track[i - 1].travelled) {
            moving = moving + (unit.track[i].tick - unit.track[i - 1].tick);
        }
    }
    return tick.secondsAt(moving);
}

Json jsonOfBand(const TimeBand& band) {
    return {band.soonest, band.latest};
}

Json jsonOfRun(const Recording& recording) {
    const Frame end = frameAt(recording, recording.end());
    Json report{{"time_s", end.seconds},
                {"hash", formatHash(recording.marks.back().hash)},
                {"seed", recording.orders.front().scenario->seed},
                {"units", Json::array()},
                {"plans", Json::array()},
                {"battle", nullptr},
                {"events", Json::array()}};
    for (const UnitFrame& unit : end.units) {
        report["units"].push_back({{"id", unit.unit->id.text},
                                   {"outcome", nameOf(unit.status->outcome)},
                                   {"distance_m", unit.pose.travelled},
                                   {"moving_s", movingSeconds(unit, recording.tickLength())},
                                   {"replans", unit.status->replans},
                                   {"shots", unit.shots.size()},
                                   {"water_l", unit.status->water / 10.0},
                                   {"position", {unit.pose.position.x, unit.pose.position.y}}});
    }
    for (const PlanId& plan : end.scenario->plans()) {
        Json commands = Json::array();
        for (const Command& command : end.scenario->commands) {
            if (command.plan == plan) {
                commands.push_back(
                    {{"id", command.id.text}, {"outcome", nameOf(end.progressOf(command.id))}});
            }
        }
        report["plans"].push_back({{"id", plan.text},
                                   {"outcome", nameOf(end.progressOf(plan))},
                                   {"failed_forward", end.failedForward(plan)},
                                   {"commands", commands}});
        if (const Event* ended = end.endOf(plan)) {
            report["plans"].back()["lost"] = ended->left[0];
        }
    }
    if (const std::optional<EventKind> verdict = verdictAfter(recording.events)) {
        report["battle"] = Json(nameOf(*verdict));
    }
    for (const Event& event : recording.events) {
        report["events"].push_back(
            {{"time_s", recording.tickLength().secondsAt(event.tick)},
             {"kind", nameOf(event.kind)},
             {"unit", event.unit.text},
             {"position", event.unit.text.empty() ? Json() : Json{event.place.x, event.place.y}},
             {"text", event.text}});
        if (!event.other.text.empty()) {
            report["events"].back()["other"] = event.other.text;
        }
    }
    return report;
}

} // namespace

std::string checkReport(const Problems& problems) {
    Json list = Json::array();
    for (const Problem& problem : problems) {
        list.push_back({{"where", problem.where.empty() ? problem.file : problem.where},
                        {"message", problem.message},
                        {"severity", problem.severity == Severity::Error ? "error" : "warning"},
                        {"file", problem.file}});
    }
    return formatJson({{"ok", !hasErrors(problems)}, {"problems", list}});
}

std::string routeReport(const Route* route, const Weights& weights, std::int64_t expanded, bool zoned,
                        double chanceSeen, const std::string& reason) {
    const Route none;
    const Route& shown = route != nullptr ? *route : none;
    Json report{{"found", route != nullptr}, {"length_m", nullptr}, {"cost", nullptr}};
    if (route != nullptr) {
        report["length_m"] = length(route->points);
        report["cost"] = weights.costOf(route->factors);
        report["chance_seen"] = chanceSeen;
    }
    for (const FactorKind& factor : factorsInPlay(zoned)) {
        report["factors"][std::string(factor.name)] = shown.factors.*factor.amount;
        report["weights"][std::string(factor.name)] = weights.*factor.weight;
    }
    if (!reason.empty()) {
        report["reason"] = reason;
    }
    report["expanded"] = expanded;
    report["points"] = Json::array();
    for (const Point point : shown.points) {
        report["points"].push_back({point.x, point.y});
    }
    return formatJson(report);
}

std::string runReport(const Recording& recording) {
    return formatJson(jsonOfRun(recording));
}

std::string comparisonReport(const Recording& run, const Recording& other,
                             const std::optional<Parting>& parting) {
    Json report = jsonOfRun(run);
    report["parting"] = parting ? Json{{"time_s", run.tickLength().secondsAt(parting->tick)},
                                       {"unit", parting->unit.text},
                                       {"text", parting->text}}
                                : Json();
    report["other"] = jsonOfRun(other);
    return formatJson(report);
}

std::string exerciseReport(const Recording& recording, std::int64_t sent, const dis::Tally& tally) {
    Json report = jsonOfRun(recording);
    std::set<std::string> names;
    std::ranges::for_each(recording.reports, [&](const Report& heard) { names.insert(heard.id.text); });
    report["outsiders"] = names;
    report["datagrams"] = {{"sent", sent},
                           {"received", tally.received},
                           {"too_short", tally.tooShort},
                           {"oversized", tally.oversized},
                           {"unknown", tally.unknown}};
    report["pdus"] = {{"entity_states", tally.states},         {"other_types", tally.otherTypes},
                      {"other_exercise", tally.otherExercise}, {"own", tally.own},
                      {"not_on_land", tally.notOnLand},        {"off_the_map", tally.offTheMap},
                      {"over_the_cap", tally.overTheCap},      {"out_of_order", tally.outOfOrder},
                      {"unknown_entity", tally.unintroduced}};
    return formatJson(report);
}

std::string feedReport(std::int64_t sent, double seconds) {
    return formatJson({{"sent", sent}, {"time_s", seconds}});
}

std::string notesReport(const Recording& recording) {
    Json notes = Json::array();
    for (const Note& note : recording.notes) {
        notes.push_back({{"time_s", recording.tickLength().secondsAt(note.tick)},
                         {"unit", note.unit.text},
                         {"position", {note.place.x, note.place.y}},
                         {"rating", note.rating > 0 ? Json(note.rating) : Json()},
                         {"reviewer", note.reviewer},
                         {"overall", note.overall},
                         {"text", note.text}});
    }
    Json agreements = Json::array();
    for (const Agreement& one : agreementsIn(recording)) {
        const Note& first = one.notes.front();
        agreements.push_back({{"time_s", recording.tickLength().secondsAt(first.tick)},
                              {"unit", first.unit.text},
                              {"overall", first.overall},
                              {"reviewers", one.notes.size()},
                              {"agree", one.holds()}});
    }
    return formatJson({{"notes", notes}, {"agreements", agreements}});
}

std::string unitsReport(const Path& output, const Scenario& scenario, const Problems& problems) {
    Json report{{"output", output.string()}, {"units", Json::array()}, {"warnings", Json::array()}};
    for (const Unit& unit : scenario.units) {
        report["units"].push_back({{"id", unit.id.text},
                                   {"side", nameOf(unit.side)},
                                   {"position", {unit.position.x, unit.position.y}}});
    }
    std::ranges::for_each(problems,
                          [&](const Problem& problem) { report["warnings"].push_back(problem.message); });
    return formatJson(report);
}

std::string verifyReport(const Recording& recording, std::optional<Tick> firstDifference) {
    const TickLength tick = recording.tickLength();
    return formatJson(
        {{"ok", !firstDifference},
         {"first_difference_s", firstDifference ? Json(tick.secondsAt(*firstDifference)) : Json()},
         {"model", recording.model()},
         {"current_model", modelVersion},
         {"time_s", tick.secondsAt(recording.end())},
         {"hash", formatHash(recording.marks.back().hash)}});
}

std::string viewshedReport(const Path& output, const Grid& grid, std::size_t seenCells) {
    return formatJson({{"output", output.string()},
                       {"seen_cells", seenCells},
                       {"seen_m2", static_cast<double>(seenCells) * grid.cellSize * grid.cellSize}});
}

std::string importReport(const Imported& imported, const std::vector<std::pair<Path, std::string>>& lists) {
    const Terrain& terrain = imported.scenario.terrain;
    Json classes = Json::array();
    for (const auto& [code, kind] : imported.cover) {
        classes.push_back(
            {{"code", code},
             {"name", kind.name},
             {"ground", kind.noData ? Json() : Json(nameOf(kind.ground.value_or(Ground::Open)))}});
    }
    Json encodings = Json::array();
    for (const auto& [file, encoding] : lists) {
        encodings.push_back({{"file", file.string()}, {"encoding", encoding}});
    }
    const Grid& grid = terrain.grid;
    const auto [lowest, highest] = terrain.heightRange();
    return formatJson({{"crs", codeOfCrs(terrain.crs)},
                       {"cell_m", grid.cellSize},
                       {"columns", grid.columns},
                       {"rows", grid.rows},
                       {"origin", {grid.origin.x, grid.origin.y}},
                       {"min_m", lowest},
                       {"max_m", highest},
                       {"legend", imported.legend.empty() ? Json() : Json(imported.legend)},
                       {"classes", classes},
                       {"ways", imported.scenario.ways.size()},
                       {"lists", encodings},
                       {"warnings", imported.warnings}});
}

std::string renderReport(const Path& output, int width, int height, double seconds) {
    return formatJson(
        {{"output", output.string()}, {"width", width}, {"height", height}, {"time_s", seconds}});
}

std::string explanationReport(const Explanation& explanation) {
    const auto jsonOf = [&](const Explanation::Entry& entry) {
        Json json{{"name", entry.name}, {"found", entry.route != nullptr}};
        if (entry.route) {
            const RouteProfile::Step& total = entry.route->total();
            json.update(Json{{"length_m", total.factors.distance},
                             {"time_s", total.seconds},
                             {"time_band_s", jsonOfBand(TimeBand::of(total.seconds))},
                             {"climb_m", total.climb},
                             {"exposed_s", total.exposedSeconds},
                             {"chance_seen", entry.chanceSeen},
                             {"cost", explanation.planned.weights.costOf(total.factors)}});
            for (const FactorKind& factor : factorsInPlay(explanation.zoned)) {
                json["factors"][std::string(factor.name)] = total.factors.*factor.amount;
                json["weights"][std::string(factor.name)] = entry.weights.*factor.weight;
            }
            for (const Point point : entry.route->points) {
                json["points"].push_back({point.x, point.y});
            }
        }
        return json;
    };
    Json report{{"planned", jsonOf(explanation.planned)}, {"pinned", Json::array()}};
    std::ranges::transform(explanation.pinned, std::back_inserter(report["pinned"]), jsonOf);
    if (const auto& contest = explanation.contest) {
        report.update(Json{
            {"own", jsonOf(contest->own)}, {"rival", jsonOf(contest->rival)}, {"verdict", contest->verdict}});
    }
    return formatJson(report);
}

std::string exportReport(const Path& output, std::uintmax_t bytes, const std::vector<std::string>& warnings) {
    return formatJson({{"output", output.string()}, {"bytes", bytes}, {"warnings", warnings}});
}

std::string packReport(const Path& output, std::uintmax_t bytes) {
    return formatJson({{"output", output.string()}, {"bytes", bytes}});
}

std::string cardReport(const Path& output, const RouteCard& card, const Terrain& terrain) {
    const Locator locator(terrain);
    const auto placed = [&](Point place) {
        return Json{{"position", {place.x, place.y}}, {"mgrs", locator.mgrsOf(place)}};
    };
    Json legs = Json::array();
    for (const RouteCard::Leg& leg : card.legs) {
        legs.push_back({{"from", placed(leg.from)},
                        {"to", placed(leg.to)},
                        {"bearing", gridBearing(locator, leg.from, leg.to)},
                        {"length_m", leg.metres},
                        {"climb_m", leg.climb},
                        {"descent_m", leg.descent},
                        {"time_s", leg.seconds},
                        {"time_band_s", jsonOfBand(TimeBand::of(leg.seconds))},
                        {"arrival_s", leg.arrival},
                        {"wait_s", leg.wait},
                        {"halts_s", leg.halted},
                        {"water_l", leg.litres},
                        {"unlisted_waypoints", leg.unlisted},
                        {"unlisted_wait_s", leg.unlistedWait},
                        {"deadline_s", leg.deadline ? Json(*leg.deadline) : Json()}});
    }
    return formatJson({{"output", output.string()},
                       {"length_m", length(card.route)},
                       {"time_s", card.legs.back().arrival},
                       {"time_band_s", jsonOfBand(card.band())},
                       {"halts", card.halts},
                       {"water_l", card.litres},
                       {"peak_temperature_c", card.hottest > 0 ? Json(card.hottest) : Json()},
                       {"legs", legs}});
}

std::string paceReport(const PaceFit& fit, bool onTheMap) {
    return formatJson({{"length_m", fit.metres},
                       {"moving_s", fit.movingSeconds},
                       {"on_map", onTheMap},
                       {"speed_before", fit.speedBefore},
                       {"speed", fit.speed}});
}

std::string skyReport(Degrees site, const ClockTime& time, double light) {
    const auto placed = [](const Sky::Direction& way) {
        return Json{{"altitude", std::asin(way.up) * 180 / std::numbers::pi},
                    {"azimuth", bearingOf({way.east, way.north})}};
    };
    const auto timed = [](std::optional<double> second) {
        return second ? Json(std::round(*second)) : Json();
    };
    const Sky sky = Sky::at(site, time);
    const Almanac day = Almanac::of(site, time);
    return formatJson({{"time", ClockTime{time.seconds, minutesAheadOfUtc(time, site)}.iso()},
                       {"latitude", site.latitude},
                       {"longitude", site.longitude},
                       {"light", light},
                       {"sun", placed(sky.sun)},
                       {"moon", placed(sky.moon)},
                       {"moon_lit", sky.moonLit},
                       {"first_light_s", timed(day.firstLight)},
                       {"sunrise_s", timed(day.sunrise)},
                       {"sunset_s", timed(day.sunset)},
                       {"last_light_s", timed(day.lastLight)},
                       {"moonrise_s", timed(day.moonrise)},
                       {"moonset_s", timed(day.moonset)}});
}

std::string benchmarkReport(const BenchmarkResult& result) {
    return formatJson({{"problems", result.problems},
                       {"wrong", result.wrong},
                       {"mean_ms", result.meanMilliseconds},
                       {"setup_ms", result.setupMilliseconds},
                       {"mean_expanded", result.meanExpanded}});
}

} // namespace defilade
