#include "ui/document/event_filter.h"

#include "core/analysis/story.h"

#include <QStringList>

namespace defilade::ui {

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
