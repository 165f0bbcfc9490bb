#include "ui/panels/value_editors.h"

#include "core/base/text.h"
#include "core/gis/locator.h"
#include "core/scenario/sky.h"
#include "ui/paint/colours.h"
#include "ui/panels/number_box.h"
#include "ui/panels/place_form.h"
#include "ui/panels/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPlainTextEdit>
#include <QPointer>
#include <QPushButton>

namespace defilade::ui {
namespace {

using Kind = Description::Kind;

QWidget* sideBySide(QWidget* wide, QWidget* narrow) {
    auto* pair = new QWidget();
    auto* layout = new QHBoxLayout(pair);
    layout->setContentsMargins({});
    layout->addWidget(wide, 1);
    layout->addWidget(narrow);
    return pair;
}

Editor numberEditor(const Description& description, const Commit& commit, Document& document) {
    auto* box = new NumberBox(description.lowest, description.highest,
                              QString::fromStdString(description.unit), description.kind == Kind::Integer);
    QObject::connect(box, &QDoubleSpinBox::valueChanged, box,
                     [commit](double value) { commit(value, Gesture::None); });
    QObject::connect(box, &NumberBox::refused, box, [=, &document](const QString& typed) {
        Q_EMIT document.refused(
            QString::fromStdString(description.label + ": " + inQuotes(typed.toStdString()) +
                                   " is not allowed here. Use " + description.accepted() + '.'));
    });
    const auto showInBox = [box](const Value& value) {
        if (const QSignalBlocker quiet(box); std::abs(box->value() - std::get<double>(value)) > 1e-6) {
            box->setValue(std::get<double>(value));
        }
    };
    if (description.sliderEnd <= 0) {
        return {box, showInBox};
    }

    constexpr int notches = 100;
    const double perUnit = notches / description.sliderEnd;
    auto* slider = new Slider(0, notches);
    slider->setAccessibleName(QString::fromStdString(description.label));
    box->setAccessibleName(slider->accessibleName());
    box->setFixedWidth(54);
    const auto gesture = std::make_shared<Gesture>();
    QObject::connect(slider, &QSlider::sliderPressed, slider,
                     [gesture, &document] { *gesture = document.beginGesture(); });
    QObject::connect(slider, &QSlider::valueChanged, slider, [=](int notch) {
        commit(notch / perUnit, slider->isSliderDown() ? *gesture : Gesture::None);
    });
    return {sideBySide(slider, box), [=](const Value& value) {
                showInBox(value);
                const QSignalBlocker quiet(slider);
                slider->setValue(static_cast<int>(std::lround(std::get<double>(value) * perUnit)));
            }};
}

Editor flagEditor(const Commit& commit) {
    auto* box = new QCheckBox();
    QObject::connect(box, &QCheckBox::clicked, box,
                     [commit](bool checked) { commit(checked, Gesture::None); });
    return {box, [box](const Value& value) { box->setChecked(std::get<bool>(value)); }};
}

/// A list that is not of fixed choices is of users' own names. They are shown as they are, and none need be
/// chosen.
Editor choiceEditor(const Description& description, const Commit& commit, const Document& document) {
    const bool fixed = description.kind == Kind::Choice;
    auto* box = new QComboBox();
    if (!fixed) {
        box->addItem(description.unset.empty() ? "None" : QString::fromStdString(description.unset), "");
    }
    for (const std::string& choice : description.choices) {
        box->addItem(fixed ? titleOfChoice(choice) : QString::fromStdString(choice),
                     QString::fromStdString(choice));
    }
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    guardFromWheel(box);
    QObject::connect(box, &QComboBox::activated, box,
                     [=] { commit(box->currentData().toString().toStdString(), Gesture::None); });
    return {box, [box, fixed, &document](const Value& value) {
                for (const Side side : {Side::Blue, Side::Red}) {
                    if (const int row = fixed ? box->findData(QString::fromUtf8(nameOf(side))) : -1;
                        row >= 0) {
                        box->setItemText(row, QString::fromStdString(document.scenario()->titleOf(side)));
                    }
                }
                box->setCurrentIndex(box->findData(QString::fromStdString(formatValue(value))));
            }};
}

/// For any number of the names that the description lists, from a menu of ticks.
Editor namesEditor(const Description& description, const Commit& commit) {
    auto* button = new QPushButton();
    button->setStyleSheet("text-align: left; padding: 4px 8px");
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    const auto chosen = std::make_shared<Names>();
    for (const std::string& name : description.choices) {
        menu->addAction(QString::fromStdString(name).replace('&', "&&"), button,
                        [=] {
                            Names names = *chosen;
                            if (std::erase(names, name) == 0) {
                                names.push_back(name);
                            }
                            commit(names, Gesture::None);
                        })
            ->setCheckable(true);
    }
    return {button, [=](const Value& value) {
                *chosen = std::get<Names>(value);
                button->setText(
                    QString::fromStdString(chosen->empty() ? description.unset : formatValue(value))
                        .replace('&', "&&"));
                for (std::size_t i = 0; i < description.choices.size(); ++i) {
                    menu->actions()
                        .at(static_cast<qsizetype>(i))
                        ->setChecked(std::ranges::count(*chosen, description.choices[i]) > 0);
                }
            }};
}

/// Lists of places are drawn on the map, so this only counts and clears them.
Editor placesEditor(const Commit& commit) {
    QLabel* count = plainLabel();
    auto* clear = new QPushButton("Clear");
    QObject::connect(clear, &QPushButton::clicked, clear, [commit] { commit(Polyline(), Gesture::None); });
    return {sideBySide(count, clear), [=](const Value& value) {
                count->setText(counted(std::ssize(std::get<Polyline>(value)), "point"));
            }};
}

/// All that is typed from one visit to the next is one step to undo.
Editor paragraphEditor(const Commit& commit, Document& document) {
    auto* box = new QPlainTextEdit();
    box->setFixedHeight(110);
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    box->setTabChangesFocus(true);
    const auto gesture = std::make_shared<Gesture>(document.beginGesture());
    QObject::connect(qApp, &QApplication::focusChanged, box,
                     [gesture, &document] { *gesture = document.beginGesture(); });
    QObject::connect(box, &QPlainTextEdit::textChanged, box,
                     [=] { commit(box->toPlainText().toStdString(), *gesture); });
    return {box, [box](const Value& value) {
                if (const QString text = QString::fromStdString(formatValue(value));
                    text != box->toPlainText()) {
                    const QSignalBlocker quiet(box);
                    box->setPlainText(text);
                }
            }};
}

/// A bare span counts in seconds where its box does; or, in an empty box, among the short times of fights and
/// plans.
QString withUnit(const Description& description, const QString& typed, const QString& shown,
                 const Scenario& scenario) {
    const bool bare = description.look == Description::Look::Duration && parseNumber(typed.toStdString());
    const bool brief = shown.isEmpty() || shown == "0 min"
                           ? scenario.hasFighters() || !scenario.commands.empty()
                           : shown.count(' ') == 1 && shown.endsWith(" s");
    return bare && brief ? typed + " s" : typed;
}

/// For a number that may be left out, or that is a span of time or a moment. Text that cannot be read is
/// refused in the terms in which it is typed.
Editor wordedNumberEditor(const Description& description, const Commit& commit, Document& document) {
    using Look = Description::Look;
    const auto origin = [look = description.look, &document] {
        return look == Look::Moment ? document.scenario()->start : ClockTime();
    };
    const auto words = [description, origin, &document](double number) {
        if (description.look == Look::Temperature) {
            return formatTemperature(number, document.scenario()->heat.scale);
        }
        if (description.look == Look::Plain) {
            return formatNumber(number) + ' ' + description.unit;
        }
        return description.look == Look::Duration ? formatSpan(number) : formatMoment(origin(), number);
    };
    const auto number = [description, origin, &document](const QString& text) {
        if (description.look == Look::Temperature) {
            return parseTemperature(text.toStdString(), document.scenario()->heat.scale);
        }
        if (description.look == Look::Plain) {
            return readTypedNumber(text, QString::fromStdString(description.unit));
        }
        return description.look == Look::Duration ? parseSpan(text.toStdString())
                                                  : parseMoment(origin(), text.toStdString());
    };
    const std::array<std::string, 5> advice{
        description.accepted(),
        "a time such as 45 s, 10 min or 1 h 30 min, up to " + formatSpan(description.highest),
        "a time of day after the start, such as 09:30, or 09:30 +1 for the next day",
        "a time of day, such as 05:30", "a temperature from −50 °C to 70 °C, such as 31 °C or 88 °F"};

    auto* box = new QLineEdit();
    box->setPlaceholderText(QString::fromStdString(description.unset));
    const auto shown = std::make_shared<QString>();
    QObject::connect(box, &QLineEdit::returnPressed, box, &QWidget::clearFocus);
    QObject::connect(box, &QLineEdit::editingFinished, box, [=, &document] {
        const QString typed = box->text().trimmed();
        const std::optional<double> read = number(withUnit(description, typed, *shown, *document.scenario()));
        const Value value = read ? Value(*read) : Value();
        box->setText(*shown);
        if (typed != *shown && ((!read && !typed.isEmpty()) || description.fault(value))) {
            Q_EMIT document.refused(QString::fromStdString(
                description.label + ": " + inQuotes(typed.toStdString()) + " is not allowed here. Use " +
                advice.at(static_cast<std::size_t>(description.look)) + '.'));
        } else if (typed != *shown) {
            commit(value, Gesture::None);
        }
    });
    return {box,
            [=](const Value& value) {
                const double* held = std::get_if<double>(&value);
                *shown = held != nullptr ? QString::fromStdString(words(*held)) : "";
                if (!box->isModified() && box->text() != *shown) {
                    box->setText(*shown);
                }
            },
            [=](double usual) {
                box->setPlaceholderText(
                    QString::fromStdString(words(usual) + " (" + lowered(description.unset) + ')'));
            }};
}

/// A place may also be in MGRS or degrees. Text that is none of them is returned for Description::fault().
Value typedValue(const Description& description, const std::string& text, const Terrain& terrain) {
    Value value = description.parse(text);
    const Point* point = std::get_if<Point>(&value);
    const bool place = description.kind == Kind::Place || description.kind == Kind::OptionalPlace;
    try {
        if (place && !text.empty() && (point == nullptr || !terrain.grid.contains(*point))) {
            return toDecimetres(Locator(terrain).parse(text));
        }
    } catch (const Failure&) {
        return value;
    }
    return value;
}

/// On a real place, a time that was given no zone shows the one that it keeps.
QString withZone(ClockTime time, const Terrain& terrain) {
    if (terrain.site.value) {
        time.utcOffsetMinutes = minutesAheadOfUtc(time, terrain.site.value);
    }
    QString text = QString::fromStdString(time.iso()).replace('T', ' ').replace('Z', "+00:00");
    // Idle seconds would push the zone out of a narrow box.
    constexpr int afterMinutes = 16;
    return time.seconds % 60 == 0 ? text.remove(afterMinutes, 3) : text;
}

Editor lineEditor(const Description& description, const Commit& commit, Document& document) {
    auto* box = new QLineEdit();
    box->setPlaceholderText(
        description.kind == Kind::OptionalPlace
            ? QString::fromStdString(description.unset.empty() ? "None" : description.unset)
            : "");
    QObject::connect(box, &QLineEdit::returnPressed, box, &QWidget::clearFocus);
    QObject::connect(box, &QLineEdit::editingFinished, box, [=, &document] {
        if (box->isModified()) {
            box->setModified(false);
            commit(typedValue(description, box->text().trimmed().toStdString(), document.scenario()->terrain),
                   Gesture::None);
        }
    });
    if (description.placed()) {
        QAction* pick = box->addAction(icon("on-map"), QLineEdit::TrailingPosition);
        pick->setObjectName(QString::fromStdString("pick." + description.key));
        pick->setToolTip("Pick it on the map");
        QObject::connect(pick, &QAction::triggered, box, [=, &document] {
            Q_EMIT document.wantsPlace(QString::fromStdString(description.label),
                                       [commit, alive = QPointer(box)](Point place) {
                                           if (!alive.isNull()) {
                                               commit(place, Gesture::None);
                                           }
                                       });
        });
    }
    return {box, [box, &document, kind = description.kind](const Value& value) {
                QString text = std::holds_alternative<std::monostate>(value)
                                   ? ""
                                   : QString::fromStdString(formatValue(value));
                if (std::holds_alternative<Point>(value)) {
                    text = shownPlace(std::get<Point>(value), document.scenario()->terrain);
                }
                if (kind == Kind::DateTime) {
                    text =
                        withZone(ClockTime::parse(text.toStdString()).value(), document.scenario()->terrain);
                }
                if (!box->isModified() && text != box->text()) {
                    box->setText(text);
                    box->setCursorPosition(0);
                }
            }};
}

/// Files keep metres a second.
Editor speedEditor(Description description, const Commit& commit, Document& document) {
    constexpr double factor = 3.6;
    const auto scaled = [](const Value& value, double times, double steps) {
        return std::holds_alternative<double>(value)
                   ? Value(std::round(std::get<double>(value) * times * steps) / steps)
                   : value;
    };
    description = inShownUnits(description);
    const Editor inner = editorFor(
        description,
        [=](const Value& value, Gesture gesture) { commit(scaled(value, 1 / factor, 1e4), gesture); },
        document);
    Editor editor{inner.widget, [=](const Value& value) { inner.display(scaled(value, factor, 100)); }};
    if (inner.suggest) {
        editor.suggest = [=](double usual) { inner.suggest(std::get<double>(scaled(usual, factor, 10))); };
    }
    return editor;
}

} // namespace

Description inShownUnits(Description description) {
    if (description.unit == "m/s") {
        description.unit = "km/h";
        for (double* figure : {&description.lowest, &description.highest, &description.sliderEnd}) {
            *figure = std::ceil(*figure * 360 - 1e-6) / 100;
        }
    }
    return description;
}

QString titleOfChoice(const std::string& choice) {
    static const std::map<std::string, QString> titles{
        {"dstar-lite", "Mends its route (D* Lite)"},
        {"astar", "Starts afresh (A*)"},
        {"stop", "Casualties"},
        {"post", "Observation post"},
        {"no-go", "No-go area"},
        {"mesh-sides", "Mesh, by sides (n = 2)"},
        {"mesh-corners", "Mesh, by corners (n = 1)"},
        {"fm-individual", "Bounds alone (F&M Individual)"},
        {"fm-individual++", "Bounds alone, ducks (F&M Individual++)"},
        {"fm-team", "Bounds in turn (F&M Team)"},
        {"fm-team++", "Bounds in turn, ducks (F&M Team++)"},
        {"base", "Walks on (Base)"},
        {"base++", "Walks on, ducks (Base++)"},
        {"as-mind", "As usual"},
        {"start", "With the run"},
        {"alarm", "On an alarm"},
        {"contact", "On contact"},
        {"noise", "On a noise"},
        {"casualty", "On a casualty"},
        {"signal", "On a signal"},
        {"false", "No"},
        {"true", "Yes"}};
    return titles.contains(choice) ? titles.at(choice) : capitalised(choice).replace('-', ' ');
}

Editor editorFor(const Description& description, const Commit& commit, Document& document) {
    if (description.unit == "m/s") {
        return speedEditor(description, commit, document);
    }
    switch (description.kind) {
    case Kind::Number:
    case Kind::Integer:
        return description.look == Description::Look::Plain
                   ? numberEditor(description, commit, document)
                   : wordedNumberEditor(description, commit, document);
    case Kind::OptionalNumber:
        return wordedNumberEditor(description, commit, document);
    case Kind::Flag:
        return flagEditor(commit);
    case Kind::Choice:
        return choiceEditor(description, commit, document);
    case Kind::Places:
        return placesEditor(commit);
    case Kind::NameList:
        return namesEditor(description, commit);
    default:
        if (!description.choices.empty()) {
            return choiceEditor(description, commit, document);
        }
        return description.look == Description::Look::Paragraph ? paragraphEditor(commit, document)
                                                                : lineEditor(description, commit, document);
    }
}

} // namespace defilade::ui
