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

        /// If it has these, it is marked while it is not as usual, and can be put back.
        std::function<bool(const Scenario&)> changed;
        std::function<void()> reset;

        /// What stands in for it while it is left out, if that is known.
        std::function<std::optional<double>(const Scenario&)> estimate;
    };

    /// The row for a parameter of the owner that `reach` finds in a scenario. A change also goes to each
    /// owner that one of `others` finds.
    template <class Owner, class Reach>
    Row rowFor(const Parameter<Owner>& described, const Reach& reach, std::vector<Reach> others = {}) const {
        others.push_back(reach);
        const auto get = [described, reach](const Scenario& scenario) {
            return described.get(*reach(scenario));
        };
        const auto set = [described, others, document = document_](const Value& value, Gesture gesture) {
            Scenario next = *document->scenario();
            for (const Reach& each : others) {
                if (Owner* owner = each(next)) {
                    described.set(*owner, value);
                }
            }
            Selection selection = document->selection();
            if (described.key == "id") {
                selection.name = std::get<std::string>(value);
            }
            document->edit("Change " + QString::fromStdString(described.label), std::move(next), gesture,
                           selection);
        };
        const Description& description = described;
        return {description, get, set};
    }

    explicit ParameterForm(Document& document);

    void addHeading(const QString& text);

    /// Its editor takes the description's key as its object name.
    void addRow(const Row& row);

    /// A line of a table, whose first line also puts the labels over the columns. Each editor is named as in
    /// forest.pace.
    void addTableLine(const QString& name, const QIcon& picture, const std::vector<Row>& cells);

    void display(const Scenario& scenario) const;

    /// Shows only the rows that have all those words in their names or their help. False if none has.
    bool filter(const QStringList& words) const;

Q_SIGNALS:
    /// The user has entered a value, whether or not it was taken.
    void committed();

private:
    QWidget* makeEditor(const Row& row);

    Document* document_;
    QGridLayout* grid_;
    std::vector<std::pair<QString, QWidgetList>> lines_; ///< The words of each row, and its widgets.
    std::vector<std::function<void(const Scenario&)>> displays_;
};

} // namespace defilade::ui
