#pragma once

#include "core/record/run.h"
#include "ui/document/event_filter.h"
#include "ui/document/worker.h"

#include <QElapsedTimer>

namespace defilade::ui {

/// Keeps a run, and its recording, in step with a scenario that is being edited. All simulation is done on a
/// worker, on copies, so the window never waits for it and nothing needs a lock.
///
/// An edit is shown at once by taking the next tick on trial. A further edit before the run goes on replaces
/// that tick, so that dragging a slider while paused leaves one order and one replan, not a hundred.
class LiveRun : public QObject {
    Q_OBJECT

public:
    LiveRun();

    /// Starts again from tick 0. What was recorded stays on show until the new run is ready.
    void restart(ScenarioPtr scenario);

    /// Shows a finished recording, which cannot go on; or nothing, if it is empty.
    void hold(Recording recording);

    /// The edit takes effect after `seen`, the tick that the author is looking at. Anything later is
    /// forgotten.
    void revise(ScenarioPtr scenario, Tick seen);

    /// The whole run, from its start, takes that scenario's words. Nothing else of it changes.
    void reword(ScenarioPtr scenario);

    /// Runs on until `target`, the end of the run, or, if asked, the next event. A target in the past stops
    /// it.
    void runTo(Tick target, bool stopAtEvent = false);

    /// From now on, running also stops at each event of these kinds.
    void stopAt(std::set<EventKind> kinds) { stops_ = std::move(kinds); }

    /// From now on, the next event is the next that passes.
    void setFilter(EventFilter filter) { filter_ = std::move(filter); }

    /// `source` is asked, each time that the run goes on, what other simulators have said. It may be empty.
    void listenTo(std::function<std::vector<Report>()> source) { source_ = std::move(source); }

    /// Makes the tick on trial a part of the run, so that the next edit comes after it.
    void keepTrial() { base_ = head_; }

    /// Drops the work in hand, until the next restart(), revise() or runTo().
    void interrupt();

    const Recording& recording() const { return recording_; }

    /// At the end of the recording; null for one that is only held.
    std::shared_ptr<const World> world() const {
        return head_ ? std::shared_ptr<const World>(head_, &head_->world()) : nullptr;
    }

    bool canGoOn() const { return wanted_ && (catchingUp() || !head_->world().finished()); }

    /// True until the recording reflects the latest edit.
    bool catchingUp() const {
        return wanted_ && (restartAt_ || !head_ || head_->world().authored() != wanted_);
    }

    bool busy() const { return worker_.busy(); }

Q_SIGNALS:
    /// The recording has grown, or been replaced. Pointers into it are void.
    void changed();
    void failed(const QString& why);

private:
    using RunPtr = std::shared_ptr<const Run>;

    void applyWords();
    void doNext();
    void rebuild();
    void tryEdit();
    void advance();

    /// Has the worker make a run, and then calls `adopt` with it and with what it recorded.
    void launch(std::function<Run(const std::stop_token&)> make,
                std::function<void(RunPtr, Recording)> adopt);

    ScenarioPtr wanted_;
    ScenarioPtr worded_; ///< Whose words the recording is to have; or null.
    RunPtr base_;        ///< As it was before the trial tick; the same as head_ if there is none.
    RunPtr head_;
    Recording recording_;
    std::optional<Tick> restartAt_;
    Tick target_;
    bool stopAtEvent_ = false;
    std::set<EventKind> stops_;
    EventFilter filter_;
    std::function<std::vector<Report>()> source_;
    bool interrupted_ = false;
    QElapsedTimer sinceLaunch_;
    Worker worker_;
};

} // namespace defilade::ui
