#include "core/export/qgis_styles.h"
#include "core/export/run_tables.h"

namespace defilade {

ExportFormat geoPackageFormat() {
    return {.name = ".gpkg",
            .title = "GeoPackage, for QGIS",
            .note =
                "Tracks as lines and as points, routes, events, danger areas and walls, in their colours and "
                "ready for the temporal controller.",
            .origin = ExportFormat::Origin::Unused,
            .hasTables = true,
            .signature = {"a GeoPackage export", "SQLite format 3", makersMark},
            .isAsExported = isAsExported,
            .write = [](const ExportJob& job) {
                std::vector<FeatureTable> tables = tablesOf(job.timeline, job.options.table);
                if (job.options.table.empty()) {
                    tables.push_back(trackLinesOf(job.timeline));
                    tables.push_back(graphicsOf(job.timeline));
                }
                for (FeatureTable& table : tables) {
                    table.qgisStyle = qgisStyleOf(table.name, job.timeline.scenario());
                }
                writeGeoPackage(tables, job.timeline.scenario().terrain.crs, job.file);
            }};
}

} // namespace defilade
