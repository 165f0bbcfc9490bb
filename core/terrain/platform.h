#pragma once

#include "core/terrain/ground.h"

namespace defilade {

/// What all units on one platform share. Their pace on each class of ground is among its GroundTraits.
struct PlatformTraits {
    Platform kind = Platform::Foot;
    double speed = 1.4;     ///< Metres a second on a level road.
    double steepest = 90;   ///< Degrees, up or down, off roads.
    double slopeEffect = 1; ///< Gradients are multiplied by this before they slow it.

    bool operator==(const PlatformTraits&) const = default;
};

/// The traits of every platform.
class PlatformTable {
public:
    bool operator==(const PlatformTable&) const = default;

    const PlatformTraits& operator[](Platform kind) const { return traits_[static_cast<std::size_t>(kind)]; }
    PlatformTraits& operator[](Platform kind) { return traits_[static_cast<std::size_t>(kind)]; }

private:
    std::array<PlatformTraits, allPlatforms.size()> traits_{
        {{Platform::Foot, 1.4, 90, 1}, {Platform::Wheeled, 14, 20, 1.2}, {Platform::Tracked, 10, 30, 0.9}}};
};

} // namespace defilade
