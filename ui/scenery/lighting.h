#pragma once

#include "core/scenario/scenario.h"

#include <QVector3D>

namespace defilade::ui {

/// The sky and the air at one moment, as one kind of sensor takes them. Colours are in proportion to their
/// light, and directions are unit vectors of the scene.
struct Lighting {
    QVector3D towardsKey{0, 1, 0}; ///< The sun; or the glow that it has left, or the moon.
    bool castsShadows = false;
    QVector3D key;
    QVector3D ambient;

    QVector3D zenith;
    QVector3D horizon;
    QVector3D glow; ///< Added to the sky round the sun.
    QVector3D towardsSun;
    QVector3D towardsMoon;
    float moon = 0; ///< How bright it is, and the stars, from 0 to 1.
    float stars = 0;

    double extinction = 0; ///< The share of light that the air takes in each metre.
    double clearFor = 0;   ///< Metres from the camera in which it takes none.
    double rain = 0;
    SensorKind sensor = SensorKind::Eye;

    bool operator==(const Lighting&) const = default;

    /// That many seconds after the start.
    static Lighting of(const Scenario& scenario, double seconds, SensorKind sensor = SensorKind::Eye);

    /// For a view from that many metres off, which must stay readable by night and in fog.
    Lighting forOverview(double range) const;

    static Lighting fairDay();
    Lighting inATunnel() const;
};

} // namespace defilade::ui
