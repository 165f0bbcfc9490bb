#include "core/scenario/setting_words.h"

#include "core/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

namespace defilade {
namespace {

std::string changeInWords(const Setting& setting, const Value& before) {
    const Point* from = std::get_if<Point>(&before);
    if (const Point* to = std::get_if<Point>(&setting.value); from != nullptr && to != nullptr) {
        return "moved by " + formatDistance(distance(*from, *to));
    }
    if (const Polyline* line = std::get_if<Polyline>(&setting.value)) {
        return line->empty()
                   ? "removed"
                   : fmt::format("redrawn, with {} {}", line->size(), line->size() == 1 ? "point" : "points");
    }
    const auto words = [&](const Value& value) {
        const double* speed = setting.description.unit == "m/s" ? std::get_if<double>(&value) : nullptr;
        return speed != nullptr ? fmt::format("{:.1f} km/h", *speed * 3.6) : valueWithUnit(setting, value);
    };
    return std::holds_alternative<std::monostate>(before)
               ? "set to " + words(setting.value)
               : "from " + words(before) + " to " + words(setting.value);
}

} // namespace

std::vector<std::string> trailOf(const Setting& setting) {
    std::vector<std::string> trail;
    if (!setting.owner.empty()) {
        trail.push_back(setting.list == Setting::groups ? "All of " + setting.owner : setting.owner);
    }
    for (const std::string_view part : split(setting.description.key, '.')) {
        std::string& word = trail.emplace_back(part);
        word.front() = static_cast<char>(std::toupper(word.front()));
    }
    trail.back() = setting.description.label;
    return trail;
}

std::string titleOf(const Setting& setting) {
    return fmt::format("{}", fmt::join(trailOf(setting), " ▸ "));
}

std::string valueWithUnit(const Setting& setting, const Value& value) {
    const bool measured = std::holds_alternative<double>(value) && !setting.description.unit.empty();
    const std::string text = formatValue(value);
    if (measured) {
        return text + ' ' + setting.description.unit;
    }
    return text.empty() || std::holds_alternative<std::monostate>(value) ? "none" : text;
}

Setting settingAt(const std::vector<Setting>& settings, const std::string& path) {
    const auto found = std::ranges::find(settings, path, &Setting::path);
    return found != settings.end()
               ? *found
               : Setting{.path = path,
                         .description = {.key = "unknown", .label = path, .kind = Description::Kind::Text}};
}

std::vector<std::string> settingsChanged(const Scenario& before, const Scenario& after) {
    std::map<std::string, Value> old;
    for (Setting& setting : settingsOf(before)) {
        old.emplace(std::move(setting.path), std::move(setting.value));
    }
    std::vector<std::string> changes;
    for (const Setting& setting : settingsOf(after)) {
        if (const auto was = old.find(setting.path); was != old.end() && was->second != setting.value &&
                                                     !setting.isOfSeveral() && !setting.description.alias) {
            changes.push_back(titleOf(setting) + ' ' + changeInWords(setting, was->second));
        }
    }
    return changes;
}

} // namespace defilade
