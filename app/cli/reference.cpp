// The manual page and the shells' completions, made from what each command declares.
#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/io/schema.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace defilade::cli {
namespace {

bool isPositional(const Option& option) {
    return !option.names.starts_with('-');
}

/// `text` with a backslash before each of `special`.
std::string backslashed(std::string_view text, std::string_view special) {
    std::string result;
    for (const char letter : text) {
        if (special.find(letter) != std::string_view::npos) {
            result += '\\';
        }
        result += letter;
    }
    return result;
}

constexpr std::string_view examples =
    R"(defilade-cli run my.scenario.json --set units.scout.weights.exposure=3 --replay my.replay
defilade-cli export my.replay -o my.gpkg
defilade-cli study my.study.json -o results
)";

std::string manualPage() {
    const auto roff = [](std::string_view text) { return "\\&" + backslashed(text, "\\-"); };
    std::string page =
        fmt::format(".TH DEFILADE\\-CLI 1 \"\" \"Defilade {}\" \"User Commands\"\n"
                    ".SH NAME\ndefilade\\-cli \\- run Defilade scenarios without a display\n"
                    ".SH SYNOPSIS\n.B defilade\\-cli\n.I COMMAND\n.RI [ OPTION ...]\n"
                    ".SH DESCRIPTION\n{}\nResults go to standard output, and messages to standard error.\n"
                    "Brackets at the end of an option's description hold its default.\n"
                    ".SH COMMANDS\n",
                    DEFILADE_VERSION, programSummary);
    for (const Command& command : allCommands()) {
        page += fmt::format(".SS {}\n{}\n", command.name, roff(command.help));
        for (const Option& option : command.options) {
            page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(option.names),
                                roff(isPositional(option) && option.placeholder.find('|') == std::string::npos
                                         ? ""
                                         : option.placeholder),
                                roff(option.help));
        }
    }
    return page +
           ".SH EXIT STATUS\n0 when done, 1 for bad input or a failed check, and 2 for bad usage.\n"
           ".SH ENVIRONMENT\n.TP\n.B DEFILADE_VECTORS\nplain or avx2 holds back the vector instructions. No "
           "result changes.\n"
           ".SH EXAMPLES\n.nf\n" +
           roff(examples) +
           ".fi\n"
           ".SH SEE ALSO\n.BR defilade (1),\nwhich has the whole manual under Help.\n";
}

/// The words that an option takes, if its placeholder lists them.
std::string choicesOf(const Option& option) {
    const std::vector<std::string_view> words = split(option.placeholder, '|');
    return words.size() > 1 ? fmt::format("{}", fmt::join(words, " ")) : "";
}

std::string bashCompletion() {
    std::string names;
    std::string cases;
    std::string options;
    for (const Command& command : allCommands()) {
        const std::vector<std::string_view> name = split(command.name, ' ');
        names += fmt::format("{} ", name.front());
        cases +=
            name.size() > 1 ? fmt::format("    {0}:{0}:*) words='{1}' ;;\n", name.front(), name.back()) : "";
        options += fmt::format("    {}:*:-*) words='--help", name.front());
        for (const Option& option : command.options) {
            const std::string_view last = split(option.names, ',').back();
            if (!isPositional(option)) {
                options += fmt::format(" {}", last);
            }
            if (const std::string choices = choicesOf(option); !choices.empty()) {
                cases += fmt::format("    {}:{}:*) words='{}' ;;\n", name.front(),
                                     isPositional(option) ? name.back() : last, choices);
            }
        }
        options += "' ;;\n";
    }
    return fmt::format(R"(_defilade_cli() {{
    local words=
    case ${{COMP_WORDS[1]}}:$3:$2 in
{}{}    esac
    ((COMP_CWORD > 1)) || words='{}--help --version'
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _defilade_cli defilade-cli
)",
                       options, cases, names);
}

std::string zshCompletion() {
    const auto quoted = [](std::string_view text) { return backslashed(text, "\"$`\\[]:"); };
    std::string names;
    std::string cases;
    for (const Command& command : allCommands()) {
        const std::vector<std::string_view> name = split(command.name, ' ');
        names += fmt::format("    \"{}:{}\"\n", name.front(), quoted(command.help));
        cases += fmt::format("{}) _arguments{}", name.front(),
                             name.size() > 1 ? fmt::format(" ':kind:({})'", name.back()) : "");
        for (const Option& option : command.options) {
            const std::string choices = choicesOf(option);
            const std::string value = fmt::format(":{}:{}", quoted(option.placeholder),
                                                  choices.empty() ? "_files" : '(' + choices + ')');
            const bool many = option.use == Option::Use::Repeated || option.use == Option::Use::Several;
            for (const std::string_view spelling : split(option.names, ',')) {
                cases += fmt::format(
                    " \\\n    \"{}{}{}\"", many ? "*" : "",
                    isPositional(option) ? "" : fmt::format("{}[{}]", spelling, quoted(option.help)),
                    option.use == Option::Use::Flag ? "" : value);
            }
        }
        cases += " --help ;;\n";
    }
    return fmt::format(R"(#compdef defilade-cli
local -a names=(
{})
if ((CURRENT == 2)); then
    _describe command names
    return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                       names, cases);
}

Exit doReference(const Arguments& arguments) {
    const std::array writers{scenarioSchema, studySchema, manualPage, bashCompletion, zshCompletion};
    fmt::print("{}", writers.at(choiceAmong({"scenario-schema", "study-schema", "man", "bash", "zsh"},
                                            arguments.text("KIND"), "KIND"))());
    return Exit::Done;
}

} // namespace

Command referenceCommand() {
    return {"reference",
            "Print a JSON Schema, the manual page, or the completions for a shell.",
            {{"KIND", "scenario-schema|study-schema|man|bash|zsh", "Which to print.", Option::Use::Required}},
            doReference};
}

} // namespace defilade::cli
