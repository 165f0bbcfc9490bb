#include "core/io/export/export.h"

#include "core/base/cancel.h"
#include "core/io/export/encoders.h"

namespace defilade {
namespace {

std::string encodeTables(const Chronicle& chronicle, ExportFormat format, const Globe& globe,
                         const ExportOptions& options, const Advance& advance) {
    std::vector<FeatureTable> tables = chronicle.tables();
    std::erase_if(tables, [&](const FeatureTable& table) {
        return !options.table.empty() && table.name != options.table;
    });
    double rows = 0;
    std::ranges::for_each(tables,
                          [&](const FeatureTable& table) { rows += static_cast<double>(table.rows.size()); });
    double done = 0;
    const auto step = [&] { advance(done++ / rows); };
    if (format == ExportFormat::GeoPackage) {
        return encodeGeoPackage(tables, chronicle.scenario().terrain.crs, step);
    }
    return format == ExportFormat::GeoJson
               ? encodeGeoJson(tables, globe, step)
               : encodeCsv(tables, !globe.anchored() || options.anchor ? &globe : nullptr, step);
}

} // namespace

const std::vector<std::string>& exportEndings() {
    static const std::vector<std::string> endings{".gpkg", ".geojson", ".csv", ".kml", ".czml", ".pcap"};
    return endings;
}

std::vector<std::string> exportRun(const Recording& recording, ExportFormat format, const Path& path,
                                   const ExportOptions& options) {
    const Chronicle chronicle(recording);
    const Globe globe(chronicle.scenario().terrain, options.anchor.value_or(Degrees()));
    const Advance advance = [&, told = -1.0](double share) mutable {
        throwIfCancelled(options.stop);
        if (options.progress && share >= told + 0.01) {
            options.progress(told = share);
        }
    };
    std::string bytes;
    if (format == ExportFormat::Kml) {
        bytes = encodeKml(chronicle, globe, advance);
    } else if (format == ExportFormat::Czml) {
        bytes = encodeCzml(chronicle, globe, advance);
    } else if (format == ExportFormat::Pcap) {
        bytes = encodePcap(chronicle, globe, options.disVersion, options.exercise, advance);
    } else {
        bytes = encodeTables(chronicle, format, globe, options, advance);
    }
    throwIfCancelled(options.stop);
    writeFile(path, bytes);

    const bool needsOrigin = format != ExportFormat::GeoPackage && format != ExportFormat::Csv;
    return needsOrigin || options.anchor
               ? remarksOnOrigin(chronicle.scenario().terrain, options.anchor.has_value())
               : Names();
}

std::vector<std::string> remarksOnOrigin(const Terrain& terrain, bool given) {
    const bool anchored = Globe(terrain, {}).anchored();
    std::vector<std::string> remarks;
    if (anchored && !given) {
        remarks.emplace_back("This map has no place on the earth, so its middle is put at 0° N, 0° E. Give "
                             "an origin to put it elsewhere.");
    } else if (!anchored && given) {
        remarks.emplace_back("This map has its own place on the earth, so the origin is not used.");
    }
    return remarks;
}

} // namespace defilade
