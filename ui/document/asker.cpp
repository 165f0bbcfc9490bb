#include "ui/document/asker.h"

#include "core/analysis/story.h"
#include "core/record/moments.h"
#include "core/record/run.h"
#include "ui/document/items.h"

namespace defilade::ui {

Asker::Asker() {
    connect(&runner_, &Worker::failed, this, &Asker::trialFailed);
    connect(&worker_, &Worker::failed, this, [this](const QString& why) {
        clear();
        failure_ = why;
        Q_EMIT changed();
    });
}

void Asker::ask(const Question& question, ScenarioPtr scenario, Query query) {
    worker_.cancel();
    if (std::exchange(question_, &question) != &question) {
        answer_.reset();
        view_ = 0;
    }
    failure_.clear();
    working_ = true;
    worker_.submit([this, serial = ++serial_, ask = question.ask, scenario = std::move(scenario),
                    query = std::move(query)](const std::stop_token& stop) {
        const auto showing = [this, serial, &scenario](Answer answer, bool last) {
            return [this, serial, scenario, last, answer = std::move(answer)] {
                if (serial == serial_ && working_) {
                    working_ = !last;
                    if (last) {
                        finished_[question_->name] = {scenario, std::make_shared<const Answer>(answer)};
                    }
                    show(answer);
                }
            };
        };
        return showing(ask({scenario, query,
                            [&](Answer soFar) { worker_.report(showing(std::move(soFar), false)); }, stop}),
                       true);
    });
    Q_EMIT changed();
}

void Asker::restore(const Question& question, const Answer& answer) {
    clear();
    question_ = &question;
    view_ = 0;
    show(answer);
}

void Asker::stop() {
    worker_.cancel();
    working_ = false;
    Q_EMIT changed();
}

void Asker::clear() {
    answer_.reset();
    failure_.clear();
    stop();
}

void Asker::forget() {
    runner_.cancel();
    finished_.clear();
    clear();
}

void Asker::carryOverTo(ScenarioPtr scenario) {
    if (question_ != nullptr && answer_) {
        finished_[question_->name] = {std::move(scenario), answer_};
    }
}

std::vector<Answered> Asker::answersAbout(const Scenario& scenario) const {
    std::vector<Answered> answers;
    for (const Question& question : questions()) {
        if (const auto found = finished_.find(question.name);
            found != finished_.end() && sameButForHandling(*found->second.first, scenario)) {
            const auto shown = std::make_shared<Answer>(*found->second.second);
            if (shown->moveTo) {
                shown->moveTo(*shown, seconds_);
            }
            answers.emplace_back(question.title, shown);
        }
    }
    return answers;
}

std::size_t Asker::viewNumber() const {
    return answer_ && view_ < answer_->views.size() ? view_ : 0;
}

void Asker::setView(std::size_t number) {
    view_ = number;
    Q_EMIT changed();
}

void Asker::setMoment(double seconds) {
    if (std::exchange(seconds_, seconds) != seconds && answer_ && answer_->moveTo) {
        show(*answer_);
    }
}

void Asker::show(Answer answer) {
    if (answer.moveTo) {
        answer.moveTo(answer, seconds_);
    }
    answer_ = std::make_shared<const Answer>(std::move(answer));
    Q_EMIT changed();
}

bool Asker::openTrialThrough(Point place) {
    const Answer::View* shown = view();
    const ScenarioPtr trial = shown != nullptr && shown->trialThrough ? shown->trialThrough(place) : nullptr;
    if (trial) {
        runner_.cancel();
        runner_.submit([this, trial, place](const std::stop_token& stop) {
            return [this, place, run = std::make_shared<Recording>(runThrough(trial, std::nullopt, stop))] {
                const Event moment = nearestApproach(*run, place);
                Q_EMIT trialOpened(
                    *run, QString::fromStdString("A trial that is here at " + momentOf(*run, moment.tick)),
                    moment);
            };
        });
    }
    return trial != nullptr;
}

} // namespace defilade::ui
