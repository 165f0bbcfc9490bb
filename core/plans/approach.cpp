#include "core/plans/approach.h"

namespace defilade {
namespace {

/// Metres from their posts within which members always go singly.
constexpr double nearPosts = 40;
/// Metres from the leader beyond which a member makes its own way.
constexpr double apart = 100;

} // namespace

void beginApproach(CommandContext& context) {
    std::vector<Agent*> party;
    Polyline posts;
    for (Agent* member : context.movers()) {
        const std::optional<tasks::TaskRunner>& task = member->orders.task;
        if (member->unit.platform == Platform::Foot && task && task->orders().serial == context.run.serial &&
            !task->orders().way.empty() &&
            (party.empty() || distance(party.front()->body.position, member->body.position) < apart)) {
            party.push_back(member);
            posts.push_back(task->orders().way.front());
        }
    }
    context.run.approach.reset();
    if (party.size() < 2) {
        return;
    }
    const Box spread = boundsOf(posts);
    const Approach approach{.place = posts.front(),
                            .endsWithin = std::max(nearPosts, distance(spread.low, spread.high)),
                            .attacks = party.front()->orders.task->task().attacks()};
    if (distance(party.front()->body.position, approach.place) > 2 * approach.endsWithin) {
        context.run.approach = approach;
        context.formUp("leader", party, {approach.place});
    }
}

void renewApproach(const CommandContext& context) {
    std::vector<Agent*> party = context.members;
    std::erase_if(party, [&](const Agent* member) {
        return !member->orders.plays("leader", context.run.serial) &&
               !member->orders.plays("follower", context.run.serial);
    });
    context.formUp("leader", party, {context.run.approach.value().place});
}

bool isTimeToSpreadOut(const CommandContext& context) {
    const Approach& approach = context.run.approach.value();
    const Agent* leader = context.holderOf("leader");
    if (leader == nullptr) {
        return false;
    }
    const auto knowsOfTarget = [&](const Contact& contact) {
        return !contact.last.neutral && !contact.last.finished &&
               distance(contact.place(), leader->body.position) < context.scenario.combat.horizon();
    };
    return distance(leader->body.position, approach.place) < approach.endsWithin || context.lapsed() ||
           context.reportsOf("leader").progress != Progress::Running ||
           (approach.attacks && std::ranges::any_of(leader->beliefs.contacts(), knowsOfTarget));
}

} // namespace defilade
