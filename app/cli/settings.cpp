#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/scenario/parameters.h"

#include <fmt/format.h>

namespace defilade::cli {
namespace {

template <class Owner>
std::string defaultOf(const Parameter<Owner>& described) {
    if (std::is_same_v<Owner, GroundTraits> || described.required) {
        return described.required ? "required" : "below";
    }
    const std::string value = formatValue(described.get(Owner()));
    return value.empty() || value == "null" || value == "[]" ? "none" : value;
}

template <class Owner>
std::string tableOf(std::string_view heading, std::string_view path) {
    std::string table = fmt::format(
        "\n## {}\n\nWith `--set`: `{}KEY=VALUE`.\n\n| Key | Default | Takes | Meaning |\n|---|---|---|---|\n",
        heading, path);
    for (const Parameter<Owner>& described : parametersOf<Owner>()) {

        table += fmt::format("| `{}` | {} | {} | {} |\n", described.key, defaultOf(described),
                             described.accepted(), described.help);
    }
    return table;
}

std::string groundDefaults() {
    std::string table = "\n| Class | Code in a cover raster | `passable` | `pace` | `exposure` | `height` "
                        "|\n|---|---|---|---|---|---|\n";
    for (const Ground ground : allGrounds) {
        const GroundTraits traits = GroundTable()[ground];
        table += fmt::format("| {} | {} | {} | {} | {} | {} |\n", nameOf(ground), static_cast<int>(ground),
                             traits.passable, traits.pace, traits.exposure, traits.height);
    }
    return table;
}

Exit doSettings(const Arguments& /*arguments*/) {
    fmt::print("# Settings\n\nEvery setting of a scenario, as `defilade-cli settings` prints it. In a file, "
               "each dot of a key is one "
               "level of\nbraces: `sensor.range` is `\"sensor\": {{ \"range\": 800 }}`.\n{}{}{}{}{}",
               tableOf<Scenario>("The scenario", ""), tableOf<Unit>("Each of `units`", "units.ID."),
               tableOf<Hazard>("Each of `hazards`", "hazards.ID."),
               tableOf<GroundTraits>("Each class in `ground`", "ground.CLASS."), groundDefaults());
    return Exit::Done;
}

} // namespace

Command settingsCommand() {
    return {"settings", "List every setting of a scenario, as Markdown.", {}, doSettings};
}

} // namespace defilade::cli
