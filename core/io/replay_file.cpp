#include "core/io/replay_file.h"

#include "core/io/bytes.h"
#include "core/io/replay_blocks.h"

#include <fmt/format.h>

namespace defilade {
namespace {

constexpr std::string_view replayMagic = "defilade-replay\n";

constexpr std::size_t marksPerSpan = 4096;

enum class Block : std::uint8_t { End, Order, Span };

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
           std::ranges::all_of(recording.units, [&](const UnitRecord& unit) {
               return inOrder(unit.poses, end) && inOrder(unit.statuses, end) && inOrder(unit.routes, end) &&
                      inOrder(unit.shots, end);
           });
}

Recording decodeReplay(std::string_view bytes) {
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
    const auto nextBlock = [&] { return static_cast<Block>(in.count(static_cast<int>(Block::Span))); };
    for (Block block = nextBlock(); block != Block::End; block = nextBlock()) {
        const std::string contents = decompressed(in.text());
        if (block == Block::Span) {
            recording.append(decodeSpan(contents, version));
        } else {
            const Scenario* previous =
                recording.orders.empty() ? nullptr : recording.orders.back().scenario.get();
            recording.orders.push_back(decodeOrder(contents, previous, version));
        }
    }
    ByteReader::require(in.atEnd() && isWholeRun(recording));
    return recording;
}

} // namespace

bool isReplayFile(const Path& path) {
    try {
        return path.extension() == ".replay" || readFile(path, replayMagic.size()) == replayMagic;
    } catch (const Failure&) {
        return false;
    }
}

void saveReplay(const Recording& recording, const Path& path) {
    ByteWriter out;
    out.count(replayVersion);
    const auto put = [&](Block block, std::string_view contents) {
        out.count(static_cast<int>(block));
        out.text(compressed(contents));
    };
    const Scenario* previous = nullptr;
    for (const Order& order : recording.orders) {
        put(Block::Order, encodeOrder(order, std::exchange(previous, order.scenario.get())));
    }
    const std::vector<Mark>& marks = recording.marks;
    for (std::size_t first = 0; first < marks.size(); first += marksPerSpan) {
        const Tick from = first == 0 ? Tick() : marks[first - 1].tick + Tick{1};
        put(Block::Span,
            encodeSpan(recording.part(from, marks[std::min(first + marksPerSpan, marks.size()) - 1].tick)));
    }
    out.count(static_cast<int>(Block::End));
    writeFile(path, std::string(replayMagic) + out.bytes());
}

Loaded<Recording> loadReplay(const Path& path) {
    try {
        return {decodeReplay(readFile(path)), {}};
    } catch (const Failure& failure) {
        return {{}, {{.message = failure.what(), .file = path.string()}}};
    }
}

} // namespace defilade
