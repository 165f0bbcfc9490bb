#pragma once

#include "core/io/gis/source_raster.h"

// The steps of importScenario(), each in its own file.
namespace defilade::gis {

struct ImportJob {
    const ImportRequest* request;
    ImportPlan plan;
    std::stop_token stop;
    Imported result;

    void warn(const Path& file, const std::string& text) {
        result.warnings.push_back(file.filename().string() + ": " + text);
    }
};

std::vector<SourceRaster> openElevation(const ImportRequest& request);
ImportPlan planFor(const ImportRequest& request, const std::vector<SourceRaster>& tiles);

void importElevation(ImportJob& job, const std::vector<SourceRaster>& tiles);
void importCover(ImportJob& job);
void importFeatures(ImportJob& job);

/// The ground that a word such as "woods", "Streams" or "grassland" speaks of.
std::optional<Ground> groundNamedIn(std::string_view text);

/// What each of `codes` stands for, going by the band's own names or by the standard that they all belong to.
/// Also the name of that standard.
std::pair<CoverTable, std::string> recogniseCover(const std::vector<int>& codes,
                                                  const std::vector<std::string>& names, const Path& file);

} // namespace defilade::gis
