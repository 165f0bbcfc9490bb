#include "core/io/study_file.h"

#include "core/io/settings_json.h"

#include <fmt/format.h>

namespace defilade {
namespace {

constexpr std::string_view studyFormat = "defilade-study";
constexpr int studyVersion = 1;

class StudyReader : public SettingsReader {
public:
    Study readStudy(const Json& root) {
        Study study;
        read(root, study, "", "",
             {"format", "version", "scenario", "conditions", "sweeps", "scatter", "metrics", "published"});
        readEach(root, "conditions", study.conditions, {"set"},
                 [&](const Json& json, Condition& condition, const std::string& where) {
                     if (const Json changes = json.value("set", Json::object());
                         expectObject(changes, where + "set")) {
                         for (const auto& [path, value] : changes.items()) {
                             condition.changes.push_back({path, valueAt(value, where + "set." += path)});
                         }
                     }
                 });
        readEach(root, "sweeps", study.sweeps, {"values"},
                 [&](const Json& json, Sweep& sweep, const std::string& where) {
                     std::ranges::transform(
                         listAt(json, "values", where), std::back_inserter(sweep.values),
                         [&](const Json& value) { return valueAt(value, where + "values"); });
                 });
        readEach(root, "scatter", study.scatters);
        readEach(root, "published", study.published);
        std::ranges::transform(listAt(root, "metrics"), std::back_inserter(study.metrics),
                               [&](const Json& name) { return formatValue(valueAt(name, "metrics")); });
        return study;
    }

private:
    Json listAt(const Json& owner, const std::string& key, const std::string& where = "") {
        Json list = owner.value(key, Json::array());
        if (!list.is_array()) {
            problems.push_back({where + key, "This must be a list in square brackets [ ]."});
        }
        return list.is_array() ? list : Json::array();
    }

    Value valueAt(const Json& json, const std::string& where) {
        const std::optional<Value> value = valueFrom(json);
        if (!value) {
            problems.push_back(
                {where,
                 "This must be one value. Write a setting's whole path with dots, as in units.scout.speed."});
        }
        return value.value_or(Value());
    }

