#pragma once

#include "core/files/files.h"
#include "core/study/findings.h"

namespace defilade {

/// Writes maps/CONDITION/visits.tif, seen.tif and caught.tif in the folder: for each cell, a count of trials.
/// It writes none for trials of a release that did not note their cells. Throws Failure.
void saveMaps(const Path& folder, const Findings& findings);

} // namespace defilade
