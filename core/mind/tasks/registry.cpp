// Every behaviour. Each is made by a function in a file of its own under behaviours/.
#include "core/mind/tasks/behaviour.h"

namespace defilade::tasks {

// NOLINTBEGIN(readability-redundant-declaration): the linter reads a whole folder as one file.
Behaviour moveBehaviour();
Behaviour followBehaviour();
Behaviour patrolBehaviour();
Behaviour holdBehaviour();
Behaviour engageBehaviour();
Behaviour findCoverBehaviour();
Behaviour boundBehaviour();
Behaviour clearBehaviour();
Behaviour breachBehaviour();
Behaviour mountBehaviour();
Behaviour dismountBehaviour();
Behaviour restBehaviour();
Behaviour carryOnBehaviour();
// NOLINTEND(readability-redundant-declaration)

const std::vector<Behaviour>& allBehaviours() {
    static const std::vector<Behaviour> all{
        moveBehaviour(),      followBehaviour(), patrolBehaviour(), holdBehaviour(),   engageBehaviour(),
        findCoverBehaviour(), boundBehaviour(),  clearBehaviour(),  breachBehaviour(), mountBehaviour(),
        dismountBehaviour(),  restBehaviour(),   carryOnBehaviour()};
    return all;
}

const Behaviour* findBehaviour(std::string_view name) {
    const auto found = std::ranges::find(allBehaviours(), name, &Behaviour::name);
    return found != allBehaviours().end() ? &*found : nullptr;
}

} // namespace defilade::tasks
