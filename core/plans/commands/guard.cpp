#include "core/plans/command_kind.h"

namespace defilade {
namespace {

/// With no place, each guards where the command found it, and goes back there if it is called away.
void postSentries(CommandContext& context) {
    const std::vector<Agent*> team = context.movers();
    const Polyline& posts = context.places();
    for (std::size_t i = 0; i < team.size(); ++i) {
        Agent& member = *team[i];
        tasks::Assignment orders;
        if (posts.empty()) {
            if (member.orders.guardPost.first != context.run.serial) {
                member.orders.guardPost = {context.run.serial, member.viewpoint()};
            }
            const Viewpoint& post = member.orders.guardPost.second;
            orders = {.way = {post.position},
                      .front = post.position + post.facing * context.scenario.combat.range};
        } else if (team.size() > posts.size()) {
            const std::size_t sharing = (team.size() - i % posts.size() + posts.size() - 1) / posts.size();
            orders = context.postRound(member, posts[i % posts.size()], i / posts.size(), sharing);
        } else {
            orders = {.way = {posts[i]}, .front = posts[i] + (posts[i] - boundsOf(posts).centre())};
        }
        orders.role = "sentry";
        context.give(member, orders);
    }
}

CommandResult judgeGuard(CommandContext& context) {
    CommandResult posted = context.reportsOf("sentry");
    if (posted.progress == Progress::Failed) {
        return posted;
    }
    return context.lapsed() ? CommandResult::success() : CommandResult();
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
            .approaches = true,
            .roles = {{"sentry", "guard"}},
            .tasks = {tasks::watchful("guard", {{.behaviour = "move", .ends = true}, {"hold", 0.2, "1"}})},
            .cast = postSentries,
            .judge = judgeGuard};
}

} // namespace defilade
