#pragma once

#include "core/record/recording.h"

// The contents of a replay's blocks, as docs/formats.md lays them out. Decoding throws Failure.
namespace defilade {

/// What is written. Every earlier version is read too.
inline constexpr std::uint64_t replayVersion = 6;

/// More than the longest run at the shortest tick.
inline constexpr std::int64_t latestStoredTick = 1'000'000'000;

/// The terrain is stored as the tiles that differ from `previous`, which is null for the first order.
std::string encodeOrder(const Order& order, const Scenario* previous);
Order decodeOrder(std::string_view bytes, const Scenario* previous, std::uint64_t version = replayVersion);

/// Everything in a part of a recording but its orders and its notes.
std::string encodeSpan(Recording part);
Recording decodeSpan(std::string_view bytes, std::uint64_t version = replayVersion);

std::string encodeNotes(std::vector<Note> notes);
std::vector<Note> decodeNotes(std::string_view bytes, std::uint64_t version);

} // namespace defilade
