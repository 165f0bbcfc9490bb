#pragma once

#include "core/files/files.h"
#include "core/files/html.h"
#include "core/record/recording.h"
#include "ui/layers/layer_set.h"

#include <stop_token>

namespace defilade::ui {

/// Those that its reviewer had on show.
LayerSet layersOf(const Note& note, LayerSet layers);

/// For each note, a JPEG in base 64 of what its reviewer was looking at; but none for a verdict on the whole
/// run. Throws Failure or Cancelled.
std::vector<html::Picture> picturesOfNotes(const Recording& recording,
                                           const std::function<void(double)>& progress,
                                           const std::stop_token& stop);

/// The notes of a replay as an HTML page, each with a picture of what its reviewer was looking at. `progress`
/// is told from 0 to 1. It writes the whole file or none of it. Throws Failure, as for a replay with no
/// notes, or Cancelled.
void saveReviewPage(const Recording& recording, const Path& path,
                    const std::function<void(double)>& progress = {}, const std::stop_token& stop = {});

} // namespace defilade::ui
