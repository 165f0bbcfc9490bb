#include "core/sim/plans/command_kind.h"

namespace defilade {
namespace {

/// With no place, each guards where the command found it, and goes back there if it is called away.
void postSentries(Duty& duty) {
    const std::vector<Agent*> team = duty.movers();
    const Polyline& posts = duty.places();
    for (std::size_t i = 0; i < team.size(); ++i) {
        Agent& member = *team[i];
        tasks::Assignment orders;
        if (posts.empty()) {
            if (member.post.first != duty.run.serial) {
                member.post = {duty.run.serial, member.viewpoint()};
            }
            const Viewpoint& post = member.post.second;
            orders = {.way = {post.position},
                      .front = post.position + post.facing * duty.scenario.combat.range};
        } else if (team.size() > posts.size()) {
            const std::size_t sharing = (team.size() - i % posts.size() + posts.size() - 1) / posts.size();
            orders = duty.postRound(member, posts[i % posts.size()], i / posts.size(), sharing);
        } else {
            orders = {.way = {posts[i]}, .front = posts[i] + (posts[i] - boundsOf(posts).centre())};
        }
        orders.role = "sentry";
        duty.give(member, orders);
    }
}

Finding judgeGuard(Duty& duty) {
    Finding posted = duty.reportsOf("sentry");
    if (posted.progress == Progress::Failed) {
        return posted;
    }
    return duty.lapsed() ? Finding::success() : Finding();
}

} // namespace

CommandKind guardKind() {
    return {.name = "guard",
            .title = "Guard",
            .help = "Members take the places in turn as posts and face outwards, for a time or without end. "
                    "With no place, they guard where they are.",
            .keys = {"team", "points", "to_alarm", "duration", "spacing", "gait"},
            .span = CommandKind::Span::ForDuration,
            .mostPlaces = 1000,
            .roles = {{"sentry", "guard"}},
            .tasks = {tasks::watchful("guard", {{.behaviour = "move", .ends = true}, {"hold", 0.2, "1"}})},
            .cast = postSentries,
            .judge = judgeGuard};
}

} // namespace defilade
