#include "core/sight/detection.h"

#include "core/base/cancel.h"
#include "core/base/hash.h"
#include "core/base/portable_math.h"

namespace defilade {
namespace {

/// Koopman's constant is this many metres a second, times the square of the range. It and the shape of a
/// walker's attention set the sweep width; see docs/sight.md.
constexpr double searchConstant = 1;

constexpr double leastAttention = 0.03;

/// The mean of a walker's attention over all directions.
constexpr double attentionAllRound = leastAttention + (1 - leastAttention) * 3 / 16;

constexpr double watchSeconds = 300;

GroundTable withoutFoliage(GroundTable grounds) {
    for (const Ground ground : allGrounds) {
        if (grounds[ground].seeThrough > 0) {
            grounds[ground].height = 0;
        }
    }
    return grounds;
}

/// The woods on a line of sight, as a share of what would hide its end. It is counted only up to `enough`,
/// from the target's end, where most of them are. Near either end the steps are `fineStep` metres.
double foliageOn(const Terrain& terrain, const GroundTable& grounds, const Viewpoint& view, Point target,
                 double height, double enough, double fineStep) {
    constexpr double nearEnd = 100;
    const Grid& grid = terrain.grid;
    if (terrain.ground.untouched() && grounds[terrain.ground.at({0, 0})].seeThrough == 0) {
        return 0;
    }
    const double metres = distance(target, view.position);
    const double start = terrain.heightAt(target) + height;
    const double rise = terrain.heightAt(view.position) + view.sensor.eyeHeight - start;
    double foliage = 0;
    double along = 0;
    while (along < metres && foliage < enough) {
        const bool fine = along < nearEnd || metres - along < nearEnd + grid.cellSize;
        const double step =
            std::min(metres - along, fine ? std::min(fineStep, grid.cellSize) : grid.cellSize);
        const double share = (along + step / 2) / metres;
        const Point place = between(target, view.position, share);
        const Cell cell = grid.cellAt(place);
        if (const double depth = grounds[terrain.ground.at(cell)].seeThrough; depth > 0) {
            const double canopy = terrain.standingAt(cell, grounds);
            if (canopy > 0 && start + rise * share < terrain.heightAt(place) + canopy) {
                foliage += view.gloom * step / depth;
            }
        }
        along += step;
    }
    return foliage;
}

double rateForWalker(const Sensor& sensor, double exposure) {
    return attentionTo({}, {.sensor = sensor}, false) * contrastOf(sensor, exposure, Motion::Walking);
}

/// For a cell that is in line of sight.
double rateOfWalkerIn(Cell cell, const Terrain& terrain, const GroundTable& grounds, const Viewpoint& view,
                      double height) {
    const Point place = terrain.grid.centreOf(cell);
    const double metres = distance(view.position, place);
    double faintness = metres / std::max(view.sensor.range, 1e-3);
    faintness += foliageOn(terrain, grounds, view, place, height, 1 - faintness, 20);
    return noticeRate(metres, faintness) *
           rateForWalker(view.sensor, grounds[terrain.groundOf(cell)].exposure);
}

} // namespace

std::optional<double> faintnessOf(const Terrain& terrain, const GroundTable& grounds, const Viewpoint& view,
                                  Point target, double height) {
    constexpr double fineStep = 2;
    if (view.sensor.model == SensorModel::Certain) {
        return sees(terrain, grounds, view, target, height) ? std::optional(0.0) : std::nullopt;
    }
    const double metres = distance(view.position, target);
    if (metres >= view.sensor.range || !sees(terrain, withoutFoliage(grounds), view, target, height)) {
        return std::nullopt;
    }
    double faintness = metres / view.sensor.range;
    faintness += foliageOn(terrain, grounds, view, target, height, 1 - faintness, fineStep);
    return faintness < 1 ? std::optional(faintness) : std::nullopt;
}

// In the open this is k / r³, less its value at the limit of the range.
double noticeRate(double metres, double faintness) {
    const double square = std::max(faintness * faintness, 1e-9);
    return searchConstant / std::max(metres, 1e-3) * std::max(0.0, 1 / square - faintness);
}

double attentionTo(Point target, const Viewpoint& view, bool moving) {
    if (!moving) {
        return std::min(1.0, attentionAllRound * 360 / std::max(view.sensor.fieldOfView, 1.0));
    }
    const Point gap = target - view.position;
    const double ahead = std::max(0.0, dot(gap, view.facing));
    const double square = gap == Point() ? 1 : ahead * ahead / dot(gap, gap);
    return leastAttention + (1 - leastAttention) * square * square;
}

double contrastOf(const Sensor& sensor, double exposure, Motion motion) {
    constexpr double openGround = 0.8;
    constexpr std::array ofMotion{1.0, 4.0, 8.0, 100.0};
    // A warm body stands out from any ground.
    const double ofGround =
        sensor.kind == SensorKind::Thermal ? 2 : std::sqrt(std::max(exposure, 0.01) / openGround);
    return ofGround * ofMotion.at(static_cast<std::size_t>(motion));
}

double likelyRange(const Sensor& sensor) {
    if (sensor.model == SensorModel::Certain || sensor.range <= 0) {
        return sensor.range;
    }
    // An evader asks this of the same few sensors at every look.
    thread_local std::array<std::pair<Sensor, double>, 64> answers{};
    auto& [asked, answer] = answers.at(scramble(std::bit_cast<std::uint64_t>(sensor.range)) % answers.size());
    if (answer > 0 && asked == sensor) {
        return answer;
    }
    const double rate = searchConstant * rateForWalker(sensor, GroundTable()[Ground::Open].exposure);
    const double cube = sensor.range * sensor.range / (1 / (watchSeconds * rate) + 1 / sensor.range);
    asked = sensor;
    answer = portable::exp(portable::log(cube) / 3);
    return answer;
}

Viewshed watchedGround(const Terrain& terrain, const GroundTable& grounds, const Viewpoint& view,
                       double height, const std::stop_token& stop) {
    constexpr double most = 255;
    const bool certain = view.sensor.model == SensorModel::Certain;
    Viewshed watched =
        computeViewshed(terrain, certain ? grounds : withoutFoliage(grounds), view, height, stop);
    watched.window.forEach([&](Cell cell) {
        std::uint8_t& level = watched.seen[watched.window.indexOf(cell)];
        if (level == 0 || certain) {
            level = static_cast<std::uint8_t>(level * most);
            return;
        }
        throwIfCancelled(stop);
        const double rate = rateOfWalkerIn(cell, terrain, grounds, view, height);
        level = static_cast<std::uint8_t>(
            std::lround(most * (1 - portable::exp(-std::min(rate * watchSeconds, 50.0)))));
    });
    return watched;
}

void forEachWatchedCell(const Terrain& terrain, const GroundTable& grounds, const Viewpoint& view,
                        double height, const std::function<void(Cell, double)>& visit,
                        const std::stop_token& stop) {
    const bool certain = view.sensor.model == SensorModel::Certain;
    const Viewshed inLine =
        computeViewshed(terrain, certain ? grounds : withoutFoliage(grounds), view, height, stop);
    inLine.window.forEach([&](Cell cell) {
        if (!inLine.contains(cell)) {
            return;
        }
        if (const double rate = certain ? std::numeric_limits<double>::infinity()
                                        : rateOfWalkerIn(cell, terrain, grounds, view, height);
            rate > 0) {
            visit(cell, rate);
        }
    });
}

} // namespace defilade
