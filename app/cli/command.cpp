#include "app/cli/command.h"

#include "core/base/text.h"
#include "core/io/rules_file.h"
#include "core/plans/check_plans.h"
#include "core/scenario/parameters.h"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

namespace defilade::cli {
namespace {

std::atomic<bool>& interruptFlag() {
    static std::atomic<bool> flag;
    return flag;
}

} // namespace

std::optional<double> Arguments::number(const std::string& name, double lowest, double highest) const {
    // A moment of a run may be given as the commands print it.
    const bool clock = (name == "--at" || name == "--until" || name == "--from" || name == "--to") &&
                       std::ranges::count(text(name), ':') == 2;
    const std::optional<double> value = clock ? parseSpan(text(name)) : parseNumber(text(name));
    if (has(name) && (!value || *value < lowest || *value > highest)) {
        throw BadUsage(fmt::format("{}: {} is not allowed here. Use a number from {} to {}.", name,
                                   inQuotes(text(name)), lowest, highest));
    }
    return value;
}

std::optional<double> Arguments::wholeNumber(const std::string& name, double lowest, double highest) const {
    const std::optional<double> value = number(name, lowest, highest);
    if (value && *value != std::floor(*value)) {
        throw BadUsage(
            fmt::format("{}: {} is not allowed here. Use a whole number.", name, inQuotes(text(name))));
    }
    return value;
}

void Arguments::answer(const std::string& json, const std::string& words) const {
    fmt::print("{}", has("--json") ? json : words);
}

std::size_t choiceAmong(const std::vector<std::string>& names, std::string_view word,
                        std::string_view option) {
    const auto found = std::ranges::find(names, lowered(trimmed(word)));
    if (found == names.end()) {
        throw BadUsage(
            fmt::format("{}: {} is not allowed here. Use {}.", option, inQuotes(word), listOf(names)));
    }
    return found - names.begin();
}

Point placeOf(const Arguments& arguments, const std::string& option) {
    const std::string text = arguments.text(option);
    const std::vector<std::string_view> parts = split(text, ',');
    const std::optional<double> x = parseNumber(parts.front());
    const std::optional<double> y = parseNumber(parts.back());
    if (parts.size() != 2 || !x || !y) {
        throw BadUsage(fmt::format("{}: {} is not a position. Write X,Y in the terrain's metres.", option,
                                   inQuotes(text)));
    }
    return {*x, *y};
}

Option scenarioArgument() {
    return {"SCENARIO", "FILE", "A scenario file, or a pack.", Option::Use::Required};
}

Option setOption() {
    return {"--set", "PATH=VALUE", "Change a setting, as in units.scout.weights.exposure=3. May be repeated.",
            Option::Use::Repeated};
}

Option originOption() {
    return {"--origin", "LAT,LON", "Where to put the middle of a map that has no place on the earth (0,0)."};
}

std::optional<Degrees> originOf(const Arguments& arguments) {
    const std::string text = arguments.text("--origin");
    const std::vector<std::string_view> halves = split(text, ',');
    const std::optional<double> latitude =
        halves.size() == 2 ? parseNumber(trimmed(halves[0])) : std::nullopt;
    const std::optional<double> longitude = latitude ? parseNumber(trimmed(halves[1])) : std::nullopt;
    if (latitude && longitude && std::abs(*latitude) <= 90 && std::abs(*longitude) <= 180) {
        return Degrees{*latitude, *longitude};
    }
    if (arguments.has("--origin")) {
        throw BadUsage("--origin: " + inQuotes(text) +
                       " is not a latitude and a longitude. Write them as in 51.2,-1.8.");
    }
    return std::nullopt;
}

void catchInterrupts() {
    interruptFlag() = false;
    for (const int signal : {SIGINT, SIGTERM}) {
        static_cast<void>(std::signal(signal, [](int /*signal*/) { interruptFlag() = true; }));
    }
}

bool interrupted() {
    return interruptFlag();
}

void tell(const Problems& problems) {
    for (const Problem& problem : problems) {
        fmt::print(stderr, "{}: {}\n", problem.severity == Severity::Error ? "error" : "warning",
                   problem.text());
    }
}

Option outsideOption() {
    return {"--allow-outside", "",
            "Agree to the files that it names outside its own folder: they may be copied into the "
            "output, and quoted in errors.",
            Option::Use::Flag};
}

Outside outsideOf(const Arguments& arguments) {
    return arguments.has("--allow-outside") ? Outside::Agreed : Outside::NotAgreed;
}

void requireAgreement(const ScenarioFile& file, const Path& named) {
    Names names;
    for (const Path& path : file.unagreed) {
        names.push_back(std::filesystem::weakly_canonical(path).string());
    }
    if (!names.empty()) {
        throw Failure(
            fmt::format("{} uses files outside its own folder, and the output would hold a copy of them: {}. "
                        "If you agree to that, give --allow-outside.",
                        named.string(), listOf(names, "and")));
    }
}

ScenarioFile openScenario(const Arguments& arguments, const std::string& name, ScenarioUse use) {
    ScenarioFile file = accept(loadScenario(arguments.text(name), outsideOf(arguments)));
    if (use == ScenarioUse::Copy) {
        requireAgreement(file, file.path);
    }
    return file;
}

Scenario prepareScenario(const Arguments& arguments, const std::string& name, ScenarioUse use) {
    return withSettings(openScenario(arguments, name, use).scenario, arguments.text(name),
                        arguments.all("--set"));
}

Scenario withSettings(Scenario scenario, const Path& path, const std::vector<std::string>& settings) {
    Problems problems;
    for (const std::string& setting : settings) {
        if (constexpr std::string_view rules = "rules="; setting.starts_with(rules)) {
            scenario.rules = accept(loadRules(setting.substr(rules.size())));
        } else if (std::optional<Problem> problem = applySetting(scenario, setting)) {
            problem->where = "--set " + problem->where;
            problems.push_back(*problem);
        }
    }
    append(problems, checkWhole(scenario));
    blame(problems, path.string());
    return accept<Scenario>(
        {hasErrors(problems) ? std::nullopt : std::optional(std::move(scenario)), problems});
}

const Unit& unitNamed(const Scenario& scenario, const std::string& name) {
    if (const Unit* unit = scenario.find(UnitId{name})) {
        return *unit;
    }
    throw Failure(fmt::format("--unit: There is no unit called {}. {}", inQuotes(name),
                              suggestion(name, namesOf(scenario.units))));
}

void watchProgress(double share) {
    if (interrupted()) {
        throw Failure("The export was cancelled. Nothing was written.");
    }
    if (::isatty(STDERR_FILENO) != 0) {
        fmt::print(stderr, "{:3.0f}%\r", 100 * share);
    }
}

} // namespace defilade::cli
