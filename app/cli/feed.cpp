#include "app/cli/command.h"
#include "app/cli/headless.h"
#include "core/export/export.h"
#include "core/facade/simulation.h"
#include "core/io/replay_file.h"
#include "core/report/reports.h"
#include "ui/link/tak_feed.h"

#include <QThread>

#include <fmt/format.h>

namespace defilade::cli {
namespace {

/// The moment that many seconds in; or the last, if that is sooner.
using FrameSource = std::function<Frame(double seconds)>;

FrameSource framesOf(const Arguments& arguments, std::optional<double> until) {
    if (isReplayFile(arguments.text("FILE"))) {
        if (arguments.has("--set")) {
            throw BadUsage("A replay is sent as it is. Leave out --set, or name a scenario.");
        }
        return [run = accept(loadReplay(arguments.text("FILE")))](double seconds) {
            return frameAt(run, run.tickLength().ticksIn(seconds));
        };
    }
    return [until, run = Simulation(std::make_shared<Scenario>(prepareScenario(arguments, "FILE")))](
               double seconds) mutable {
        while (!run.world().reached(until) && !run.world().reached(seconds) && !interrupted()) {
            run.step();
        }
        return frameAt(run.recording(), run.world().now());
    };
}

Exit doFeed(const Arguments& arguments) {
    ui::FeedSettings settings{.tcp = arguments.has("--tcp"),
                              .side = sideOf(arguments),
                              .origin = originOf(arguments).value_or(Degrees())};
    try {
        settings.to = ui::Endpoint::parse(arguments.text("--to"));
    } catch (const Failure& failure) {
        throw BadUsage(std::string("--to: ") + failure.what());
    }
    const double speed = arguments.number("--speed", 0.01, 10'000).value_or(1);
    const std::optional<double> until = arguments.seconds("--until", 0, Scenario::longestRun);
    const FrameSource frames = framesOf(arguments, until);
    catchInterrupts();
    return withoutDisplay([&] {
        const ScenarioPtr scenario = frames(0).scenario;
        for (const std::string& remark : remarksOnOrigin(scenario->terrain, arguments.has("--origin"))) {
            tell({{"", remark, Severity::Warning}});
        }
        fmt::print(stderr, "Sending to {}, marked as an exercise. Ctrl+C stops.\n", settings.to.text());
        ui::TakFeed feed(scenario->terrain, settings);
        feed.flush();
        const TickLength tick{scenario->tick};
        QElapsedTimer clock;
        clock.start();
        double reached = 0;
        for (int second = 0; !interrupted() && feed.trouble().empty(); ++second) {
            const double wanted = std::min(second * speed, until.value_or(Scenario::longestRun));
            const Frame frame = frames(wanted);
            QThread::msleep(std::max<qint64>(0, 1000LL * second - clock.elapsed()));
            feed.tell(frame, true);
            feed.flush();
            reached = frame.seconds;
            if (frame.tick < tick.ticksIn(wanted) || wanted == until) {
                break;
            }
        }
        if (!feed.trouble().empty()) {
            throw Failure(feed.trouble());
        }
        arguments.answer(feedReport(feed.sent(), reached), fmt::format("Sent {} messages.\n", feed.sent()));
        return Exit::Done;
    });
}

} // namespace

Command feedCommand() {
    return {"feed",
            "Send a run or a replay to ATAK as it plays, marked as an exercise.",
            {{"FILE", "FILE", "A scenario to run, or a replay.", Option::Use::Required},
             {"--to", "ADDRESS:PORT", "A phone or a TAK server.", Option::Use::Required},
             {"--tcp", "", "Connect, as a server needs, instead of sending datagrams.", Option::Use::Flag},
             sideOption(),
             {"--speed", "N", "Simulated seconds for each real one (1)."},
             {"--until", "SECONDS", "Stop then."},
             originOption(),
             setOption(),
             outsideOption()},
            doFeed};
}

} // namespace defilade::cli
