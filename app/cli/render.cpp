#include "app/cli/command.h"
#include "app/cli/headless.h"
#include "app/cli/render_options.h"
#include "core/base/text.h"
#include "core/io/replay_file.h"
#include "core/record/frame.h"
#include "core/record/run.h"
#include "core/report/reports.h"
#include "ui/picture/picture.h"

#include <fmt/format.h>

namespace defilade::cli {
namespace {

Recording recordingFor(const Arguments& arguments, std::optional<double> at) {
    const Path file = arguments.text("FILE");
    if (!isReplayFile(file)) {
        return runThrough(std::make_shared<Scenario>(prepareScenario(arguments, "FILE")), at.value_or(0));
    }
    if (arguments.has("--set")) {
        throw BadUsage(
            "--set: A replay shows what happened, and cannot be changed. Render its scenario instead.");
    }
    return accept(loadReplay(file));
}

Exit doRender(const Arguments& arguments) {
    const auto perspective = static_cast<ui::Perspective>(
        arguments.has("--view") ? choiceAmong({"both", "belief", "truth"}, arguments.text("--view"), "--view")
                                : 0);
    layersNamed(arguments.all("--layer")); // A wrong name is refused before anything is run.
    const std::optional<double> at = arguments.seconds("--at", 0, Scenario::longestRun);
    const int width = static_cast<int>(arguments.wholeNumber("--width", 640, 8000).value_or(1600));
    const int height = static_cast<int>(arguments.wholeNumber("--height", 400, 8000).value_or(0));
    const Path output = arguments.text("--output");

    const Recording recording = recordingFor(arguments, at);
    const Tick wanted = at ? recording.tickLength().ticksIn(*at) : recording.end();
    const Frame frame = frameAt(recording, wanted);
    if (wanted > recording.end()) {
        tell({{"--at", fmt::format("The replay ends at {} s, so that is what is drawn.", frame.seconds),
               Severity::Warning}});
    }
    RenderOptions shown(arguments, frame, perspective);
    for (const std::string& warning : shown.rebuildWorld(recording, frame)) {
        tell({{"", warning, Severity::Warning}});
    }

    const QImage image = withoutDisplay([&] {
        return ui::PicturePainter().paint(frame, shown.world.get(), shown.focus, shown.layers,
                                          {width, height}, nullptr, perspective);
    });
    ui::savePng(image, output);
    arguments.answer(renderReport(output, image.width(), image.height(), frame.seconds),
                     fmt::format("Wrote {}.\n", output.string()));
    return Exit::Done;
}

} // namespace

Command renderCommand() {
    return {
        "render",
        "Draw a scenario or a replay as a PNG.",
        {{"FILE", "FILE", "A scenario or a replay.", Option::Use::Required},
         {"--layer", "NAME", "Show this besides the map. May be repeated. Use " + listOf(layerNames()) + '.',
          Option::Use::Repeated},
         {"--at", "SECONDS", "The moment to draw (a scenario's start, or a replay's end)."},
         {"--unit", "ID", "Whose search and beliefs to show (the first unit with a goal)."},
         {"--view", "NAME", "Only what that unit believes (belief), only what is so (truth), or both."},
         {"--width", "PIXELS", "The picture's width (1600)."},
         {"--height", "PIXELS", "Its height (whatever suits the map)."},
         {"-o,--output", "OUT.png", "The picture to write.", Option::Use::Required},
         setOption(),
         outsideOption()},
        doRender};
}

} // namespace defilade::cli
