#pragma once

#include <QEvent>
#include <QObject>

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

namespace defilade::ui {

/// Does one job at a time on a thread of its own. A job that is still waiting when another comes is dropped,
/// so however fast the requests, the worker is never more than one behind.
class Worker : public QObject {
    Q_OBJECT

public:
    /// Runs on the window's thread once its job is done.
    using Delivery = std::function<void()>;

    /// Must own all that it touches, and may throw Cancelled.
    using Job = std::function<Delivery(const std::stop_token&)>;

    Worker() = default;
    ~Worker() override;

    void submit(Job job);

    /// Drops the waiting job, and stops the running one. Neither is delivered.
    void cancel();

    /// For the running job to call, from any thread, with news of its progress. Later news replaces any that
    /// has not yet been shown.
    void report(Delivery news);

    bool busy() const { return running_; }

Q_SIGNALS:
    /// After a delivery, or the end of a cancelled job, that leaves nothing to do.
    void idle();
    void failed(const QString& why);

private:
    static constexpr auto doneEvent = QEvent::User;
    static constexpr auto newsEvent = QEvent::MaxUser;

    void customEvent(QEvent* event) override;
    void startNext();
    void serve(const std::stop_token& ending);
    Delivery attempt(const Job& job, const std::stop_token& stop);

    std::stop_source stop_;
    Job waiting_;
    bool running_ = false;

    // What passes between the two threads.
    std::mutex mutex_;
    std::condition_variable_any woken_;
    std::function<Delivery()> handedOver_;
    Delivery news_;
    Delivery done_;
    std::jthread thread_; ///< Started with the first job.
};

} // namespace defilade::ui
