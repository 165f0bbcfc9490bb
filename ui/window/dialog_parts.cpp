#include "ui/window/dialog_parts.h"

#include "core/base/problem.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QVBoxLayout>

namespace defilade::ui {

QSpinBox* wholeBox(int lowest, int highest, int value, const QString& suffix) {
    auto* box = new QSpinBox();
    box->setRange(lowest, highest);
    box->setValue(value);
    box->setSuffix(suffix);
    return box;
}

QLineEdit* originBox() {
    auto* box = new QLineEdit();
    box->setPlaceholderText("0, 0");
    box->setToolTip("This map has no place on the earth. Give the latitude and longitude for its middle.");
    return box;
}

std::optional<Degrees> typedOrigin(const QString& text) {
    const QStringList halves = text.split(',');
    if (text.trimmed().isEmpty()) {
        return std::nullopt;
    }
    const Degrees degrees = halves.size() == 2 ? Degrees{Locator::parseAngle(halves[0].toStdString()),
                                                         Locator::parseAngle(halves[1].toStdString())}
                                               : Degrees{100};
    if (std::abs(degrees.latitude) > 90 || std::abs(degrees.longitude) > 180) {
        throw Failure("The origin is not a latitude and a longitude. Write them as in 51.2, -1.8.");
    }
    return degrees;
}

void listSides(QComboBox& box, const Scenario& scenario) {
    const int chosen = std::max(box.currentIndex(), 0);
    box.clear();
    box.addItem("Everything");
    for (const Side side : {Side::Blue, Side::Red, Side::Neutral}) {
        box.addItem(QString::fromStdString(scenario.titleOf(side) + ", and what it knows at the start"));
    }
    box.setCurrentIndex(chosen);
}

std::optional<Side> chosenSide(const QComboBox& box) {
    return box.currentIndex() > 0 ? std::optional(static_cast<Side>(box.currentIndex() - 1)) : std::nullopt;
}

void layOutLinkDialog(QDialog& dialog, const QString& name, QWidget* options, QLabel* state,
                      QPushButton* go) {
    state->setObjectName(name + ".state");
    state->setWordWrap(true);
    state->setAlignment(Qt::AlignTop);
    state->setMinimumSize(420, 76);
    go->setObjectName(name + ".go");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->addButton(go, QDialogButtonBox::ActionRole);
    go->setDefault(true);
    auto* column = new QVBoxLayout(&dialog);
    column->setSizeConstraint(QLayout::SetFixedSize);
    for (QWidget* part : std::initializer_list<QWidget*>{options, state, buttons}) {
        column->addWidget(part);
    }
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
}

bool hasNoPlaceOnEarth(const Terrain& terrain) {
    return !Locator(terrain).degreesOf(terrain.grid.bounds().centre());
}

} // namespace defilade::ui
