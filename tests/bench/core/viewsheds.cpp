#include "core/base/parallel.h"
#include "tests/bench/measure.h"
#include "tests/support/battles.h"

#include <gdal_alg.h>

namespace defilade::bench {
namespace {

constexpr double viewRange = 3000;

/// The middle 14 km of the ridge, with nothing standing on it, as GDAL knows of nothing but heights.
Terrain bareRidge(double cellSize) {
    const Terrain ridge = testing::sampleScenario("ridge/ridge").terrain;
    const int side = static_cast<int>(14'000 / cellSize);
    Terrain bare = Terrain::flat({side, side, cellSize, ridge.grid.origin + Point{7500, -8500}});
    bare.grid.cells().forEach([&](Cell cell) {
        bare.elevation.set(cell, static_cast<float>(ridge.heightAt(bare.grid.centreOf(cell))));
    });
    return bare;
}

void lookFromManyPlaces(benchmark::State& state, double cellSize) {
    const Terrain land = bareRidge(cellSize);
    const Grid& grid = land.grid;
    GDALAllRegister();
    const std::unique_ptr<void, decltype(&GDALClose)> copy(
        GDALCreate(GDALGetDriverByName("MEM"), "", grid.columns, grid.rows, 1, GDT_Float32, nullptr),
        GDALClose);
    std::array<double, 6> placement{grid.origin.x, cellSize, 0, grid.origin.y, 0, -cellSize};
    GDALSetGeoTransform(copy.get(), placement.data());
    std::vector<float> heights = land.elevation.read(grid.cells());
    GDALRasterBandH band = GDALGetRasterBand(copy.get(), 1);
    require(GDALRasterIO(band, GF_Write, 0, 0, grid.columns, grid.rows, heights.data(), grid.columns,
                         grid.rows, GDT_Float32, 0, 0) == CE_None,
            "GDAL has the heights");

    Random random(3);
    std::vector<Viewpoint> places(40);
    std::ranges::generate(places, [&] {
        return Viewpoint{.position =
                             grid.centreOf(grid.cellAt(grid.bounds().centre() + random.inDisc() * 3900)),
                         .sensor = {.range = viewRange}};
    });
    const GroundTable grounds;
    const auto each = [&](const auto& look) {
        return millisecondsOf([&] { std::ranges::for_each(places, look); }) /
               static_cast<double>(places.size());
    };
    const auto ours = [&](const Viewpoint& from) {
        benchmark::DoNotOptimize(computeViewshed(land, grounds, from, 1.7));
    };
    race(state, 7,
         {{"ours", [&] { return each(ours); }},
          {"one_thread",
           [&] {
               double milliseconds = 0;
               withThreads(1, [&] { milliseconds = each(ours); });
               return milliseconds;
           }},
          {"gdal", [&] {
               return each([&](const Viewpoint& from) {
                   GDALClose(GDALViewshedGenerate(band, "MEM", "", nullptr, from.position.x, from.position.y,
                                                  1.7, 1.7, 1, 0, 0, -1, 6.0 / 7, GVM_Edge, viewRange,
                                                  nullptr, nullptr, GVOT_NORMAL, nullptr));
               });
           }}});

    double agreeing = 0;
    double inRange = 0;
    for (const Viewpoint& from : std::span(places).first(4)) {
        const Viewshed viewshed = computeViewshed(land, grounds, from, 1.7);
        viewshed.window.forEach([&](Cell cell) {
            if (distance(grid.centreOf(cell), from.position) <= viewRange) {
                ++inRange;
                if (viewshed.contains(cell) == sees(land, grounds, from, grid.centreOf(cell), 1.7)) {
                    ++agreeing;
                }
            }
        });
    }
    state.counters["agrees_percent"] = 100 * agreeing / inRange;
}

} // namespace

void addViewsheds() {
    for (const int cellSize : {50, 10}) {
        add("viewshed/" + std::to_string(cellSize) + "m",
            [cellSize](benchmark::State& state) { lookFromManyPlaces(state, cellSize); });
    }
}

} // namespace defilade::bench
