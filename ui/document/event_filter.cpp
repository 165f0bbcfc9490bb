#include "ui/document/event_filter.h"

#include <QStringList>

namespace defilade::ui {

namespace {

bool knownTo(Side side, const Event& event, const Scenario& scenario) {
    const Unit* unit = scenario.find(event.unit);
    if (unit == nullptr) {
        return event.kind == EventKind::Edited || (isVerdict(event.kind) && event.kind != EventKind::Drawn);
    }
    // Being seen is filed under whoever is seen, who does not know of it.
    return (unit->side == side) != (event.kind == EventKind::Detected) || event.kind == EventKind::Killed;
}

} // namespace

bool EventFilter::mentions(const std::string& text) const {
    return words.isEmpty() ||
           std::ranges::all_of(words.split(' ', Qt::SkipEmptyParts),
                               [whole = QString::fromStdString(text)](const QString& word) {
                                   return whole.contains(word, Qt::CaseInsensitive);
                               });
}

bool EventFilter::passes(const Event& event, const Scenario& scenario) const {
    return !hidden.contains(event.kind) && (!fog || knownTo(*fog, event, scenario)) && mentions(event.text);
}

} // namespace defilade::ui
