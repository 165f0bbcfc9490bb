#pragma once

#include <QObject>
#include <QThreadPool>

#include <functional>
#include <stop_token>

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

    Worker();
    ~Worker() override;

    void submit(Job job);

    /// Drops the waiting job, and stops the running one. Neither is delivered.
    void cancel();

    bool busy() const { return running_; }

Q_SIGNALS:
    /// After a delivery, or the end of a cancelled job, that leaves nothing to do.
    void idle();
    void failed(const QString& why);

private:
    void startNext();
    Delivery attempt(const Job& job, const std::stop_token& stop);

    QThreadPool thread_;
    std::stop_source stop_;
    Job waiting_;
    bool running_ = false;
};

} // namespace defilade::ui
