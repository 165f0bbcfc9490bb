#pragma once

#include "core/gis/locator.h"
#include "core/scenario/scenario.h"

#include <QSpinBox>

class QComboBox;
class QDialog;
class QLabel;
class QLineEdit;
class QPushButton;

// What the dialogs for exports and for exercises share.
namespace defilade::ui {

QSpinBox* wholeBox(int lowest, int highest, int value, const QString& suffix = {});

/// For where on the earth the middle of a map is to be.
QLineEdit* originBox();

/// Nothing if it is empty. Throws Failure.
std::optional<Degrees> typedOrigin(const QString& text);

/// Every side together, and then each alone. It keeps its choice.
void listSides(QComboBox& box, const Scenario& scenario);
std::optional<Side> chosenSide(const QComboBox& box);

/// For a dialog that starts and stops a link: its options, what the link is doing, and the button. Their
/// names begin with `name`.
void layOutLinkDialog(QDialog& dialog, const QString& name, QWidget* options, QLabel* state, QPushButton* go);

bool hasNoPlaceOnEarth(const Terrain& terrain);

} // namespace defilade::ui
