#include "ui/panels/parameter_form.h"

#include "ui/panels/theme.h"
#include "ui/panels/value_editors.h"

#include <QGridLayout>
#include <QLabel>

namespace defilade::ui {
namespace {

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
    grid_->setVerticalSpacing(5);
    grid_->setColumnMinimumWidth(0, 96);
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
    displays_.emplace_back(
        [get = row.get, display = editor.second](const Scenario& scenario) { display(get(scenario)); });

    editor.first->setToolTip(tipFor(description));
    editor.first->setObjectName(QString::fromStdString(description.key));
    editor.first->setAccessibleName(QString::fromStdString(description.label));
    return editor.first;
}

void ParameterForm::addRow(const Row& row) {
    QWidget* editor = makeEditor(row);
    QLabel* label = plainLabel(editor->accessibleName());
    label->setToolTip(editor->toolTip());
    const int line = grid_->rowCount();
    const bool wide = row.description.look == Description::Look::Paragraph;
    grid_->addWidget(label, line, 0, 1, wide ? 2 : 1);
    grid_->addWidget(editor, wide ? line + 1 : line, wide ? 0 : 1, 1, wide ? 2 : 1);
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
