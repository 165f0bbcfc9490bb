#include "core/export/export.h"

#include "app/cli/command.h"
#include "app/cli/headless.h"
#include "app/cli/render_options.h"
#include "core/base/text.h"
#include "core/interop/msdl/msdl.h"
#include "core/io/replay_file.h"
#include "core/io/scenario_file.h"
#include "core/record/frame.h"
#include "core/report/reports.h"
#include "ui/layers/layer_kind.h"
#include "ui/picture/export_pictures.h"
#include "ui/picture/picture.h"
#include "ui/picture/review_page.h"
#include "ui/picture/video.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace defilade::cli {
namespace {

/// For each ending, those that it takes of the options that suit only some.
std::vector<std::pair<std::string, Names>> optionsByEnding() {
    std::vector<std::pair<std::string, Names>> all;
    for (const ExportFormat& format : exportFormats()) {
        Names& options = all.emplace_back(format.name, Names()).second;
        if (format.hasTables) {
            options.emplace_back("--table");
        }
        if (format.origin != ExportFormat::Origin::Unused) {
            options.emplace_back("--origin");
        }
        if (format.hasSides) {
            options.emplace_back("--side");
        }
        if (format.hasPictures) {
            options.insert(options.end(), {"--layer", "--unit", "--at"});
        }
        if (format.isDis) {
            options.insert(options.end(), {"--dis-version", "--exercise"});
        }
    }
    all.insert(
        all.end(),
        {{".mp4", {"--layer", "--unit", "--width", "--height", "--speed", "--from", "--to", "--follow"}},
         {".png", {"--layer", "--unit", "--width", "--height", "--at"}},
         {".tif", {"--layer", "--unit", "--at"}},
         {".html", {}},
         {".xml", {"--origin", "--at"}}});
    return all;
}

std::string endingOf(const Arguments& arguments) {
    Names known;
    std::map<std::string, Names> endingsByOption;
    for (const auto& [ending, options] : optionsByEnding()) {
        known.push_back(ending);
        for (const std::string& option : options) {
            endingsByOption[option].push_back(ending);
        }
    }
    const Path output = arguments.text("--output");
    const ExportFormat* format = exportFormatFor(output);
    const std::string ending = format != nullptr ? format->name : lowered(output.extension().string());
    if (std::ranges::count(known, ending) == 0) {
        throw BadUsage("--output: The ending of its name says which format to write. Use " + listOf(known) +
                       '.');
    }
    for (const auto& [option, endings] : endingsByOption) {
        if (arguments.has(option) && std::ranges::count(endings, ending) == 0) {
            throw BadUsage(
                fmt::format("{}: This is for {} only. Leave it out.", option, listOf(endings, "and")));
        }
    }
    return ending;
}

Names exportMsdl(const Arguments& arguments) {
    const Path input = arguments.text("REPLAY");
    Scenario scenario;
    if (isReplayFile(input)) {
        const Recording recording = accept(loadReplay(input));
        const TickLength tick = recording.tickLength();
        scenario =
            frameAt(recording,
                    tick.ticksIn(arguments.seconds("--at", 0, tick.secondsAt(recording.end())).value_or(0)))
                .snapshot();
    } else if (arguments.has("--at")) {
        throw BadUsage("--at: This is for a replay. Leave it out.");
    } else {
        scenario = openScenario(arguments, "REPLAY").scenario;
    }
    writeFile(arguments.text("--output"), encodeMsdl(scenario, originOf(arguments).value_or(Degrees())));
    return remarksOnOrigin(scenario.terrain, originOf(arguments).has_value());
}

/// A speed that is given holds throughout.
ui::VideoPacing pacingOf(const Arguments& arguments, const Recording& recording) {
    const TickLength tick = recording.tickLength();
    const double end = tick.secondsAt(recording.end());
    return {arguments.number("--speed", 0.01, 1e6), !arguments.has("--speed"),
            tick.ticksIn(arguments.seconds("--from", 0, end).value_or(0)),
            tick.ticksIn(arguments.seconds("--to", 0, end).value_or(end))};
}

Names exportPictures(const Recording& recording, const std::string& ending, const Arguments& arguments) {
    const Path output = arguments.text("--output");
    if (ending == ".html") {
        ui::saveReviewPage(recording, output, watchProgress);
        return {};
    }
    const std::optional<double> at =
        arguments.seconds("--at", 0, recording.tickLength().secondsAt(recording.end()));
    const Frame frame = frameAt(recording, at ? recording.tickLength().ticksIn(*at) : recording.end());
    RenderOptions shown(arguments, frame);
    const auto& [layers, focus, world] = shown;
    const auto size = [&](int width, int height) {
        return QSize(static_cast<int>(arguments.wholeNumber("--width", 640, 8000).value_or(width)),
                     static_cast<int>(arguments.wholeNumber("--height", 400, 8000).value_or(height)));
    };
    if (ending == ".mp4") {
        ui::VideoOptions options{size(1280, 720), pacingOf(arguments, recording), focus, layers,
                                 watchProgress};
        if (const std::optional<double> across = arguments.number("--follow", 1, 1e7)) {
            options.view = Box().grown(*across / 2);
            options.follows = true;
        }
        ui::saveVideo(recording, output, options);
        return {};
    }
    const ui::LayerKind* named = ui::layerKinds().find(arguments.text("--layer"));
    if (ending == ".tif" && (arguments.all("--layer").size() != 1 || named == nullptr || !named->heatMap)) {
        throw BadUsage(
            "--layer: A GeoTIFF holds one heat map. Name one, such as f-cost, danger or opponent-view.");
    }
    Names warnings = shown.rebuildWorld(recording, frame);
    watchProgress(1);
    if (ending == ".tif") {
        writeFile(output, ui::encodeHeatMap(frame, world.get(), focus, named->name));
    } else {
        ui::savePng(ui::PicturePainter().paint(frame, world.get(), focus, layers, size(1600, 0)), output);
    }
    return warnings;
}

Names exportWithPictures(const Recording& recording, const ExportFormat& format, ExportOptions options,
                         const Arguments& arguments) {
    const TickLength tick = recording.tickLength();
    const Frame frame = frameAt(
        recording, tick.ticksIn(arguments.seconds("--at", 0, tick.secondsAt(recording.end())).value_or(0)));
    RenderOptions shown(arguments, frame);
    if (!arguments.has("--layer")) {
        shown.layers["f-cost"].visible = false;
    }
    Names remarks = shown.rebuildWorld(recording, frame);
    options.pictures = ui::picturesFor(frame, shown.world.get(), shown.focus, shown.layers);
    std::ranges::copy(exportRun(RunParts(recording), format, arguments.text("--output"), options),
                      std::back_inserter(remarks));
    return remarks;
}

Exit doExport(const Arguments& arguments) {
    const std::string ending = endingOf(arguments);
    const Path output = arguments.text("--output");
    const ExportOptions options{
        .anchor = originOf(arguments),
        .table =
            arguments.has("--table")
                ? exportTableNames().at(choiceAmong(exportTableNames(), arguments.text("--table"), "--table"))
                : "",
        .disVersion = static_cast<int>(arguments.wholeNumber("--dis-version", 6, 7).value_or(7)),
        .exercise = static_cast<int>(arguments.wholeNumber("--exercise", 1, 255).value_or(1)),
        .progress = watchProgress,
        .side = sideOf(arguments)};
    catchInterrupts();

    Names remarks;
    const Path input = arguments.text("REPLAY");
    const ExportFormat* format = exportFormats().find(ending);
    if (ending == ".xml") {
        remarks = exportMsdl(arguments);
    } else if (format != nullptr && format->hasPictures) {
        remarks = withoutDisplay(
            [&] { return exportWithPictures(accept(loadReplay(input)), *format, options, arguments); });
    } else if (format != nullptr) {
        remarks = exportRun(accept(RunParts::load(input)), *format, output, options);
    } else {
        remarks =
            withoutDisplay([&] { return exportPictures(accept(loadReplay(input)), ending, arguments); });
    }
    std::ranges::for_each(remarks,
                          [](const std::string& remark) { tell({{"", remark, Severity::Warning}}); });
    arguments.answer(exportReport(output, std::filesystem::file_size(output), remarks),
                     fmt::format("Wrote {}.\n", output.string()));
    return Exit::Done;
}

} // namespace

