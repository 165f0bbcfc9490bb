#include "core/io/retired_defaults.h"

#include "core/base/text.h"

namespace defilade {
namespace {

/// The objects in which the setting may be.
std::vector<Json*> ownersIn(Json& root, const RetiredDefault& setting) {
    if (setting.list.empty()) {
        return {&root};
    }
    std::vector<Json*> owners;
    if (const auto list = root.find(setting.list); list != root.end() && list->is_array()) {
        for (Json& item : *list) {
            owners.push_back(&item);
        }
    }
    return owners;
}

/// The group that holds the last part of the key; null if it is absent and not to be made, or is no group.
Json* groupOf(Json& owner, std::string_view key, bool make) {
    Json* group = &owner;
    const std::vector<std::string_view> parts = split(key, '.');
    for (const std::string_view part : std::span(parts).first(parts.size() - 1)) {
        if (!group->is_object() || (!make && !group->contains(part))) {
            return nullptr;
        }
        group = &*group->emplace(std::string(part), Json::object()).first;
    }
    return group->is_object() ? group : nullptr;
}

} // namespace

std::span<const RetiredDefault> retiredDefaults() {
    static const std::vector<RetiredDefault> retired{
        {"", "platforms.foot.steepest", 90},     {"", "platforms.foot.speed", 1.4},
        {"", "ground.open.pace", 0.8},           {"", "ground.open.wheeled_pace", 0.4},
        {"", "ground.forest.pace", 0.6},         {"", "ground.scrub.pace", 0.65},
        {"", "ground.scrub.wheeled_pace", 0.2},  {"", "ground.marsh.pace", 0.35},
        {"", "weather.sunrise", 18'000},         {"", "weather.sunset", 72'000},
        {"", "platforms.foot.noise", 0},         {"", "platforms.foot.running", 2.2},
        {"units", "tiredness.on", false},        {"units", "tiredness.normal_speed", 1.2},
        {"hazards", "detection.range", 200},     {"hazards", "effect.chance", 0, true},
        {"commands", "formation", "file", true}, {"commands", "spacing", 4}};
    return retired;
}

Problems adoptCurrentDefaults(Json& root, std::span<const RetiredDefault> retired) {
    std::vector<std::string> changed;
    for (const RetiredDefault& setting : retired) {
        const std::string name(split(setting.key, '.').back());
        bool found = false;
        for (Json* owner : ownersIn(root, setting)) {
            if (Json* group = groupOf(*owner, setting.key, false); !setting.keptIfGiven && group != nullptr &&
                                                                   group->contains(name) &&
                                                                   group->at(name) == setting.value) {
                group->erase(name);
                found = true;
            }
        }
        if (found) {
            changed.emplace_back(setting.key);
        }
    }
    if (changed.empty()) {
        return {};
    }
    return {{"",
             "An earlier release saved this file. What it left at its old defaults now has today's: " +
                 listOf(changed, "and") + ". All that the author changed is kept.",
             Severity::Warning}};
}

void keepRetiredDefaults(Json& root, std::span<const RetiredDefault> retired) {
    for (const RetiredDefault& setting : retired) {
        for (Json* owner : ownersIn(root, setting)) {
            if (Json* group = groupOf(*owner, setting.key, true)) {
                group->emplace(std::string(split(setting.key, '.').back()), Json(setting.value));
            }
        }
    }
}

} // namespace defilade
