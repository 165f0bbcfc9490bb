#include "core/io/replay_file.h"

#include "core/files/bytes.h"
#include "core/io/replay_blocks.h"

#include <fmt/format.h>

namespace defilade {
namespace {

constexpr std::string_view replayMagic = "defilade-replay\n";

/// Long spans compress better, and a copy that is cut short loses the whole of its last one.
std::size_t marksPerSpan(std::size_t marks) {
    return std::clamp<std::size_t>(marks / 50, 10, 4096);
}

using Sift = std::function<void(Recording&)>;

enum class Block : std::uint8_t { End, Order, Span, Notes };

template <class Entry>
bool inOrder(const std::vector<Entry>& entries, Tick end) {
    return std::ranges::is_sorted(entries, {}, &Entry::tick) &&
           (entries.empty() || entries.back().tick <= end);
}

/// What frameAt() and the Replayer rely on.
bool isWholeRun(const Recording& recording) {
    const Tick end = recording.end();
    return !recording.orders.empty() && !recording.empty() && recording.orders.front().tick == Tick() &&
           recording.marks.front().tick == Tick() && inOrder(recording.orders, end) &&
           inOrder(recording.marks, end) && inOrder(recording.events, end) &&
           inOrder(recording.milestones, end) && inOrder(recording.openings, end) &&
           inOrder(recording.reports, end) && inOrder(recording.notes, end) &&
           std::ranges::all_of(recording.units, [&](const UnitRecord& unit) {
               return inOrder(unit.poses, end) && inOrder(unit.statuses, end) && inOrder(unit.routes, end) &&
                      inOrder(unit.shots, end) && inOrder(unit.beliefs, end);
           });
}

void addBlock(std::string& bytes, Block block, std::string_view contents) {
    ByteWriter out;
    out.count(static_cast<int>(block));
    out.text(compressed(contents));
    bytes += out.bytes();
}

std::string replayHeading() {
    return std::string(replayMagic) + static_cast<char>(replayVersion);
}

/// `latest` is the scenario of the last order before this part.
void addPart(std::string& bytes, const Recording& part, ScenarioPtr& latest) {
    for (const Order& order : part.orders) {
        addBlock(bytes, Block::Order, encodeOrder(order, std::exchange(latest, order.scenario).get()));
    }
    if (!part.empty()) {
        addBlock(bytes, Block::Span, encodeSpan(part));
    }
}

/// Reads blocks into `recording`. False if they break off before the one that ends the file.
bool readBlocks(std::string_view bytes, std::uint64_t version, Recording& recording, const Sift& sift) {
    // A power cut can leave zeros where the last writes should be.
    const std::size_t written = bytes.find_last_not_of('\0') + 1;
    ByteReader in(bytes);
    while (!in.atEnd()) {
        const auto block =
            static_cast<Block>(in.count(static_cast<int>(version >= 5 ? Block::Notes : Block::Span)));
        if (block == Block::End) {
            ByteReader::require(bytes.size() - in.left() >= written);
            return in.atEnd();
        }
        const std::optional<std::string_view> frame = in.textIfWhole();
        std::string contents;
        try {
            ByteReader::require(frame.has_value());
            contents = decompressed(frame.value_or(""));
        } catch (const Failure&) {
            ByteReader::require(!frame || bytes.size() - in.left() > written);
            return false;
        }
        if (block == Block::Span) {
            Recording span = decodeSpan(contents, version);
            if (sift) {
                sift(span);
            }
            recording.append(span);
        } else if (block == Block::Notes) {
            recording.notes = decodeNotes(contents, version);
        } else {
            const Scenario* previous =
                recording.orders.empty() ? nullptr : recording.orders.back().scenario.get();
            recording.orders.push_back(decodeOrder(contents, previous, version));
        }
    }
    return false;
}

Loaded<Recording> readReplay(std::string_view bytes, const Sift& sift = {}) {
    if (!bytes.starts_with(replayMagic)) {
        throw Failure("This is not a Defilade replay. Save one from the editor, or with \"defilade-cli run "
                      "--replay\".");
    }
    ByteReader in(bytes.substr(replayMagic.size()));
    const std::uint64_t version = in.count(1'000'000);
    ByteReader::require(version > 0);
    if (version > replayVersion) {
        throw Failure(fmt::format(
            "The replay is of version {}, and this Defilade reads up to {}. Use a newer Defilade.", version,
            replayVersion));
    }
    Recording recording;
    if (readBlocks(bytes.substr(bytes.size() - in.left()), version, recording, sift)) {
        ByteReader::require(isWholeRun(recording));
        return {std::move(recording)};
    }
    if (recording.empty() || recording.orders.empty()) {
        throw Failure(
            "The file is cut short before the run's first second. Copy it again, or save the run again.");
    }
    ByteReader::require(inOrder(recording.marks, recording.end()));
    std::erase_if(recording.orders, [&](const Order& order) { return order.tick > recording.end(); });
    std::erase_if(recording.notes, [&](const Note& note) { return note.tick > recording.end(); });
    ByteReader::require(isWholeRun(recording));
    const auto whole =
        std::ranges::find_if(recording.marks.rbegin(), recording.marks.rend(),
                             [&](const Mark& mark) { return recording.tickLength().due(mark.tick, 1); });
    recording.cutAfter(std::max(whole->tick, recording.notes.empty() ? Tick() : recording.end()));
    const std::string reached = formatDuration(recording.tickLength().secondsAt(recording.end()));
    return {std::move(recording),
            {{"",
              "The replay is cut short, as by a crash or an unfinished copy. It holds the run up to " +
                  reached + '.',
              Severity::Warning}}};
}

} // namespace

bool isReplayFile(const Path& path) {
    try {
        return path.extension() == ".replay" || readFile(path, replayMagic.size()) == replayMagic;
    } catch (const Failure&) {
        return false;
    }
}

void saveReplay(const Recording& recording, const Path& path, Writing writing) {
    std::string bytes = replayHeading();
    // First, so that they outlive the end of the file.
    if (!recording.notes.empty()) {
        addBlock(bytes, Block::Notes, encodeNotes(recording.notes));
    }
    ScenarioPtr latest;
    const std::vector<Mark>& marks = recording.marks;
    const std::size_t stride = marksPerSpan(marks.size());
    for (std::size_t first = 0; first < marks.size(); first += stride) {
        addPart(bytes,
                recording.growth(first == 0 ? Tick{-1} : marks[first - 1].tick,
                                 marks[std::min(first + stride, marks.size()) - 1].tick),
                latest);
    }
    writeFile(path, bytes + static_cast<char>(Block::End), writing);
}

void ReplayWriter::add(const Recording& part) {
    std::string bytes = file_ ? "" : replayHeading();
    addPart(bytes, part, latest_);
    if (!part.notes.empty()) {
        addBlock(bytes, Block::Notes, encodeNotes(part.notes));
    }
    if (file_) {
        file_->append(bytes);
    } else {
        writeFile(path_, bytes);
        file_ = std::make_unique<AppendedFile>(path_);
    }
}

Loaded<Recording> decodeReplay(std::string_view bytes) {
    try {
        return readReplay(bytes);
    } catch (const Failure& failure) {
        return {{}, {{.message = failure.what()}}};
    }
}

Loaded<Recording> loadReplay(const Path& path) {
    return siftReplay(path, {});
}

Loaded<Recording> siftReplay(const Path& path, const Sift& sift) {
    try {
        Loaded<Recording> loaded = readReplay(readWholeFile(path, largestBinaryFile), sift);
        blame(loaded.problems, path.string());
        return loaded;
    } catch (const Failure& failure) {
        return {{}, {{.message = failure.what(), .file = path.string()}}};
    }
}

} // namespace defilade
