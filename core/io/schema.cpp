#include "core/io/schema.h"

#include "core/base/text.h"
#include "core/io/scenario_json.h"
#include "core/io/settings_json.h"
#include "core/scenario/check.h"
#include "core/study/study.h"

namespace defilade {
namespace {

Json typed(const Json& type) {
    return {{"type", type}};
}

Json closedGroup() {
    return {{"type", "object"}, {"additionalProperties", false}, {"properties", Json::object()}};
}

Json listOfEach(const Json& item) {
    return {{"type", "array"}, {"maxItems", mostOfAKind}, {"items", item}};
}

Json mapOfEach(const Json& value) {
    return {{"type", "object"}, {"additionalProperties", value}};
}

Json eitherOf(const Json& one, const Json& other) {
    return {{"anyOf", Json::array({one, other})}};
}

Json placeSchema() {
    return {{"type", "array"}, {"items", typed("number")}, {"minItems", 2}, {"maxItems", 2}};
}

Json valueSchema(const Description& described) {
    using Kind = Description::Kind;
    const auto ranged = [&](const Json& type) {
        return Json{{"type", type}, {"minimum", described.lowest}, {"maximum", described.highest}};
    };
    switch (described.kind) {
    case Kind::Number:
        return ranged("number");
    case Kind::Integer:
        return ranged("integer");
    case Kind::OptionalNumber:
        return ranged(Json::array({"number", "null"}));
    case Kind::Flag:
        return typed("boolean");
    case Kind::Choice:
        return {{"enum", described.choices}};
    case Kind::Name:
        return {{"type", "string"}, {"minLength", 1}, {"maxLength", longestName}};
    case Kind::Text:
    case Kind::DateTime:
        break;
    case Kind::Place:
        return placeSchema();
    case Kind::OptionalPlace:
        return eitherOf(placeSchema(), typed("null"));
    case Kind::Places:
        return listOfEach(placeSchema());
    case Kind::NameList:
        return eitherOf(typed("string"), listOfEach(typed("string")));
    }
    return typed("string");
}

template <class Owner>
Json groupSchema(const Owner& defaults = {}) {
    Json group = closedGroup();
    for (const Parameter<Owner>& described : parametersOf<Owner>()) {
        Json* place = &group;
        for (const std::string_view name : split(described.key, '.')) {
            *place = place->is_null() ? closedGroup() : std::move(*place);
            place = &(*place)["properties"][std::string(name)];
        }
        *place = {{"title", described.label + (described.unit.empty() ? "" : ", " + described.unit)},
                  {"description", described.help}};
        place->update(valueSchema(described));
        if (described.required) {
            group["required"].push_back(described.key);
        } else if (const Value usual = described.get(defaults); !described.fault(usual)) {
            (*place)["default"] = jsonFrom(usual);
        }
    }
    return group;
}

/// `reference` is the key that names the other files that it needs.
Json fileSchema(const std::string& kind, const Json& group, const std::string& reference) {
    Json root{{"$schema", "https://json-schema.org/draft/2020-12/schema"}, {"title", "Defilade " + kind}};
    root.update(group);
    root["properties"]["format"]["const"] = "defilade-" + kind;
    root["properties"]["version"]["const"] = 1;
    root["required"] = Json::array({"format", "version", reference});
    return root;
}

} // namespace

std::string scenarioSchema() {
    Json root = fileSchema("scenario", groupSchema<Scenario>(), "terrain");
    root["properties"]["version"] = {{"enum", {1, scenarioVersion}}};
    const Json optionalFile = typed(Json::array({"string", "null"}));
    Json terrain = closedGroup();
    terrain["properties"] = {{"elevation", typed("string")},
                             {"cover", optionalFile},
                             {"backdrop", optionalFile},
                             {"beneath", optionalFile},
                             {"building_heights", optionalFile}};
    terrain["required"] = Json::array({"elevation"});
    Json grounds = closedGroup();
    for (const Ground ground : allGrounds) {
        grounds["properties"][std::string(nameOf(ground))] = groupSchema(GroundTable()[ground]);
    }
    Json platforms = closedGroup();
    for (std::size_t i = 0; i < allPlatforms.size(); ++i) {
        platforms["properties"][platformNames().at(i)] = groupSchema(PlatformTable()[allPlatforms.at(i)]);
    }
    const Scenario blank;
    forEachList(
        [&]<class Item>(const std::vector<Item>& /*items*/) {
            Json& list = root["properties"][std::string(Item::listKey)] = listOfEach(groupSchema<Item>());
            list["maxItems"] = mostIn(Item::listKey);
        },
        blank);
    Json& unit = root["properties"]["units"]["items"];
    unit["properties"]["waypoints"]["items"] = eitherOf(placeSchema(), groupSchema<Waypoint>());
    unit["properties"]["pinned"] = listOfEach(groupSchema<Pin>());
    Json alternative = typed("object");
    alternative["properties"]["name"] = typed("string");
    for (const char* list : {"units", "hazards", "graphics", "commands"}) {
        alternative["properties"][list]["$ref"] = std::string("#/properties/") + list;
    }
    alternative.update({{"required", {"name"}}, {"additionalProperties", false}});
    root["properties"].update({{"terrain", terrain},
                               {"alternatives", listOfEach(alternative)},
                               {"rules", optionalFile},
                               {"checksum", typed("string")},
                               {"ground", grounds},
                               {"platforms", platforms},
                               {"roles", mapOfEach(typed("string"))},
                               {"tasks", mapOfEach(mapOfEach(groupSchema<Tuning>()))}});
    return formatJson(root);
}

std::string studySchema() {
    Json root = fileSchema("study", groupSchema<Study>(), "scenario");
    const Json setting = typed(Json::array({"number", "boolean", "string", "array", "null"}));
    Json condition = groupSchema<Condition>();
    condition["properties"]["set"] = mapOfEach(setting);
    Json sweep = groupSchema<Sweep>();
    sweep["properties"]["values"] = listOfEach(setting);
    root["properties"].update({{"scenario", typed("string")},
                               {"conditions", listOfEach(condition)},
                               {"sweeps", listOfEach(sweep)},
                               {"scatter", listOfEach(groupSchema<Scatter>())},
                               {"metrics", listOfEach(typed("string"))},
                               {"published", listOfEach(groupSchema<Published>())}});
    return formatJson(root);
}

} // namespace defilade
