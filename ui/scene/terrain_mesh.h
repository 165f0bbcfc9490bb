#pragma once

#include "ui/scene/orbit_camera.h"

namespace defilade::ui {

struct LandMesh {
    struct Vertex {
        QVector3D position;
        float u = 0; ///< Across its texture from the west.
        float v = 0; ///< Down its texture from the north.
    };

    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices; ///< Three to a triangle.
};

/// The land in two levels of detail that share the vertices along their border, so that no crack shows.
struct TerrainMeshes {
    LandMesh far;   ///< The whole map but the patch, with a texture of the whole map.
    LandMesh patch; ///< With a texture of its own.
    LandMesh sides; ///< Walls down from the map's edges, which make it a solid block.
};

/// `patch` may be empty. The number of vertices is bounded, whatever the size of the map.
TerrainMeshes buildMeshes(const Terrain& terrain, const CellRect& patch);

} // namespace defilade::ui
