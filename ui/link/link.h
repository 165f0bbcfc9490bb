#pragma once

#include "core/interop/dis/publisher.h"
#include "core/interop/dis/subscriber.h"

#include <QElapsedTimer>
#include <QUdpSocket>

namespace defilade::ui {

struct Endpoint {
    QHostAddress address = QHostAddress::LocalHost;
    quint16 port = 3000;

    /// Reads 127.0.0.1:3000, or a port alone, which is on loopback. No name is looked up. Throws Failure.
    static Endpoint parse(std::string_view text);

    std::string text() const;
};

struct LinkSettings {
    std::optional<Endpoint> listen = Endpoint();
    std::optional<Endpoint> to = Endpoint{.port = 3001};
    dis::Header header{.application = anyApplication()};
    Degrees origin; ///< Of a map that has no place on the earth.
    dis::Reception reception;

    /// Chosen at random, so that two programs that are left to themselves can tell each other apart.
    static int anyApplication();
};

/// A run's place in a DIS exercise. Its sockets are open for as long as it lives, and no longer.
class Link {
public:
    /// The recording must have begun, and must outlive it; it may grow or be replaced. Throws Failure.
    Link(const Recording& recording, const LinkSettings& settings);
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    /// Takes our units out of the exercise.
    ~Link();

    /// Sends what is due with the run at `tick`. While it is not `running`, its units are said to stand
    /// still.
    void tell(Tick tick, bool running);

    /// Says that every unit stands still at `tick`, whether that is due or not.
    void repeat(Tick tick);

    /// Reads what has come, waiting up to so many milliseconds for the first of it.
    void receive(int milliseconds = 0);

    /// See Subscriber.
    std::vector<Report> take() { return subscriber_.take(now()); }
    std::size_t present() const { return subscriber_.present(now()); }
    const dis::Tally& tally() const { return subscriber_.tally(); }

    std::int64_t sent() const { return sent_; }

    /// Why the latest datagram could not be sent; empty if it could.
    const std::string& trouble() const { return trouble_; }

    /// What has been sent, received and dropped, in a sentence or two.
    std::string summary() const;

private:
    double now() const { return static_cast<double>(clock_.elapsed()) / 1000; }
    dis::Header header() const;
    void send(const std::vector<std::string>& pdus);

    const Recording* recording_;
    LinkSettings settings_;
    Globe globe_;
    dis::Publisher publisher_;
    dis::Subscriber subscriber_;
    QUdpSocket in_;
    QUdpSocket out_;
    QElapsedTimer clock_;
    std::optional<double> toldStandingAt_;
    std::int64_t sent_ = 0;
    std::string trouble_;
};

} // namespace defilade::ui
