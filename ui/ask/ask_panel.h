#pragma once

#include "ui/ask/answer_pane.h"
#include "ui/ask/query_form.h"

namespace defilade::ui {

/// The commander's questions. While it is open, the answer to the chosen one is kept up to date.
class AskPanel : public QWidget {
    Q_OBJECT

public:
    /// `mayReset` is asked before the run is forgotten.
    AskPanel(Workspace& workspace, std::function<bool()> mayReset);

    void setOpen(bool open);

    /// False unless the question in hand wants routes.
    bool takeRoutes(const QString& file);

private:
    struct Asked {
        ScenarioPtr scenario;
        Query query;

        bool sameAs(const Asked& other) const;
    };

    const Question& question() const;
    void choose();

    /// Asks again, if anything that bears on the answer has changed.
    void askAgain();
    void refresh();

    Workspace* workspace_;
    QComboBox* list_ = new QComboBox();
    QueryForm* form_;
    AnswerPane* pane_;
    bool open_ = false;
    bool leftWorking_ = false; ///< Its trials have gone on while it was closed.
    bool wanted_ = false;      ///< The question is a quick one or has been started, and has not been stopped.
    QString waiting_;
    std::optional<Asked> asked_;
    std::map<std::string, std::pair<Asked, AnswerPtr>> kept_; ///< The latest to each slow question.
};

} // namespace defilade::ui
