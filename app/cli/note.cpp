#include "app/cli/command.h"
#include "core/base/text.h"
#include "core/io/replay_notes.h"
#include "core/record/frame.h"
#include "core/report/reports.h"
#include "core/report/review_report.h"
#include "core/scenario/check.h"

#include <fmt/format.h>

namespace defilade::cli {
namespace {

Note noteFrom(const Arguments& arguments, const Recording& recording) {
    const TickLength tick = recording.tickLength();
    const bool overall = arguments.has("--overall");
    const std::optional<double> at = overall ? tick.secondsAt(recording.end())
                                             : arguments.seconds("--at", 0, tick.secondsAt(recording.end()));
    const bool placed = arguments.has("--unit") || arguments.has("--place");
    if (overall && (placed || arguments.has("--at") || !arguments.has("--rating"))) {
        throw BadUsage("A verdict on the whole run needs --rating, and has no --at, --unit or --place.");
    }
    if (!at || (!placed && !overall) || (!arguments.has("--text") && !arguments.has("--rating"))) {
        throw BadUsage("A note needs --at; --unit or --place; and --text or --rating.");
    }
    Note note{.tick = tick.ticksIn(*at),
              .rating =
                  static_cast<int>(arguments.wholeNumber("--rating", 1, Note::highestRating).value_or(0)),
              .reviewer = arguments.text("--reviewer"),
              .text = arguments.text("--text"),
              .overall = overall};
    if (!isUtf8(note.text) || !isUtf8(note.reviewer)) {
        throw BadUsage("--text and --reviewer must be in UTF-8. Check the terminal's encoding.");
    }
    const Frame frame = frameAt(recording, note.tick);
    if (arguments.has("--unit")) {
        const Unit& unit = unitNamed(*frame.scenario, arguments.text("--unit"));
        note.unit = unit.id;
        note.place = frame.find(unit.id) != nullptr ? frame.find(unit.id)->pose.position : unit.position;
    }
    if (const Terrain& terrain = frame.scenario->terrain; arguments.has("--place")) {
        note.place = Locator(terrain).parse(arguments.text("--place"));
        if (!terrain.grid.contains(note.place)) {
            throw Failure("--place: " + offTheMap(terrain.grid, note.place));
        }
    }
    return note;
}

bool addsNote(const Arguments& arguments) {
    return std::ranges::any_of(
        std::array{"--at", "--unit", "--place", "--rating", "--text", "--reviewer", "--overall"},
        [&](const char* option) { return arguments.has(option); });
}

void editNotes(const Arguments& arguments, Recording& recording) {
    std::vector<Note>& notes = recording.notes;
    if (arguments.has("--remove") && notes.empty()) {
        throw Failure("--remove: The replay has no notes.");
    }
    if (const auto number = arguments.wholeNumber("--remove", 1, static_cast<double>(notes.size()))) {
        notes.erase(notes.begin() + static_cast<std::ptrdiff_t>(*number) - 1);
    }
    if (addsNote(arguments)) {
        addTo(notes, noteFrom(arguments, recording));
    }
    for (const std::string& other : arguments.all("--merge")) {
        notes = withNotesFrom(other, recording);
    }
}

Exit doNote(const Arguments& arguments) {
    const Path file = arguments.text("REPLAY");
    const bool editing = addsNote(arguments) || arguments.has("--remove") || arguments.has("--merge");
    const Recording recording =
        accept(editing ? changeNotes(file, [&](Recording& stored) { editNotes(arguments, stored); })
                       : loadReplay(file));
    const std::vector<Note>& notes = recording.notes;
    std::string words = notes.empty() ? "The replay has no notes.\n" : "";
    for (const Note& note : notes) {
        const std::string about = note.unit.text.empty() ? formatPoint(note.place) : note.unit.text;
        words += fmt::format("{}. {}  {}  [{}]  {}{}\n", &note - notes.data() + 1,
                             formatDuration(recording.tickLength().secondsAt(note.tick)),
                             note.overall ? "the whole run" : about, Note::ratingNames.at(note.rating),
                             note.text, note.reviewer.empty() ? "" : " (" + note.reviewer + ')');
    }
    const std::string agreement = agreementInWords(recording);
    arguments.answer(notesReport(recording), agreement.empty() ? words : words + agreement + '\n');
    return Exit::Done;
}

} // namespace

Command noteCommand() {
    return {"note",
            "List the reviewers' notes of a replay, or add or remove one.",
            {{"REPLAY", "REPLAY", "It is saved with the change.", Option::Use::Required},
             {"--at", "SECONDS", "The moment that the note is about."},
             {"--unit", "ID", "The unit that it is about."},
             {"--place", "PLACE", "MGRS; latitude,longitude; or x,y (where the unit is)."},
             {"--rating", "N", "From 1, not plausible, to 5, wholly plausible."},
             {"--text", "TEXT", "What you have to say."},
             {"--reviewer", "NAME", "Who says it."},
             {"--overall", "", "Make it that reviewer's verdict on the whole run.", Option::Use::Flag},
             {"--merge", "REPLAY", "Take in the notes of another copy of this run. May be repeated.",
              Option::Use::Repeated},
             {"--remove", "N", "Remove the note with this number."}},
            doNote};
}

} // namespace defilade::cli
