#pragma once

#include <QNetworkProxy>
#include <QUdpSocket>

namespace defilade::testing {

/// Asks for no proxy, as the program's own sockets do not. Qt would look one up on another thread, whose
/// hand-over the thread sanitizer cannot see.
class DirectSocket : public QUdpSocket {
public:
    DirectSocket() { setProxy(QNetworkProxy::NoProxy); }
};

} // namespace defilade::testing
