#include "ui/link/tak_feed.h"

#include "core/base/text.h"

#include <QDateTime>
#include <QNetworkProxy>
#include <QTcpSocket>

namespace defilade::ui {
namespace {

/// Milliseconds after which a receiver greys what it has not heard of again.
constexpr std::int64_t lifetime = 60'000;
constexpr int callsBetweenMarkings = 15;
constexpr int longestWait = 3000;

/// Bytes. A receiver that does not keep up misses some moments.
constexpr qint64 mostWaiting = 4 << 20;

double speedOf(const UnitFrame& unit, const Frame& frame) {
    for (std::size_t i = unit.track.size(); i > 0; --i) {
        if (const Pose& earlier = unit.track[i - 1]; earlier.tick < frame.tick) {
            return (unit.pose.travelled - earlier.travelled) /
                   TickLength{frame.scenario->tick}.secondsAt(frame.tick - earlier.tick);
        }
    }
    return 0;
}

} // namespace

TakFeed::TakFeed(const Terrain& terrain, const FeedSettings& settings)
    : settings_(settings), globe_(terrain, settings.origin) {
    if (settings.tcp) {
        socket_ = std::make_unique<QTcpSocket>();
    } else {
        socket_ = std::make_unique<QUdpSocket>();
    }
    socket_->setProxy(QNetworkProxy::NoProxy);
    QObject::connect(socket_.get(), &QAbstractSocket::errorOccurred,
                     [this] { error_ = socket_->errorString(); });
    QObject::connect(socket_.get(), &QAbstractSocket::connected, [this] { error_.clear(); });
    connect();
}

TakFeed::~TakFeed() {
    for (const std::string& uid : shown_) {
        send(writer().removal(uid));
    }
    socket_->flush();
    socket_->disconnect();
}

void TakFeed::connect() {
    if (settings_.tcp && socket_->state() == QAbstractSocket::UnconnectedState) {
        socket_->connectToHost(settings_.to.address, settings_.to.port);
        calls_ = 0;
    }
}

cot::Writer TakFeed::writer() const {
    const std::int64_t now = QDateTime::currentMSecsSinceEpoch();
    return {globe_, *scenario_, {now}, {now + lifetime}};
}

void TakFeed::send(const cot::Message& message) {
    const QByteArray bytes = QByteArray::fromStdString(message.xml);
    qint64 written = -1;
    if (auto* udp = qobject_cast<QUdpSocket*>(socket_.get())) {
        error_.clear();
        written = udp->writeDatagram(bytes, settings_.to.address, settings_.to.port);
    } else if (socket_->state() == QAbstractSocket::ConnectedState && socket_->bytesToWrite() < mostWaiting) {
        written = socket_->write(bytes);
    }
    if (written > 0) {
        ++sent_;
    }
}

void TakFeed::tell(const Frame& frame, bool running) {
    connect();
    if (settings_.tcp) {
        // A server sends what its other clients say.
        socket_->skip(socket_->bytesAvailable());
    }
    const bool markingsDue = calls_++ % callsBetweenMarkings == 0 || scenario_ != frame.scenario;
    scenario_ = frame.scenario;
    const cot::Writer write = writer();
    std::set<std::string> gone = std::exchange(shown_, {});
    const auto show = [&](const cot::Message& message, bool due) {
        shown_.insert(message.uid);
        if (gone.erase(message.uid) == 0 || due) {
            send(message);
        }
    };
    for (const UnitFrame& unit : frame.units) {
        if (unit.unit->side == settings_.side.value_or(unit.unit->side) && unit.status->aboard.text.empty()) {
            show(write.unit(*unit.unit, unit.pose, running ? speedOf(unit, frame) : 0,
                            nameOf(unit.status->outcome)),
                 true);
        }
    }
    for (const cot::Message& marking : write.markings(settings_.side)) {
        show(marking, markingsDue);
    }
    for (const std::string& uid : gone) {
        send(write.removal(uid));
    }
}

void TakFeed::flush() {
    if (settings_.tcp && socket_->waitForConnected(longestWait)) {
        while (socket_->bytesToWrite() > 0 && socket_->waitForBytesWritten(longestWait)) {
        }
    }
}

std::string TakFeed::trouble() const {
    return error_.isEmpty() ? ""
                            : "Defilade cannot send to " + settings_.to.text() + ": " +
                                  lowered(error_.toStdString()) + '.';
}

} // namespace defilade::ui
