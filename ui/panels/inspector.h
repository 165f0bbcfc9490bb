#pragma once

#include "core/base/parameter.h"
#include "ui/document/workspace.h"

#include <QScrollArea>

class QLineEdit;
class QVBoxLayout;

namespace defilade::ui {

class Fold;
class ParameterForm;

/// The settings of the selected item, or else of the scenario. With several selected, a change goes to all
/// that are of the first one's kind.
class Inspector : public QScrollArea {
public:
    explicit Inspector(Workspace& workspace);

    QSize sizeHint() const override { return {300, 500}; }

private:
    /// What decides which rows there are.
    using Subject = std::tuple<Selection, std::vector<bool>, Names>;

    void resizeEvent(QResizeEvent* event) override;
    void refresh();
    void filter() const;
    Subject subject() const;
    void build();

    /// Adds the rows that `keys` name, of the owner that `reach` finds in a scenario. A key that ends in a
    /// dot stands for all that begin with it, and one that begins with a capital begins a fold.
    template <class Owner, class Reach>
    void addRows(const std::vector<std::string>& keys, const Reach& reach,
                 const std::vector<Reach>& others = {});

    /// The same for the selected items of one kind, leaving out what several cannot share.
    template <class Item>
    void addItemRows(std::vector<std::string> keys, const Item& item);
    template <class Owner, class Reach>
    void addRow(const Parameter<Owner>& described, const Reach& reach, const std::vector<Reach>& others);

    void beginFold(const QString& title);

    // Each goes in the fold that was last begun, or at the top.
    ParameterForm& addForm();
    void addNote(const QString& text);
    void addPresets();
    void addGroupRows(const Unit& unit);

    void buildForUnit(const Unit& unit);
    void buildForHazard(const Hazard& hazard);
    void buildForGraphic(const Graphic& graphic);
    void buildForCommand(const Command& command);
    void buildForScenario();

    Workspace* workspace_;
    std::optional<Subject> subject_;
    QLineEdit* search_;
    std::vector<ParameterForm*> forms_;
    std::vector<Fold*> folds_;
    QVBoxLayout* top_ = nullptr; ///< For the few settings that are never folded.
    QVBoxLayout* section_ = nullptr;
};

} // namespace defilade::ui
