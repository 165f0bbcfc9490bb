#include "ui/study/study_session.h"

#include "core/io/study_file.h"

#include <QSettings>
#include <QStandardPaths>

namespace defilade::ui {

namespace {

/// The first by name, in its folder, that is of that scenario; a blank one if there is none.
Study studyBeside(const Path& scenario) {
    std::set<Path> files;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(scenario.parent_path(), absent)) {
        if (entry.path().string().ends_with(".study.json")) {
            files.insert(entry.path());
        }
    }
    for (const Path& path : files) {
        if (const std::optional<StudyFile> file = loadStudy(path).value;
            file && std::filesystem::equivalent(file->scenario.path, scenario, absent)) {
            return file->study;
        }
    }
    return {};
}

Path storeOfTrials() {
    return Path(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation).toStdString()) /
           "studies";
}

/// Each model's trials have a folder of their own. Those of the first have no suffix.
Path folderInStore(const std::string& fingerprint, int model) {
    return storeOfTrials() / (model == 1 ? fingerprint : fingerprint + "-model-" + std::to_string(model));
}

/// The folder whose trials are to be shown, and those trials: the ones `beside` the study, or else the latest
/// model's in the store.
std::pair<Path, std::vector<Trial>> findTrials(const StudyPlan& plan, const Path& beside, bool todaysOnly) {
    const std::string fingerprint = fingerprintOf(plan);
    std::vector<Path> folders;
    if (!beside.empty()) {
        folders.push_back(beside);
    }
    for (int model = modelVersion; model > 0; --model) {
        folders.push_back(folderInStore(fingerprint, model));
    }
    for (const Path& folder : folders) {
        std::vector<Trial> trials = trialsIn(folder, plan);
        if (!trials.empty() && (!todaysOnly || readJournal(folder).model == modelVersion)) {
            return {folder, std::move(trials)};
        }
    }
    return {folderInStore(fingerprint, modelVersion), {}};
}

} // namespace

class StudySession::Step : public QUndoCommand {
public:
    Step(StudySession& session, const QString& label, Study other, int control)
        : QUndoCommand(label), session_(&session), other_(std::move(other)), control_(control) {}

    void undo() override { redo(); }
    void redo() override {
        std::swap(session_->study_, other_);
        Q_EMIT session_->edited();
        session_->review();
    }
    int id() const override { return control_ != 0 ? 1 : -1; }
    bool mergeWith(const QUndoCommand* later) override {
        const bool same = dynamic_cast<const Step&>(*later).control_ == control_;
        setObsolete(same && other_ == session_->study_);
        return same;
    }

private:
    StudySession* session_;
    Study other_;
    int control_;
};

StudySession::StudySession(Document& document) : document_(&document) {
    const auto follow = [this] {
        if (!running()) {
            review();
        }
    };
    connect(&document, &Document::edited, this, follow);
    connect(&document, &Document::opened, this, follow);
    connect(&runner_, &Worker::idle, this, &StudySession::review);
    connect(&runner_, &Worker::failed, this, &StudySession::failed);
    connect(&reader_, &Worker::idle, this, &StudySession::changed);
    connect(&finder_, &Worker::failed, this, &StudySession::failed);
    connect(&finder_, &Worker::idle, this, &StudySession::changed);
    connect(&reader_, &Worker::failed, this, [this](const QString& why) { problem_ = why; });
}

void StudySession::open(Study study, Path path) {
    runner_.cancel();
    reader_.cancel();
    study_ = std::move(study);
    path_ = std::move(path);
    findings_.reset();
    begunAfresh_ = false;
    history_.clear();
    Q_EMIT edited();
    review();
}

void StudySession::takeUpLast() {
    const Path folder = QSettings().value("last-study").toString().toStdString();
    if (study_ != Study()) {
        return;
    }
    finder_.submit([this, folder, scenario = document_->scenario(),
                    stored = document_->file().value_or(ScenarioFile()).path](
                       const std::stop_token& /*stop*/) -> Worker::Delivery {
        const std::optional<StudyFile> file =
            folder.empty() ? std::nullopt : loadStudy(folder / studyInFolder).value;
        const std::optional<StudyPlan> plan =
            file ? StudyPlan::of(file->study, scenario).value : std::nullopt;
        return [this, study = plan && folder.filename().string().starts_with(fingerprintOf(*plan))
                                  ? plan->study
                                  : studyBeside(stored)] {
            if (study_ == Study() && study != study_) {
                open(study, {});
            }
        };
    });
}

void StudySession::markSaved(Path path) {
    path_ = std::move(path);
    history_.setClean();
    Q_EMIT changed();
}

void StudySession::edit(const QString& label, Study next, int control) {
    if (next != study_) {
        history_.push(new Step(*this, label, std::move(next), control));
    }
}

void StudySession::setActive(bool active) {
    active_ = active;
    review();
}

void StudySession::review() {
    if (!active_) {
        return;
    }
    sinceReview_.start();
    if (!running()) {
        reviewed_ = document_->scenario();
    }
    reader_.submit([this, study = study_, scenario = reviewed_, todaysOnly = begunAfresh_,
                    beside = path_.filename() == studyInFolder ? path_.parent_path() : Path()](
                       const std::stop_token& /*stop*/) -> Worker::Delivery {
        const Loaded<StudyPlan> plan = StudyPlan::of(study, scenario);
        if (!plan.value) {
            return [this, problem = plan.problems.front()] {
                problem_ = QString::fromStdString(problem.message);
                findings_.reset();
            };
        }
        auto [where, trials] = findTrials(*plan.value, beside, todaysOnly);
        return [this, folder = where,
                findings = std::make_shared<Findings>(
                    Findings::of(*plan.value, std::move(trials), readJournal(where).model))] {
            problem_.clear();
            folder_ = folder;
            findings_ = findings;
        };
    });
    Q_EMIT changed();
}

void StudySession::run() {
    if (!findings_ || busy()) {
        return;
    }
    if (findings_->model != modelVersion) {
        begunAfresh_ = true;
        folder_ = folderInStore(fingerprintOf(findings_->plan), modelVersion);
        findings_ = std::make_shared<Findings>(Findings::of(findings_->plan, {}));
    }
    QSettings().setValue("last-study", QString::fromStdString(folder_));
    QSettings().sync();
    progress_ = {findings_->trials.size(), findings_->plan.study.trials * findings_->plan.variants.size()};
    runner_.submit([this, plan = findings_->plan, folder = folder_](const std::stop_token& stop) {
        const auto show = [this](const StudyRun::Progress& progress) {
            runner_.report([this, progress] {
                progress_ = progress;
                // Findings are renewed ever less often, as there come to be more trials to read.
                if (!reader_.busy() &&
                    sinceReview_.hasExpired(1500 + static_cast<qint64>(progress.done) / 10)) {
                    review();
                } else {
                    Q_EMIT changed();
                }
            });
        };
        StudyRun(plan, folder).run(0, show, stop);
        return [] {};
    });
    Q_EMIT changed();
}

void StudySession::stop() {
    runner_.cancel();
}

void StudySession::discardTrials() {
    if (findings_ && !busy()) {
        discardTrialsIn(folder_);
        review();
    }
}

} // namespace defilade::ui
