#include "core/io/files.h"

#include "core/base/problem.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cmath>
#include <fstream>

namespace defilade {
namespace {

namespace fs = std::filesystem;

std::string reasonFor(int error) {
    switch (error) {
    case ENOENT:
    case ENOTDIR:
        return "its folder does not exist. Make the folder, or choose another";
    case EACCES:
    case EPERM:
    case EROFS:
        return "you may not write there. Choose another place";
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
        return "there is no room for it. Free some space, or choose another place";
    case EISDIR:
        return "it is not an ordinary file. Choose another name";
    default:
        return std::generic_category().message(error);
    }
}

/// An error number, or zero.
int writeAll(int file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(file, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) {
            return errno;
        }
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
    }
    return 0;
}

/// An error number, or zero.
int replaceFile(const Path& target, std::string_view bytes) {
    struct stat old = {};
    const bool exists = ::stat(target.c_str(), &old) == 0;
    if (target.filename().empty() || (exists && !S_ISREG(old.st_mode))) {
        return EISDIR;
    }
    if (exists && ::access(target.c_str(), W_OK) != 0) {
        return errno;
    }
    static std::atomic<int> serial;
    const Path folder = target.has_parent_path() ? target.parent_path() : ".";
    const Path draft = folder / fmt::format(".defilade-{}-{}.part", ::getpid(), serial++);
    const int file = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return errno;
    }
    if (exists) {
        ::fchmod(file, old.st_mode & 0777U);
    }
    int error = writeAll(file, bytes);
    error = error == 0 && ::fsync(file) != 0 ? errno : error;
    error = ::close(file) != 0 && error == 0 ? errno : error;
    error = error == 0 && ::rename(draft.c_str(), target.c_str()) != 0 ? errno : error;
    if (error != 0) {
        ::unlink(draft.c_str());
    } else if (const int listing = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC); listing >= 0) {
        ::fsync(listing);
        ::close(listing);
    }
    return error;
}

} // namespace

void requireReadable(const Path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) {
        throw Failure("There is no such file. Check its name and its folder.");
    }
    if (!error && !fs::is_regular_file(status)) {
        throw Failure(fmt::format("This is {}. Name a file.",
                                  fs::is_directory(status) ? "a folder" : "a device or a pipe"));
    }
    if (::access(path.c_str(), R_OK) != 0) {
        throw Failure(fmt::format("The file cannot be read: {}.", std::generic_category().message(errno)));
    }
}

std::string readFile(const Path& path, std::size_t most) {
    requireReadable(path);
    std::ifstream file(path, std::ios::binary | std::ios::ate);
    std::string bytes(file ? std::min(static_cast<std::size_t>(file.tellg()), most) : 0, '\0');
    if (!file.seekg(0).read(bytes.data(), std::ssize(bytes))) {
        throw Failure("The file could not be read to its end. Try again, or use another copy.");
    }
    return bytes;
}

std::string readWholeFile(const Path& path, std::size_t most) {
    requireReadable(path);
    std::error_code gone;
    if (const std::uintmax_t size = fs::file_size(path, gone); !gone && size > most) {
        throw Failure(fmt::format(
            "The file is of {}, and one of this kind can be at most {}. Check that it is the right file.",
            formatBytes(size), formatBytes(most)));
    }
    return readFile(path, most);
}

std::string formatBytes(std::uintmax_t bytes) {
    const auto size = static_cast<double>(bytes);
    if (size < 999'000) {
        return fmt::format("{} kB", std::ceil(size / 1e3));
    }
    return size < 1e9 ? fmt::format("{:.1f} MB", size / 1e6) : fmt::format("{:.2f} GB", size / 1e9);
}

void writeFile(const Path& path, std::string_view bytes) {
    std::error_code unresolved;
    const Path resolved = fs::canonical(path, unresolved);
    if (const int error = replaceFile(unresolved ? path : resolved, bytes); error != 0) {
        throw Failure(fmt::format("{} could not be written: {}.", path.string(), reasonFor(error)));
    }
}

void appendToFile(const Path& path, std::string_view bytes) {
    const int file = ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    int error = file < 0 ? errno : writeAll(file, bytes);
    error = file >= 0 && ::close(file) != 0 && error == 0 ? errno : error;
    if (error != 0) {
        throw Failure(fmt::format("{} could not be written: {}.", path.string(), reasonFor(error)));
    }
}

std::string baseNameOf(const Path& path) {
    const Path stem = path.stem();
    return (stem.extension() == ".scenario" ? stem.stem() : stem).string();
}

} // namespace defilade
