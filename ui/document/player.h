#pragma once

#include "core/analysis/episodes.h"
#include "core/record/frame.h"
#include "ui/document/document.h"
#include "ui/document/live_run.h"

#include <QTimer>

namespace defilade::ui {

/// The moment on show, and how it moves: through what is recorded, and then on by simulating.
class Player : public QObject {
    Q_OBJECT

public:
    static constexpr double flatOut = std::numeric_limits<double>::infinity();

    explicit Player(Document& document);

    /// The document must have been opened read-only on this recording's scenario.
    void showReplay(Recording recording);

    /// Drops all that is later than `tick`, and makes the rest a live run that goes on with the document's
    /// scenario. The recording must be one that today's models reproduce.
    void branch(Recording recording, Tick tick);

    const LiveRun& run() const { return run_; }
    const Recording& recording() const { return run_.recording(); }

    /// It has no units until the first plans are made. It is void after the next frameChanged().
    const Frame& frame() const { return frame_; }
    bool atEnd() const { return frame_.tick == recording().end(); }

    bool playing() const { return clock_.isActive(); }
    void play();
    void playBackwards();
    bool backwards() const { return playing() && backwards_; }
    void pause();

    /// Simulated seconds for each real one.
    double speed() const { return speed_; }
    void setSpeed(double speed);

    /// While this is on, play slows down for contact.
    bool paced() const { return paced_; }
    void setPaced(bool paced);

    /// The contact for which play has slowed down, if it has.
    const Episode* contact();

    /// In an exercise the run keeps to real time, whatever its speed, and hears what `source` reports. An
    /// empty one ends that.
    void joinExercise(std::function<std::vector<Report>()> source);
    bool inExercise() const { return inExercise_; }

    const EventFilter& filter() const { return filter_; }
    void setFilter(const EventFilter& filter);

    /// True if an event passes the filter. There must be a recording.
    bool lists(const Event& event) const {
        return filter_.passes(event, *recording().orders.back().scenario);
    }

    /// Playing pauses at each event of these kinds.
    const std::set<EventKind>& pausesOn() const { return pausesOn_; }
    void setPausesOn(std::set<EventKind> kinds);

    /// A moment that has not been simulated yet is run up to.
    void seek(Tick tick);

    /// That moment, until it is reached.
    std::optional<Tick> runningTo() const;

    void step(int ticks);
    void toNextEvent();
    void toPreviousEvent();

    /// Forgets the run, and plans afresh from the scenario as it now is. A replay only goes back to its
    /// start.
    void reset();

    void stopPlanning();

Q_SIGNALS:
    void frameChanged();
    void stateChanged();
    void filterChanged();
    void notice(const QString& text);

    /// The recording is about to be cut short there, and go on otherwise.
    void rewriting(defilade::Tick from);

    /// Play has come to the end of the run.
    void playedOut();

private:
    void onEdit();
    void onClock();
    void startClock(bool backwards);
    void showFrame();
    const Event* pauseBefore(Tick tick) const;
    bool mayRunTo(Tick tick);

    /// The contact at this moment or the next, while play heeds them; or else null.
    const Episode* contactAhead();

    Document* document_;
    ScenarioPtr authored_; ///< The document's scenario at the last edit or reset.
    LiveRun run_;
    Frame frame_;
    Tick wanted_; ///< May be beyond the recording, whose end is then shown.
    double speed_ = 60;
    double owed_ = 0; ///< The part of a tick that the clock has run up.
    bool editedAtTheEnd_ = false;
    bool backwards_ = false;
    bool inExercise_ = false;
    bool paced_ = false;
    std::vector<Episode> episodes_;
    std::optional<std::size_t> eventsInEpisodes_; ///< How many the run had when those were found.
    EventFilter filter_;
    std::set<EventKind> pausesOn_;
    QTimer clock_;
    QElapsedTimer sinceClock_;
};

} // namespace defilade::ui
