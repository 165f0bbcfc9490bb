#include "ui/panels/parameter_form.h"

#include "core/base/text.h"
#include "ui/paint/colours.h"
#include "ui/panels/number_box.h"
#include "ui/panels/theme.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace defilade::ui {
namespace {

using Kind = Description::Kind;
using Commit = std::function<void(const Value&, Gesture)>;
using Editor = std::pair<QWidget*, std::function<void(const Value&)>>;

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

Editor choiceEditor(const Description& description, const Commit& commit) {
    auto* box = new QComboBox();
    for (const std::string& choice : description.choices) {
        const QString word = QString::fromStdString(choice);
        const QString title = capitalised(choice).replace('-', ' ');
        box->addItem(QHash<QString, QString>{{"dstar-lite", "D* Lite"}, {"astar", "A*"}}.value(word, title),
                     word);
    }
    guardFromWheel(box);
    QObject::connect(box, &QComboBox::activated, box,
                     [=] { commit(box->currentData().toString().toStdString(), Gesture::None); });
    return {box, [box](const Value& value) {
                box->setCurrentIndex(box->findData(QString::fromStdString(formatValue(value))));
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
    box->setFixedHeight(150);
    box->setTabChangesFocus(true);
    QObject::connect(box, &QPlainTextEdit::textChanged, box, [=, gesture = document.beginGesture()] {
        commit(box->toPlainText().toStdString(), gesture);
    });
    return {box, [box](const Value& value) {
                if (const QString text = QString::fromStdString(formatValue(value));
                    text != box->toPlainText()) {
                    const QSignalBlocker quiet(box);
                    box->setPlainText(text);
                }
            }};
}

Editor lineEditor(const Description& description, const Commit& commit) {
    auto* box = new QLineEdit();
    box->setPlaceholderText(description.kind == Kind::OptionalPlace ? "None" : "");
    QObject::connect(box, &QLineEdit::returnPressed, box, &QWidget::clearFocus);
    QObject::connect(box, &QLineEdit::editingFinished, box, [=] {
        if (box->isModified()) {
            box->setModified(false);
            commit(description.parse(box->text().trimmed().toStdString()), Gesture::None);
        }
    });
    return {box, [box, kind = description.kind](const Value& value) {
                QString text = std::holds_alternative<std::monostate>(value)
                                   ? ""
                                   : QString::fromStdString(formatValue(value));
                text = std::holds_alternative<Point>(value) ? text.mid(1).chopped(1) : text;
                text = kind == Kind::DateTime ? text.replace('T', ' ') : text;
                if (!box->isModified() && text != box->text()) {
                    box->setText(text);
                    box->setCursorPosition(0);
                }
            }};
}

Editor editorFor(const Description& description, const Commit& commit, Document& document) {
    switch (description.kind) {
    case Kind::Number:
    case Kind::Integer:
        return numberEditor(description, commit, document);
    case Kind::Flag:
        return flagEditor(commit);
    case Kind::Choice:
        return choiceEditor(description, commit);
    case Kind::Places:
        return placesEditor(commit);
    default:
        return description.key == "description" ? paragraphEditor(commit, document)
                                                : lineEditor(description, commit);
    }
}

} // namespace

ParameterForm::ParameterForm(Document& document) : document_(&document), grid_(new QGridLayout(this)) {
    grid_->setContentsMargins({});
    grid_->setVerticalSpacing(5);
    grid_->setColumnMinimumWidth(0, 96);
    grid_->setColumnStretch(1, 1);
}

void ParameterForm::addHeading(const QString& text) {
    grid_->addWidget(plainLabel(text, "heading"), grid_->rowCount(), 0, 1, 2);
}

void ParameterForm::addRow(const Row& row) {
    const Description& description = row.description;
    const Commit commit = [this, row](const Value& value, Gesture gesture) {
        if (const std::optional<std::string> fault = row.description.fault(value)) {
            Q_EMIT document_->refused(QString::fromStdString(row.description.label + ": " + *fault));
        } else {
            row.set(value, gesture);
        }
        Q_EMIT committed();
    };
    const Editor editor = editorFor(description, commit, *document_);
    displays_.emplace_back(
        [get = row.get, display = editor.second](const Scenario& scenario) { display(get(scenario)); });

    QLabel* label = plainLabel(QString::fromStdString(description.label));
    const bool numeric = description.kind == Kind::Number;
    const QString tip = plainTip(
        QString::fromStdString(description.help + (numeric ? " Use " + description.accepted() + '.' : "") +
                               (description.fixedInRun ? " A change waits for the next Reset." : "")));
    label->setToolTip(tip);
    editor.first->setToolTip(tip);
    editor.first->setObjectName(QString::fromStdString(description.key));
    editor.first->setAccessibleName(label->text());
    const int line = grid_->rowCount();
    const bool wide = qobject_cast<QPlainTextEdit*>(editor.first) != nullptr;
    grid_->addWidget(label, line, 0);
    grid_->addWidget(editor.first, wide ? line + 1 : line, wide ? 0 : 1, 1, wide ? 2 : 1);
}

void ParameterForm::display(const Scenario& scenario) const {
    for (const auto& displayOne : displays_) {
        displayOne(scenario);
    }
}

} // namespace defilade::ui