    template <class Item>
    void readEach(const Json& root, const std::string& key, std::vector<Item>& items,
                  const std::vector<std::string>& others = {},
                  const std::type_identity_t<std::function<void(const Json&, Item&, const std::string&)>>&
                      readOthers = {}) {
        for (const Json& json : listAt(root, key)) {
            const std::string where = fmt::format("{}[{}]", key, items.size());
            Item& item = items.emplace_back();
            if (!expectObject(json, where)) {
                continue;
            }
            read(json, item, where + '.', "", others);
            if (readOthers) {
                readOthers(json, item, where + '.');
            }
        }
    }
};

Path scenarioPath(const Path& study, const Json& name) {
    return (study.parent_path() / name.get<std::string>()).lexically_normal();
}

bool isOutsideStudy(const Path& file, const Path& study) {
    return liesOutside(file, std::filesystem::absolute(study).parent_path());
}

Loaded<ScenarioFile> loadScenarioOfStudy(const Path& study, const Path& file, Outside outside) {
    Loaded<ScenarioFile> loaded = loadScenario(file, outside);
    if (std::error_code absent; outside == Outside::Agreed || !isOutsideStudy(file, study) ||
                                !std::filesystem::exists(file, absent)) {
        return loaded;
    }
    if (!loaded.value) {
        return {{}, {withheldProblem("scenario", file)}};
    }
    loaded.value->unagreed.push_back(file);
    return {std::move(loaded.value)};
}

Loaded<StudyFile> readStudyFile(const Path& path, Outside outside) {
    const Loaded<Json> parsed = parseJson(readWholeFile(path));
    if (!parsed.value) {
        return {{}, parsed.problems};
    }
    const Json& root = *parsed.value;
    if (!root.is_object() || root.value("format", Json()) != studyFormat) {
        return {{},
                {{"format", fmt::format(R"(This is not a Defilade study. One begins with {{ "format": "{}".)",
                                        studyFormat)}}};
    }
    if (const Json version = root.value("version", Json()); version != studyVersion) {
        return {{},
                {{"version",
                  version.is_number() && version > studyVersion
                      ? "The file is of a later version. Use a newer Defilade."
                      : fmt::format(R"(This is missing or wrong. Write "version": {}.)", studyVersion)}}};
    }
    StudyReader reader;
    const Study study = reader.readStudy(root);
    const Json name = root.value("scenario", Json());
    if (!name.is_string()) {
        reader.problems.push_back(
            {"scenario", "This must be the name of a scenario file, in quotation marks."});
    }
    if (!reader.problems.empty()) {
        return {{}, reader.problems};
    }
    const Loaded<ScenarioFile> scenario = loadScenarioOfStudy(path, scenarioPath(path, name), outside);
    return {scenario.value ? std::optional(StudyFile{study, path, *scenario.value}) : std::nullopt,
            scenario.problems};
}

} // namespace

bool isStudyFile(const Path& path) {
    try {
        return lowered(path.string()).ends_with("study.json")
                   ? readFile(path, 1 << 20).find(R"("defilade-scenario")") == std::string::npos
                   : readFile(path, 1 << 20).find(fmt::format(R"("{}")", studyFormat)) != std::string::npos;
    } catch (const Failure&) {
        return false;
    }
}

std::vector<Path> filesOutsideStudy(const Path& path) {
    try {
        const Json root = parseJson(readWholeFile(path)).value.value_or(Json());
        if (!root.is_object() || !root.value("scenario", Json()).is_string()) {
            return {};
        }
        const Path scenario = scenarioPath(path, root["scenario"]);
        std::vector<Path> files = filesOutside(scenario);
        if (isOutsideStudy(scenario, path)) {
            files.insert(files.begin(), scenario);
        }
        return files;
    } catch (const Failure&) {
        return {};
    }
}

Loaded<StudyFile> loadStudy(const Path& path, Outside outside) {
    Loaded<StudyFile> loaded;
    try {
        loaded = readStudyFile(path, outside);
    } catch (const Failure& failure) {
        loaded.problems.push_back({"", failure.what()});
    }
    blame(loaded.problems, path.string());
    return loaded;
}

Loaded<Study> parseStudy(std::string_view text) {
    const Loaded<Json> parsed = parseJson(text);
    StudyReader reader;
    if (!parsed.value || !reader.expectObject(*parsed.value, "")) {
        return {{}, parsed.value ? reader.problems : parsed.problems};
    }
    Study study = reader.readStudy(*parsed.value);
    return {reader.problems.empty() ? std::optional(std::move(study)) : std::nullopt, reader.problems};
}

std::string formatStudy(const Study& study, const std::string& scenarioName) {
    Json root = jsonOf(study, Spelling::Everything,
                       {{"format", studyFormat}, {"version", studyVersion}, {"scenario", scenarioName}});
    for (const Condition& condition : study.conditions) {
        Json& json = root["conditions"].emplace_back(jsonOf(condition, Spelling::Everything));
        std::ranges::for_each(condition.changes, [&](const Change& change) {
            json["set"][change.path] = jsonFrom(change.value);
        });
    }
    for (const Sweep& sweep : study.sweeps) {
        Json& json = root["sweeps"].emplace_back(jsonOf(sweep, Spelling::Everything));
        std::ranges::for_each(sweep.values,
                              [&](const Value& value) { json["values"].push_back(jsonFrom(value)); });
    }
    std::ranges::for_each(study.scatters, [&](const Scatter& scatter) {
        root["scatter"].push_back(jsonOf(scatter, Spelling::Everything));
    });
    std::ranges::for_each(study.metrics, [&](const std::string& name) { root["metrics"].push_back(name); });
    std::ranges::for_each(study.published, [&](const Published& figure) {
        root["published"].push_back(jsonOf(figure, Spelling::Everything));
    });
    return formatJson(root);
}

void saveStudy(const Study& study, const Path& path, const Path& scenario) {
    std::error_code ignored;
    writeFile(path, formatStudy(study, std::filesystem::proximate(
                                           scenario, std::filesystem::absolute(path).parent_path(), ignored)
                                           .string()));
}

} // namespace defilade
