#include "core/analysis/pace_fit.h"

#include "core/base/problem.h"
#include "core/base/text.h"
#include "core/unit/tiredness.h"

#include <fmt/format.h>

namespace defilade {
namespace {

using Fix = RecordedWalk::Fix;

/// Metres. A receiver that lies still wanders by less.
constexpr double wander = 8;

/// Metres a second under which a walker has stopped for part of the time.
constexpr double slowestWalk = 0.2;

/// Metres, as in the walks that the usual pace was fitted to.
constexpr double sectionLength = 50;

/// Metres by which a recorded walk may be off the way that it followed.
constexpr double gpsError = 15;

/// Those that are at least that far from the one before, and the last.
std::vector<Fix> spacedOut(const std::vector<Fix>& fixes, double metres) {
    std::vector kept{fixes.front()};
    for (const Fix& fix : fixes) {
        if (distance(fix.place, kept.back().place) >= metres ||
            (&fix == &fixes.back() && fix.place != kept.back().place)) {
            kept.push_back(fix);
        }
    }
    return kept;
}

/// Between its ends, one fix for each few seconds: their mean. That calms a receiver's jitter, and joins
/// fixes that share a time.
std::vector<Fix> averaged(const std::vector<Fix>& fixes) {
    constexpr double span = 12;
    std::vector means{fixes.front()};
    for (std::size_t first = 1, last = 1; first + 1 < fixes.size(); first = last) {
        Point place;
        double seconds = 0;
        for (;
             last + 1 < fixes.size() && (last == first || fixes[last].seconds < fixes[first].seconds + span);
             ++last) {
            place = place + (fixes[last].place - fixes[first].place);
            seconds += fixes[last].seconds;
        }
        const auto count = static_cast<double>(last - first);
        means.push_back(
            {fixes[first].place + place * (1 / count), seconds / count, fixes[(first + last) / 2].height});
    }
    means.push_back(fixes.back());
    return means;
}

/// With times from 0, which count only while it is on the move. Empty if it never is.
std::vector<Fix> withoutStops(const std::vector<Fix>& recorded) {
    const std::vector<Fix> fixes = spacedOut(averaged(recorded), wander);
    const auto speedTo = [&](std::size_t i) {
        const double seconds = fixes[i].seconds - fixes[i - 1].seconds;
        return seconds > 0 ? distance(fixes[i - 1].place, fixes[i].place) / seconds : 0;
    };
    std::vector<double> speeds;
    for (std::size_t i = 1; i < fixes.size(); ++i) {
        if (speedTo(i) >= slowestWalk) {
            speeds.push_back(speedTo(i));
        }
    }
    if (speeds.empty()) {
        return {};
    }
    std::ranges::sort(speeds);
    std::vector<Fix> moving = fixes;
    moving.front().seconds = 0;
    for (std::size_t i = 1; i < fixes.size(); ++i) {
        const double speed = speedTo(i) >= slowestWalk ? speedTo(i) : speeds[speeds.size() / 2];
        moving[i].seconds = moving[i - 1].seconds + distance(fixes[i - 1].place, fixes[i].place) / speed;
    }
    return moving;
}

/// The nearest place on a way that it could have been following, and its pace there; or else the place
/// itself.
std::pair<Point, double> footingNear(const Terrain& terrain, const Pace& pace, Point place) {
    const Ground ground = terrain.groundAt(place);
    std::pair best{place, pace.on(pace.on(ground) > 0 ? ground : Ground::Open)};
    double nearest = gpsError;
    terrain.ways().forEachPieceNear(place, gpsError, [&](const WayPiece& piece) {
        const Way& way = terrain.ways().wayOf(piece);
        const Point near = terrain.ways().nearestOn(piece, place);
        if (way.level != WayLevel::Tunnel && pace.on(way.kind) > 0 && distance(place, near) < nearest) {
            nearest = distance(place, near);
            best = {near, pace.on(way.kind)};
        }
    });
    return best;
}

Point toDecimetre(Point place) {
    return {std::round(place.x * 10) / 10, std::round(place.y * 10) / 10};
}

void keepWalk(const std::vector<Fix>& fixes, Inquiry& inquiry) {
    constexpr double mostPoints = 2000;
    const double whole = fixes.back().seconds;
    const int steps = static_cast<int>(std::clamp(std::ceil(whole / 10), 1.0, mostPoints));
    inquiry.walkInterval = std::clamp(std::round(whole / steps * 1000) / 1000, 0.1, Scenario::longestRun);
    inquiry.recordedWalk.clear();
    for (int step = 0; step <= steps; ++step) {
        const double second = whole * step / steps;
        const auto after =
            std::ranges::lower_bound(fixes.begin() + 1, fixes.end() - 1, second, {}, &Fix::seconds);
        const Fix& before = *(after - 1);
        inquiry.recordedWalk.push_back(toDecimetre(between(
            before.place, after->place, (second - before.seconds) / (after->seconds - before.seconds))));
    }
}

void sendAlong(const std::vector<Fix>& fixes, double metres, const Scenario& scenario, Unit& unit) {
    constexpr double mostWaypoints = 40;
    const TerrainGraph graph = scenario.bareGraph(unit.platform);
    Polyline places;
    for (const Fix& fix : spacedOut(fixes, std::max(2 * sectionLength, metres / mostWaypoints))) {
        if (const Point place = toDecimetre(footingNear(scenario.terrain, graph.pace(), fix.place).first);
            graph.admits(place)) {
            places.push_back(place);
        }
    }
    if (places.size() < 2) {
        return;
    }
    unit.position = places.front();
    unit.goal = places.back();
    for (const Point place : std::span(places).subspan(1, places.size() - 2)) {
        unit.waypoints.push_back({place});
    }
}

} // namespace

std::string PaceFit::text(const UnitId& unit) const {
    return fmt::format(
               "The walk is {} long, and took {} on the move. {} now goes at {:.1f} km/h on a level road, "
               "in place of {:.1f}.",
               formatDistance(metres), formatSpan(std::round(movingSeconds)), unit.text, 3.6 * speed,
               3.6 * speedBefore) +
           (spacing > 3 * sectionLength ? fmt::format(" Its points are {} apart, so bends and halts between "
                                                      "them are missed, and that speed is likely too low.",
                                                      formatDistance(spacing))
                                        : "");
}

PaceFit fitPace(const Scenario& scenario, const RecordedWalk& walk, Unit& unit) {
    const std::vector<Fix> moving = walk.fixes.empty() ? walk.fixes : withoutStops(walk.fixes);
    const std::vector<Fix> ends = moving.empty() ? moving : spacedOut(moving, sectionLength);
    if (ends.size() < 3) {
        throw Failure(
            "It is on the move for too short a way to tell a pace from. Use a walk of at least 100 m.");
    }
    const Terrain& terrain = scenario.terrain;
    const Pace pace(scenario.grounds, scenario.platforms[unit.platform], 1);
    const double elsewhere = pace.on(pace.on(WayKind::Footpath) > 0 ? WayKind::Footpath : WayKind::Road);
    PaceFit fit{.movingSeconds = ends.back().seconds, .speedBefore = scenario.speedOf(unit)};
    double onRoad = 0; // The metres of level road that would take as long.
    for (std::size_t i = 1; i < ends.size(); ++i) {
        const Fix& from = ends[i - 1];
        const Fix& to = ends[i];
        const double metres = distance(from.place, to.place);
        double rise = from.height && to.height ? *to.height - *from.height : 0;
        double share = elsewhere;
        if (walk.onTheMap) {
            rise = terrain.heightAt(to.place) - terrain.heightAt(from.place);
            share = footingNear(terrain, pace, between(from.place, to.place, 0.5)).second;
        }
        fit.metres += metres;
        onRoad += metres * pace.slowness(rise / metres) / std::max(share, 0.01);
    }
    fit.speed =
        std::clamp(std::round(onRoad / paceUnderLoad(unit) / fit.movingSeconds * 1000) / 1000, 0.01, 100.0);
    if (constexpr double sprint = 7; unit.platform == Platform::Foot && fit.speed > sprint) {
        throw Failure(fmt::format("It goes at {:.0f} km/h, which nobody does on foot. Use a track that was "
                                  "walked, or fit a vehicle to this one.",
                                  fit.metres / fit.movingSeconds * 3.6));
    }
    fit.spacing = fit.metres / static_cast<double>(ends.size() - 1);
    unit.speed = fit.speed;
    unit.inquiry.recordedWalk.clear();
    if (walk.onTheMap) {
        keepWalk(moving, unit.inquiry);
        if (!scenario.plansRoutes(unit) && unit.patrol.empty()) {
            sendAlong(moving, fit.metres, scenario, unit);
        }
    }
    return fit;
}

} // namespace defilade
