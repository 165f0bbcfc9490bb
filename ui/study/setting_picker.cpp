#include "ui/study/setting_picker.h"

#include "core/base/text.h"
#include "core/scenario/setting_words.h"
#include "ui/paint/colours.h"
#include "ui/panels/number_box.h"
#include "ui/panels/theme.h"
#include "ui/panels/value_editors.h"

#include <QComboBox>
#include <QLineEdit>
#include <QMenu>

namespace defilade::ui {
namespace {

using Kind = Description::Kind;

/// The menus that lead to it, from its owner down, and then its label.
QStringList menusTo(const Setting& setting) {
    QStringList trail;
    for (const std::string& part : trailOf(setting)) {
        trail << QString::fromStdString(part);
    }
    return trail;
}

QWidget* numberBoxFor(const Description& description, double value, bool celsius,
                      const std::function<void(const Value&)>& changed) {
    const auto shown = [celsius](double number) {
        return celsius ? std::round(celsiusOf(number) * 100) / 100 : number;
    };
    auto* box = new NumberBox(shown(description.lowest), shown(description.highest),
                              celsius ? "°C" : QString::fromStdString(description.unit),
                              description.kind == Kind::Integer);
    box->setValue(shown(value));
    box->setButtonSymbols(QAbstractSpinBox::UpDownArrows);
    box->setAccelerated(true);
    const bool whole = description.kind == Kind::Integer;
    const auto setStep = [=](double now) {
        const double step = now == 0 ? std::min(1.0, (description.highest - description.lowest) / 10)
                                     : std::pow(10, std::floor(std::log10(std::abs(now) / 2)));
        box->setSingleStep(
            description.look == Description::Look::Temperature ? 1 : std::max(step, whole ? 1 : 0.1));
    };
    setStep(value);
    QObject::connect(box, &QDoubleSpinBox::valueChanged, box, [=](double now) {
        setStep(now);
        changed(celsius ? fahrenheitOf(now) : now);
    });
    return box;
}

} // namespace

void fillSettingsMenu(QMenu& menu, const Scenario& scenario, bool sweepable,
                      const std::function<void(const Setting&)>& chosen) {
    static const std::set<std::string> idle{"id",     "name",       "seed", "symbol", "hidden",
                                            "locked", "heat.scale", "kind", "node"};
    static const std::map<std::string, QString> lists{
        {"units", "Units"},          {"sides", "All units of a side"}, {"groups", "Groups"},
        {"hazards", "Danger areas"}, {"graphics", "Graphics"},         {"ground", "Ground"},
        {"platforms", "Platforms"},  {"commands", "Commands"},         {"tasks", "Tasks"},
        {"roles", "Roles"},          {"ways", "Roads and rivers"}};
    // A menu of thousands would be of no use. A study's file can still name them.
    constexpr std::size_t mostWaysOffered = 100;
    std::map<QStringList, QMenu*> menus;
    qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
    menu.clear();
    for (const Setting& setting : settingsOf(scenario)) {
        const Description& description = setting.description;
        const bool plain =
            description.numeric() || description.kind == Kind::Flag || description.kind == Kind::Choice;
        const bool typed = description.kind == Kind::DateTime || description.kind == Kind::NameList ||
                           (description.placed() && description.kind != Kind::Places);
        const bool offered = plain || (typed && !sweepable);
        if (description.alias || idle.contains(description.key) ||
            description.key.starts_with("recorded_walk.") || !offered ||
            (setting.list == Way::listKey && scenario.ways.size() > mostWaysOffered)) {
            continue;
        }
        QStringList trail =
            setting.list.empty() ? menusTo(setting) : QStringList(lists.at(setting.list)) + menusTo(setting);
        trail.replaceInStrings("&", "&&");
        QMenu* parent = &menu;
        for (int depth = 1; depth < trail.size(); ++depth) {
            QMenu*& child = menus[trail.first(depth)];
            parent = child = child != nullptr ? child : parent->addMenu(trail[depth - 1]);
        }
        parent->setToolTipsVisible(true);
        QAction* action = parent->addAction(trail.back(), parent, [=] { chosen(setting); });
        action->setObjectName(QString::fromStdString(setting.path));
        action->setToolTip(plainTip(QString::fromStdString(description.help)));
    }
}

QWidget* makeValueBox(const Description& description, const Value& value, TemperatureScale scale,
                      const std::function<void(const Value&)>& changed) {
    if (const double* number = std::get_if<double>(&value); number != nullptr && description.numeric()) {
        return numberBoxFor(description, *number,
                            description.look == Description::Look::Temperature &&
                                scale == TemperatureScale::Celsius,
                            changed);
    }
    if (description.kind == Kind::Choice || description.kind == Kind::Flag) {
        auto* box = new QComboBox();
        for (const std::string& choice : description.kind == Kind::Flag
                                             ? std::vector<std::string>{"false", "true"}
                                             : description.choices) {
            box->addItem(titleOfChoice(choice), choice.c_str());
        }
        box->setCurrentIndex(box->findData(QString::fromStdString(formatValue(value))));
        guardFromWheel(box);
        QObject::connect(box, &QComboBox::activated, box,
                         [=] { changed(description.parse(box->currentData().toString().toStdString())); });
        return box;
    }
    auto* box = new QLineEdit(QString::fromStdString(formatValue(value)));
    QObject::connect(box, &QLineEdit::textEdited, box,
                     [=](const QString& text) { changed(description.parse(text.toStdString())); });
    return box;
}

Value startingValueOf(const Setting& setting, const Scenario& scenario) {
    const Description& description = setting.description;
    if (description.kind != Kind::OptionalNumber || std::holds_alternative<double>(setting.value)) {
        return setting.value;
    }
    if (description.look == Description::Look::Temperature) {
        return std::round(scenario.wbgtAt(0, false));
    }
    const Unit* unit = scenario.find(UnitId{setting.owner});
    return description.key == "speed" && unit != nullptr
               ? scenario.speedOf(*unit)
               : std::clamp(1000.0, description.lowest, description.highest);
}

} // namespace defilade::ui
