#include "ui/document/worker.h"

#include "core/base/cancel.h"

#include <QCoreApplication>

#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <utility>

namespace defilade::ui {

Worker::~Worker() {
    cancel();
}

void Worker::submit(Job job) {
    waiting_ = std::move(job);
    if (!running_) {
        startNext();
    }
}

void Worker::cancel() {
    waiting_ = nullptr;
    stop_.request_stop();
}

void Worker::startNext() {
    running_ = true;
    stop_ = {};
    if (!thread_.joinable()) {
        thread_ = std::jthread([this](const std::stop_token& ending) { serve(ending); });
    }
    const std::scoped_lock lock(mutex_);
    handedOver_ = [this, job = std::exchange(waiting_, nullptr), stop = stop_.get_token()] {
        return attempt(job, stop);
    };
    woken_.notify_one();
}

void Worker::serve(const std::stop_token& ending) {
    // However many workers are busy, the window's thread has a core when it wants one.
    const auto self = static_cast<id_t>(::syscall(SYS_gettid));
    ::setpriority(PRIO_PROCESS, self, ::getpriority(PRIO_PROCESS, self) + 10);
    std::unique_lock lock(mutex_);
    while (woken_.wait(lock, ending, [this] { return handedOver_ != nullptr; })) {
        std::function<Delivery()> job = std::exchange(handedOver_, nullptr);
        lock.unlock();
        Delivery delivery = job();
        job = nullptr;
        lock.lock();
        done_ = std::move(delivery);
        QCoreApplication::postEvent(this, new QEvent(doneEvent));
    }
}

void Worker::report(Delivery news) {
    const std::scoped_lock lock(mutex_);
    if (!news_) {
        QCoreApplication::postEvent(this, new QEvent(newsEvent));
    }
    news_ = std::move(news);
}

void Worker::customEvent(QEvent* event) {
    std::unique_lock lock(mutex_);
    const bool done = event->type() == doneEvent;
    const Delivery delivery = std::exchange(done ? done_ : news_, nullptr);
    lock.unlock();
    if (delivery && !stop_.stop_requested()) {
        delivery();
    }
    if (!done) {
        return;
    }
    running_ = false;
    if (waiting_) {
        startNext();
    } else {
        Q_EMIT idle();
    }
}

Worker::Delivery Worker::attempt(const Job& job, const std::stop_token& stop) {
    try {
        return job(stop);
    } catch (const Cancelled&) {
        return nullptr;
    } catch (const std::bad_alloc&) {
        return [this] { Q_EMIT failed("There is not enough memory. Use a smaller or coarser map."); };
    } catch (const std::exception& error) {
        return [this, why = QString(error.what())] { Q_EMIT failed(why); };
    }
}

} // namespace defilade::ui
