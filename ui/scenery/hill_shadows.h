#pragma once

#include "ui/scenery/scenery.h"

#include <QVector3D>

namespace defilade::ui {

/// The shadows that the land casts on itself.
class HillShadows {
public:
    /// There are none.
    HillShadows() = default;
    HillShadows(const Scenery& land, QVector3D towardsLight);

    /// From 0 to 1, that many metres above the ground.
    float sunlightAt(Point place, double above) const;

private:
    /// The metres above the ground to which the shadow reaches, as the heights of a coarser map.
    std::optional<Terrain> depths_;
};

} // namespace defilade::ui
