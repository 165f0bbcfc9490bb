#include "core/io/scenario_file.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/io/gis/backdrop_file.h"
#include "core/io/gis/geotiff.h"
#include "core/io/pack_file.h"
#include "core/io/rules_file.h"
#include "core/io/scenario_json.h"

#include <fmt/format.h>

namespace defilade {
namespace {

namespace fs = std::filesystem;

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
    Path write(std::string_view role, std::string_view bytes, std::string_view ending = "tif") {
        std::string base = baseNameOf(scenario_);
        std::ranges::replace(base, '\\', '_');
        const std::string tag = formatHash(Hash().add(bytes).value()).substr(0, tagLength);
        const Path path = scenario_.parent_path() / fmt::format("{}.{}-{}.{}", base, role, tag, ending);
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
           (ending.starts_with(".elevation-") || ending.starts_with(".cover-") ||
            ending.starts_with(".backdrop-"));
}

void removeIfUnused(const Path& raster) {

    if (!madeBySave(raster)) {
        return;
    }
    try {
        const std::string tag = raster.stem().extension().string();
        for (const fs::directory_entry& entry : fs::directory_iterator(folderOf(raster))) {
            const bool json = entry.path().filename().string().find(".json") != std::string::npos;
            if (json && readFile(entry.path(), largestTextFile).find(tag) != std::string::npos) {
                return;
            }
        }
        fs::remove(raster);
    } catch (const std::runtime_error&) {
        // If it cannot be shown to be unused, it stays.
        return;
    }
}

/// Where a scenario's files come from: a folder, or a pack.
struct Store {
    std::function<std::string(const Path&, std::size_t most)> bytes = readWholeFile;
    std::function<GeoRaster(const Path&)> raster = readGeoTiff;
};

/// A rule file stays the scenario's, and takes its edits, as the author may be working on it elsewhere too.
Path storeRules(const Scenario& scenario, const Path& path, const ScenarioFile* previous,
                NewRasters& written) {
    std::error_code ignored;
    if (scenario.rules.empty()) {
        return {};
    }
    if (previous == nullptr || previous->path.filename() != path.filename() ||
        !fs::exists(previous->rules, ignored)) {
        return written.write("rules", scenario.rules, "soar");
    }
    if (previous->scenario.rules != scenario.rules) {
        writeFile(previous->rules, scenario.rules);
    }
    return previous->rules;
}

Loaded<ScenarioFile> loadFrom(const Store& store, const Path& path) {
    Loaded<ScenarioText> text = parseScenario(store.bytes(path, largestTextFile));
    if (!text.value) {
        return {{}, text.problems};
    }
    Loaded<TerrainFiles> rasters = loadTerrain(rasterPath(path, text.value->elevation),
                                               rasterPath(path, text.value->cover), store.raster);
    append(text.problems, rasters.problems);
    if (!rasters.value) {
        return {{}, text.problems};
    }
    ScenarioFile file{std::move(text.value->scenario), path, std::move(*rasters.value),
                      rasterPath(path, text.value->backdrop)};
    file.scenario.terrain = file.rasters.terrain;
    file.scenario.raiseWalls();
    if (file.rules = rasterPath(path, text.value->rules); !file.rules.empty()) {
        const Loaded<std::string> rules = loadRules(file.rules, store.bytes);
        if (!rules.value) {
            return {{}, rules.problems};
        }
        file.scenario.rules = *rules.value;
    }
    try {
        if (!file.backdrop.empty()) {
            file.scenario.backdrop =
                decodeBackdrop(store.bytes(file.backdrop, largestBinaryFile), file.scenario.terrain);
        }
    } catch (const Failure& failure) {
        text.problems.push_back({"terrain.backdrop",
                                 fmt::format("{}: {} The scenario opens without its backdrop.",
                                             file.backdrop.string(), failure.what()),
                                 Severity::Warning});
    }
    return {std::move(file), text.problems};
}

Loaded<ScenarioFile> loadPack(const Path& path) {
    const ZipReader pack(readWholeFile(path, largestBinaryFile));
    const auto bytes = [&](const Path& name, std::size_t most) {
        return pack.read(name.lexically_normal(), most);
    };
    Loaded<ScenarioFile> loaded =
        loadFrom({bytes, [&](const Path& name) { return decodeGeoTiff(bytes(name, largestBinaryFile)); }},
                 scenarioInPack(pack));
    if (loaded.value) {
        loaded.value = {.scenario = std::move(loaded.value->scenario), .path = path, .packed = true};
    }
    return loaded;
}

} // namespace

Loaded<ScenarioFile> loadScenario(const Path& path) {
    Loaded<ScenarioFile> result;
    try {
        result = isZipFile(path) ? loadPack(path) : loadFrom({}, path);
    } catch (const Failure& failure) {
        result.problems.push_back({"", failure.what()});
    }
    blame(result.problems, path.string());
    return result;
}

std::vector<Path> rastersOfScenario(const Path& path) {
    try {
        const std::optional<ScenarioText> text = parseScenario(readWholeFile(path)).value;
        return text ? std::vector{rasterPath(path, text->elevation), rasterPath(path, text->cover),
                                  rasterPath(path, text->backdrop), rasterPath(path, text->rules)}
                    : std::vector<Path>();
    } catch (const Failure&) {
        return {};
    }
}

ScenarioFile saveScenario(const Scenario& scenario, const Path& path, const ScenarioFile* previous) {
    if (lowered(path.extension().string()) == ".zip") {
        savePack(scenario, path);
        return {.scenario = scenario, .path = path, .packed = true};
    }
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
    Path backdrop;
    if (const Backdrop::Picture* picture = scenario.backdrop.picture()) {
        const bool keep = beside && previous->scenario.backdrop == scenario.backdrop &&
                          fs::exists(previous->backdrop, ignored);
        backdrop = keep ? previous->backdrop : written.write("backdrop", picture->file);
    } else if (beside && previous->scenario.backdrop.picture() == nullptr) {
        // It could not be read this time, but may be there the next.
        backdrop = previous->backdrop;
    }
    const Path rules = storeRules(scenario, path, beside ? previous : nullptr, written);
    const auto nameFor = [&](const Path& raster) {
        return raster.empty()
                   ? ""
                   : (folderOf(raster) / raster.filename()).lexically_proximate(folderOf(path)).string();
    };
    writeFile(path, formatScenario({scenario, nameFor(rasters.elevation), nameFor(rasters.cover),
                                    nameFor(backdrop), nameFor(rules)}));
    written.keep();

    if (beside && previous->path.filename() == path.filename()) {
        for (const Path& old : {previous->rasters.elevation, previous->rasters.cover, previous->backdrop}) {
            if (old != rasters.elevation && old != rasters.cover && old != backdrop &&
                folderOf(old) == folderOf(path)) {
                removeIfUnused(old);
            }
        }
    }
    return {scenario, path, std::move(rasters), backdrop, rules};
}

} // namespace defilade
