#include "ui/scenery/lighting.h"

#include "core/scenario/sky.h"

#include <QtMath>

namespace defilade::ui {
namespace {

/// The colours of a clear sky with the sun that many degrees up. They were chosen by eye.
struct Hour {
    float altitude;
    QVector3D zenith;
    QVector3D horizon;
    QVector3D glow;
    QVector3D ambient;
    QVector3D key;
};

constexpr std::array<Hour, 7> hours{{
    {-12, {0.002F, 0.003F, 0.009F}, {0.006F, 0.008F, 0.018F}, {}, {0.012F, 0.016F, 0.034F}, {}},
    {-6,
     {0.012F, 0.024F, 0.08F},
     {0.06F, 0.065F, 0.13F},
     {0.42F, 0.14F, 0.04F},
     {0.1F, 0.12F, 0.22F},
     {0.1F, 0.07F, 0.06F}},
    {-1,
     {0.04F, 0.08F, 0.24F},
     {0.26F, 0.23F, 0.32F},
     {0.9F, 0.33F, 0.06F},
     {0.4F, 0.41F, 0.62F},
     {0.4F, 0.24F, 0.17F}},
    {0,
     {0.05F, 0.09F, 0.27F},
     {0.3F, 0.26F, 0.34F},
     {0.9F, 0.34F, 0.06F},
     {0.47F, 0.46F, 0.68F},
     {1.8F, 0.6F, 0.2F}},
    {4,
     {0.07F, 0.15F, 0.4F},
     {0.44F, 0.39F, 0.43F},
     {0.85F, 0.38F, 0.07F},
     {0.48F, 0.5F, 0.72F},
     {3.2F, 1.5F, 0.55F}},
    {13,
     {0.1F, 0.24F, 0.6F},
     {0.54F, 0.6F, 0.7F},
     {0.4F, 0.27F, 0.1F},
     {0.42F, 0.48F, 0.66F},
     {1.9F, 1.5F, 1}},
    {40,
     {0.09F, 0.25F, 0.66F},
     {0.5F, 0.65F, 0.82F},
     {0.15F, 0.13F, 0.08F},
     {0.38F, 0.44F, 0.6F},
     {0.95F, 0.87F, 0.72F}},
}};

/// The air leaves 2% of the contrast of what is at its visual range, by Koschmieder's law.
constexpr double extinctionAtRange = 3.912;
constexpr double clearRange = 70'000;

/// As on printed maps.
constexpr QVector3D northWest(-0.55F, 0.6285F, -0.55F);

Hour hourAt(float altitude) {
    const auto* after = std::ranges::upper_bound(hours, altitude, {}, &Hour::altitude);
    if (after == hours.begin() || after == hours.end()) {
        return after == hours.begin() ? hours.front() : hours.back();
    }
    const Hour& before = *(after - 1);
    const float share = (altitude - before.altitude) / (after->altitude - before.altitude);
    const auto mean = [&](QVector3D Hour::* part) {
        return before.*part * (1 - share) + after->*part * share;
    };
    return {altitude,          mean(&Hour::zenith),  mean(&Hour::horizon),
            mean(&Hour::glow), mean(&Hour::ambient), mean(&Hour::key)};
}

QVector3D inScene(const Sky::Direction& way) {
    return {static_cast<float>(way.east), static_cast<float>(way.up), static_cast<float>(-way.north)};
}

float brightnessOf(QVector3D colour) {
    return QVector3D::dotProduct(colour, {0.3F, 0.55F, 0.15F});
}

Lighting underClearSky(QVector3D sun) {
    const Hour hour = hourAt(qRadiansToDegrees(std::asin(std::clamp(sun.y(), -1.0F, 1.0F))));
    const bool up = sun.y() > -0.01F;
    return {.towardsKey = QVector3D(sun.x(), up ? std::max(sun.y(), 0.02F) : 0.35F, sun.z()).normalized(),
            .castsShadows = up,
            .key = hour.key,
            .ambient = hour.ambient,
            .zenith = hour.zenith,
            .horizon = hour.horizon,
            .glow = hour.glow,
            .towardsSun = sun,
            .towardsMoon = {0, -1, 0},
            .extinction = extinctionAtRange / clearRange};
}

/// `cloud` is from 0 to 1.
void cloudOver(Lighting& light, float cloud) {
    const QVector3D grey(0.93F, 0.98F, 1.05F);
    const QVector3D overcast =
        grey * brightnessOf(light.horizon) * static_cast<float>(0.85 - 0.4 * light.rain);
    light.horizon += (overcast - light.horizon) * cloud;
    light.zenith += (overcast * 0.7F - light.zenith) * cloud;
    light.ambient += (grey * brightnessOf(light.ambient) * 1.45F - light.ambient) * cloud;
    light.glow *= 1 - cloud;
    light.key *= 1 - 0.85F * cloud;
    light.castsShadows = light.castsShadows && cloud < 0.9F;
    light.moon *= 1 - cloud;
    light.stars *= 1 - cloud;
}

} // namespace

Lighting Lighting::of(const Scenario& scenario, double seconds, SensorKind sensor) {
    const Visibility visibility = scenario.visibilityAt(seconds);
    const Sky sky = skyUnder(scenario.weather, scenario.terrain.site.value, scenario.start.after(seconds));
    Lighting light = underClearSky(inScene(sky.sun));
    light.sensor = sensor;
    light.rain = visibility.rain;
    light.towardsMoon = inScene(sky.moon);
    light.moon = sky.moon.up > 0 ? static_cast<float>(1 - 0.8 * visibility.daylight) : 0;
    light.stars = static_cast<float>(std::max(0.0, 1 - 2.5 * visibility.daylight));

    const QVector3D moonlight =
        QVector3D(0.55F, 0.7F, 1.1F) * static_cast<float>(visibility.light - visibility.daylight);
    if (sky.moon.up > 0 && brightnessOf(moonlight) > brightnessOf(light.key)) {
        light.towardsKey = light.towardsMoon;
        light.castsShadows = true;
        light.key = moonlight;
    }
    light.ambient += moonlight * 0.2F;
    light.zenith += moonlight * 0.04F;
    light.horizon += moonlight * 0.09F;

    // Rain alone never hides what the sight model would see.
    double range = std::lerp(clearRange, 6000.0, std::sqrt(visibility.rain));
    if (visibility.fog) {
        range = std::min(
            range, std::max(1.0, visibility.reach({.range = clearRange, .night = 1, .kind = sensor}, 1)));
    }
    light.extinction = extinctionAtRange / range;
    cloudOver(light,
              static_cast<float>(std::clamp(std::max(4 * visibility.rain, 1.25 - range / 6000), 0.0, 1.0)));

    if (sensor == SensorKind::NightSight) {
        const float gain = 1.1F / brightnessOf(light.ambient + light.key * light.towardsKey.y());
        for (QVector3D* colour : {&light.key, &light.ambient, &light.zenith, &light.horizon, &light.glow}) {
            *colour *= gain;
        }
    } else if (sensor == SensorKind::Thermal) {
        light.zenith = light.glow = {};
        light.horizon = QVector3D(1, 1, 1) * 0.05F;
        light.moon = light.stars = 0;
    }
    return light;
}

Lighting Lighting::forOverview(double range) const {
    constexpr QVector3D leastAmbient(0.22F, 0.3F, 0.46F);
    constexpr QVector3D leastKey(0.46F, 0.58F, 0.78F);
    Lighting light = *this;
    const bool thick = extinction > 2 * extinctionAtRange / clearRange;
    light.extinction = std::min(extinction, (thick ? 0.6 : 0.35) / range);
    light.clearFor = (thick ? 0.5 : 1) * range;
    if (brightnessOf(ambient) < brightnessOf(leastAmbient)) {
        light.ambient = leastAmbient;
        light.key = leastKey;
        light.horizon += leastAmbient * 0.06F;
        if (!castsShadows) {
            light.towardsKey = northWest;
        }
    }
    return light;
}

Lighting Lighting::fairDay() {
    return underClearSky(northWest);
}

Lighting Lighting::inATunnel() const {
    // Lit dimly, as far as the model sees in one.
    return {.key = {0.3F, 0.24F, 0.14F},
            .ambient = {0.4F, 0.33F, 0.22F},
            .towardsSun = {0, -1, 0},
            .towardsMoon = {0, -1, 0},
            .extinction = extinctionAtRange / 100,
            .sensor = sensor};
}

} // namespace defilade::ui
