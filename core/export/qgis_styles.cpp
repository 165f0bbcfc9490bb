#include "core/export/qgis_styles.h"

#include "core/files/quoting.h"
#include "core/interop/shade.h"

#include <fmt/format.h>

namespace defilade {
namespace {

using Properties = std::vector<std::pair<std::string, std::string>>;

std::string qgisSymbol(int number, std::string_view type, std::string_view layer,
                       const Properties& properties) {
    std::string options;
    for (const auto& [name, value] : properties) {
        options += fmt::format(R"(<Option type="QString" name="{}" value="{}"/>)", name, value);
    }
    return fmt::format(
        R"(<symbol name="{}" type="{}" alpha="1"><layer class="{}" enabled="1"><Option type="Map">{}</Option></layer></symbol>)",
        number, type, layer, options);
}

std::string singleSymbol(const std::string& symbol) {
    return R"(<renderer-v2 type="singleSymbol"><symbols>)" + symbol + "</symbols></renderer-v2>";
}

std::string bySide(const std::string& table, const Scenario& scenario) {
    std::string categories;
    std::string symbols;
    for (const Side side : {Side::Blue, Side::Red, Side::Neutral}) {
        const auto [red, green, blue] = shadeOf(scenario.affiliationOf(side));
        const std::string colour = fmt::format("{},{},{},255", red, green, blue);
        const int number = static_cast<int>(side);
        categories += fmt::format(R"(<category value="{}" label="{}" symbol="{}" render="true"/>)",
                                  nameOf(side), escaped(scenario.titleOf(side)), number);
        symbols += table == "tracks" ? qgisSymbol(number, "marker", "SimpleMarker",
                                                  {{"color", colour}, {"outline_style", "no"}, {"size", "1"}})
                                     : qgisSymbol(number, "line", "SimpleLine",
                                                  {{"line_color", colour},
                                                   {"line_width", table == "routes" ? "0.2" : "0.7"},
                                                   {"line_style", table == "routes" ? "dash" : "solid"}});
    }
    return fmt::format(
        R"(<renderer-v2 type="categorizedSymbol" attr="side"><categories>{}</categories><symbols>{}</symbols></renderer-v2>)",
        categories, symbols);
}

} // namespace

std::string qgisStyleOf(const std::string& table, const Scenario& scenario) {
    std::string renderer = bySide(table, scenario);
    if (table == "events") {
        renderer = singleSymbol(qgisSymbol(
            0, "marker", "SimpleMarker", {{"name", "diamond"}, {"color", "255,193,7,255"}, {"size", "2.2"}}));
    } else if (table == "graphics") {
        renderer = singleSymbol(
            qgisSymbol(0, "line", "SimpleLine", {{"line_color", "40,40,40,255"}, {"line_width", "0.5"}}));
    } else if (table == "danger_areas") {
        renderer = singleSymbol(qgisSymbol(
            0, "fill", "SimpleFill",
            {{"color", "208,40,48,70"}, {"outline_color", "208,40,48,255"}, {"outline_width", "0.5"}}));
    }
    return R"(<!DOCTYPE qgis><qgis version="3.22" styleCategories="Symbology|Temporal">)"
           R"(<temporal enabled="1" mode="2" startField="start" endField="end" limitMode="1"/>)" +
           renderer + "</qgis>";
}

} // namespace defilade
