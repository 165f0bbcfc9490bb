#include "core/export/brief_lines.h"

#include "core/analysis/patrol_routes.h"
#include "core/analysis/route_card.h"

#include <fmt/format.h>

namespace defilade {
namespace {

/// Whether it avoids a danger area that had been found by then, across the `earlier` route.
bool goesRoundAFind(const Recording& run, const RouteNote& route, const Polyline& earlier) {
    return std::ranges::any_of(run.events, [&](const Event& event) {
        const Hazard* found = event.kind == EventKind::HazardFound && event.tick <= route.tick
                                  ? run.scenarioAt(event.tick).find(HazardId{event.subject})
                                  : nullptr;
        return found != nullptr && runsInto(earlier, *found) && !runsInto(route.points, *found);
    });
}

/// Whether one who went evenly from `first` to `last` would be near each of those poses at its time.
bool passesEach(const Pose& first, const Pose& last, const std::vector<Pose>& poses) {
    constexpr double tolerance = 2;
    return std::ranges::all_of(poses, [&](const Pose& pose) {
        const double share = static_cast<double>((pose.tick - first.tick).count) /
                             static_cast<double>((last.tick - first.tick).count);
        return distance(between(first.position, last.position, share), pose.position) <= tolerance;
    });
}

/// True if it leads to a command's last place, or to a goal that the unit's group did not set out for.
bool isNewlyOrdered(const Recording& run, const Unit& unit, const RouteNote& route) {
    const Scenario& then = run.scenarioAt(route.tick);
    const Point end = route.points.back();
    const Unit* first = run.scenarioAt({}).find(UnitId{unit.follows});
    const Unit* leader = then.find(UnitId{unit.follows});
    return (first != nullptr && leader != nullptr && leader->goal == end && first->goal != end) ||
           std::ranges::any_of(then.commands, [&](const Command& command) {
               return !command.points.empty() && command.points.back() == end;
           });
}

} // namespace

std::vector<Pose> briefTrackOf(const RunTimeline& timeline, const RunTimeline::UnitTrack& track) {
    constexpr std::size_t mostSkipped = 300;
    std::vector<Pose> kept;
    std::vector<Pose> skipped;
    timeline.forEachPose(track, [&](const Pose& pose) {
        if (kept.empty()) {
            kept.push_back(pose);
            return;
        }
        if (skipped.size() > mostSkipped || !passesEach(kept.back(), pose, skipped)) {
            kept.push_back(skipped.back());
            skipped.clear();
        }
        skipped.push_back(pose);
    });
    if (!skipped.empty()) {
        kept.push_back(skipped.back());
    }
    return kept;
}

Polyline trackLineOf(const RunTimeline& timeline, const RunTimeline::UnitTrack& track) {
    Polyline line;
    for (const Pose& pose : briefTrackOf(timeline, track)) {
        if (line.empty() || line.back() != pose.position) {
            line.push_back(pose.position);
        }
    }
    return line;
}

std::string_view outcomeOf(const RunTimeline::UnitTrack& track) {
    const Outcome outcome =
        track.record->statuses.empty() ? Outcome::Active : track.record->statuses.back().outcome;
    return outcomeInWords(outcome, *track.unit);
}

std::vector<PlannedRoute> plannedRoutesOf(const RunTimeline& timeline, const RunTimeline::UnitTrack& track) {
    constexpr std::size_t most = 20;
    constexpr double samePlace = 10;
    const std::string& name = track.unit->id.text;
    std::vector<PlannedRoute> routes;

    const bool follows = !track.unit->follows.empty();

    const auto takesIt = [&](const Command& command) {
        return !command.points.empty() && !command.byHand() && track.unit->answersTo(command.team);
    };
    const bool commanded = std::ranges::any_of(timeline.scenario().commands, takesIt);
    const Polyline round = track.unit->goal || follows || commanded
                               ? Polyline()
                               : roundOf(timeline.scenario(), *track.unit).points;
    if (!round.empty()) {
        routes.push_back({name, round});
    }
    const auto isOfRound = [&](Point end) {
        return std::ranges::any_of(round, [&](Point place) { return distance(place, end) < samePlace; });
    };
    timeline.forEachRoute(track, [&](const RouteNote& route, Tick /*until*/) {
        const Unit* then = timeline.recording->scenarioAt(route.tick).find(track.unit->id);
        if (route.sideTrip || length(route.points) < samePlace || isOfRound(route.points.back()) ||
            (then != nullptr && std::ranges::count(then->patrol, route.points.back()) > 0 &&
             !round.empty())) {
            return;
        }
        const bool known = std::ranges::any_of(routes, [&](const PlannedRoute& earlier) {
            // One that goes back to an earlier place, as a withdrawal does, is new.
            return distance(earlier.points.back(), route.points.back()) < samePlace &&
                   (&earlier == &routes.back() ||
                    distance(earlier.points.front(), route.points.front()) < 5 * samePlace);
        });
        if (follows && !isNewlyOrdered(*timeline.recording, *track.unit, route)) {
            return;
        }
        const bool edited = std::ranges::count(timeline.recording->orders, route.tick, &Order::tick) > 0;
        const bool fresh = !known && (!route.replanned || edited || routes.empty());
        const bool bypass =
            !routes.empty() && goesRoundAFind(*timeline.recording, route, routes.back().points);
        if ((fresh || bypass) && routes.size() < most) {
            routes.push_back(
                {routes.empty() ? name : fmt::format("{}, route {}", name, routes.size() + 1), route.points});
        }
    });

    return routes;
}

} // namespace defilade
