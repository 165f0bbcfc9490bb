#pragma once

#include "core/base/problem.h"
#include "core/io/files.h"
#include "core/io/gis/locator.h"
#include "core/scenario/scenario.h"

// Sides, units and positions in the Military Scenario Definition Language (SISO-STD-007). docs/exercises.md
// says what becomes of each. `origin` is where the middle of a map with no place on the earth is taken to be.
namespace defilade {

/// Going by how it begins.
bool isMsdlFile(const Path& path);

/// `scenario` with the file's units added. Those that have no place on its map are left out, with a warning.
Loaded<Scenario> withMsdlAdded(Scenario scenario, const Path& path, Degrees origin = {});

/// A new scenario, on flat land round the file's units.
Loaded<Scenario> loadMsdl(const Path& path);

/// Throws Failure.
std::string encodeMsdl(const Scenario& scenario, Degrees origin = {});

} // namespace defilade
