#include "core/record/fork.h"

#include "core/base/cancel.h"
#include "core/base/problem.h"
#include "core/record/replayer.h"

#include <ranges>

namespace defilade {

void requireReproduced(const Recording& recording, const Recording& rebuilt) {
    if (recording.model() != modelVersion) {
        throw Failure("This replay was made by " + otherModelInWords(recording.model()) +
                      ", so its run cannot be taken up. Run the scenario that it was made from afresh.");
    }
    for (const Mark& mark : std::views::reverse(upTo(recording.marks, rebuilt.end()))) {
        if (const Mark& twin = upTo(rebuilt.marks, mark.tick).back(); twin.tick == mark.tick) {
            if (twin != mark) {
                throw Failure("Today's models do not reproduce this replay as far as that moment. Fork from "
                              "earlier, or edit its scenario and run it afresh.");
            }
            return;
        }
    }
}

Recording forkOf(const Recording& recording, Tick tick, const ScenarioPtr& revised, std::optional<Tick> end,
                 const std::stop_token& stop) {
    Run run = resume(recording.script(), tick, stop);
    Recording whole = run.take();
    requireReproduced(recording, whole);
    const World& world = run.world();
    run.step(revised, stop);
    while (end ? world.now() < *end : !world.finished()) {
        throwIfCancelled(stop);
        run.step(nullptr, stop);
    }
    whole.append(run.take());
    return whole;
}

Recording playedOut(const Recording& live, const std::stop_token& stop) {
    Run run = resume(live.script(), live.end(), stop);
    while (!run.world().finished()) {
        throwIfCancelled(stop);
        run.step(nullptr, stop);
    }
    Recording whole = run.take();
    whole.notes = live.notes;
    return whole;
}

} // namespace defilade
