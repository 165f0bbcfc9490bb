// The commands fork and compare.
#include "core/record/fork.h"

#include "app/cli/command.h"
#include "app/cli/headless.h"
#include "core/base/text.h"
#include "core/io/replay_file.h"
#include "core/record/frame.h"
#include "core/report/reports.h"
#include "ui/layers/layer_kind.h"
#include "ui/picture/picture.h"

#include <fmt/format.h>

namespace defilade::cli {
namespace {

void answerWithComparison(const Arguments& arguments, const Recording& run, const Recording& other,
                          const std::optional<Parting>& parting) {
    std::string words =
        parting ? fmt::format("The runs part at {}. {}\n",
                              formatDuration(run.tickLength().secondsAt(parting->tick)), parting->text)
                : "The runs agree for as long as both last.\n";
    const Frame end = frameAt(run, run.end());
    const Frame otherEnd = frameAt(other, other.end());
    const auto fateOf = [](const UnitFrame* unit) {
        return unit != nullptr ? fmt::format("{}, {}", outcomeInWords(unit->status->outcome, *unit->unit),
                                             formatDistance(unit->pose.travelled))
                               : "absent";
    };
    words += fmt::format("This run lasts {}, and the other {}.\n", formatDuration(end.seconds),
                         formatDuration(otherEnd.seconds));
    for (const UnitFrame& unit : end.units) {
        words += fmt::format("  {}: {}; in the other, {}\n", unit.unit->id.text, fateOf(&unit),
                             fateOf(otherEnd.find(unit.unit->id)));
    }
    arguments.answer(comparisonReport(run, other, parting), words);
}

Exit doFork(const Arguments& arguments) {
    const Path input = arguments.text("REPLAY");
    const Recording original = accept(loadReplay(input));
    const TickLength tick = original.tickLength();
    const double at = arguments.seconds("--at", 0, tick.secondsAt(original.end())).value_or(0);
    const std::optional<double> until = arguments.seconds("--until", at, Scenario::longestRun);
    const ScenarioPtr before = frameAt(original, tick.ticksIn(at)).scenario;
    const auto revised = std::make_shared<Scenario>(readyToRun(*before, input, arguments.all("--set")));
    if (revised->seed != before->seed || revised->tick != before->tick) {
        throw BadUsage("--set: A run keeps its seed and its tick. To change them, run the scenario afresh "
                       "and use compare.");
    }
    const Recording run = forkOf(original, tick.ticksIn(at), *revised == *before ? nullptr : revised,
                                 until ? std::optional(tick.ticksIn(*until)) : std::nullopt);
    saveReplay(run, arguments.text("--output"));
    answerWithComparison(arguments, run, original, partingOf(run, original));
    return Exit::Done;
}

Exit doCompare(const Arguments& arguments) {
    const Path output = arguments.text("--output");
    if (!output.empty() && lowered(output.extension().string()) != ".png") {
        throw BadUsage("--output: The picture is a PNG. End its name with .png.");
    }
    const Recording run = accept(loadReplay(arguments.text("REPLAY")));
    const Recording other = accept(loadReplay(arguments.text("OTHER")));
    requireComparable(run, other);
    const std::optional<Parting> parting = partingOf(run, other);
    if (!output.empty()) {
        const Frame end = frameAt(run, run.end());
        const Frame otherEnd = frameAt(other, other.end());
        ui::LayerSet layers;
        for (const ui::LayerKind& kind : ui::layerKinds()) {
            layers[kind.name].visible =
                kind.name == "track" || (kind.ofTheMap && kind.paintOnUnit == nullptr);
        }
        ui::savePng(withoutDisplay([&] {
                        ui::PicturePainter painter;
                        painter.extras = {.other = &otherEnd, .parting = parting ? &*parting : nullptr};
                        return painter.paint(end, nullptr, ui::focusIn(*end.scenario, {}), layers, {1600, 0});
                    }),
                    output);
    }
    answerWithComparison(arguments, run, other, parting);
    return Exit::Done;
}

} // namespace

Command forkCommand() {
    return {"fork",
            "Run a replay on from one of its moments, with something changed.",
            {{"REPLAY", "REPLAY", "The run to fork.", Option::Use::Required},
             {"--at", "SECONDS", "The last moment that the two share.", Option::Use::Required},
             setOption(),
             {"--until", "SECONDS", "Run up to this time, instead of to the end."},
             {"-o,--output", "OUT.replay", "The new run.", Option::Use::Required}},
            doFork};
}

Command compareCommand() {
    return {"compare",
            "Say where two runs on one map part, and how each ends.",
            {{"REPLAY", "REPLAY", "This run.", Option::Use::Required},
             {"OTHER", "REPLAY", "The other run.", Option::Use::Required},
             {"-o,--output", "OUT.png", "Also draw both."}},
            doCompare};
}

} // namespace defilade::cli
