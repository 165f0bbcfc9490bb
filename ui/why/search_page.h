#pragma once

#include "ui/why/page.h"

class QCheckBox;
class QProgressBar;
class QSlider;

namespace defilade::ui {

class NumberBox;

/// Steps through the unit's search, and sets its last repair against a fresh search.
class SearchPage : public Page {
public:
    explicit SearchPage(Workspace& workspace);

private:
    QString display(const Agent& agent) override;
    void hideEvent(QHideEvent* event) override;
    void showEvent(QShowEvent* event) override;

    QLayout* makeStepper();
    QLayout* makeRepairReport();
    void displayRepair(const Agent& agent);

    std::int64_t done() const;
    void stepTo(std::int64_t expansions);

    std::shared_ptr<const SearchStory> story_;
    QSlider* slider_;
    QLabel* progress_;
    NumberBox* band_;
    QPushButton* live_;
    QLabel* repair_;
    std::array<QProgressBar*, 2> bars_;
    QCheckBox* showRepair_;
};

} // namespace defilade::ui
