#include "app/cli/replay_recorder.h"

#include "core/base/text.h"
#include "core/io/replay_notes.h"
#include "core/record/frame.h"

#include <fmt/format.h>

namespace defilade::cli {

ReplayRecorder::ReplayRecorder(Simulation& run, Path file) : run_(&run), file_(std::move(file)) {

    keepUp();
}

void ReplayRecorder::keepUp() {
    const World& world = run_->world();
    if (file_.empty() || !world.tickLength().due(world.now(), 1) ||
        (written_ >= Tick() &&
         std::chrono::steady_clock::now() - writtenAt_ < std::chrono::milliseconds(50))) {
        return;
    }

    writer_.add(run_->recording().growth(written_, world.now()));
    written_ = world.now();
    writtenAt_ = std::chrono::steady_clock::now();
}

const Recording& ReplayRecorder::finish() {

    if (!file_.empty()) {
        // Someone may have added notes to the part that was written.
        saveReplayKeepingNotes(run_->recording(), file_, {}, OtherRun::Keep);
    }
    return run_->recording();
}

std::string runInWords(const Recording& recording) {
    std::string words;
    for (const Event& event : recording.events) {
        words += fmt::format("{:>9}  {}\n", formatDuration(recording.tickLength().secondsAt(event.tick)),
                             event.text);
    }
    const Frame end = frameAt(recording, recording.end());
    words += fmt::format("The run ended after {}, with the hash {}.\n", formatDuration(end.seconds),
                         formatHash(recording.marks.back().hash));
    for (const UnitFrame& unit : end.units) {
        words += fmt::format("  {}: {}, {}, replans: {}\n", unit.unit->id.text,
                             outcomeInWords(unit.status->outcome, *unit.unit),
                             formatDistance(unit.pose.travelled), unit.status->replans);
    }
    for (const PlanId& plan : end.scenario->plans()) {
        const Names failed = end.failedForward(plan);
        words += fmt::format("  plan {}: {}{}\n", plan.text, nameOf(end.progressOf(plan)),
                             failed.empty() ? "" : "; failed forward: " + listOf(failed, "and"));
    }
    return words;
}

} // namespace defilade::cli
