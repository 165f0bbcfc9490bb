#include "core/tactics/evasion.h"

#include "core/sight/detection.h"
#include "core/tactics/cover.h"
#include "core/unit/body.h"

namespace defilade {
namespace {

/// Metres within which a unit looks for cover.
constexpr double hidingReach = 500;

/// Seconds ahead to which it reckons where opponents will be meanwhile.
constexpr double hidingForesight = 900;

/// Metres that it dares to run for cover. From one who sees by chance, it is better to lie still in the open
/// than to be seen running.
double daringOf(const TerrainGraph& graph, Point here, const Beliefs& beliefs, const Visibility& visibility,
                double now) {
    constexpr double aFewSteps = 30;
    constexpr double longestDash = 200;
    const PlatformTraits& platform = graph.mobility().platform;
    const double running =
        platform.speed * platform.running * graph.pace().ofRoad() * graph.pace().on(Ground::Open);
    double metres = hidingReach;
    for (const Contact& contact : beliefs.contacts()) {
        const Sighting& last = contact.last;
        if (last.moving && last.viewpoint.sensor.model == SensorModel::Chance) {
            const Point toUs = here - contact.reckonedAt(now);
            const double margin =
                length(toUs) -
                1.5 * likelyRange(visibility.limited(last.viewpoint, platform.signature).sensor);
            const double dash =
                dot(last.velocity, toUs) > 0 ? running * margin / length(last.velocity) : longestDash;
            metres = std::min(metres, std::clamp(dash, aFewSteps, longestDash));
        }
    }
    return metres;
}

/// Metres that it keeps from a road when it lies up in the open.
constexpr double verge = 60;

/// In metres that it is worth going to do better.
double roadDrawback(const TerrainGraph& graph, Point place) {
    return 20 * (verge - gapToRoad(graph, place, verge));
}

/// Where one with no cover lies down: well off any road, if it can get there. Nothing if that is where it is.
std::optional<Point> offTheRoad(const TerrainGraph& graph, Point here, std::span<const Point> threats) {
    std::pair<double, std::optional<Point>> best{roadDrawback(graph, here), std::nullopt};
    if (best.first == 0) {
        return std::nullopt;
    }
    spreadFrom(graph, here, 2 * verge, [&](Point place, double /*cost*/) {
        const double score = 8 * distance(here, place) + roadDrawback(graph, place) +
                             20 * groundLostTo(threats, std::array{here, place});
        if (score < best.first && graph.danger().standOffEdges().at(graph.grid().cellAt(place)) == 0) {
            best = {score, place};
        }
    });
    return best.second;
}

} // namespace

std::optional<Point> hidingPlace(const TerrainGraph& graph, Point here, const Beliefs& beliefs,
                                 const Visibility& visibility, double now) {
    // Ground that is out of sight now is no good if they may come past it: straight on, or this way.
    const auto inTheirWay = [&](Point spot) {
        double worst = 0;
        for (const Contact& contact : beliefs.contacts()) {
            const auto gapFromWayTo = [&](Point end) {
                return distance(spot, nearestOnSegment(spot, contact.place(), end));
            };
            const double gap = std::min(gapFromWayTo(contact.reckonedAt(now + hidingForesight)),
                                        gapFromWayTo(between(contact.place(), here, 3)));
            worst = std::max(
                worst,
                2 * likelyRange(visibility.limited(contact.last.viewpoint, crawling::signature).sensor) -
                    gap);
        }
        return 4 * worst + roadDrawback(graph, spot);
    };
    const double daring = daringOf(graph, here, beliefs, visibility, now);
    Polyline threats;
    for (const Contact& contact : beliefs.contacts()) {
        if (!contact.last.finished) {
            threats.push_back(contact.reckonedAt(now));
        }
    }
    const std::optional<Point> cover = findCover(graph, here, daring, inTheirWay, threats);
    if (cover && (daring >= hidingReach || distance(here, *cover) <= 1.2 * daring)) {
        return cover;
    }
    const std::optional<Point> aside = offTheRoad(graph, here, threats);
    return cover && !aside ? here : aside;
}

std::optional<Point> placeToFlee(const TerrainGraph& graph, Point here, const Beliefs& beliefs, Point goal,
                                 std::optional<Point> bearing, double now) {
    Polyline threats;
    for (const Contact& contact : beliefs.contacts()) {
        threats.push_back(contact.reckonedAt(now));
    }
    // One who is scattered may know only that this is no place to stay.
    if (threats.empty()) {
        threats.push_back(here);
    }
    if (bearing) {
        // No farther than it will run before it looks again, or they would all set off by one easy way.
        constexpr double firstDash = 150;
        return findEscape(graph, here, firstDash, threats, here + *bearing * firstDash, 2);
    }
    // With its goal so near, it will take a hard way for the sake of it.
    const bool nearlyThere = goal != here && distance(here, goal) < 2 * hidingReach;
    return findEscape(graph, here, hidingReach, threats, goal, nearlyThere ? 0.75 : 0.25);
}

} // namespace defilade
