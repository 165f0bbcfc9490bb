#pragma once

#include "core/gis/place_names.h"

#include <QString>

namespace defilade::ui {

/// How the analyst has chosen to be shown places.
PlaceForm chosenPlaceForm();
void choosePlaceForm(PlaceForm form);

/// In that form. Only for the window's own thread.
QString shownPlace(Point place, const Terrain& terrain);

} // namespace defilade::ui
