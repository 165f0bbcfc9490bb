#include "core/sim/replayer.h"

namespace defilade {
namespace {

/// The edit that takes effect in the step after `now`; null if there is none.
ScenarioPtr editAfter(const std::vector<Order>& orders, Tick now) {
    const Tick next = now + Tick{1};
    const Order& latest = upTo(orders, next).back();
    return latest.tick == next ? latest.scenario : nullptr;
}

void carryOn(Run& run, const std::vector<Order>& orders, Tick until, const std::stop_token& stop) {
    while (run.world().now() < until) {
        throwIfCancelled(stop);
        run.step(editAfter(orders, run.world().now()), stop);
    }
}

} // namespace

std::shared_ptr<const World> Replayer::worldAt(const std::vector<Order>& orders, const Mark& mark,
                                               const std::stop_token& stop) {
    adopt(orders);
    if (kept_.empty()) {
        kept_.emplace_back(orders_.front().scenario, stop);
    }
    auto world =
        std::make_shared<World>(*std::prev(std::ranges::upper_bound(kept_, mark.tick, {}, &World::now)));
    while (world->now() < mark.tick) {
        throwIfCancelled(stop);
        world->step(editAfter(orders_, world->now()), stop);
        if (world->now().count >= kept_.back().now().count + spacing_) {
            keep(*world);
        }
    }
    return world->hash() == mark.hash ? world : nullptr;
}

void Replayer::adopt(const std::vector<Order>& orders) {
    const auto [inOld, inNew] = std::ranges::mismatch(orders_, orders);
    constexpr Tick never{std::numeric_limits<std::int64_t>::max()};
    const Tick parting =
        std::min(inOld != orders_.end() ? inOld->tick : never, inNew != orders.end() ? inNew->tick : never);
    std::erase_if(kept_, [&](const World& world) { return world.now() >= parting; });
    orders_ = orders;
}

void Replayer::keep(const World& world) {
    constexpr std::size_t mostKept = 256;
    if (kept_.size() == mostKept) {
        std::vector<World> thinned;
        for (std::size_t i = 0; i < kept_.size(); i += 2) {
            thinned.push_back(std::move(kept_[i]));
        }
        kept_ = std::move(thinned);
        spacing_ *= 2;
    }
    kept_.push_back(world);
}

Run resume(const std::vector<Order>& orders, Tick tick, const std::stop_token& stop) {
    Run run(orders.front().scenario, stop);
    carryOn(run, orders, tick, stop);
    return run;
}

std::optional<Tick> verify(const Recording& recording, const std::stop_token& stop) {
    Run run(recording.orders.front().scenario, stop);
    for (const Mark& mark : recording.marks) {
        carryOn(run, recording.orders, mark.tick, stop);
        run.mark();
        if (run.world().hash() != mark.hash) {
            break;
        }
    }
    return firstDifference(recording, run.take());
}

} // namespace defilade
