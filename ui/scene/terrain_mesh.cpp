#include "ui/scene/terrain_mesh.h"

namespace defilade::ui {
namespace {

/// The lines of the mesh along one axis, in cells from the edge of the map.
struct Axis {
    Axis(int cells, int patchStart, int patchEnd) {
        const bool patched = patchEnd > patchStart;
        const int coarse = cells / (patched ? 110 : 290) + 1;
        cover(0, patched ? patchStart : 0, coarse);
        first = lines.size();
        cover(patched ? patchStart : 0, patched ? patchEnd : 0, (patchEnd - patchStart) / 220 + 1);
        last = lines.size();
        cover(patched ? patchEnd : 0, cells, coarse);
        lines.push_back(cells);
    }

    /// A line at `start`, and then through the centres of cells, where the heights are exact.
    void cover(int start, int end, int stride) {
        if (end > start) {
            lines.push_back(start);
        }
        for (int cell = start + stride / 2; cell < end; cell += stride) {
            lines.push_back(cell + 0.5);
        }
    }

    bool inPatch(std::size_t strip) const { return strip >= first && strip < last; }

    std::vector<double> lines;
    std::size_t first = 0; ///< The lines at the edges of the patch.
    std::size_t last = 0;
};

void addQuad(LandMesh& mesh, std::size_t northWest, std::size_t northEast, std::size_t southWest,
             std::size_t southEast) {
    for (const std::size_t index : {northWest, southWest, northEast, northEast, southWest, southEast}) {
        mesh.indices.push_back(static_cast<std::uint32_t>(index));
    }
}

LandMesh sheet(const Terrain& terrain, const Axis& across, const Axis& down, const CellRect& textured,
               bool patch) {
    const SceneSpace space(terrain.grid);
    const std::size_t width = across.lines.size();
    LandMesh mesh;
    for (std::size_t row = 0; row < down.lines.size(); ++row) {
        for (std::size_t column = 0; column < width; ++column) {
            const Point cells{across.lines[column], down.lines[row]};
            const Point place = terrain.grid.origin + Point{cells.x, -cells.y} * terrain.grid.cellSize;
            mesh.vertices.push_back({space.toScene(place, terrain.heightAt(place)),
                                     static_cast<float>((cells.x - textured.left) / textured.width()),
                                     static_cast<float>((cells.y - textured.top) / textured.height())});
            if (row > 0 && column > 0 && (across.inPatch(column - 1) && down.inPatch(row - 1)) == patch) {
                const std::size_t here = row * width + column;
                addQuad(mesh, here - width - 1, here - width, here - 1, here);
            }
        }
    }
    return mesh;
}

LandMesh sidesOf(const LandMesh& top, std::size_t width) {
    const auto heightOf = [](const LandMesh::Vertex& vertex) { return vertex.position.y(); };
    const float floor = heightOf(*std::ranges::min_element(top.vertices, {}, heightOf)) - 14;
    const std::size_t height = top.vertices.size() / width;
    LandMesh sides;
    const auto wall = [&](std::size_t start, std::size_t step, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            const QVector3D rim = top.vertices[start + i * step].position;
            sides.vertices.push_back({rim});
            sides.vertices.push_back({{rim.x(), floor, rim.z()}});
            if (const std::size_t end = sides.vertices.size(); i > 0) {
                addQuad(sides, end - 4, end - 2, end - 3, end - 1);
            }
        }
    };
    wall(0, 1, width);
    wall((height - 1) * width, 1, width);
    wall(0, width, height);
    wall(width - 1, width, height);
    return sides;
}

} // namespace

TerrainMeshes buildMeshes(const Terrain& terrain, const CellRect& patch) {
    const Axis across(terrain.grid.columns, patch.left, patch.right);
    const Axis down(terrain.grid.rows, patch.top, patch.bottom);
    TerrainMeshes meshes{sheet(terrain, across, down, terrain.grid.cells(), false)};
    if (!patch.empty()) {
        meshes.patch = sheet(terrain, across, down, patch, true);
    }
    meshes.sides = sidesOf(meshes.far, across.lines.size());
    return meshes;
}

} // namespace defilade::ui
