#pragma once

#include "core/events/event.h"

namespace defilade::ui {

struct SightingPair {
    UnitId observer;
    UnitId target;
};

/// Nothing unless the event is a sighting.
inline std::optional<SightingPair> pairOf(const Event& event) {
    if (event.other.text.empty() || (event.kind != EventKind::Sighted && event.kind != EventKind::Detected)) {
        return std::nullopt;
    }
    return event.kind == EventKind::Sighted ? SightingPair{event.unit, event.other}
                                            : SightingPair{event.other, event.unit};
}

} // namespace defilade::ui
