#pragma once

#include "core/files/files.h"
#include "core/scenario/scenario.h"

namespace defilade {

/// The lines of a GPX or any other vector file that lie on the map, as labelled lines. Throws Failure, naming
/// the file.
std::vector<Graphic> readLines(const Path& file, const Terrain& terrain);

} // namespace defilade
