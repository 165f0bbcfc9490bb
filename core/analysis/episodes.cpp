#include "core/analysis/episodes.h"

#include "core/record/frame.h"

#include <map>

namespace defilade {
namespace {

bool isContact(EventKind kind) {
    using enum EventKind;
    constexpr std::array kinds{Sighted, Detected, HazardFound, WentOff,    Cleared, Seized,
                               Freed,   Caught,   Scattered,   Suppressed, Killed,  Breached};
    return std::ranges::count(kinds, kind) > 0;
}

} // namespace

Box areaOf(const Event& event, const Recording& run) {
    const UnitRecord* other =
        run.recordOfUnit(event.other.text.empty() ? UnitId{event.cause.subject} : event.other, event.tick);
    const Box both =
        boundsOf(event.place,
                 (other != nullptr ? positionAt(*other, event.tick) : std::nullopt).value_or(event.place));
    return both.grown(std::max(
        {15.0, 6 * run.orders.front().scenario->terrain.grid.cellSize, 0.15 * length(both.high - both.low)}));
}

std::vector<Episode> episodesIn(const Recording& run, const std::function<bool(const Event&)>& counts) {
    const Tick leadIn = run.tickLength().ticksIn(15);
    const Tick aftermath = run.tickLength().ticksIn(60);
    const Tick oldNews = run.tickLength().ticksIn(600);
    std::map<std::pair<UnitId, UnitId>, Tick> lastSightings;
    std::vector<Episode> episodes;
    for (const Event& event : run.events) {
        if (!isContact(event.kind) || (counts && !counts(event))) {
            continue;
        }
        // Two groups that keep losing and finding each other are in contact only the first time, and
        // a passer-by is no contact.
        if (event.kind == EventKind::Sighted || event.kind == EventKind::Detected) {
            const Scenario& scenario = run.scenarioAt(event.tick);
            const auto isNeutral = [&](const UnitId& id) {
                return scenario.find(id) != nullptr && scenario.find(id)->side == Side::Neutral;
            };
            const std::array groups{scenario.groupOf(event.unit), scenario.groupOf(event.other)};
            const auto [last, first] =
                lastSightings.try_emplace(std::minmax(groups[0], groups[1]), event.tick);
            const bool news = first || event.tick - last->second > oldNews;
            last->second = event.tick;
            if (!news || std::ranges::any_of(groups, isNeutral)) {
                continue;
            }
        }
        const Box area = areaOf(event, run);
        if (episodes.empty() || episodes.back().to < event.tick - leadIn) {
            episodes.push_back({std::max(Tick(), event.tick - leadIn), {}, area});
        }
        Episode& latest = episodes.back();
        latest.to = event.tick + aftermath;
        latest.area = boundsOf(std::array{latest.area.low, latest.area.high, area.low, area.high});
    }
    return episodes;
}

const Episode* episodeFrom(std::span<const Episode> episodes, Tick tick) {
    const auto found = std::ranges::lower_bound(episodes, tick, {}, &Episode::to);
    return found != episodes.end() ? &*found : nullptr;
}

} // namespace defilade
