#include "core/io/scenario_json.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/io/retired_defaults.h"
#include "core/io/settings_json.h"
#include "core/scenario/check.h"

#include <fmt/format.h>

namespace defilade {
namespace {

constexpr std::string_view scenarioFormat = "defilade-scenario";
constexpr std::string_view clippingFormat = "defilade-clipping";

void readRasterNames(SettingsReader& reader, const Json& json, ScenarioText& text) {
    if (!reader.expectObject(json, "terrain")) {
        return;
    }
    const std::vector<std::string> keys{"elevation", "cover", "backdrop", "beneath", "building_heights"};
    const std::array names{&text.elevation, &text.cover, &text.backdrop, &text.beneath,
                           &text.buildingHeights};
    for (const auto& [key, name] : json.items()) {
        const auto found = std::ranges::find(keys, key);
        if (found == keys.end()) {
            reader.unknown("terrain.", key, keys);
        } else if (name.is_string()) {
            *names.at(found - keys.begin()) = name.get<std::string>();
        } else if (!name.is_null()) {
            reader.problems.push_back(
                {"terrain." + key, "This must be the name of a GeoTIFF, in quotation marks."});
        }
    }
    if (text.elevation.empty()) {
        reader.problems.push_back(
            {"terrain.elevation", "This is missing. Name a GeoTIFF of heights in metres."});
    }
}

std::vector<std::string> listKeysAnd(std::vector<std::string> keys) {
    std::ranges::copy(listKeys(), std::back_inserter(keys));
    return keys;
}

void readAlternatives(SettingsReader& reader, const Json& list, Scenario& scenario) {
    const std::vector<std::string> keys{"name", "units", "hazards", "graphics", "commands"};
    if (!list.is_array()) {
        reader.problems.push_back({"alternatives", "This must be a list in square brackets [ ]."});
        return;
    }
    for (std::size_t i = 0; i < list.size(); ++i) {
        const std::string where = fmt::format("alternatives[{}]", i);
        if (!reader.expectObject(list[i], where)) {
            continue;
        }
        for (const auto& [key, json] : list[i].items()) {
            if (std::ranges::count(keys, key) == 0) {
                reader.unknown(where + '.', key, keys);
            }
        }
        const Json given = list[i].value("name", Json());
        const std::string name = given.is_string() ? asName(given.get<std::string>()) : "";
        if (name.empty() || std::ranges::count(scenario.alternatives, name, &Alternative::name) > 0) {
            reader.problems.push_back(
                {where + ".name", "Give each alternative a name of its own, in quotation marks."});
        }
        SettingsReader own;
        Scenario placed;
        own.readLists(list[i], placed);
        Problems problems = own.problems.empty() ? checkValues(placed) : own.problems;
        std::erase_if(problems, [](const Problem& problem) { return problem.severity != Severity::Error; });
        for (Problem& problem : problems) {
            problem.where = where + '.' + problem.where;
            reader.problems.push_back(std::move(problem));
        }
        scenario.alternatives.push_back(placed.asAlternative(name));
    }
}

bool isKnownVersion(const Json& version) {
    return version == 1 || version == scenarioVersion;
}

std::optional<Problem> headerFault(const Json& root) {
    if (!root.is_object() || root.value("format", Json()) != scenarioFormat) {
        return Problem{"format",
                       fmt::format(R"(This is not a Defilade scenario. One begins with {{ "format": "{}".)",
                                   scenarioFormat)};
    }
    const Json version = root.value("version", Json());
    if (version.is_number() && version.get<double>() > scenarioVersion) {
        return Problem{"version",
                       fmt::format("The file is of version {}, and this Defilade reads up to {}. Use a "
                                   "newer Defilade.",
                                   version.dump(), scenarioVersion)};
    }
    if (!isKnownVersion(version)) {
        return Problem{"version",
                       fmt::format(R"(This is missing or wrong. Write "version": {}.)", scenarioVersion)};
    }
    return std::nullopt;
}

Json jsonOfScenario(const ScenarioText& text, Spelling spelling) {
    const Scenario& scenario = text.scenario;
    Json root = jsonOf(scenario, spelling, {{"format", scenarioFormat}, {"version", scenarioVersion}});
    root["terrain"]["elevation"] = text.elevation;
    for (const auto& [key, name] : {std::pair{"cover", text.cover},
                                    {"beneath", text.beneath},
                                    {"building_heights", text.buildingHeights},
                                    {"backdrop", text.backdrop}}) {
        if (!name.empty()) {
            root["terrain"][key] = name;
        }
    }
    if (!text.rules.empty()) {
        root["rules"] = text.rules;
    }
    const auto addRow = [&](const char* table, const std::string& name, const auto& row, const auto& usual) {
        if (Json json = jsonOf(row, spelling, Json::object(), usual); !json.empty()) {
            root[table][name] = std::move(json);
        }
    };
    for (const Ground ground : allGrounds) {
        addRow("ground", std::string(nameOf(ground)), scenario.grounds[ground], GroundTable()[ground]);
    }
    for (std::size_t i = 0; i < allPlatforms.size(); ++i) {
        addRow("platforms", platformNames().at(i), scenario.platforms[allPlatforms.at(i)],
               PlatformTable()[allPlatforms.at(i)]);
    }
    writeLists(scenario, spelling, root);
    writeOverrides(scenario.overrides, root);
    for (const auto& [name, units, hazards, graphics, commands] : scenario.alternatives) {
        Json json{{"name", name}};
        writeLists({.units = units, .hazards = hazards, .graphics = graphics, .commands = commands}, spelling,
                   json);
        root["alternatives"].push_back(std::move(json));
    }
    return root;
}

} // namespace

Loaded<ScenarioText> parseScenario(std::string_view text, Defaults defaults) {
    for (const auto& [start, kind] : {std::pair{"defilade-replay", "replay"},
                                      {"II*", "raster"},
                                      {"II+", "raster"},
                                      {"MM", "raster"},
                                      {"%PDF", "PDF"},
                                      {"\x89PNG", "picture"}}) {
        if (text.starts_with(start)) {
            return {
                {},
                {{"", fmt::format("This is a {}, and not a scenario. Name a scenario's JSON file.", kind)}}};
        }
    }
    const Loaded<Json> parsed = parseJson(text);
    if (!parsed.value) {
        return {{}, parsed.problems};
    }
    Json root = *parsed.value;
    if (std::optional<Problem> fault = headerFault(root)) {
        return {{}, {std::move(*fault)}};
    }
    Problems remarks;
    if (root["version"] == 1 && defaults == Defaults::Current) {
        remarks = adoptCurrentDefaults(root);
    } else if (root["version"] == 1) {
        keepRetiredDefaults(root);
    }
    ScenarioText result;
    Scenario& scenario = result.scenario;
    SettingsReader reader;
    reader.read(root, scenario, "", "",
                listKeysAnd({"format", "version", "terrain", "rules", "ground", "platforms", "roles", "tasks",
                             "alternatives", "checksum"}));
    readRasterNames(reader, root.value("terrain", Json::object()), result);
    reader.readTable(root, "ground", groundNames(),
                     [&](std::size_t i) -> auto& { return scenario.grounds[allGrounds.at(i)]; });
    reader.readTable(root, "platforms", platformNames(),
                     [&](std::size_t i) -> auto& { return scenario.platforms[allPlatforms.at(i)]; });
    reader.readLists(root, scenario);
    reader.readOverrides(root, scenario.overrides);
    readAlternatives(reader, root.value("alternatives", Json::array()), scenario);
    if (const Json rules = root.value("rules", Json()); rules.is_string()) {
        result.rules = rules.get<std::string>();
    } else if (!rules.is_null()) {
        reader.problems.push_back({"rules", "This must be the name of a .soar file, in quotation marks."});
    }
    Problems problems = reader.problems.empty() ? checkValues(scenario) : reader.problems;
    append(problems, remarks);
    return {hasErrors(problems) ? std::nullopt : std::optional(std::move(result)), problems};
}

std::string formatScenarioInFull(const ScenarioText& text) {
    return formatJson(jsonOfScenario(text, Spelling::Everything));
}

std::string formatScenario(const ScenarioText& text, Author author) {
    Json root = jsonOfScenario(text, Spelling::Changes);
    if (author == Author::Command) {
        const std::string checksum = checksumOf(formatJson(root));
        root["checksum"] = checksum;
    }
    return formatJson(root);
}

std::string checksumOf(std::string_view text) {
    std::optional<Json> root = parseJson(text).value;
    if (!root || !root->is_object()) {
        return {};
    }
    root->erase("checksum");
    return formatHash(Hash().add(root->dump()).value());
}

bool matchesItsChecksum(std::string_view text) {
    const std::optional<Json> root = parseJson(text).value;
    return root && root->is_object() && root->value("checksum", Json()) == checksumOf(text);
}

Loaded<Scenario> parseClipping(std::string_view text) {
    const Loaded<Json> parsed = parseJson(text);
    if (!parsed.value) {
        return {{}, parsed.problems};
    }
    Json root = *parsed.value;
    if (!root.is_object() || root.value("format", Json()) != clippingFormat ||
        !isKnownVersion(root.value("version", Json()))) {
        return {{}, {{"format", "This was not copied from this version of Defilade."}}};
    }
    if (root["version"] == 1) {
        adoptCurrentDefaults(root);
    }
    Scenario items;
    SettingsReader reader;
    reader.read(root, items, "", "", listKeysAnd({"format", "version"}));
    reader.readLists(root, items);
    const Problems problems = reader.problems.empty() ? checkValues(items) : reader.problems;
    return {hasErrors(problems) ? std::nullopt : std::optional(std::move(items)), problems};
}

std::string formatClipping(const Scenario& items) {
    Json root{{"format", clippingFormat}, {"version", scenarioVersion}};
    writeLists(items, Spelling::Changes, root);
    return formatJson(root);
}

} // namespace defilade
