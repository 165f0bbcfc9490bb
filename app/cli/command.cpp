#include "app/cli/command.h"

#include "core/base/text.h"
#include "core/plans/check_plans.h"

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

void Arguments::answer(const std::string& json, const std::string& words) const {
    fmt::print("{}", has("--json") ? json : words);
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

Option sideOption() {
    return {"--side", "SIDE",
            "Only the units of blue, red or neutral, and what that side knows at the start."};
}

std::optional<Side> sideOf(const Arguments& arguments) {
    if (!arguments.has("--side")) {
        return std::nullopt;
    }
    return static_cast<Side>(choiceAmong(sideNames(), arguments.text("--side"), "--side"));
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

ScenarioFile openScenario(const Arguments& arguments, const std::string& name, ScenarioUse use) {
    ScenarioFile file = accept(loadScenario(arguments.text(name), outsideOf(arguments)));
    if (use == ScenarioUse::Copy) {
        requireAgreement(file, file.path);
    }
    return file;
}

Scenario prepareScenario(const Arguments& arguments, const std::string& name, ScenarioUse use) {
    return readyToRun(openScenario(arguments, name, use).scenario, arguments.text(name),
                      arguments.all("--set"));
}

Scenario readyToRun(const Scenario& scenario, const Path& path, const std::vector<std::string>& settings) {
    Loaded<Scenario> changed = withSettings(scenario, settings, "--set ");
    append(changed.problems, checkWhole(changed.value.value_or(scenario)));
    blame(changed.problems, path.string());
    if (hasErrors(changed.problems)) {
        changed.value.reset();
    }
    return accept(std::move(changed));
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
