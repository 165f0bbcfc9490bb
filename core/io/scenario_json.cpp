#include "core/io/scenario_json.h"

#include "core/base/text.h"
#include "core/io/json.h"
#include "core/scenario/check.h"
#include "core/scenario/parameters.h"

#include <fmt/format.h>

namespace defilade {
namespace {

constexpr std::string_view scenarioFormat = "defilade-scenario";
constexpr int scenarioVersion = 1;

std::optional<Point> pointFrom(const Json& json) {
    const bool pair = json.is_array() && json.size() == 2 && json[0].is_number() && json[1].is_number();
    return pair ? std::optional(Point{json[0].get<double>(), json[1].get<double>()}) : std::nullopt;
}

/// Nothing if no parameter could hold it.
std::optional<Value> valueFrom(const Json& json) {
    if (json.is_null()) {
        return Value();
    }
    if (json.is_boolean()) {
        return json.get<bool>();
    }
    if (json.is_number()) {
        return json.get<double>();
    }
    if (json.is_string()) {
        return json.get<std::string>();
    }
    if (const std::optional<Point> point = pointFrom(json)) {
        return *point;
    }
    Polyline line;
    for (const Json& item : json) {
        if (const std::optional<Point> point = pointFrom(item)) {
            line.push_back(*point);
        }
    }
    return json.is_array() && line.size() == json.size() ? std::optional<Value>(line) : std::nullopt;
}

struct ToJson {
    Json operator()(std::monostate /*unused*/) const { return nullptr; }
    Json operator()(Point point) const { return {point.x, point.y}; }
    Json operator()(const Polyline& line) const {
        Json json = Json::array();
        std::ranges::transform(line, std::back_inserter(json), *this);
        return json;
    }
    template <class Plain>
    Json operator()(const Plain& plain) const {
        return plain;
    }
};

class Reader {
public:
    Problems problems;

    /// False, with a problem, unless `json` is an object.
    bool expectObject(const Json& json, const std::string& where) {
        if (!json.is_object()) {
            problems.push_back({where, "This must be a group of settings in braces { }."});
        }
        return json.is_object();
    }

    void unknown(const std::string& path, const std::string& key, const std::vector<std::string>& known) {
        problems.push_back({path + key, fmt::format("There is no setting called {} here. {}", inQuotes(key),
                                                    suggestion(key, known))});
    }

    /// Reads the parameters whose keys begin with `group`. The caller reads the keys in `others`.
    template <class Owner>
    void read(const Json& object, Owner& owner, const std::string& path, const std::string& group = "",
              const std::vector<std::string>& others = {}) {
        std::vector<std::string> known = others;
        for (const Description& description : parametersOf<Owner>()) {
            if (description.key.starts_with(group)) {
                const std::string name(
                    split(std::string_view(description.key).substr(group.size()), '.').front());
                if (std::ranges::count(known, name) == 0) {
                    known.push_back(name);
                }
                if (description.required && !object.contains(name)) {
                    problems.push_back(
                        {path + description.key, "This is missing. Add " + description.accepted() + '.'});
                }
            }
        }
        for (const auto& [key, json] : object.items()) {
            const std::string fullKey = group + key;
            if (std::ranges::count(known, key) == 0) {
                unknown(path + group, key, known);
            } else if (const Parameter<Owner>* described = findParameter(parametersOf<Owner>(), fullKey)) {
                readOne(json, *described, owner, path);
            } else if (std::ranges::count(others, key) == 0 && expectObject(json, path + fullKey)) {
                read(json, owner, path, fullKey + '.');
            }
        }
    }

    template <class Item>
    void readList(const Json& root, const std::string& key, std::vector<Item>& items) {
        const Json list = root.value(key, Json::array());
        if (!list.is_array()) {
            problems.push_back({key, "This must be a list in square brackets [ ]."});
            return;
        }
        for (std::size_t i = 0; i < list.size(); ++i) {
            const Json& json = list[i];
            const bool named =
                json.contains("id") && json["id"].is_string() && !json["id"].get<std::string>().empty();
            const std::string where =
                named ? key + '.' + json["id"].get<std::string>() : fmt::format("{}[{}]", key, i);
            if (expectObject(json, where)) {
                read(json, items.emplace_back(), where + '.');
            }
        }
    }

