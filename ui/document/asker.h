#pragma once

#include "core/ask/question.h"
#include "core/record/recording.h"
#include "ui/document/worker.h"
#include "ui/picture/briefing.h"

namespace defilade::ui {

/// Works out the answer to one question at a time, in the background.
class Asker : public QObject {
    Q_OBJECT

public:
    Asker();

    /// The last answer to the same question stays on show until there is more of the new.
    void ask(const Question& question, ScenarioPtr scenario, Query query);

    /// Shows again an answer that it gave before.
    void restore(const Question& question, const Answer& answer);

    /// Keeps what there is of the answer.
    void stop();
    void clear();

    /// Those that it has finished, too.
    void forget();

    /// The last whole answer to each question that was asked of that scenario, in the order of the questions.
    std::vector<Answered> answersAbout(const Scenario& scenario) const;

    /// Counts the answer on show as one about that scenario, which has been made by following its advice.
    void carryOverTo(ScenarioPtr scenario);

    bool working() const { return working_; }
    bool busy() const { return worker_.busy() || runner_.busy(); }

    /// As of the moment on show; null if there is none.
    const AnswerPtr& answer() const { return answer_; }

    /// Why there is none, if something is wrong.
    const QString& failure() const { return failure_; }

    /// The place of the map on show among the answer's.
    std::size_t viewNumber() const;
    const Answer::View* view() const {
        return answer_ && !answer_->views.empty() ? &answer_->views[viewNumber()] : nullptr;
    }
    void setView(std::size_t number);

    void setMoment(double seconds);

    /// Runs again the trial that went through that place of the map on show. False if none did.
    bool openTrialThrough(Point place);

Q_SIGNALS:
    void changed();
    /// `moment` is when it came nearest to the place that was clicked.
    void trialOpened(const defilade::Recording& run, const QString& title, const defilade::Event& moment);
    void trialFailed(const QString& why);

private:
    void show(Answer answer);

    const Question* question_ = nullptr;
    AnswerPtr answer_;
    std::map<std::string, std::pair<ScenarioPtr, AnswerPtr>> finished_;
    QString failure_;
    std::size_t view_ = 0;
    double seconds_ = 0;
    bool working_ = false;
    std::uint64_t serial_ = 0; ///< Of the latest asking.
    Worker worker_;
    Worker runner_;
};

} // namespace defilade::ui
