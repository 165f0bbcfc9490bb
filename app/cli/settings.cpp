#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/scenario/parameters.h"
#include "core/study/study.h"

#include <fmt/format.h>

#include <map>

namespace defilade::cli {
namespace {

template <class Owner>
std::string defaultOf(const Parameter<Owner>& described) {
    if (std::is_same_v<Owner, GroundTraits> || std::is_same_v<Owner, PlatformTraits> || described.required) {
        return described.required ? "required" : "";
    }
    const std::string value = formatValue(described.get(Owner()));
    return value == "null" || value == "[]" ? "" : value;
}

std::string rangeOf(const Description& described) {
    using Kind = Description::Kind;
    static const std::map<Kind, std::string> inShort{
        {Kind::Flag, "flag"},   {Kind::Name, "name"},           {Kind::NameList, "names"},
        {Kind::Place, "place"}, {Kind::OptionalPlace, "place"}, {Kind::Places, "places"}};
    if (!described.numeric()) {
        return inShort.contains(described.kind) ? inShort.at(described.kind) : described.accepted();
    }
    return fmt::format("{}{}{}{}{}{}", described.kind == Kind::Integer ? "whole, " : "", described.lowest,
                       described.lowest < 0 ? " to " : "–", described.highest,
                       described.unit.empty() ? "" : " ", described.unit);
}

template <class Owner>
std::string tableOf(std::string_view heading, std::string_view path) {
    std::string table =
        fmt::format("\n## {}\n\n{}| Key | Default | Takes | Meaning |\n|---|---|---|---|\n", heading,
                    path == "-" ? "" : fmt::format("With `--set`: `{}KEY=VALUE`.\n\n", path));
    // Settings that differ only in their keys share a row.
    std::vector<std::pair<std::string, std::string>> rows;
    for (const Parameter<Owner>& described : parametersOf<Owner>()) {
        const std::string rest =
            fmt::format("{} | {} | {}", defaultOf(described), rangeOf(described), described.help);
        if (const auto same = std::ranges::find(rows, rest, &std::pair<std::string, std::string>::second);
            same != rows.end()) {
            same->first += ", `" + described.key + '`';
        } else {
            rows.emplace_back('`' + described.key + '`', rest);
        }
    }
    for (const auto& [keys, rest] : rows) {
        table += fmt::format("| {} | {} |\n", keys, rest);
    }
    return table;
}

/// A row for each of `names`, with the defaults that `rowAt(its place)` holds.
template <class RowAt>
std::string defaultsOf(const std::vector<std::string>& names, RowAt rowAt) {
    const auto& parameters = parametersOf<decltype(rowAt(0))>();
    std::string head = "\n| |";
    std::string table = "\n|---|";
    for (const Description& described : parameters) {
        head += " `" + described.key + "` |";
        table += "---|";
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        table += "\n| " + names[i] + " |";
        for (const auto& described : parameters) {
            table += ' ' + formatValue(described.get(rowAt(i))) + " |";
        }
    }
    return head + table + '\n';
}

Exit doSettings(const Arguments& /*arguments*/) {
    fmt::print("# Settings\n\nEvery setting of a scenario, as `defilade-cli settings` prints it. In a file, "
               "each dot of a key is one "
               "level of\nbraces: `sensor.range` is `\"sensor\": {{ \"range\": 800 }}`. A flag is true or "
               "false, and a place is `[x, y]` in metres.\n");
    for (const std::string& part :
         {tableOf<Scenario>("The scenario", ""), tableOf<Unit>("Each of `units`", "units.ID."),
          tableOf<Waypoint>("Each of a unit's `waypoints`", "units.ID.waypoints[0]."),
          tableOf<Pin>("Each of a unit's `pinned`", "-"), tableOf<Hazard>("Each of `hazards`", "hazards.ID."),
          tableOf<Graphic>("Each of `graphics`", "graphics.ID."), tableOf<Way>("Each of `ways`", "ways.ID."),
          tableOf<defilade::Command>("Each of `commands`", "commands.ID."),
          tableOf<Tuning>("Each behaviour of each of `tasks`", "tasks.TASK.BEHAVIOUR."),
          tableOf<GroundTraits>("Each class in `ground`", "ground.CLASS."),
          defaultsOf(groundNames(), [](std::size_t i) { return GroundTable()[allGrounds.at(i)]; }),
          tableOf<PlatformTraits>("Each of `platforms`", "platforms.NAME."),
          defaultsOf(platformNames(), [](std::size_t i) { return PlatformTable()[allPlatforms.at(i)]; }),
          tableOf<Study>("A study", "-"), tableOf<Sweep>("Each of a study's `sweeps`", "-"),
          tableOf<Scatter>("Each of its `scatter`", "-"),
          tableOf<Published>("Each of its `published`", "-")}) {
        fmt::print("{}", part);
    }
    return Exit::Done;
}

} // namespace

Command settingsCommand() {
    return {"settings", "List every setting of a scenario, as Markdown.", {}, doSettings};
}

} // namespace defilade::cli
