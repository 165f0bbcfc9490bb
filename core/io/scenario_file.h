#pragma once

#include "core/io/terrain_file.h"
#include "core/scenario/scenario.h"

namespace defilade {

/// A scenario, and where it is stored.
struct ScenarioFile {
    Scenario scenario;
    Path path;
    TerrainFiles rasters;
    Path backdrop;       ///< Empty if there is none.
    Path rules;          ///< Likewise.
    bool packed = false; ///< Then `path` is the pack, and the other paths are empty.
};

/// Opens a scenario file or a pack. A value that comes back passes checkValues(), but its placement has not
/// been checked.
Loaded<ScenarioFile> loadScenario(const Path& path);

/// The rasters and rules that a scenario file names, without reading them; none if it is not a sound scenario
/// file.
std::vector<Path> rastersOfScenario(const Path& path);

/// Writes new rasters under new names and then renames the JSON into place, so that a failure or a crash
/// leaves the old scenario whole; but edited rules go into their own file first, in one step. Rasters of
/// `previous` that still hold are kept if it is in the same folder. Those that a save once made, and that no
/// JSON file in the folder names any more, are removed. A name that ends in .zip gets a pack. Throws Failure.
ScenarioFile saveScenario(const Scenario& scenario, const Path& path, const ScenarioFile* previous = nullptr);

} // namespace defilade
