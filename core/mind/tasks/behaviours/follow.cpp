#include "core/mind/tasks/states.h"

namespace defilade::tasks {
namespace {

Step keepStation(Thought& thought) {
    const Situation& situation = thought.situation;
    if (!thought.fresh && situation.errand == Situation::Errand::Impossible) {
        return Step::Failed;
    }
    if (!thought.fresh && situation.leaderThere && situation.errand == Situation::Errand::There) {
        return Step::Done;
    }
    thought.urge.action = Urge::Action::Follow;
    thought.urge.subject = thought.orders.subject;
    thought.urge.station = thought.orders.station;
    thought.urge.gait = thought.orders.gait;
    return Step::Again;
}

} // namespace

Behaviour followBehaviour() {
    return {.name = "follow",
            .help = "Keeps its place in the formation until its leader is there.",
            .nodes = {{{"keep station", keepStation}, "face"}, {states::face, "success"}},
            .fault = "cannot get to its leader"};
}

} // namespace defilade::tasks
