#pragma once

#include "core/analysis/story.h"
#include "core/files/files.h"

#include <map>

namespace defilade {

/// As JSON. `output` is what was written, if anything was.
std::string storyReport(const Story& story, const Recording& run, const Path& output);

std::string storyInWords(const Story& story, const Recording& run);

/// A picture of a part of the map, as a JPEG in base 64.
struct MapTile {
    Box area;
    std::string jpeg;
};

/// What a page needs to play a run.
struct Playback {
    MapTile whole;
    std::vector<MapTile> closeUps;         ///< For the first episodes, in their order.
    std::map<UnitId, std::string> symbols; ///< Each a square PNG in base 64.
    std::map<UnitId, std::string> colours; ///< As CSS writes them.
};

/// The controls, the map, the tracks and the script that play a run, as a part of a page.
std::string playerHtml(const Recording& run, const Playback& playback);

/// A unit as it last stood in a run.
struct Participant {
    const Scenario* scenario = nullptr;
    const Unit* unit = nullptr;
    const UnitRecord* record = nullptr;
    std::optional<Tick> removedAt;
};

/// Those who are there at the end, and then those whom edits took away.
std::vector<Participant> participantsOf(const Recording& run);

} // namespace defilade
