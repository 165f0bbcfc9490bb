#include "ui/document/worker.h"

#include "core/base/cancel.h"

#include <utility>

namespace defilade::ui {

Worker::Worker() {
    thread_.setMaxThreadCount(1);
}

Worker::~Worker() {
    cancel();
    thread_.waitForDone();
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
    thread_.start([this, job = std::exchange(waiting_, nullptr), stop = stop_.get_token()] {
        QMetaObject::invokeMethod(this, [this, stop, delivery = attempt(job, stop)] {
            if (delivery && !stop.stop_requested()) {
                delivery();
            }
            running_ = false;
            if (waiting_) {
                startNext();
            } else {
                Q_EMIT idle();
            }
        });
    });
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
