#include "core/sim/group_turn.h"

#include "core/base/parallel.h"

namespace defilade {
namespace {

constexpr std::size_t mostBatches = 64;

void passOnTips(SimState& state, std::vector<std::pair<Side, Message>> tips) {
    std::ranges::stable_sort(tips, {}, [](const std::pair<Side, Message>& tip) -> const UnitId& {
        const Percepts& news = tip.second.news;
        if (!news.breaches.empty()) {
            return news.breaches.front().toldBy;
        }
        return news.sightings.empty() ? news.hazardsTold.front().toldBy : news.sightings.front().toldBy;
    });
    for (const auto& [side, message] : tips) {
        for (Group& group : state.groups) {
            if (state.agents[group.agents.front()].unit.side == side) {
                group.inTransit.push_back(message);
            }
        }
    }
}

std::span<Group> batchOf(std::span<Group> groups, std::size_t batch, std::size_t batches) {
    const std::size_t first = groups.size() * batch / batches;
    return groups.subspan(first, groups.size() * (batch + 1) / batches - first);
}

/// To wake a thread takes longer than a few dozen looks that find nothing.
bool hasMuchToDo(const SimState& state) {
    constexpr int ofBusyUnit = 10;
    constexpr int enough = 100;
    int work = 0;
    for (const Agent& agent : state.agents) {
        if (agent.navigation.cause) {
            work += enough / 2;
        } else if (agent.senses.looked) {
            work += agent.beliefs.contacts().empty() ? 1 : ofBusyUnit;
        }
    }
    return work >= enough;
}

Outbox mergedFrom(std::span<Outbox> outboxes) {
    Outbox merged;
    for (Outbox& outbox : outboxes) {
        std::ranges::move(outbox.events, std::back_inserter(merged.events));
        std::ranges::move(outbox.noises, std::back_inserter(merged.noises));
        std::ranges::move(outbox.hits, std::back_inserter(merged.hits));
        std::ranges::move(outbox.tips, std::back_inserter(merged.tips));
        std::ranges::move(outbox.blasts, std::back_inserter(merged.blasts));
        merged.lively = merged.lively || outbox.lively;
        merged.replans = merged.replans || outbox.replans;
    }
    return merged;
}

/// All but its hits.
void deliverTo(SimState& state, Outbox& outbox) {
    if (outbox.events.size() > 1) {
        std::ranges::stable_sort(outbox.events, {}, &std::pair<std::size_t, Event>::first);
    }
    for (auto& [agent, event] : outbox.events) {
        state.events.push_back(std::move(event));
    }
    std::ranges::move(outbox.noises, std::back_inserter(state.noises));
    passOnTips(state, std::move(outbox.tips));
    std::ranges::move(outbox.blasts, std::back_inserter(state.blasts));
    state.lively = state.lively || outbox.lively;
    if (outbox.replans) {
        state.quiet.until = {};
    }
}

} // namespace

std::vector<Hit> runByGroup(SimState& state, const Poses& poses, GroupSystem system, Effort effort,
                            const std::stop_token& stop) {
    const Snapshot snapshot{state, poses, state.noises, stop};
    const auto giveTurns = [&](std::span<Group> groups, Outbox& outbox) {
        for (Group& group : groups) {
            GroupTurn turn(group, state.agents, outbox, state.now);
            system(snapshot, turn);
        }
    };
    Outbox merged;
    if (state.threaded &&
        (state.agents.size() >= largeCrowd || (effort == Effort::Heavy && hasMuchToDo(state)))) {
        std::vector<Outbox> outboxes(std::min(state.groups.size(), mostBatches));
        inParallel(outboxes.size(),
                   [&](std::size_t i) { giveTurns(batchOf(state.groups, i, outboxes.size()), outboxes[i]); });
        merged = mergedFrom(outboxes);
    } else {
        giveTurns(state.groups, merged);
    }
    if (!merged.empty()) {
        deliverTo(state, merged);
    }
    return std::move(merged.hits);
}

} // namespace defilade
