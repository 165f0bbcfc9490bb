#include "core/report/review_report.h"

#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/events/wording.h"
#include "core/files/html.h"
#include "core/gis/locator.h"
#include "core/record/moments.h"
#include "core/scenario/setting_words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

namespace defilade {
namespace {

/// Seconds before a note whose events are listed with it.
constexpr double leadUp = 120;
constexpr std::size_t mostEventsListed = 5;

std::string reviewerOf(const Note& note) {
    return note.reviewer.empty() ? "Not named" : note.reviewer;
}

std::string headingOf(const Note& note, const Recording& recording) {
    return (note.unit.text.empty() ? "" : note.unit.text + " at ") + momentOf(recording, note.tick);
}

std::string subjectOf(const Agreement& agreement, const Recording& recording) {
    const Note& first = agreement.notes.front();
    return first.overall ? "the whole run" : headingOf(first, recording);
}

/// A row for each value that `keyOf` gives.
std::string ratingsBy(const std::string& heading, const std::vector<Note>& notes, const auto& keyOf) {
    std::map<std::string, std::vector<int>> groups;
    for (const Note& note : notes) {
        if (!note.overall) {
            groups[keyOf(note)].push_back(note.rating);
        }
    }
    std::vector<html::Cells> rows{{heading, "Notes", "Rated", "Lowest", "Mean", "Highest"}};
    for (auto& [key, ratings] : groups) {
        html::Cells& row = rows.emplace_back(html::Cells{key, std::to_string(ratings.size())});
        std::erase(ratings, 0);
        row.push_back(std::to_string(ratings.size()));
        if (!ratings.empty()) {
            double sum = 0;
            std::ranges::for_each(ratings, [&](int rating) { sum += rating; });
            row.insert(row.end(), {std::to_string(std::ranges::min(ratings)),
                                   fmt::format("{:.1f}", sum / static_cast<double>(ratings.size())),
                                   std::to_string(std::ranges::max(ratings))});
        }
        row.resize(rows.front().size(), "–");
    }
    return html::tableOf("Plausibility by " + lowered(heading) + ", from 1 to 5", rows);
}

std::string verdictsHtml(const Recording& recording) {
    std::vector<html::Cells> verdicts{{"Reviewer", "Verdict", "Why"}};
    for (const Note& note : recording.notes) {
        if (note.overall) {
            verdicts.push_back({reviewerOf(note), std::string(Note::ratingNames.at(note.rating)), note.text});
        }
    }
    std::vector<html::Cells> agreements{{"About", "Ratings, from 1 to 5", "Do they agree?"}};
    for (const Agreement& one : agreementsIn(recording)) {
        Names ratings;
        for (const Note& note : one.notes) {
            ratings.push_back(fmt::format("{} {}", reviewerOf(note), note.rating));
        }
        agreements.push_back({subjectOf(one, recording), listOf(ratings, "and"), one.holds() ? "Yes" : "No"});
    }
    return html::tableOf("Verdicts on the whole run", verdicts, 3) +
           html::tableOf("Where the reviewers agree", agreements, 3);
}

std::string ratingHtml(int rating) {
    std::string dots;
    for (int i = 1; i <= Note::highestRating && rating > 0; ++i) {
        dots += i <= rating ? "●" : "○";
    }
    return fmt::format(R"(<p class="rating">{}{}</p>)", dots.empty() ? "" : "<span>" + dots + "</span>",
                       Note::ratingNames.at(rating));
}

std::string noteHtml(const Recording& recording, const Note& note, std::size_t number, const Locator& locator,
                     const html::Picture& picture) {
    const TickLength tick = recording.tickLength();
    const auto clockAt = [&](Tick when) { return momentOf(recording, when); };
    const std::string grid = locator.mgrsOf(note.place);
    std::vector<html::Cells> events;
    for (const Event& event : during(recording.events, note.tick - tick.ticksIn(leadUp), note.tick)) {
        if (note.unit.text.empty() || event.unit == note.unit) {
            events.push_back({clockAt(event.tick), event.text});
        }
    }
    events.erase(events.begin(),
                 events.end() - static_cast<std::ptrdiff_t>(std::min(events.size(), mostEventsListed)));
    events.insert(events.begin(), {"Time", "Event"});
    return R"(<div class="note">)" +
           html::element("h3", fmt::format("{}. {}", number, headingOf(note, recording))) +
           html::aside(fmt::format("{} into the run, at {}.{}", formatDuration(tick.secondsAt(note.tick)),
                                   grid.empty() ? formatPoint(note.place) : grid,
                                   note.reviewer.empty() ? "" : " Noted by " + note.reviewer + '.')) +
           ratingHtml(note.rating) + html::element("p", note.text) +
           html::picture(picture, fmt::format("The map at note {}", number)) +
           html::tableOf("Just before", events, 2) + "</div>\n";
}

} // namespace

std::string editsHtml(const Recording& recording) {
    constexpr std::size_t mostEdits = 40;
    constexpr std::size_t mostSettings = 8;
    const auto& orders = recording.orders;
    std::vector<html::Cells> rows{{"Time", "Change"}};
    for (std::size_t i = 1; i < orders.size() && i <= mostEdits; ++i) {
        const Event edit = editEvent(*orders[i - 1].scenario, *orders[i].scenario);
        if (edit.cause.kind == Cause::Commanded) {
            rows.push_back({momentOf(recording, orders[i].tick), "An order to " + edit.subject});
            continue;
        }
        std::vector<std::string> changes = settingsChanged(*orders[i - 1].scenario, *orders[i].scenario);
        if (changes.size() > mostSettings) {
            changes[mostSettings - 1] = fmt::format("and {} more", changes.size() - mostSettings + 1);
            changes.resize(mostSettings);
        }
        rows.push_back(
            {momentOf(recording, orders[i].tick),
             changes.empty() ? "An edit to " + edit.subject : fmt::format("{}", fmt::join(changes, "; "))});
    }
    return html::tableOf(orders.size() > mostEdits + 1 ? "The first changes made during the run"
                                                       : "Changes made during the run",
                         rows, 2);
}

void addTo(std::vector<Note>& notes, const Note& note) {
    std::erase_if(notes, [&](const Note& other) {
        return note.overall && other.overall && other.reviewer == note.reviewer;
    });
    notes.insert(std::ranges::upper_bound(notes, note.tick, {}, &Note::tick), note);
}

std::vector<Agreement> agreementsIn(const Recording& recording) {
    return agreementsIn(recording.notes, recording.tickLength().ticksIn(leadUp));
}

std::string agreementInWords(const Recording& recording) {
    const std::vector<Agreement> all = agreementsIn(recording);
    Names disputed;
    for (const Agreement& one : all) {
        if (!one.holds()) {
            disputed.push_back(subjectOf(one, recording));
        }
    }
    if (all.empty()) {
        return {};
    }
    return fmt::format("Where several reviewers have rated the same thing, they agree in {} of {}.{}",
                       all.size() - disputed.size(), all.size(),
                       disputed.empty() ? "" : " They differ on " + shortListOf(disputed) + '.');
}

std::string notesHtml(const Recording& recording, const std::vector<html::Picture>& pictures) {
    std::string part = verdictsHtml(recording);
    const Locator locator(recording.orders.front().scenario->terrain);
    for (std::size_t i = 0; i < recording.notes.size(); ++i) {
        if (!recording.notes[i].overall) {
            part += noteHtml(recording, recording.notes[i], i + 1, locator, pictures.at(i));
        }
    }
    return part;
}

std::string reviewHtml(const Recording& recording, const std::vector<html::Picture>& pictures) {
    const Scenario& scenario = *recording.orders.front().scenario;
    const std::string title = scenario.name.empty() ? "Review" : "Review of " + scenario.name;
    std::string page =
        html::pageStart(title) + html::element("h1", title) + html::element("p", scenario.description);
    page += html::aside(fmt::format(
        "The run began on {} at {} and lasted {}. Its seed is {}, and its hash {}.", scenario.start.date(),
        scenario.start.timeOfDay(), formatDuration(recording.tickLength().secondsAt(recording.end())),
        scenario.seed, formatHash(recording.marks.back().hash)));
    page += editsHtml(recording);
    page += ratingsBy("Unit", recording.notes,
                      [](const Note& note) { return note.unit.text.empty() ? "No unit" : note.unit.text; });
    page += ratingsBy("Reviewer", recording.notes, reviewerOf);
    return page + notesHtml(recording, pictures) + html::aside("Made by Defilade.") + "</body></html>\n";
}

} // namespace defilade
