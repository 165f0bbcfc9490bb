#pragma once

#include "core/interop/cot/cot.h"
#include "ui/link/link.h"

#include <set>

namespace defilade::ui {

struct FeedSettings {
    Endpoint to;
    bool tcp = false;
    std::optional<Side> side; ///< Whose units alone are sent.
    Degrees origin;           ///< Of a map that has no place on the earth.
};

/// Sends a run as Cursor on Target. Its socket is open for as long as it lives.
class TakFeed {
public:
    TakFeed(const Terrain& terrain, const FeedSettings& settings);
    TakFeed(const TakFeed&) = delete;
    TakFeed& operator=(const TakFeed&) = delete;

    /// Takes all that it has sent off the receiver's map.
    ~TakFeed();

    /// To be called about once a second. While it is not `running`, the units are said to stand still.
    void tell(const Frame& frame, bool running);

    /// For a program with no event loop. It waits a few seconds at most.
    void flush();

    std::int64_t sent() const { return sent_; }

    /// Why the latest could not be sent; empty if they could.
    std::string trouble() const;

private:
    cot::Writer writer() const;
    void connect();
    void send(const cot::Message& message);

    FeedSettings settings_;
    Globe globe_;
    std::unique_ptr<QAbstractSocket> socket_;
    ScenarioPtr scenario_;
    std::set<std::string> shown_; ///< Their uids.
    std::int64_t calls_ = 0;
    std::int64_t sent_ = 0;
    QString error_;
};

} // namespace defilade::ui