    void readGrounds(const Json& json, GroundTable& grounds) {
        if (!expectObject(json, "ground")) {
            return;
        }
        const std::vector<std::string> names = groundNames();
        for (const auto& [key, traits] : json.items()) {
            const auto found = std::ranges::find(names, key);
            if (found == names.end()) {
                unknown("ground.", key, names);
            } else if (expectObject(traits, "ground." + key)) {
                read(traits, grounds[allGrounds.at(found - names.begin())], "ground." + key + '.');
            }
        }
    }

    void readRasterNames(const Json& json, ScenarioText& text) {
        if (!expectObject(json, "terrain")) {
            return;
        }
        for (const auto& [key, name] : json.items()) {
            if (key != "elevation" && key != "cover") {
                unknown("terrain.", key, {"elevation", "cover"});
            } else if (name.is_string()) {
                (key == "cover" ? text.cover : text.elevation) = name.get<std::string>();
            } else if (!name.is_null()) {
                problems.push_back(
                    {"terrain." + key, "This must be the name of a GeoTIFF, in quotation marks."});
            }
        }
        if (text.elevation.empty()) {
            problems.push_back(
                {"terrain.elevation", "This is missing. Name a GeoTIFF of heights in metres."});
        }
    }

private:
    template <class Owner>
    void readOne(const Json& json, const Parameter<Owner>& described, Owner& owner, const std::string& path) {
        const std::optional<Value> value = valueFrom(json);
        std::optional<std::string> fault = "This is not of the right form. Use " + described.accepted() + '.';
        fault = value ? described.fault(*value) : fault;
        if (fault) {
            problems.push_back({path + described.key, std::move(*fault)});
        } else if (value) {
            described.set(owner, *value);
        }
    }
};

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
    if (version != scenarioVersion) {
        return Problem{"version",
                       fmt::format(R"(This is missing or wrong. Write "version": {}.)", scenarioVersion)};
    }
    return std::nullopt;
}

template <class Owner>
Json jsonOf(const Owner& owner, Json object = Json::object()) {
    for (const Parameter<Owner>& described : parametersOf<Owner>()) {
        const Json json = std::visit(ToJson(), described.get(owner));
        if (!json.empty()) {
            Json* place = &object;
            for (const std::string_view name : split(described.key, '.')) {
                place = &(*place)[std::string(name)];
            }
            *place = json;
        }
    }
    return object;
}

} // namespace

Loaded<ScenarioText> parseScenario(std::string_view text) {
    for (const auto& [start, kind] :
         {std::pair{"defilade-replay", "replay"}, {"II*", "raster"}, {"II+", "raster"}, {"MM", "raster"}}) {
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
    const Json& root = *parsed.value;
    if (std::optional<Problem> fault = headerFault(root)) {
        return {{}, {std::move(*fault)}};
    }
    ScenarioText result;
    Scenario& scenario = result.scenario;
    Reader reader;
    reader.read(root, scenario, "", "", {"format", "version", "terrain", "ground", "units", "hazards"});
    reader.readRasterNames(root.value("terrain", Json::object()), result);
    reader.readGrounds(root.value("ground", Json::object()), scenario.grounds);
    reader.readList(root, "units", scenario.units);
    reader.readList(root, "hazards", scenario.hazards);
    for (Hazard& hazard : scenario.hazards) {
        // A GIS closes a ring by repeating its first corner.
        if (hazard.polygon.size() > 3 && hazard.polygon.front() == hazard.polygon.back()) {
            hazard.polygon.pop_back();
        }
    }
    const Problems problems = reader.problems.empty() ? checkValues(scenario) : reader.problems;
    return {hasErrors(problems) ? std::nullopt : std::optional(std::move(result)), problems};
}

std::string formatScenario(const ScenarioText& text) {
    const Scenario& scenario = text.scenario;
    Json root = jsonOf(scenario, {{"format", scenarioFormat}, {"version", scenarioVersion}});
    root["terrain"]["elevation"] = text.elevation;
    if (!text.cover.empty()) {
        root["terrain"]["cover"] = text.cover;
    }
    for (const Ground ground : allGrounds) {
        root["ground"][std::string(nameOf(ground))] = jsonOf(scenario.grounds[ground]);
    }
    root["units"] = Json::array();
    for (const Unit& unit : scenario.units) {
        root["units"].push_back(jsonOf(unit));
    }
    root["hazards"] = Json::array();
    for (const Hazard& hazard : scenario.hazards) {
        root["hazards"].push_back(jsonOf(hazard));
    }
    return formatJson(root);
}

} // namespace defilade
