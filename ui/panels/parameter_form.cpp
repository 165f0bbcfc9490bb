#include "ui/panels/parameter_form.h"

#include "ui/document/event_filter.h"
#include "ui/panels/theme.h"
#include "ui/panels/value_editors.h"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

namespace defilade::ui {
namespace {

constexpr int labelWidth = 112;

QString tipFor(const Description& description) {
    std::string tip = description.help;
    if (description.look == Description::Look::Moment || description.look == Description::Look::Duration) {
        tip += description.look == Description::Look::Moment
                   ? " Type a time such as 09:30, or 09:30 +1 for the next day."
                   : " Type it as 45 s, 10 min or 1 h 30 min.";
    } else if (description.look == Description::Look::TimeOfDay) {
        tip += " Type a time such as 05:30.";
    } else if (description.look == Description::Look::Temperature) {
        tip += " Type it as 31 °C or 88 °F.";
    } else if (description.numeric() && description.kind != Description::Kind::Integer) {
        tip += " Use " + description.accepted() + '.';
    }
    return plainTip(
        QString::fromStdString(tip + (description.fixedInRun ? " A change waits for the next Reset." : "")));
}

} // namespace

ParameterForm::ParameterForm(Document& document) : document_(&document), grid_(new QGridLayout(this)) {
    grid_->setContentsMargins({});
    grid_->setSpacing(4);
    grid_->setColumnMinimumWidth(0, labelWidth);
    grid_->setColumnStretch(1, 1);
}

void ParameterForm::addHeading(const QString& text) {
    grid_->addWidget(plainLabel(text, "heading"), grid_->rowCount(), 0, 1, 2);
}

QWidget* ParameterForm::makeEditor(const Row& row) {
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
    displays_.emplace_back([row, editor](const Scenario& scenario) {
        editor.display(row.get(scenario));
        if (const std::optional<double> usual =
                row.estimate && editor.suggest ? row.estimate(scenario) : std::nullopt) {
            editor.suggest(*usual);
        }
    });

    editor.widget->setToolTip(tipFor(inShownUnits(description)));
    editor.widget->setObjectName(QString::fromStdString(description.key));
    editor.widget->setAccessibleName(QString::fromStdString(description.label));
    return editor.widget;
}

void ParameterForm::addRow(const Row& row) {
    QWidget* editor = makeEditor(row);
    QLabel* label = plainLabel(editor->accessibleName());
    label->setToolTip(editor->toolTip());
    const int line = grid_->rowCount();
    const bool wide = row.description.look == Description::Look::Paragraph;
    grid_->addWidget(label, line, 0, 1, wide ? 2 : 1);
    grid_->addWidget(editor, wide ? line + 1 : line, wide ? 0 : 1, 1, wide ? 2 : 1);
    QWidgetList& widgets =
        lines_
            .emplace_back(QString::fromStdString(row.description.label + ' ' + row.description.key + ' ' +
                                                 row.description.help),
                          QWidgetList{label, editor})
            .second;
    if (!row.changed) {
        return;
    }
    QToolButton* reset =
        toolButton("reset." + editor->objectName(), {}, label->text() + " is not as usual. Put it back.");
    reset->setIcon(icon("undo"));
    reset->setIconSize({12, 12});
    reset->setProperty("role", "slight");
    connect(reset, &QToolButton::clicked, this, row.reset);
    // Beside the label, so that the editors keep their width.
    auto* title = new QWidget();
    auto* pair = new QHBoxLayout(title);
    pair->setContentsMargins({});
    pair->setSpacing(0);
    delete grid_->replaceWidget(label, title);
    pair->addWidget(label, 1);
    pair->addWidget(reset);
    title->setFixedWidth(labelWidth);
    label->setWordWrap(true);
    widgets.front() = title;
    reset->hide();
    displays_.emplace_back([label, reset, changed = row.changed](const Scenario& scenario) {
        if (const bool marked = changed(scenario); marked == reset->isHidden()) {
            reset->setVisible(marked);
            label->setStyleSheet(marked ? "font-weight: 600" : "");
        }
    });
}

bool ParameterForm::filter(const QStringList& words) const {
    bool any = false;
    for (const auto& [text, widgets] : lines_) {
        const bool found = hasAllWords(text, words);
        std::ranges::for_each(widgets, [found](QWidget* widget) { widget->setVisible(found); });
        any = any || found;
    }
    return any;
}

void ParameterForm::addTableLine(const QString& name, const QIcon& picture, const std::vector<Row>& cells) {
    const bool first = grid_->count() == 0;
    const int line = grid_->rowCount();
    grid_->setHorizontalSpacing(16);
    auto* title = new QHBoxLayout();
    title->setSpacing(6);
    QLabel* swatch = plainLabel();
    swatch->setPixmap(picture.pixmap(14));
    title->addWidget(swatch);
    title->addWidget(plainLabel(name), 1);
    grid_->addLayout(title, line, 0);
    int column = 1;
    for (const Row& cell : cells) {
        QWidget* editor = makeEditor(cell);
        if (first) {
            QLabel* label = plainLabel(editor->accessibleName(), "heading");
            label->setToolTip(editor->toolTip());
            grid_->addWidget(label, 0, column);
            grid_->setColumnStretch(column, 1);
        }
        editor->setObjectName(name.toLower() + '.' + editor->objectName());
        editor->setAccessibleName(name + ": " + editor->accessibleName());
        grid_->addWidget(editor, line, column++);
    }
}

void ParameterForm::display(const Scenario& scenario) const {
    for (const auto& displayOne : displays_) {
        displayOne(scenario);
    }
}

} // namespace defilade::ui
