#include "core/unit/body.h"

#include "core/base/portable_math.h"
#include "core/route/pace.h"

namespace defilade {
namespace {

/// A turn is made within this many metres. One that is sharper than `sharpestTurn` degrees begins on the
/// spot.
constexpr double turningRoom = 10;
constexpr double sharpestTurn = 100;

/// Between unit vectors, to within 6%, without the arc cosine, which is not rounded alike everywhere.
double degreesBetween(Point a, Point b) {
    const double square = dot(a - b, a - b);
    return std::sqrt(square) * (1 + square * (1.0 / 24 + square * square / 159)) * 180 / std::numbers::pi;
}

double gradientAt(const Terrain& terrain, Point place, Point way) {
    if (terrain.elevation.untouched()) {
        return 0;
    }
    const double span = terrain.grid.cellSize / 2;
    return (terrain.heightAt(place + way * (span / 2)) - terrain.heightAt(place - way * (span / 2))) / span;
}

struct Underfoot {
    double pace = 1;
    double gradient = 0;
    bool onWay = false;
};

/// At `place`, heading along the unit vector `way`. It leaves out any water that is not on a way.
Underfoot underfootAt(const Scenario& scenario, const Pace& pace, Point place, Point way) {
    const Terrain& terrain = scenario.terrain;
    const WayNetwork& network = terrain.ways();
    const Point ahead = place + way * 1e-3;
    Underfoot best{0};
    bool nearWay = false;
    network.forEachPieceNear(place, 0, [&](const WayPiece& piece) {
        nearWay = true;
        if (network.holds(piece, place) && network.holds(piece, ahead) &&
            pace.on(piece, terrain) > best.pace) {
            const std::vector<double>& heights = terrain.laid.heights->ofNodes;
            const Point along = network.placeOf(piece.to) - network.placeOf(piece.from);
            best = {pace.on(piece, terrain),
                    (heights[piece.to] - heights[piece.from]) * dot(along, way) / dot(along, along), true};
        }
    });
    if (best.onWay) {
        return best;
    }
    const Ground ground = terrain.groundAt(place);
    const double gradient = gradientAt(terrain, place, way);
    if (const WayPiece* beside = nearWay ? network.pieceBeside(place, WayLevel::Ground) : nullptr;
        beside != nullptr && pace.on(*beside, terrain) > 0) {
        return {pace.on(*beside, terrain), gradient, true};
    }
    // A stride along the very edge of a cell can end a hair inside one that cannot be entered.
    return {pace.on(ground) > 0 ? pace.on(ground) : scenario.grounds[ground].pace, gradient};
}

bool isNearWater(const Terrain& terrain, Point place) {
    return terrain.ways().marked(terrain.grid.cellAt(terrain.grid.clamp(place)), WayNetwork::obstructed);
}

/// The same, with the water.
Underfoot underfootOf(const Body& body, const Scenario& scenario, const Pace& pace, Point way) {
    Underfoot underfoot = underfootAt(scenario, pace, body.position, way);
    if (!underfoot.onWay && body.level == WayLevel::Ground && !scenario.terrain.ways().empty() &&
        isNearWater(scenario.terrain, body.position) &&
        scenario.terrain.ways().obstacles().along(body.position, body.position).depth > 0) {
        underfoot.pace = pace.wading(underfoot.pace);
    }
    return underfoot;
}

/// Soule and Goldman's (1972) factors for a road, light brush, heavy brush and bog.
double footingOf(Ground ground) {
    switch (ground) {
    case Ground::Road:
    case Ground::Bridge:
        return 1;
    case Ground::Forest:
    case Ground::Scrub:
        return 1.5;
    case Ground::Marsh:
        return 1.8;
    default:
        return 1.2;
    }
}

double speedOn(const Underfoot& underfoot, const Pace& paces, const Body& body, const Scenario& scenario,
               const Unit& unit, double effort = 1) {
    const double running = scenario.runningOf(unit);
    const double multiple = std::min(running, multipleOf(body.gait, running) * effort);
    const double fresh = ladenSpeedOf(scenario, unit) * paces.ofRoad() * multiple * underfoot.pace /
                         paces.slowness(underfoot.gradient);
    if (!unit.tires()) {
        return fresh;
    }
    return fresh * (std::min(1.0, body.tiredness.speedCap(unit.stamina, running) / multiple) *
                    (1 - 0.25 * body.tiredness.heatBurden()));
}

double cornerSpeed(const PlatformTraits& platform, Point way, Point target, std::optional<Point> beyond) {
    if (!beyond || *beyond == target || platform.turning == 0) {
        return beyond ? std::numeric_limits<double>::infinity() : 0;
    }
    const double angle = degreesBetween(way, (*beyond - target) * (1 / distance(target, *beyond)));
    return angle > sharpestTurn ? 0 : platform.turning * turningRoom / std::max(angle, 1e-3);
}

} // namespace

Silhouette Silhouette::of(const Scenario& scenario, const Unit& unit, Gait gait) {
    const bool low = gait == Gait::Crawl && unit.platform == Platform::Foot;
    return {low ? std::min(unit.height, crawling::height) : unit.height,
            scenario.platforms[unit.platform].signature * (low ? crawling::signature : 1)};
}

double eyeHeightOf(const Unit& unit, Gait gait) {
    const double eye = unit.sensor.eyeHeight;
    if (gait != Gait::Crawl || unit.platform != Platform::Foot || unit.sensor.model == SensorModel::Certain) {
        return eye;
    }
    return std::max(std::min(eye, crawling::height), eye - (Sensor().eyeHeight - crawling::height));
}

double multipleOf(Gait gait, double running) {
    return std::array{1.0, running, crawling::speed}.at(static_cast<std::size_t>(gait));
}

double ladenSpeedOf(const Scenario& scenario, const Unit& unit) {
    return scenario.speedOf(unit) * paceUnderLoad(unit);
}

double secondsAlong(const Scenario& scenario, const Unit& unit, double light, Point from, Point to) {
    const Pace pace(scenario.grounds, scenario.platforms[unit.platform], light);
    const double metres = distance(from, to);
    if (metres == 0) {
        return 0;
    }
    double onRoad = 0; // The metres of level road that would take as long.
    for (const double start : {0.0, 0.5}) {
        const Underfoot underfoot =
            underfootAt(scenario, pace, between(from, to, start + 0.25), (to - from) * (1 / metres));
        const double wet = underfoot.onWay
                               ? 0
                               : scenario.terrain.ways()
                                     .obstacles()
                                     .along(between(from, to, start), between(from, to, start + 0.5))
                                     .metres;
        onRoad += ((metres / 2 - wet) / underfoot.pace + wet / pace.wading(underfoot.pace)) *
                  pace.slowness(underfoot.gradient);
    }
    return onRoad / (ladenSpeedOf(scenario, unit) * pace.ofRoad());
}

void Body::putAt(const Terrain& terrain, Point place) {
    position = place;
    level = WayLevel::Bridge;
    findLevel(terrain);
}

void Body::findLevel(const Terrain& terrain) {
    const WayNetwork& network = terrain.ways();
    if (!network.pieces().empty() && network.pieceJoining(position, position) != nullptr) {
        level = network.levelAt(position);
    } else if (level != WayLevel::Bridge || network.pieceBeside(position, WayLevel::Bridge) == nullptr) {
        level = WayLevel::Ground;
    }
    aloft = level == WayLevel::Bridge
                ? std::max(0.0, terrain.heightOnLevel(position, level) - terrain.heightAt(position))
                : 0;
}

void Body::turnTowards(Point way, double degrees) {
    // Nearly always, it is already going that way.
    if (dot(way - facing, way - facing) < degrees * 1e-12 * degrees ||
        degreesBetween(facing, way) <= degrees) {
        facing = way;
        return;
    }
    const double sine = portable::sinDegrees(cross(facing, way) < 0 ? -degrees : degrees);
    const double cosine = portable::cosDegrees(degrees);
    facing = {facing.x * cosine - facing.y * sine, facing.x * sine + facing.y * cosine};
}

double Body::pace(const Scenario& scenario, const Unit& unit, Point way) const {
    const Pace paces(scenario.grounds, scenario.platforms[unit.platform], light);
    return speedOn(underfootOf(*this, scenario, paces, way), paces, *this, scenario, unit);
}

double Body::walk(const Scenario& scenario, const Unit& unit, Point target, double seconds,
                  std::optional<Point> beyond) {
    if (position == target) {
        return seconds;
    }
    const PlatformTraits& platform = scenario.platforms[unit.platform];
    const double gap = distance(position, target);
    const Point way = gap > 1e-3 ? (target - position) * (1 / gap) : facing;
    if (const double excess = dot(facing, way) > 0 ? 0 : degreesBetween(facing, way) - sharpestTurn;
        excess > 1 && platform.turning > 0) {
        const double spent = std::min(seconds, excess / platform.turning);
        turnTowards(way, platform.turning * spent);
        speed = 0;
        return seconds - spent;
    }

    // Nor is a stream jumped.
    const Grid& grid = scenario.terrain.grid;
    const bool nearWater = !scenario.terrain.ways().empty() && isNearWater(scenario.terrain, position);
    const double longest =
        std::min({grid.cellSize / 2, gap, nearWater && unit.platform == Platform::Foot ? 0.5 : gap});
    const Pace paces(scenario.grounds, platform, light);
    const Underfoot underfoot = underfootOf(*this, scenario, paces, way);
    double wanted = speedOn(underfoot, paces, *this, scenario, unit, effort);
    wanted = std::min({wanted * crowdShare, speedLimit.value_or(wanted), crowdLimit.value_or(wanted)});
    if (const double push = platform.acceleration; push > 0) {
        wanted = std::min({wanted, speed + push * seconds, std::sqrt(speed * speed + 2 * push * longest)});
        if (wanted * wanted > 2 * push * gap) {
            const double corner = cornerSpeed(platform, way, target, beyond);
            wanted = std::min(wanted, std::sqrt(corner * corner + 2 * push * gap));
        }
    }
    speed = wanted;
    const double reach = speed * seconds;
    const double stride = std::min(reach, longest);
    const double left = stride == reach ? 0 : seconds - stride / speed;
    if (unit.tires() && speed > 0) {

        // Crawling is as hard as walking for the same time.
        const double upright = speed / (gait == Gait::Crawl ? crawling::speed : 1);
        const double footing = underfoot.onWay ? 1 : footingOf(scenario.terrain.groundAt(position));
        work += (wattsOf(unit.stamina, upright, underfoot.gradient, footing) - wattsOf(unit.stamina, 0)) *
                stride / speed;
    }
    position = stride == gap ? target : between(position, target, stride / gap);
    travelled += stride;
    findLevel(scenario.terrain);
    turnTowards(way, platform.turning > 0 ? platform.turning * (seconds - left) : 360);
    return left;
}

std::optional<double> faintnessFrom(const Scenario& scenario, const Body& body, const Viewpoint& view,
                                    Point target, double height, bool underground) {
    constexpr double rangeInTunnel = 100;
    if (underground || body.underground()) {
        const bool near = distance(view.position, target) <= std::min(rangeInTunnel, view.sensor.range);
        return underground && body.underground() && near ? std::optional(0.0) : std::nullopt;
    }
    return faintnessOf(scenario.terrain, scenario.grounds, view, target, height);
}

} // namespace defilade
