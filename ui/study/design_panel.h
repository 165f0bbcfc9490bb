#pragma once

#include "ui/study/study_session.h"

#include <QScrollArea>

class QBoxLayout;
class QMenu;

namespace defilade::ui {

/// Sets up a study: its conditions, its sweeps and what varies from trial to trial.
class DesignPanel : public QScrollArea {
public:
    explicit DesignPanel(StudySession& session);

    /// Call when the scenario has changed.
    void rebuild();

private:
    using Edit = std::function<void(Study&)>;

    /// One that adds or removes something, after which the panel is built anew.
    void reshape(const QString& label, const Edit& how);

    /// A labelled box for a value, which `store` puts into the study.
    QWidget* makeBox(const QString& name, const Description& description, const Value& value,
                     const std::function<void(Study&, const Value&)>& store);
    QWidget* makeRemover(const QString& label, const Edit& how);
    static QWidget* makeAdder(const QString& name, const QString& text,
                              const std::function<void(QMenu&)>& fill);
    void addStudyRow(QBoxLayout& to, const std::string& key);
    void addHeading(const QString& text, const QString& help, QWidget* adder);
    QBoxLayout& addCard();
    QString titleAt(const std::string& path) const;

    void addBasics();
    void addConditions();
    void addSweeps();
    void addSweep(std::size_t index);
    void addScatters();

    StudySession* session_;
    Study shown_;
    std::vector<Setting> settings_;
    QBoxLayout* column_ = nullptr;
};

} // namespace defilade::ui
