#pragma once

#include "core/events/event.h"
#include "core/scenario/scenario.h"

#include <QString>
#include <QStringList>

#include <set>

namespace defilade::ui {

/// Which events are listed, drawn on timelines, and jumped to.
struct EventFilter {
    std::set<EventKind> hidden;
    QString words;           ///< If there are any, an event must hold each, in any case.
    std::optional<Side> fog; ///< If there is one, that side must know of it.

    bool operator==(const EventFilter&) const = default;

    bool passes(const Event& event, const Scenario& scenario) const;
    bool mentions(const std::string& text) const;
};

/// In any order, and whatever their case.
bool hasAllWords(const QString& text, const QStringList& words);

} // namespace defilade::ui
