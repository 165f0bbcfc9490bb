#include "core/report/study_maps.h"

#include "core/base/text.h"
#include "core/gis/geotiff.h"

namespace defilade {
namespace {

/// A name can be anyone's text, and must lead nowhere but into the folder.
std::string folderNameFor(const std::string& condition) {
    constexpr std::size_t longest = 60;
    std::string name(firstCharacters(condition, longest));
    std::ranges::replace_if(
        name, [](unsigned char letter) { return letter < ' ' || letter == '/' || letter == '\\'; }, '_');
    return name.empty() || name.front() == '.' ? '_' + name : name;
}

} // namespace

void saveMaps(const Path& folder, const Findings& findings) {
    const auto unnoted = [](const Trial& trial) {
        return trial.error.empty() && trial.footprint.front().text.empty();
    };
    if (std::ranges::any_of(findings.trials, unnoted)) {
        return;
    }
    const Terrain& terrain = findings.plan.base->terrain;
    std::vector<std::vector<const Trial*>> byVariant(findings.plan.variants.size());
    for (const Trial& trial : findings.trials) {
        byVariant[trial.key.variant].push_back(&trial);
    }
    std::vector<std::string> names;
    for (std::size_t variant = 0; variant < byVariant.size(); ++variant) {
        names.push_back(freshName(folderNameFor(findings.plan.variants[variant].name), names));
        const Path own = folder / "maps" / names.back();
        std::error_code unmade; // Writing says why.
        std::filesystem::create_directories(own, unmade);
        for (std::size_t kind = 0; kind < footprintNames.size(); ++kind) {
            Raster<float> counts(terrain.grid, 0);
            for (const Trial* trial : byVariant[variant]) {
                countCells(trial->footprint.at(kind), counts);
            }
            writeFile(own / (std::string(footprintNames.at(kind)) + ".tif"),
                      encodeResultGeoTiff(terrain.grid, terrain.crs, counts));
        }
    }
}

} // namespace defilade
