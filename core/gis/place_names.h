#pragma once

#include "core/gis/locator.h"
#include "core/scenario/scenario.h"

namespace defilade {

/// What each way is called on a map: its name without the number that tells its pieces apart; or nothing, if
/// it is named only for its kind.
Names namesOfWays(const Scenario& scenario);

/// The places, ways, graphics, units and danger areas that have names, each once and with a place on it.
std::vector<std::pair<std::string, Point>> gazetteerOf(const Scenario& scenario);

/// As in "1.2 km north-east of Ordino"; empty if no named place is near.
std::string nearestPlaceTo(Point place, const Scenario& scenario);

enum class PlaceForm : std::uint8_t { Mgrs, Degrees, Metres };

/// In a form that Locator::parse() reads. On a map with no place on the earth, it is always in metres.
std::string formatPlace(Point place, const Locator& locator, PlaceForm form = PlaceForm::Mgrs);

/// That, and then the nearest named place.
std::string describePlace(Point place, const Scenario& scenario, const Locator& locator,
                          PlaceForm form = PlaceForm::Mgrs);

} // namespace defilade
