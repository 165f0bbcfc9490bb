#pragma once

#include "core/gis/place_names.h"
#include "core/record/recording.h"

// The first part of a briefing: what stood where, and who was to do what.
namespace defilade::ui {

/// The light, the forces and their tasks, the author's own paragraphs, and the danger areas.
std::string situationHtml(const Scenario& scenario, const Locator& locator);

/// Each command that was begun, in turn, and how it ended; and then the others.
std::string commandsHtml(const Recording& run, const Locator& locator);

} // namespace defilade::ui
