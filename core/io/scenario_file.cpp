#include "core/io/scenario_file.h"

#include "core/base/hash.h"
#include "core/io/gis/geotiff.h"
#include "core/io/scenario_json.h"

#include <fmt/format.h>

namespace defilade {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largestScenarioFile = 64 << 20;
constexpr std::size_t tagLength = 8;

/// A raster's name as written in a scenario, on whichever system, as a path.
Path rasterPath(const Path& scenario, std::string name) {
    std::ranges::replace(name, '\\', '/');
    return name.empty() ? Path() : scenario.parent_path() / name;
}

Path folderOf(const Path& file) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(file, ignored).parent_path(), ignored);
}

/// Holds the rasters that one save writes, and removes them again unless it completes.
class NewRasters {
public:
    explicit NewRasters(Path scenario) : scenario_(std::move(scenario)) {}
    NewRasters(const NewRasters&) = delete;
    NewRasters& operator=(const NewRasters&) = delete;
    ~NewRasters() {
        std::error_code ignored;
        for (const Path& path : made_) {
            fs::remove(path, ignored);
        }
    }

    /// The name comes from the contents, so it never replaces a raster that holds anything else.
    Path write(std::string_view role, std::string_view bytes) {
        std::string base = baseNameOf(scenario_);
        std::ranges::replace(base, '\\', '_');
        const std::string tag = formatHash(Hash().add(bytes).value()).substr(0, tagLength);
        const Path path = scenario_.parent_path() / fmt::format("{}.{}-{}.tif", base, role, tag);
        std::error_code ignored;
        const bool existed = fs::exists(path, ignored);
        writeFile(path, bytes);
        if (!existed) {
            made_.push_back(path);
        }
        return path;
    }

    void keep() { made_.clear(); }

private:
    Path scenario_;
    std::vector<Path> made_;
};

bool madeBySave(const Path& raster) {
    const std::string ending = raster.stem().extension().string();
    return raster.extension() == ".tif" && ending.size() == ending.find('-') + 1 + tagLength &&
           (ending.starts_with(".elevation-") || ending.starts_with(".cover-"));
}

void removeIfUnused(const Path& raster) {
    if (!madeBySave(raster)) {
        return;
    }
    try {
        const std::string tag = raster.stem().extension().string();
        for (const fs::directory_entry& entry : fs::directory_iterator(folderOf(raster))) {
            const bool json = entry.path().filename().string().find(".json") != std::string::npos;
            if (json && readFile(entry.path(), largestScenarioFile).find(tag) != std::string::npos) {
                return;
            }
        }
        fs::remove(raster);
    } catch (const std::runtime_error&) {
        // If it cannot be shown to be unused, it stays.
        return;
    }
}

} // namespace

Loaded<ScenarioFile> loadScenario(const Path& path) {
    Loaded<ScenarioFile> result;
    try {
        Loaded<ScenarioText> text = parseScenario(readFile(path, largestScenarioFile));
        result.problems = text.problems;
        if (text.value) {
            Loaded<TerrainFiles> rasters =
                loadTerrain(rasterPath(path, text.value->elevation), rasterPath(path, text.value->cover));
            append(result.problems, rasters.problems);
            if (rasters.value) {
                text.value->scenario.terrain = rasters.value->terrain;
                result.value = {std::move(text.value->scenario), path, std::move(*rasters.value)};
            }
        }
    } catch (const Failure& failure) {
        result.problems.push_back({"", failure.what()});
    }
    blame(result.problems, path.string());
    return result;
}

std::vector<Path> rastersOfScenario(const Path& path) {
    try {
        const std::optional<ScenarioText> text = parseScenario(readFile(path, largestScenarioFile)).value;
        return text ? std::vector{rasterPath(path, text->elevation), rasterPath(path, text->cover)}
                    : std::vector<Path>();
    } catch (const Failure&) {
        return {};
    }
}

ScenarioFile saveScenario(const Scenario& scenario, const Path& path, const ScenarioFile* previous) {
    const Terrain& terrain = scenario.terrain;
    const bool beside = previous != nullptr && folderOf(previous->path) == folderOf(path) &&
                        previous->rasters.terrain.grid == terrain.grid;
    TerrainFiles rasters = beside ? previous->rasters : TerrainFiles();
    std::error_code ignored;
    bool keepElevation =
        beside && rasters.terrain.elevation == terrain.elevation && fs::exists(rasters.elevation, ignored);
    bool keepCover = beside && rasters.terrain.ground == terrain.ground &&
                     (rasters.cover.empty() || fs::exists(rasters.cover, ignored));
    if (rasters.hasVoids && !(keepElevation && keepCover)) {
        // The voids of one raster make the unknown ground of the other, so neither can stay without its
        // fellow.
        keepElevation = keepCover = rasters.hasVoids = false;
    }

    NewRasters written(path);
    if (!keepElevation) {
        rasters.elevation =
            written.write("elevation", encodeGeoTiff(terrain.grid, terrain.crs, terrain.elevation));
    }
    if (!keepCover) {
        rasters.cover = written.write("cover", encodeGeoTiff(terrain.grid, terrain.crs, terrain.ground));
    }
    rasters.terrain = terrain;
    const auto nameFor = [&](const Path& raster) {
        return raster.empty()
                   ? ""
                   : (folderOf(raster) / raster.filename()).lexically_proximate(folderOf(path)).string();
    };
    writeFile(path, formatScenario({scenario, nameFor(rasters.elevation), nameFor(rasters.cover)}));
    written.keep();

    if (beside && previous->path.filename() == path.filename()) {
        for (const Path& old : {previous->rasters.elevation, previous->rasters.cover}) {
            if (old != rasters.elevation && old != rasters.cover && folderOf(old) == folderOf(path)) {
                removeIfUnused(old);
            }
        }
    }
    return {scenario, path, std::move(rasters)};
}

} // namespace defilade
