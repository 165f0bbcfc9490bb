#include "core/route/mesh_graph.h"
#include "tests/support/maps.h"

#include <gtest/gtest.h>

namespace defilade::testing {
namespace {

double areaOf(const Mesh& mesh, Mesh::Index index) {
    const Point first = mesh.placeOf(mesh[index][0]);
    return std::abs(cross(mesh.placeOf(mesh[index][1]) - first, mesh.placeOf(mesh[index][2]) - first)) / 2;
}

TEST(TriangleMesh, CoversTheMapOnceAndKeepsEachTriangleToOneGround) {
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Random random(seed);
        const Terrain terrain = randomLand(random, 1 + random.below(50), 1 + random.below(50), 0.02);
        const Mesh mesh(terrain);
        double area = 0;
        Raster<int> owners(terrain.grid, 0);
        for (Mesh::Index i = 0; i < mesh.size(); ++i) {
            area += areaOf(mesh, i);
            ASSERT_EQ(mesh.locate(mesh.centroidOf(i)), i);
            mesh.forEachCellOf(i, [&](Cell cell) {
                owners.set(cell, owners.at(cell) + 1);
                EXPECT_EQ(terrain.ground.at(cell), terrain.groundAt(mesh.centroidOf(i)));
            });
        }
        EXPECT_NEAR(area, terrain.grid.bounds().width() * terrain.grid.bounds().height(), 1e-6);
        EXPECT_EQ(std::ranges::count(owners.read(terrain.grid.cells()), 1), terrain.grid.cells().count());
    }
}

TEST(TriangleMesh, IsFineOnlyWhereTheGroundIsRoughOrChanges) {
    Terrain terrain = flatLand(128, 128);
    terrain.ground.set({20, 21}, Ground::Forest);
    terrain.elevation.set({100, 21}, 30);
    const Mesh mesh(terrain);
    const auto cellsAt = [&](Cell cell) {
        return areaOf(mesh, mesh.locate(terrain.grid.centreOf(cell))) / 100;
    };
    EXPECT_EQ(cellsAt({20, 21}), 0.5);
    EXPECT_LE(cellsAt({100, 21}), 1);
    EXPECT_EQ(cellsAt({60, 100}), 128);
}

TEST(MeshGraphs, JoinBySidesOrCornersButNeverSqueezeBetweenClosedTriangles) {
    const Terrain terrain = drawnLand({"..~~", "..~~", "~~..", "~~.."});
    const auto mesh = std::make_shared<Mesh>(terrain);
    std::array<int, 3> edges{};
    for (const int corners : {1, 2}) {
        const TerrainGraph map(terrain, {}, {}, DangerField(terrain.grid), Heuristic::StraightLine,
                               {.mesh = mesh, .sharedCorners = corners});
        EXPECT_FALSE(LegPlanner(Planner::AStar, map, {3, 3}).search(map, {0, 0}).found());

        const Terrain open = flatLand(64, 64);
        const TerrainGraph plain(open, {}, {}, DangerField(open.grid), Heuristic::StraightLine,
                                 {.mesh = std::make_shared<Mesh>(open), .sharedCorners = corners});
        const MeshGraph graph(plain);
        graph.forEachEdgeFrom(graph.nodeAt({300, 330}),
                              [&](NodeId /*next*/, Cost /*cost*/) { ++edges.at(corners); });
    }
    EXPECT_EQ(edges[2], 3);
    EXPECT_GE(edges[1], 12);
}

} // namespace
} // namespace defilade::testing
