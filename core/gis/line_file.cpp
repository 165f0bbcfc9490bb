#include "core/gis/line_file.h"

#include "core/gis/features.h"
#include "core/gis/gdal.h"
#include "core/gis/import_steps.h"

namespace defilade {

std::vector<Graphic> readLines(const Path& file, const Terrain& terrain) {
    const gis::QuietGdal quiet(gis::QuietGdal::Formats::All);
    const ImportRequest request;
    gis::ImportJob job{&request, {terrain.crs, terrain.grid.bounds(), terrain.grid}};
    gis::NameGiver names;
    std::vector<Graphic> lines;
    for (const gis::Feature& feature : gis::readFeatures({file, FeatureRole::Patrol}, job)) {
        if (feature.form != gis::Feature::Form::Line) {
            continue;
        }
        for (Polyline& points : gis::linesOnMap(feature.parts.front(), terrain.grid)) {
            std::ranges::transform(points, points.begin(),
                                   [&](Point point) { return terrain.grid.clamp(point); });
            lines.push_back({.id = {names.nameFor(feature.name, "route")}, .points = std::move(points)});
        }
    }
    if (lines.empty()) {
        throw Failure(file.string() +
                      ": It has no line that lies on this map. Use a track or a route of this ground.");
    }
    return lines;
}

} // namespace defilade
