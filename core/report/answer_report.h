#pragma once

#include "core/ask/answer.h"
#include "core/files/files.h"

namespace defilade {

/// As JSON. `output` is what was written, if anything was.
std::string answerReport(const Answer& answer, const Path& output);

/// Its sentence, its table and what it assumes.
std::string answerInWords(const Answer& answer);

/// The bytes of a GeoTIFF of one of its maps, with its values and not those of the legend. Throws Failure.
std::string answerRaster(const Answer::View& view, const Terrain& terrain);

} // namespace defilade
