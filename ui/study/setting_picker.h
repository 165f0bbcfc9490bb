#pragma once

#include "core/scenario/parameters.h"

#include <QString>

class QMenu;
class QWidget;

// Choosing a scenario's settings, and values for them, with the mouse.
namespace defilade::ui {

/// Fills `menu` with the settings that a condition can change, or with those that can be swept.
void fillSettingsMenu(QMenu& menu, const Scenario& scenario, bool sweepable,
                      const std::function<void(const Setting&)>& chosen);

/// A box for a value of that setting. Temperatures are on `scale`.
QWidget* makeValueBox(const Description& description, const Value& value, TemperatureScale scale,
                      const std::function<void(const Value&)>& changed);

/// Its own value, or a likely one if it has none.
Value startingValueOf(const Setting& setting, const Scenario& scenario);

} // namespace defilade::ui
