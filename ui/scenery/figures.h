#pragma once

#include "ui/layers/overlay_content.h"
#include "ui/scenery/scene_mesh.h"
#include "ui/scenery/scenery.h"

namespace defilade::ui {

enum class Posture : std::uint8_t { Standing, Walking, Running, Crawling, Lying, Kneeling, Fallen };

/// A person or a vehicle at one moment.
struct Figure {
    UnitId id;
    Point place;
    WayLevel level = WayLevel::Ground;
    double heading = 0;
    Platform platform = Platform::Foot;
    double height = 1.7; ///< When it stands.
    Posture posture = Posture::Standing;
    double travelled = 0; ///< Metres, which set how far it is through its stride.
    Affiliation side = Affiliation::Friend;
    bool armed = false;

    bool operator==(const Figure&) const = default;

    bool liesDown() const {
        return platform == Platform::Foot &&
               (posture == Posture::Crawling || posture == Posture::Lying || posture == Posture::Fallen);
    }
};

/// `state` may be null.
Figure figureOf(const Unit& unit, const UnitFrame* state, const Scenario& scenario);

/// All that the view may show, whoever has noticed them.
std::vector<Figure> figuresOf(const OverlayContent& content);

/// At its true size, on its ground. The mesh's origin is its place.
SceneMesh modelOf(const Figure& figure, const Scenery& land);

} // namespace defilade::ui
