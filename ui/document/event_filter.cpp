#include "ui/document/event_filter.h"

#include "core/analysis/story.h"

#include <QStringList>

namespace defilade::ui {

bool hasAllWords(const QString& text, const QStringList& words) {
    return std::ranges::all_of(words,
                               [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

bool EventFilter::mentions(const std::string& text) const {
    return words.isEmpty() || hasAllWords(QString::fromStdString(text), words.split(' ', Qt::SkipEmptyParts));
}

bool EventFilter::passes(const Event& event, const Scenario& scenario) const {
    return !hidden.contains(event.kind) && (!fog || knownTo(*fog, event, scenario)) && mentions(event.text);
}

} // namespace defilade::ui
