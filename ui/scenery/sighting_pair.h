#pragma once

#include "core/record/frame.h"

namespace defilade::ui {

struct SightingPair {
    UnitId observer;
    UnitId target;

    bool operator==(const SightingPair&) const = default;
};

/// What the model makes of it at that moment, as in "hidden by the ground". `terrain` has the gaps of that
/// moment.
std::string verdictOn(const SightingPair& pair, const Frame& frame, const Terrain& terrain);

/// Nothing unless the event is a sighting.
inline std::optional<SightingPair> pairOf(const Event& event) {
    if (event.other.text.empty() || (event.kind != EventKind::Sighted && event.kind != EventKind::Detected)) {
        return std::nullopt;
    }
    return event.kind == EventKind::Sighted ? SightingPair{event.unit, event.other}
                                            : SightingPair{event.other, event.unit};
}

/// True if the model has the target in the observer's sight.
bool isInSight(const SightingPair& pair, const Frame& frame);

} // namespace defilade::ui
