#include "app/cli/command.h"
#include "app/cli/headless.h"
#include "app/cli/replay_recorder.h"
#include "core/export/export.h"
#include "core/report/reports.h"
#include "ui/link/link.h"

#include <fmt/format.h>

namespace defilade::cli {
namespace {

std::optional<ui::Endpoint> endpointOf(const Arguments& arguments, const std::string& option,
                                       std::optional<ui::Endpoint> usual) {
    try {
        if (arguments.text(option) == "off") {
            return std::nullopt;
        }
        return arguments.has(option) ? ui::Endpoint::parse(arguments.text(option)) : std::move(usual);
    } catch (const Failure& failure) {
        throw BadUsage(option + ": " + failure.what());
    }
}

ui::LinkSettings linkSettingsOf(const Arguments& arguments) {
    ui::LinkSettings settings;
    const auto whole = [&](const char* option, int lowest, int highest, int& value) {
        value = static_cast<int>(arguments.wholeNumber(option, lowest, highest).value_or(value));
    };
    settings.listen = endpointOf(arguments, "--listen", settings.listen);
    settings.to = endpointOf(arguments, "--to", settings.to);
    whole("--dis-version", 6, 7, settings.header.version);
    whole("--exercise", 1, 255, settings.header.exercise);
    whole("--site", 1, 65'533, settings.header.site);
    whole("--application", 1, 65'533, settings.header.application);
    settings.origin = originOf(arguments).value_or(Degrees());
    dis::Reception& reception = settings.reception;
    if (arguments.has("--as")) {
        reception.side = static_cast<Side>(choiceAmong(sideNames(), arguments.text("--as"), "--as"));
    }
    reception.range = arguments.number("--range", 0, 100'000).value_or(reception.range);
    reception.patience = arguments.number("--time-out", 1, Report::longestPatience);
    return settings;
}

/// Keeps a run to the wall clock, and its link alive meanwhile.
class Pacer {
public:
    Pacer(ui::Link& link, double speed, bool waitForOthers) : link_(&link), speed_(speed) {
        do {
            link.tell({}, false);
            link.receive(waitForOthers ? 100 : 0);
        } while (waitForOthers && link.present() == 0 && !interrupted());
        // Whoever we waited for may have come too late for the last.
        link.repeat({});
        clock_.start();
    }

    void waitUntil(double seconds) {
        const auto left = [&] { return seconds / speed_ * 1000 - static_cast<double>(clock_.elapsed()); };
        do {
            link_->receive(static_cast<int>(std::clamp(std::ceil(left()), 0.0, 100.0)));
        } while (left() > 0 && !interrupted());
    }

private:
    ui::Link* link_;
    double speed_;
    QElapsedTimer clock_;
};

void announceLink(const ui::LinkSettings& settings, const Recording& recording, const Arguments& arguments) {
    for (const std::string& remark :
         remarksOnOrigin(recording.orders.front().scenario->terrain, arguments.has("--origin"))) {
        tell({{"", remark, Severity::Warning}});
    }
    fmt::print(stderr, "In exercise {} as site {}, application {}.{}{} Ctrl+C leaves.\n",
               settings.header.exercise, settings.header.site, settings.header.application,
               settings.to ? " Sending to " + settings.to->text() + '.' : "",
               settings.listen ? " Listening on " + settings.listen->text() + '.' : "");
}

Exit answerForLink(const Arguments& arguments, const Recording& recording, const ui::Link& link) {
    arguments.answer(exerciseReport(recording, link.sent(), link.tally()),
                     runInWords(recording) + link.summary() + '\n');
    tell(Problems(link.trouble().empty() ? 0 : 1, {"", link.trouble()}));
    return link.trouble().empty() ? Exit::Done : Exit::Failed;
}

Exit sendReplay(const Arguments& arguments, ui::LinkSettings settings, double speed,
                std::optional<double> until) {
    if (arguments.has("--set") || arguments.has("--replay")) {
        throw BadUsage("A replay is sent as it is. Leave out --set and --replay, or name a scenario.");
    }
    Recording recording = accept(loadReplay(arguments.text("FILE")));
    const TickLength length = recording.tickLength();
    const Tick end = std::min(recording.end(), until ? length.ticksIn(*until) : recording.end());
    if (!arguments.has("--wait")) {
        settings.listen = std::nullopt;
    }
    ui::Link link(recording, settings);
    announceLink(settings, recording, arguments);
    Pacer pacer(link, speed, arguments.has("--wait"));
    Tick tick;
    while (tick < end && !interrupted()) {
        ++tick.count;
        pacer.waitUntil(length.secondsAt(tick));
        link.tell(tick, true);
    }
    recording.cutAfter(tick);
    return answerForLink(arguments, recording, link);
}

Exit runLinked(const Arguments& arguments, const ui::LinkSettings& settings, double speed,
               std::optional<double> until) {
    Simulation run(std::make_shared<Scenario>(prepareScenario(
        arguments, "FILE", arguments.has("--replay") ? ScenarioUse::Copy : ScenarioUse::Read)));
    const World& world = run.world();
    ReplayRecorder recorder(run, arguments.text("--replay"));
    ui::Link link(run.recording(), settings);
    announceLink(settings, run.recording(), arguments);
    Pacer pacer(link, speed, arguments.has("--wait"));
    while (!world.reached(until) && !interrupted()) {
        run.hear(link.take());
        run.step();
        run.recording(); // The link sends from it.
        recorder.keepUp();
        pacer.waitUntil(world.seconds());
        link.tell(world.now(), true);
    }
    return answerForLink(arguments, recorder.finish(), link);
}

Exit doJoin(const Arguments& arguments) {
    const ui::LinkSettings settings = linkSettingsOf(arguments);
    const double speed = arguments.number("--speed", 0.01, 10'000).value_or(1);
    const std::optional<double> until = arguments.seconds("--until", 0, Scenario::longestRun);
    if (!settings.listen && (!settings.to || arguments.has("--wait"))) {
        throw BadUsage(
            "--listen: With this off, there must be somewhere to send to, and nobody to --wait for.");
    }
    catchInterrupts();
    return withoutDisplay([&] {
        return isReplayFile(arguments.text("FILE")) ? sendReplay(arguments, settings, speed, until)
                                                    : runLinked(arguments, settings, speed, until);
    });
}

} // namespace

Command joinCommand() {
    return {
        "join",
        "Take part in a DIS exercise, with a live run or a replay.",
        {{"FILE", "FILE", "A scenario to run, or a replay to send.", Option::Use::Required},
         {"--to", "ADDRESS:PORT", "Where to send, or off (127.0.0.1:3001)."},
         {"--listen", "ADDRESS:PORT", "Where to receive, or off (127.0.0.1:3000)."},
         {"--wait", "", "Start only once an entity of another simulator is on the map.", Option::Use::Flag},
         {"--exercise", "N", "From 1 to 255 (1)."},
         {"--site", "N", "The first part of our address (1)."},
         {"--application", "N", "The second (chosen at random)."},
         {"--dis-version", "N", "To send: 6 or 7 (7). Both are received."},
         {"--as", "SIDE", "Take every other entity as blue, red or neutral (as its force says)."},
         {"--range", "M", "How far our units take the others to see (1000)."},
         {"--time-out", "SECONDS",
          "After which a silent entity is dropped (12, or 132 for a vehicle in DIS 7)."},
         originOption(),
         {"--speed", "N", "As a multiple of real time, which all in the exercise must share (1)."},
         {"--until", "SECONDS", "Run for exactly this long."},
         {"--replay", "OUT.replay", "Save the run as it goes, with what was received."},
         setOption(),
         outsideOption()},
        doJoin};
}

} // namespace defilade::cli
