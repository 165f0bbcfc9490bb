#pragma once

#include "core/base/parameter.h"
#include "ui/document/document.h"

#include <QWidget>

class QGridLayout;

namespace defilade::ui {

/// Editors for parameters, each chosen and labelled from its description.
class ParameterForm : public QWidget {
    Q_OBJECT

public:
    struct Row {
        Description description;
        std::function<Value(const Scenario&)> get;
        /// Called only with a value that has no fault.
        std::function<void(const Value&, Gesture)> set;
    };

    explicit ParameterForm(Document& document);

    void addHeading(const QString& text);

    /// Its editor takes the description's key as its object name.
    void addRow(const Row& row);

    void display(const Scenario& scenario) const;

Q_SIGNALS:
    /// The user has entered a value, whether or not it was taken.
    void committed();

private:
    Document* document_;
    QGridLayout* grid_;
    std::vector<std::function<void(const Scenario&)>> displays_;
};

} // namespace defilade::ui
