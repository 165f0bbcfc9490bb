#include "ui/panels/place_form.h"

#include <QSettings>

namespace defilade::ui {

PlaceForm chosenPlaceForm() {
    return static_cast<PlaceForm>(
        std::clamp(QSettings().value("places").toInt(), 0, static_cast<int>(PlaceForm::Metres)));
}

void choosePlaceForm(PlaceForm form) {
    QSettings().setValue("places", static_cast<int>(form));
}

QString shownPlace(Point place, const Terrain& terrain) {
    static LocatorCache locators;
    return QString::fromStdString(formatPlace(place, locators.of(terrain), chosenPlaceForm()));
}

} // namespace defilade::ui
