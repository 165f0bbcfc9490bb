#include "ui/panels/shown_settings.h"

namespace defilade::ui {

std::optional<double> estimateOf(const std::string& key, const Scenario& owner,
                                 const Scenario& /*scenario*/) {
    return key == "heat.wbgt_f" ? std::optional(std::round(owner.wbgtAt(0, false))) : std::nullopt;
}

std::optional<double> estimateOf(const std::string& key, const Unit& unit, const Scenario& scenario) {
    return key == "speed" ? std::optional(scenario.platforms[unit.platform].speed) : std::nullopt;
}

std::optional<double> estimateOf(const std::string& key, const Hazard& hazard, const Scenario& /*scenario*/) {
    return key == "effect.harm" ? std::optional(hazard.harmRange()) : std::nullopt;
}

std::optional<double> estimateOf(const std::string& key, const Graphic& graphic,
                                 const Scenario& /*scenario*/) {
    if (!key.starts_with("delay.")) {
        return std::nullopt;
    }
    return graphic.delayOf(key == "delay.explosive" ? Breach::Explosive : Breach::Mechanical);
}

std::optional<double> estimateOf(const std::string& key, const Way& way, const Scenario& /*scenario*/) {
    return key == "depth" ? way.depthOrUsual() : way.widthOrUsual();
}

Parameter<Unit> withRangeInMetres(Parameter<Unit> setting, const Scenario& scenario) {
    std::function<double(const Unit&)> whole;
    if (setting.key == "sensor.night") {
        whole = [](const Unit& unit) { return unit.sensor.range; };
        setting.help = "How far the naked eye sees in the dark. It keeps its proportion to the range by day.";
    } else if (setting.key == "sensor.hearing") {
        whole = [footfall = scenario.platforms[Platform::Foot].noise](const Unit& /*unit*/) {
            return footfall;
        };
        setting.label = "Hears a walker at";
        setting.help = "It hears vehicles and explosions farther off, in proportion. With 0 it is deaf.";
    } else {
        return setting;
    }
    const Parameter<Unit> share = setting;
    setting.unit = "m";
    setting.highest = 1e6;
    setting.sliderEnd = 0;
    setting.get = [=](const Unit& unit) {
        return Value(std::round(10 * std::get<double>(share.get(unit)) * whole(unit)) / 10);
    };
    setting.set = [=](Unit& unit, const Value& value) {
        if (whole(unit) > 0) {
            share.set(unit, std::min(share.highest, std::get<double>(value) / whole(unit)));
        }
    };
    return setting;
}

} // namespace defilade::ui
