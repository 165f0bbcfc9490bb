#pragma once

#include "ui/scenery/figures.h"
#include "ui/scenery/land_tiles.h"
#include "ui/scenery/lighting.h"
#include "ui/scenery/sheets.h"

namespace defilade::ui {

/// What is to be drawn, and from where.
struct SceneRequest {
    Camera camera;
    Lighting lighting;
    std::vector<Figure> figures;

    /// The middle of someone whom the model has in sight from here, in the scene. The plants' places are made
    /// up, so none is put in the way.
    std::optional<QVector3D> inSight;
    bool inTunnel = false;

    bool operator==(const SceneRequest&) const = default;
};

/// One plant, laid out as Qt Quick 3D's table of instances has it.
struct PlantInstance {
    /// The rows of a matrix that scales and places it. A flat picture has no depth, so that holds its
    /// species.
    std::array<QVector4D, 3> placing;
    QVector4D colour; ///< The last figure is its share of sunlight.
    QVector4D heatMaps;
};

/// All that one picture shows, with the camera at the origin. It needs no OpenGL.
struct SceneContent {
    Camera camera;
    Lighting lighting;
    Detail detail;
    Sheets sheets;
    std::array<SceneMesh, Sheets::most> land; ///< For each sheet.
    SceneMesh solids;
    std::vector<PlantInstance> plants;
};

class SceneBuilder {
public:
    SceneContent build(const SceneRequest& request, const Sheets& sheets, const Detail& detail);

private:
    std::optional<LandTiles> tiles_;
};

} // namespace defilade::ui
