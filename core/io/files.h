#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace defilade {

using Path = std::filesystem::path;

/// Throws Failure, saying why, unless `path` is an ordinary file that can be read. The message does not name
/// it.
void requireReadable(const Path& path);

/// At most the first `most` bytes. Throws as requireReadable() does.
std::string readFile(const Path& path, std::size_t most = std::string::npos);

/// Bytes: of a file that people type or export as text, and of a pack or a replay.
inline constexpr std::size_t largestTextFile = 200'000'000;
inline constexpr std::size_t largestBinaryFile = 2'000'000'000;

/// Like readFile(), but throws Failure rather than leave any of it unread.
std::string readWholeFile(const Path& path, std::size_t most = largestTextFile);

/// As in "850 kB" or "1.2 MB".
std::string formatBytes(std::uintmax_t bytes);

/// Replaces the file in one step, so that after a failure or a crash it is either wholly old or wholly new. A
/// link is followed, and permissions are kept. Throws Failure, naming the file.
void writeFile(const Path& path, std::string_view bytes);

/// Adds to the end of a file that exists. It does not wait for the disk. Throws Failure, naming the file.
void appendToFile(const Path& path, std::string_view bytes);

/// The file's name without any of its extensions: "ridge" for maps/ridge.scenario.json.
std::string baseNameOf(const Path& path);

} // namespace defilade
