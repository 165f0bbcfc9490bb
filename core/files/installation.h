#pragma once

#include "core/files/files.h"

// What comes with the programs. It is found by the way there from the running one, so a copy works under any
// prefix.
namespace defilade {

Path samplesFolder();
Path manualFolder();

/// Call it first of all. The archive for any Linux brings its libraries' data and its fonts, which they must
/// be told of.
void useBundledData();

} // namespace defilade
