#include "ui/scenery/camera_rig.h"

namespace defilade::ui {
namespace {

// Degrees from the top of the view to the bottom. At the narrowest, a pixel of an ordinary screen is about
// the minute of arc that an eye can make out; binoculars magnify seven times.
constexpr double widestLens = 55;
constexpr double narrowestLens = 13;
constexpr double binocularPower = 7;
constexpr double closestLens = 1; ///< By the wheel.

double powerOf(SensorKind sensor) {
    return sensor == SensorKind::Binoculars ? binocularPower : 1;
}

/// Binoculars are raised only to look at something, and a night sight is worn only in the dark.
SensorKind sensorInUse(const Unit& unit, const Visibility& visibility, bool atSomething) {
    const SensorKind kind = unit.sensor.kind;
    const bool idle = (kind == SensorKind::Binoculars && !atSomething) ||
                      (kind == SensorKind::NightSight && visibility.light > 0.5);
    return idle ? SensorKind::Eye : kind;
}

/// Metres by which the camera must rise for no ground to hide that point.
double riseToSee(const Scenery& land, const CameraPose& pose, Point place, double height) {
    constexpr int samples = 64;
    double rise = 0;
    for (int i = 1; i < samples; ++i) {
        const double share = 1.0 * i / samples;
        const double above =
            land.heightAt(between(pose.place, place, share)) - std::lerp(pose.height, height, share);
        rise = std::max(rise, above / (1 - share));
    }
    return rise;
}

} // namespace

void CameraRig::lookFromAbove() {
    const Orbit kept = orbit;
    *this = {};
    orbit = kept;
}

void CameraRig::lookThrough(const Unit& unit, const Visibility& visibility) {
    lookFromAbove();
    vantage_ = Vantage::Eyes;
    pair_ = {unit.id};
    setSensor(sensorInUse(unit, visibility, false));
}

void CameraRig::standAt(Point place, double heading) {
    lookFromAbove();
    vantage_ = Vantage::Standing;
    standing_ = place;
    glance_ = {heading, 0};
}

void CameraRig::showSighting(const Unit& observer, const UnitId& target, const Visibility& visibility) {
    lookFromAbove();
    vantage_ = Vantage::Sighting;
    pair_ = {observer.id, target};
    setSensor(sensorInUse(observer, visibility, true));
}

void CameraRig::setSensor(SensorKind sensor) {
    sensor_ = sensor;
    closer_ = 1;
    lens_ = (vantage_ == Vantage::Sighting && sensor != SensorKind::Binoculars ? narrowestLens : widestLens) /
            powerOf(sensor);
}

void CameraRig::glance(double degreesRound, double degreesUp) {
    glance_ = {std::remainder(glance_.x + degreesRound, 360), std::clamp(glance_.y + degreesUp, -80.0, 80.0)};
}

void CameraRig::magnify(double factor) {
    closer_ = std::clamp(closer_ * factor, lens_ * powerOf(sensor_) / widestLens, lens_ / closestLens);
}

void CameraRig::walk(const Grid& grid, double metres) {
    standing_ = grid.clamp(standing_ + directionOf(glance_.x) * metres);
}

SceneRequest CameraRig::viewFrom(const SightingPair& pair, SensorKind sensor, const OverlayContent& content,
                                 const SceneryPtr& land, QSize size, bool main) const {
    const Scenario& scenario = *content.scenario;
    std::vector<Figure> figures = figuresOf(content);
    Lighting lighting = Lighting::of(scenario, content.frame->seconds, sensor);
    CameraPose pose{standing_, land->heightAt(standing_) + land->deckAt(standing_) + Sensor().eyeHeight};
    bool inTunnel = false;
    if (const Unit* viewer = scenario.find(pair.observer)) {
        const UnitFrame* state = content.current(*viewer);
        const UnitId carrier = state != nullptr ? state->status->aboard : UnitId();
        const Figure own = figureOf(*viewer, state, scenario);
        const double eye = std::max(eyeHeightOf(*viewer, own.liesDown() ? Gait::Crawl : Gait::Walk), 0.2);
        pose = {own.place, land->heightOnLevel(own.place, own.level) + eye, own.heading};
        std::erase_if(figures,
                      [&](const Figure& figure) { return figure.id == viewer->id || figure.id == carrier; });
        inTunnel = own.level == WayLevel::Tunnel;
    }
    double range = 0;
    std::optional<std::pair<Point, double>> seen;
    if (const Unit* target = scenario.find(pair.target)) {
        const Figure other = figureOf(*target, content.current(*target), scenario);
        const double middle = land->heightOnLevel(other.place, other.level) +
                              (other.liesDown() ? crawling::height : other.height) / 2;
        range = distance(pose.place, other.place);
        if (isInSight(pair, *content.frame) || isInSight({pair.target, pair.observer}, *content.frame)) {
            seen = {other.place, middle};
            // The model sees between the middles of cells, and so over some ground that lies between the two.
            const double top = 2 * middle - land->heightOnLevel(other.place, other.level);
            if (!inTunnel && other.level != WayLevel::Tunnel &&
                riseToSee(*land, pose, other.place, top) > 0) {
                pose.height +=
                    std::min(riseToSee(*land, pose, other.place, middle), scenario.terrain.grid.cellSize / 2);
            }
        }
        pose = pose.aimedAt(other.place, middle);
    }
    if (main) {
        pose.heading += glance_.x;
        pose.pitch = std::clamp(pose.pitch + glance_.y, -89.0, 89.0);
    }
    // One who is close is shown whole, with some of what is round them.
    constexpr double degreesAtAMetre = 600;
    pose.lens = std::clamp(range > 0 ? degreesAtAMetre / range : 0,
                           main ? lens_ : narrowestLens / 2 / powerOf(sensor), widestLens);
    if (main) {
        pose.lens = std::min(pose.lens / closer_, widestLens);
    }
    pose.nearest = std::min(0.25 * widestLens / pose.lens, 1.5);
    SceneRequest view{
        {land, pose, size}, inTunnel ? lighting.inATunnel() : lighting, std::move(figures), {}, inTunnel};
    if (seen) {
        view.inSight = view.camera.toScene(seen->first, seen->second);
    }
    return view;
}

std::vector<SceneRequest> CameraRig::views(const OverlayContent& content, const SceneryPtr& land, QSize size,
                                           bool ownLight) const {
    const Scenario& scenario = *content.scenario;
    if (!onTheGround()) {
        const Lighting lighting =
            ownLight ? Lighting::of(scenario, content.frame->seconds) : Lighting::fairDay();
        return {{{land, orbit.poseOver(*land), size}, lighting.forOverview(orbit.range), figuresOf(content)}};
    }
    std::vector<SceneRequest> all{viewFrom(pair_, sensor_, content, land, size, true)};
    if (const Unit* target = scenario.find(pair_.target)) {
        const SensorKind sensor = sensorInUse(*target, scenario.visibilityAt(content.frame->seconds), false);
        all.push_back(viewFrom({pair_.target, pair_.observer}, sensor, content, land, size * 0.36, false));
    }
    return all;
}

SheetRequest CameraRig::sheetsFor(const SceneRequest& view) const {
    const SceneryPtr& land = view.camera.land();
    return {land,
            onTheGround() ? sheetBoxesFor(land->terrain.grid, view.camera.pose().place, 100)
                          : sheetBoxesFor(land->terrain.grid, orbit.target, 0.9 * orbit.range),
            inSteps(view.lighting.towardsKey), view.lighting.castsShadows};
}

} // namespace defilade::ui
