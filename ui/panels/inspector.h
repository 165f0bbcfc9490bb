#pragma once

#include "ui/document/workspace.h"

#include <QScrollArea>

namespace defilade::ui {

class ParameterForm;

/// The settings of the selected unit or danger area, or else of the scenario.
class Inspector : public QScrollArea {
public:
    explicit Inspector(Workspace& workspace);

    QSize sizeHint() const override { return {310, 500}; }

private:
    /// What decides which rows there are.
    using Subject = std::tuple<Selection, std::vector<bool>>;

    void refresh();
    Subject subject() const;
    void build();

    /// Adds the rows that `keys` name, of the owner that `reach` finds in a scenario. A key that ends in a
    /// dot stands for all that begin with it, and one that begins with a capital is a heading.
    template <class Owner, class Reach>
    void addRows(const std::vector<std::string>& keys, Reach reach);

    void buildForUnit(const Unit& unit);
    void buildForHazard(const Hazard& hazard);
    void buildForScenario();

    Workspace* workspace_;
    std::optional<Subject> subject_;
    std::vector<ParameterForm*> forms_;
};

} // namespace defilade::ui
