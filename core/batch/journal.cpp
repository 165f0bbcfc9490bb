#include "core/batch/journal.h"

#include "core/files/json.h"
#include "core/io/study_file.h"
#include "core/study/metrics.h"

#include <fmt/format.h>

#include <map>
#include <set>

namespace defilade {
namespace {

constexpr std::string_view journalFormat = "defilade-journal";

/// Only those that differ from their defaults, so that a release with more settings gives the same
/// fingerprint. A waypoint's all count, so a new one must be added to `idle`.
void addSettings(const Scenario& scenario, Hash& hash) {
    static const std::set<std::string> idle{"name",      "description", "seed", "hidden",     "locked",
                                            "own_route", "symbol",      "text", "heat.scale", "node"};
    Scenario blank;
    forEachList(
        [](const auto& items, auto& blanks) {
            std::ranges::for_each(items, [&](const auto& item) { blanks.push_back({.id = item.id}); });
        },
        scenario, blank);
    std::map<std::string, Value> usual;
    std::ranges::for_each(settingsOf(blank),
                          [&](const Setting& setting) { usual[setting.path] = setting.value; });
    for (const Setting& setting : settingsOf(scenario)) {
        const std::string& key = setting.description.key;
        if (key == "id" ||
            (setting.value != usual[setting.path] && !setting.isOfSeveral() && !idle.contains(key) &&
             !key.starts_with("briefing.") && !key.starts_with("recorded_walk."))) {
            hash.add(setting.path).add(formatValue(setting.value));
        }
    }
}

/// `columns` are the metrics as the journal names them, which an earlier release may have had fewer of.
Trial trialFrom(const Json& json, const std::vector<std::string>& columns) {
    Trial trial{{json.at(0), json.at(1)},
                std::stoull(json.at(2).get<std::string>(), nullptr, 16),
                json.at(3),
                json.at(4)};
    for (const Metric& metric : allMetrics()) {
        const auto column = std::ranges::find(columns, metric.name);
        const Json value = column != columns.end() ? json.at(5).at(column - columns.begin()) : Json();
        trial.values.push_back(value.is_null() ? std::numeric_limits<double>::quiet_NaN()
                                               : value.get<double>());
    }
    for (const Json& flat : json.at(6)) {
        Polyline& track = trial.tracks.emplace_back(flat.size() / 2);
        for (std::size_t i = 0; i < track.size(); ++i) {
            track[i] = {flat.at(2 * i), flat.at(2 * i + 1)};
        }
    }
    for (std::size_t i = 0; json.size() > 7 && i < trial.footprint.size(); ++i) {
        trial.footprint.at(i).text = json.at(7).at(i);
    }
    return trial;
}

} // namespace

std::string fingerprintOf(const StudyPlan& plan) {
    Study study = plan.study;
    study.trials = 1;
    study.name = study.description = "";
    study.metrics.clear();
    study.published.clear();
    const Scenario& scenario = *plan.base;
    const Terrain& terrain = scenario.terrain;
    Hash hash;
    hash.add(formatStudy(study, ""))
        .add(scenario.rules)
        .add(terrain.grid.origin)
        .add(terrain.grid.cellSize)
        .addBits(terrain.grid.columns);
    addSettings(scenario, hash);
    terrain.grid.cells().forEach([&](Cell cell) {
        hash.addBits(std::uint64_t{std::bit_cast<std::uint32_t>(terrain.elevation.at(cell))} << 8U |
                     indexOf(terrain.ground.at(cell)) |
                     std::uint64_t{terrain.buildingHeights.at(cell)} << 40U);
    });
    return formatHash(hash.value());
}

std::string headerOf(const StudyPlan& plan, Shard shard, int model) {
    return Json{{"format", journalFormat},
                {"version", 1},
                {"model", model},
                {"fingerprint", fingerprintOf(plan)},
                {"shard", {shard.index, shard.count}},
                {"metrics", metricNames()}}
               .dump() +
           '\n';
}

std::string lineOf(const Trial& trial) {
    Json tracks = Json::array();
    for (const Polyline& track : trial.tracks) {
        Json& flat = tracks.emplace_back(Json::array());
        std::ranges::for_each(track, [&](Point point) { flat.insert(flat.end(), {point.x, point.y}); });
    }
    return Json::array(
               {trial.key.number, trial.key.variant, formatHash(trial.hash), trial.outcome, trial.error,
                trial.values, tracks,
                Json::array({trial.footprint[0].text, trial.footprint[1].text, trial.footprint[2].text})})
               .dump(-1, ' ', false, Json::error_handler_t::replace) +
           '\n';
}

Journal readJournal(const Path& folder) {
    Journal journal;
    std::error_code absent;
    const std::string text =
        std::filesystem::exists(folder / journalName, absent) ? readFile(folder / journalName) : "";
    std::vector<std::string> columns;
    for (std::size_t end = text.find('\n'), line = 1; end != std::string::npos;
         end = text.find('\n', journal.soundBytes), ++line) {
        try {
            const Json json =
                Json::parse(std::string_view(text).substr(journal.soundBytes, end - journal.soundBytes));
            if (line == 1) {
                journal = {json.at("fingerprint"),
                           {json.at("shard").at(0), json.at("shard").at(1)},
                           json.value("model", 1)};
                columns = json.at("metrics");
            } else {
                journal.trials.push_back(trialFrom(json, columns));
            }
        } catch (const std::exception&) {
            // A trial that is left out here is simply run again.
            if (line == 1) {
                throw Failure((folder / journalName).string() +
                              " is damaged, or is not a journal of trials. Use another folder.");
            }
        }
        journal.soundBytes = end + 1;
    }
    return journal;
}

std::vector<Trial> belonging(std::vector<Trial> trials, const StudyPlan& plan, Shard shard) {
    std::erase_if(trials, [&](const Trial& trial) {
        return trial.key.number >= plan.study.trials || trial.key.variant >= plan.variants.size() ||
               trial.key.number % shard.count != shard.index;
    });
    std::ranges::sort(trials, {}, &Trial::key);
    trials.erase(std::ranges::unique(trials, {}, &Trial::key).begin(), trials.end());
    return trials;
}

std::string shardName(std::size_t index, std::size_t count) {
    return fmt::format("{}/{}", index, count);
}

} // namespace defilade