Command exportCommand() {
    return {
        "export",
        "Write a replay in the format of another tool.",
        {{"REPLAY", "REPLAY", "The run to export; or, for MSDL, a scenario.", Option::Use::Required},
         {"-o,--output", "OUT",
          "The file to write: " + fmt::format("{}", fmt::join(exportFormats().names(), ", ")) +
              ", .mp4, .png, .tif, .html (the notes) or .xml (MSDL).",
          Option::Use::Required},
         {"--table", "NAME", "Only " + listOf(exportTableNames()) + '.'},
         sideOption(),
         originOption(),
         {"--dis-version", "N", "6 or 7 (7)."},
         {"--exercise", "N", "The DIS exercise, from 1 to 255 (1)."},
         {"--layer", "NAME", "As for render. A GeoTIFF holds one heat map.", Option::Use::Repeated},
         {"--unit", "ID", "Whose search and beliefs to show."},
         {"--at", "SECONDS",
          "The moment of a picture or a heat map (the end), or of MSDL or a KMZ's heat maps (the start)."},
         {"--width", "PIXELS", "Of a video (1280) or a picture (1600)."},
         {"--height", "PIXELS", "Of a video (720) or a picture (whatever suits the map)."},
         {"--speed", "N",
          "Simulated seconds for each of a video's (quiet time in 30 s, and contact slowly and close up)."},
         {"--from", "SECONDS", "Where a video begins."},
         {"--to", "SECONDS", "Where it ends."},
         {"--follow", "METRES", "Keep a video's view on the unit, with this much land round it."},
         outsideOption()},
        doExport};
}

} // namespace defilade::cli
