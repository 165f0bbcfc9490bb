#include "ui/document/live_run.h"

#include "core/record/replayer.h"
#include "ui/document/items.h"

namespace defilade::ui {
namespace {

/// How long the worker runs before it hands over what it has, in milliseconds.
constexpr int batchTime = 25;

/// Work that an edit has overtaken is stopped if it has taken this many milliseconds. Quicker work is let
/// finish, or a steady drag would never see a result.
constexpr int patienceTime = 700;

} // namespace

LiveRun::LiveRun() {
    connect(&worker_, &Worker::idle, this, [this] {
        if (!interrupted_) {
            doNext();
        }
    });
    connect(&worker_, &Worker::failed, this, [this](const QString& why) {
        wanted_.reset();
        Q_EMIT failed(why);
    });
}

void LiveRun::restart(ScenarioPtr scenario) {
    worker_.cancel();
    wanted_ = std::move(scenario);
    worded_.reset();
    restartAt_ = target_ = Tick();
    doNext();
}

void LiveRun::hold(Recording recording) {
    worker_.cancel();
    wanted_ = worded_ = nullptr;
    base_ = head_ = nullptr;
    restartAt_.reset();
    recording_ = std::move(recording);
    Q_EMIT changed();
}

void LiveRun::revise(ScenarioPtr scenario, Tick seen) {
    wanted_ = worded_ = std::move(scenario);
    if (!base_ || seen == Tick() || seen < base_->world().now()) {
        // A batch that is under way would carry the run past the place where it is to part.
        if (!restartAt_ && target_ > recording_.end()) {
            worker_.cancel();
        }
        restartAt_ = target_ = std::min(seen, restartAt_.value_or(seen));
    }
    if (worker_.busy() && sinceLaunch_.hasExpired(patienceTime)) {
        worker_.cancel();
    }
    doNext();
}

void LiveRun::reword(ScenarioPtr scenario) {
    worded_ = std::move(scenario);
    applyWords();
    Q_EMIT changed();
}

void LiveRun::applyWords() {
    for (Order& order : recording_.orders) {
        if (worded_ && !sameWords(*order.scenario, *worded_)) {
            const auto reworded = std::make_shared<Scenario>(*order.scenario);
            takeWords(*reworded, *worded_);
            order.scenario = reworded;
        }
    }
}

void LiveRun::runTo(Tick target, bool stopAtEvent) {
    target_ = target;
    stopAtEvent_ = stopAtEvent;
    doNext();
}

void LiveRun::interrupt() {
    interrupted_ = true;
    worker_.cancel();
}

void LiveRun::doNext() {
    interrupted_ = false;
    if (worker_.busy() || !wanted_) {
        return;
    }
    if (restartAt_) {
        rebuild();
    } else if (catchingUp()) {
        tryEdit();
    } else if (target_ > recording_.end() && canGoOn()) {
        advance();
    }
}

void LiveRun::rebuild() {
    const Tick at = restartAt_.value_or(Tick());
    const Script script = at == Tick() ? Script(std::vector<Order>{{at, wanted_}}) : recording_.script();
    launch([script, at](const std::stop_token& stop) { return resume(script, at, stop); },
           [this, at](RunPtr run, Recording whole) {
               base_ = head_ = std::move(run);
               recording_ = std::move(whole);
               // At tick 0, an edit that came meanwhile is one more fresh start.
               if (restartAt_ == at && (at != Tick() || head_->world().authored() == wanted_)) {
                   restartAt_.reset();
               }
           });
}

void LiveRun::tryEdit() {
    if (wanted_ == base_->world().authored()) {
        // The edit on trial has been undone, and so never was.
        recording_.cutAfter(base_->world().now());
        head_ = base_;
        Q_EMIT changed();
        doNext();
        return;
    }
    launch(
        [base = base_, scenario = wanted_](const std::stop_token& stop) {
            Run run = *base;
            run.step(scenario, stop);
            return run;
        },
        [this](RunPtr run, const Recording& part) {
            recording_.cutAfter(base_->world().now());
            recording_.append(part);
            head_ = std::move(run);
        });
}

void LiveRun::advance() {
    const auto halts = [any = stopAtEvent_, kinds = stops_, filter = filter_,
                        scenario = wanted_](const Event& event) {
        return (any && filter.passes(event, *scenario)) || kinds.contains(event.kind);
    };
    launch(
        [from = head_, target = target_, halts,
         heard = source_ ? source_() : std::vector<Report>()](const std::stop_token& stop) {
            Run run = *from;
            run.hear(heard);
            const World& world = run.world();
            QElapsedTimer spent;
            spent.start();
            do {
                run.step(nullptr, stop);
            } while (world.now() < target && !world.finished() &&
                     std::ranges::none_of(world.events(), halts) &&
                     (world.now().count % 16 != 0 || !spent.hasExpired(batchTime)));
            return run;
        },
        [this, halts](RunPtr run, const Recording& part) {
            recording_.append(part);
            base_ = head_ = std::move(run);
            if (std::ranges::any_of(part.events, halts)) {
                target_ = recording_.end();
            }
        });
}

void LiveRun::launch(std::function<Run(const std::stop_token&)> make,
                     std::function<void(RunPtr, Recording)> adopt) {
    sinceLaunch_.start();
    worker_.submit([this, make = std::move(make), adopt = std::move(adopt)](const std::stop_token& stop) {
        const auto run = std::make_shared<Run>(make(stop));
        return [this, adopt, run, part = std::make_shared<Recording>(run->take())] {
            adopt(run, std::move(*part));
            applyWords();
            Q_EMIT changed();
        };
    });
}

} // namespace defilade::ui
