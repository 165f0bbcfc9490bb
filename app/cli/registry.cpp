#include "app/cli/command.h"

namespace defilade::cli {

std::vector<Command> allCommands() {
    std::vector<Command> commands{checkCommand(),    routeCommand(),  runCommand(),      verifyCommand(),
                                  viewshedCommand(), renderCommand(), exportCommand(),   forkCommand(),
                                  compareCommand(),  noteCommand(),   joinCommand(),     feedCommand(),
                                  msdlCommand(),     importCommand(), generateCommand(), packCommand(),
                                  cardCommand(),     briefCommand(),  paceCommand(),     skyCommand(),
                                  rulesCommand(),    whyCommand(),    reachCommand(),    visibilityCommand(),
                                  postsCommand(),    fitCommand(),    askCommand(),      studyCommand(),
                                  mergeCommand(),    benchCommand(),  samplesCommand()};
    for (Command& command : commands) {
        if (command.writesFiles() && command.name != "samples") {
            command.options.push_back({"--force", "",
                                       "Replace the output even if it is an input, a file of another kind, a "
                                       "replay with notes, or a scenario that has been worked on.",
                                       Option::Use::Flag});
        }
        command.options.push_back({"--json", "", "Print the result as one JSON value.", Option::Use::Flag});
    }
    // These print documents.
    commands.insert(commands.end(), {settingsCommand(), referenceCommand()});
    return commands;
}

} // namespace defilade::cli
