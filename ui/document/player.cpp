#include "ui/document/player.h"

#include "core/plans/check_plans.h"
#include "ui/document/items.h"

#include <ranges>

namespace defilade::ui {
namespace {

constexpr Tick farFuture{std::int64_t{1} << 60};

} // namespace

Player::Player(Document& document) : document_(&document), frame_{.scenario = document.scenario()} {
    clock_.setInterval(33);
    connect(&clock_, &QTimer::timeout, this, &Player::onClock);
    connect(&run_, &LiveRun::changed, this, &Player::showFrame);
    connect(&run_, &LiveRun::failed, this, [this](const QString& why) {
        pause();
        Q_EMIT notice(why);
    });
    connect(&document, &Document::edited, this, &Player::onEdit);
    connect(&document, &Document::opened, this, [this] {
        run_.hold({});
        reset();
    });
}

void Player::showReplay(Recording recording) {
    run_.hold(std::move(recording));
}

void Player::branch(Recording recording, Tick tick) {
    pause();
    // The run's own scenario, if it is the same, so that no edit is made of nothing.
    const ScenarioPtr then = upTo(recording.orders, tick).back().scenario;
    authored_ = document_->scenario();
    recording.cutAfter(upTo(recording.marks, tick).back().tick);
    wanted_ = tick == Tick() ? tick : farFuture;
    run_.hold(std::move(recording));
    run_.revise(*then == *authored_ ? then : authored_, tick);
}

void Player::startClock(bool backwards) {
    backwards_ = backwards;
    owed_ = 0;
    eventsInEpisodes_.reset();
    clock_.start();
    sinceClock_.start();
    run_.stopAt(pausesOn_);
    run_.runTo(frame_.tick);
    Q_EMIT stateChanged();
}

void Player::playBackwards() {
    if (frame_.tick == Tick()) {
        seek(recording().end());
    }
    if (frame_.tick > Tick()) {
        wanted_ = frame_.tick;
        startClock(true);
    }
}

void Player::play() {
    if (atEnd() && !run_.canGoOn() && recording().end() > Tick()) {
        seek({});
    }
    if ((!playing() || backwards_) && mayRunTo(frame_.tick + Tick{1})) {
        startClock(false);
    }
}

void Player::pause() {
    clock_.stop();
    run_.stopAt({});
    // A batch that is under way will still arrive, and the end of the run is where edits belong.
    wanted_ = atEnd() && !document_->readOnly() ? farFuture : frame_.tick;
    run_.runTo({});
    Q_EMIT stateChanged();
}

void Player::setSpeed(double speed) {
    speed_ = speed;
    Q_EMIT stateChanged();
}

void Player::setPaced(bool paced) {
    paced_ = paced;
    Q_EMIT stateChanged();
}

const Episode* Player::contactAhead() {
    if (!paced_ || !playing() || backwards_ || inExercise_ || speed_ == flatOut || recording().empty()) {
        return nullptr;
    }
    if (eventsInEpisodes_ != recording().events.size()) {
        eventsInEpisodes_ = recording().events.size();
        episodes_ = episodesIn(recording(), [this](const Event& event) { return lists(event); });
    }
    return episodeFrom(episodes_, frame_.tick);
}

const Episode* Player::contact() {
    const Episode* episode = contactAhead();
    return episode != nullptr && episode->holds(frame_.tick) ? episode : nullptr;
}

void Player::joinExercise(std::function<std::vector<Report>()> source) {
    inExercise_ = source != nullptr;
    run_.listenTo(std::move(source));
    Q_EMIT stateChanged();
}

void Player::setFilter(const EventFilter& filter) {
    if (filter_ != filter) {
        filter_ = filter;
        run_.setFilter(filter);
        Q_EMIT filterChanged();
    }
}

void Player::setPausesOn(std::set<EventKind> kinds) {
    pausesOn_ = std::move(kinds);
    run_.stopAt(playing() ? pausesOn_ : std::set<EventKind>());
    Q_EMIT stateChanged();
}

void Player::seek(Tick tick) {
    wanted_ = std::max(mayRunTo(tick) ? tick : recording().end(), Tick());
    run_.runTo(wanted_);
    showFrame();
}

std::optional<Tick> Player::runningTo() const {
    const bool ahead = !playing() && wanted_ != farFuture && wanted_ > recording().end() && run_.canGoOn() &&
                       !run_.catchingUp();
    return ahead ? std::optional(wanted_) : std::nullopt;
}

void Player::step(int ticks) {
    // Presses that come faster than the worker still each count.
    const bool queued = !playing() && wanted_ != farFuture && run_.canGoOn();
    const Tick from = queued ? wanted_ : frame_.tick;
    pause();
    seek(from + Tick{ticks});
}

void Player::toNextEvent() {
    pause();
    const std::span<const Event> later = std::span(recording().events).subspan(frame_.events.size());
    if (const auto next =
            std::ranges::find_if(later, [this](const Event& happened) { return lists(happened); });
        next != later.end()) {
        seek(next->tick);
    } else if (!run_.canGoOn() && !atEnd()) {
        seek(recording().end());
    } else if (mayRunTo(farFuture)) {
        wanted_ = farFuture;
        run_.runTo(farFuture, true);
    }
}

void Player::toPreviousEvent() {
    pause();
    const auto earlier = std::views::reverse(upTo(recording().events, frame_.tick - Tick{1}));
    const auto previous =
        std::ranges::find_if(earlier, [this](const Event& happened) { return lists(happened); });
    seek(previous != earlier.end() ? previous->tick : Tick());
}

void Player::reset() {
    pause();
    wanted_ = {};
    if (!document_->readOnly()) {
        Q_EMIT rewriting({});
        run_.restart(authored_ = document_->scenario());
    }
    showFrame();
}

void Player::stopPlanning() {
    pause();
    run_.interrupt();
    Q_EMIT notice(
        "Planning has stopped, so routes may be out of date. It starts again at the next edit, or Play.");
}

void Player::onEdit() {
    // Hiding, locking and comparing routes are ways of looking, and so are no orders to a run that has begun.
    const ScenarioPtr before = std::exchange(authored_, document_->scenario());
    if (before && recording().end() > Tick() && sameButForHandling(*before, *authored_)) {
        if (!sameWords(*before, *authored_)) {
            run_.reword(authored_);
        }
        return;
    }
    const Tick seen = frame_.tick;
    Q_EMIT rewriting(seen);
    if (!run_.catchingUp() && !recording().empty()) {
        editedAtTheEnd_ = seen > Tick() && atEnd() && !run_.canGoOn();
        if (recording().orders.back().tick > seen) {
            Q_EMIT notice(
                "The run goes on from here, with the scenario as it now is: your later edits apply too.");
        }
    }
    if (seen == Tick()) {
        wanted_ = seen;
    } else {
        // An old future stays in the recording until the new one is ready, and must not be shown meanwhile.
        wanted_ = atEnd() ? farFuture : seen + Tick{1};
    }
    run_.revise(document_->scenario(), seen);
}

void Player::onClock() {
    const double elapsed = std::min(static_cast<double>(sinceClock_.restart()) / 1000, 0.5);
    if (run_.catchingUp()) {
        return;
    }
    const double chosen = inExercise_ ? 1 : speed_;
    double speed = chosen;
    if (contact() != nullptr) {
        speed = std::min(chosen, contactSpeed);
    } else if (paced_ && chosen > contactSpeed && !backwards_) {
        // It gathers pace for as long as nothing has happened, at a rate that suits the speed that was
        // chosen.
        constexpr double mostHurry = 5;
        const Tick quietSince = frame_.events.empty() ? Tick() : frame_.events.back().tick;
        speed *= std::clamp(recording().tickLength().secondsAt(frame_.tick - quietSince) / chosen / 1.5, 1.0,
                            mostHurry);
    }
    const std::int64_t way = backwards_ ? -1 : 1;
    if (backwards_ ? frame_.tick == Tick() : atEnd() && !run_.canGoOn()) {
        pause();
        if (!backwards_) {
            run_.keepTrial();
            Q_EMIT playedOut();
        }
    } else if (speed == flatOut) {
        seek(atEnd() && !backwards_
                 ? farFuture
                 : std::min(frame_.tick + Tick{way * (recording().end().count / 60 + 1)}, recording().end()));
    } else {
        owed_ += elapsed * speed / recording().tickLength().seconds;
        const double whole = std::floor(owed_);
        owed_ -= whole;
        if (whole > 0) {
            seek(frame_.tick + Tick{way * static_cast<std::int64_t>(whole)});
        }
    }
}

const Event* Player::pauseBefore(Tick tick) const {
    const std::span<const Event> events = upTo(recording().events, tick);
    const auto found =
        std::find_if(std::ranges::upper_bound(events, frame_.tick, {}, &Event::tick), events.end(),
                     [&](const Event& happened) { return pausesOn_.contains(happened.kind); });
    return found == events.end() ? nullptr : &*found;
}

void Player::showFrame() {
    if (const Episode* next = contactAhead();
        next != nullptr && frame_.tick < next->from && next->from < wanted_) {
        wanted_ = next->from;
        run_.runTo(wanted_);
    }
    const Event* cause = playing() && !backwards_ ? pauseBefore(wanted_) : nullptr;
    if (cause != nullptr) {
        wanted_ = cause->tick;
    }
    frame_ = recording().empty() ? Frame{.scenario = document_->scenario()} : frameAt(recording(), wanted_);
    if (cause != nullptr) {
        Q_EMIT notice("Paused: " + QString::fromStdString(cause->text));
        pause();
    }
    if (!run_.catchingUp() && editedAtTheEnd_) {
        editedAtTheEnd_ = false;
        if (!run_.canGoOn() && std::ranges::none_of(frame_.units, [](const UnitFrame& unit) {
                return unit.status->outcome == Outcome::NoRoute;
            })) {
            Q_EMIT notice("This edit comes at the end of the run. Reset (Home) to see it from the start.");
        }
    }
    Q_EMIT frameChanged();
}

bool Player::mayRunTo(Tick tick) {
    if (tick <= recording().end()) {
        return true;
    }
    if (inExercise_ && !playing() && run_.canGoOn() && tick > recording().end() + Tick{1}) {
        Q_EMIT notice("In an exercise the run keeps to real time, and cannot skip ahead. Press Play.");
        return false;
    }
    if (recording().end() == Tick() && !document_->readOnly()) {
        if (const Problems problems = checkReadiness(*document_->scenario()); hasErrors(problems)) {
            Q_EMIT notice("The run cannot start until what is listed under Problems is mended.");
            return false;
        }
    }
    if (!run_.canGoOn() && atEnd()) {
        Q_EMIT notice(recording().end() == Tick()
                          ? "There is nothing to run: no unit can get any nearer to its goal."
                          : "The run is over.");
    }
    return run_.canGoOn();
}

} // namespace defilade::ui
