#include "app/cli/command.h"
#include "app/cli/output_guard.h"
#include "core/base/parallel.h"
#include "core/files/installation.h"

#include <CLI/CLI.hpp>

#include <csignal>

namespace defilade::cli {
namespace {

CLI::App* declare(CLI::App& program, const Command& command) {
    const std::size_t space = command.name.find(' ');
    CLI::App* parser = program.add_subcommand(command.name.substr(0, space), command.help);
    if (space != std::string::npos) {
        parser = parser->require_subcommand(1)->add_subcommand(command.name.substr(space + 1), command.help);
    }
    for (const Option& option : command.options) {
        if (option.use == Option::Use::Flag) {
            parser->add_flag(option.names, option.help);
        } else if (option.use == Option::Use::Several) {
            parser->add_option(option.names)
                ->description(option.help)
                ->type_name(option.placeholder)
                ->required()
                ->expected(1, -1)
                ->allow_extra_args();
        } else {
            const bool repeated = option.use == Option::Use::Repeated;
            parser->add_option(option.names)
                ->description(option.help)
                ->type_name(option.placeholder)
                ->required(option.use == Option::Use::Required)
                ->multi_option_policy(repeated ? CLI::MultiOptionPolicy::TakeAll
                                               : CLI::MultiOptionPolicy::Throw);
        }
    }
    return parser;
}

Exit dispatch(int argc, char** argv) {
    CLI::App program(programSummary, "defilade-cli");
    program.set_version_flag("--version", DEFILADE_VERSION);
    program.require_subcommand(0, 1);
    std::vector<std::pair<Command, CLI::App*>> commands;
    for (const Command& command : allCommands()) {
        commands.emplace_back(command, declare(program, command));
    }
    try {
        program.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? Exit::Done : Exit::BadUsage;
    }
    for (const auto& [command, parser] : commands) {
        if (parser->parsed()) {
            const CLI::App* given = parser;
            const Arguments arguments(
                [given](const std::string& name) { return given->get_option(name)->results(); });
            std::optional<OutputGuard> guard;
            if (!command.has("--force") || !arguments.has("--force")) {
                guard.emplace();
            }
            return command.run(arguments);
        }
    }
    std::cerr << program.help();
    return Exit::BadUsage;
}

Exit dispatchSafely(int argc, char** argv) {
    // Past a limit on the size of files, a write must fail as on a full disk, and not end the program.
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    try {
        const Exit exit = dispatch(argc, argv);
        if (std::fflush(stdout) != 0) {
            throw Failure("The result could not be written to standard output.");
        }
        return exit;
    } catch (const Refused&) {
        return Exit::Failed;
    } catch (const BadUsage& error) {
        std::cerr << "error: " << error.what() << "\nRun with --help for more information.\n";
        return Exit::BadUsage;
    } catch (const std::bad_alloc&) {
        std::cerr << "error: There is not enough memory. Use a smaller or coarser map.\n";
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
    }
    return Exit::Failed;
}

} // namespace
} // namespace defilade::cli

int main(int argc, char** argv) {
    defilade::useBundledData();
    defilade::keepFreedMemory();
    return static_cast<int>(defilade::cli::dispatchSafely(argc, argv));
}
