#pragma once

#include "ui/document/workspace.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QSpinBox>
#include <QWidget>

namespace defilade::ui {

/// The particulars of the question in hand.
class QueryForm : public QWidget {
    Q_OBJECT

public:
    explicit QueryForm(Workspace& workspace);

    /// Shows the rows that it reads.
    void setQuestion(const Question& question);

    /// Throws Failure if it cannot be put yet.
    Query query() const;

    /// Offers what the scenario now has. `afresh` forgets what was chosen.
    void follow(bool afresh);

    /// False if the question has no use for a place.
    bool takePlace(Point place);

    /// Adds a file's lines to the scenario as one step, and ticks them.
    void addRoutesFrom(const QString& file);

Q_SIGNALS:
    void changed();

private:
    void addRow(const std::string& key, const QString& label, QWidget* field);
    QComboBox* addChoice(const std::string& key, const QString& label, const QString& tip);
    QSpinBox* addCount(const std::string& key, const QString& label, int most, int value,
                       const QString& suffix = {});
    QDoubleSpinBox* addHeight(const std::string& key, const QString& label);
    QWidget* makeRouteList();
    QWidget* makeAlternativeList();
    void listWatchers(bool afresh);
    void listRoutes(bool afresh);
    void keepAlternative();
    void changeAlternative(bool remove);
    void readOrigin(Query& query) const;

    Workspace* workspace_;
    const Question* question_ = nullptr;
    QFormLayout* form_;
    std::vector<std::pair<std::string, QWidget*>> rows_;
    QComboBox* unit_;
    QComboBox* side_;
    QComboBox* from_;
    QComboBox* watched_;
    QComboBox* allowed_;
    QComboBox* like_;
    QSpinBox* count_;
    QSpinBox* range_;
    QSpinBox* trials_;
    std::map<std::string, int> trialsFor_; ///< Each question keeps its own.
    QDoubleSpinBox* eye_;
    QDoubleSpinBox* target_;
    QCheckBox* varied_;
    QListWidget* routes_ = nullptr;
    QListWidget* alternatives_ = nullptr;
    QLineEdit* alternativeName_ = nullptr;
    std::optional<std::pair<Point, double>> clicked_; ///< And at which second.
};

} // namespace defilade::ui
