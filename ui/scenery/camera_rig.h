#pragma once

#include "ui/scenery/orbit.h"
#include "ui/scenery/scene_content.h"
#include "ui/scenery/sighting_pair.h"

namespace defilade::ui {

/// Where the 3D view is seen from, and through what.
class CameraRig {
public:
    enum class Vantage : std::uint8_t { Above, Eyes, Standing, Sighting };

    Orbit orbit;

    Vantage vantage() const { return vantage_; }
    bool onTheGround() const { return vantage_ != Vantage::Above; }

    /// Whose eyes it is, and whom they keep to. Either may be empty.
    const SightingPair& pair() const { return pair_; }

    void lookFromAbove();
    void lookThrough(const Unit& unit, const Visibility& visibility);
    void standAt(Point place, double heading);
    void showSighting(const Unit& observer, const UnitId& target, const Visibility& visibility);

    SensorKind sensor() const { return sensor_; }
    void setSensor(SensorKind sensor);

    // These are for a camera on the ground.
    void glance(double degreesRound, double degreesUp);
    void magnify(double factor);
    void walk(const Grid& grid, double metres);

    /// The main view; and for a sighting, a smaller one back from the target. Without `ownLight`, the view
    /// from above is of a fair day.
    std::vector<SceneRequest> views(const OverlayContent& content, const SceneryPtr& land, QSize size,
                                    bool ownLight) const;

    /// The sheets that the main one needs.
    SheetRequest sheetsFor(const SceneRequest& view) const;

private:
    SceneRequest viewFrom(const SightingPair& pair, SensorKind sensor, const OverlayContent& content,
                          const SceneryPtr& land, QSize size, bool main) const;

    Vantage vantage_ = Vantage::Above;
    SightingPair pair_;
    Point standing_;
    Point glance_; ///< Degrees to the right of where it would look, and up.
    SensorKind sensor_ = SensorKind::Eye;
    double lens_ = 55;
    double closer_ = 1; ///< How far the wheel has narrowed it.
};

} // namespace defilade::ui
