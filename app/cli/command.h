#pragma once

#include "core/base/problem.h"
#include "core/facade/options.h"
#include "core/facade/scenarios.h"
#include "core/gis/locator.h"

#include <functional>

// What the subcommands share. Each declares its options as plain values, so that only main.cpp compiles
// CLI11.
namespace defilade::cli {

enum class Exit : std::uint8_t { Done = 0, Failed = 1, BadUsage = 2 };

/// Ends a command whose problems have been printed.
struct Refused : std::exception {};

struct Option {
    enum class Use : std::uint8_t { Required, Optional, Repeated, Several, Flag };

    std::string names; ///< As in "-o,--output"; without dashes it is positional.
    std::string placeholder;
    std::string help;
    Use use = Use::Optional;
};

/// The values that were given, by the option's last name.
class Arguments : public Options {
public:
    using Options::Options;

    /// Prints `json` if --json was given, and otherwise `words`.
    void answer(const std::string& json, const std::string& words) const;
};

struct Command {
    std::string name; ///< With a space in it, a subcommand of a subcommand.
    std::string help;
    std::vector<Option> options;
    Exit (*run)(const Arguments&);

    bool has(std::string_view optionNames) const {
        return std::ranges::count(options, optionNames, &Option::names) > 0;
    }
    bool writesFiles() const { return has("-o,--output") || has("--replay"); }
};

Command checkCommand();
Command routeCommand();
Command runCommand();
Command verifyCommand();
Command viewshedCommand();
Command renderCommand();
Command exportCommand();
Command forkCommand();
Command compareCommand();
Command noteCommand();
Command joinCommand();
Command feedCommand();
Command msdlCommand();
Command importCommand();
Command generateCommand();
Command packCommand();
Command cardCommand();
Command briefCommand();
Command paceCommand();
Command skyCommand();
Command rulesCommand();
Command whyCommand();
Command askCommand();
Command reachCommand();
Command visibilityCommand();
Command postsCommand();
Command fitCommand();
Command studyCommand();
Command mergeCommand();
Command benchCommand();
Command samplesCommand();
Command settingsCommand();
Command referenceCommand();

std::vector<Command> allCommands();

inline constexpr const char* programSummary = "Checks, runs and draws Defilade scenarios, without a display.";

Option scenarioArgument();
Option setOption();
Option originOption();
Option sideOption();

/// What those options say. They throw BadUsage.
std::optional<Degrees> originOf(const Arguments& arguments);
std::optional<Side> sideOf(const Arguments& arguments);

/// From now on, Ctrl+C and a request to terminate only make interrupted() true.
void catchInterrupts();
bool interrupted();

/// Shows progress on a terminal, and ends the work at Ctrl+C in a way that lets it clear up.
void watchProgress(double share);

/// Prints them to standard error.
void tell(const Problems& problems);

/// Prints its problems, and throws Refused if there is no value.
template <class T>
T accept(Loaded<T> loaded) {
    tell(loaded.problems);
    if (!loaded.value) {
        throw Refused();
    }
    return std::move(*loaded.value);
}

Option outsideOption();

/// What that option says.
Outside outsideOf(const Arguments& arguments);

/// What a command does with a scenario. A replay, a pack and a study's folder each hold a copy.
enum class ScenarioUse : std::uint8_t { Read, Copy };

/// Loads the scenario that the argument `name` gives. Throws Refused or Failure.
ScenarioFile openScenario(const Arguments& arguments, const std::string& name,
                          ScenarioUse use = ScenarioUse::Read);

/// Also applies each --set, and checks the result.
Scenario prepareScenario(const Arguments& arguments, const std::string& name,
                         ScenarioUse use = ScenarioUse::Read);

/// Applies each --set to a scenario that came from `path`, and checks the result. Throws Refused.
Scenario readyToRun(const Scenario& scenario, const Path& path, const std::vector<std::string>& settings);

} // namespace defilade::cli
