#include "app/cli/output_guard.h"

#include "core/base/problem.h"
#include "core/export/format.h"
#include "core/facade/own_files.h"
#include "core/io/replay_notes.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace defilade::cli {
namespace {

/// Sets a flag for as long as it lives.
class RaisedFlag {
public:
    explicit RaisedFlag(bool& flag) : flag_(&flag), before_(std::exchange(flag, true)) {}
    RaisedFlag(const RaisedFlag&) = delete;
    RaisedFlag& operator=(const RaisedFlag&) = delete;
    ~RaisedFlag() { *flag_ = before_; }

private:
    bool* flag_;
    bool before_;
};

Path identityOf(const Path& file) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(file, ignored), ignored);
}

[[noreturn]] void refuseToReplace(const Path& target, std::string_view why) {
    throw Failure(
        fmt::format("{} {}. Write to another file, or give --force to replace it.", target.string(), why));
}

} // namespace

void OutputGuard::noteInput(const Path& file) {

    const std::scoped_lock lock(mutex_);
    if (!examining_) {
        inputs_.insert(identityOf(file));
    }
}

bool OutputGuard::holdsSomething(const Path& target) const {
    std::error_code absent;
    const std::uintmax_t size = std::filesystem::file_size(target, absent);
    return !absent && size > 0 && !written_.contains(identityOf(target));
}

void OutputGuard::checkTarget(const Path& target) {

    const std::scoped_lock lock(mutex_);
    const RaisedFlag examining(examining_);
    if (!holdsSomething(target)) {
        return;
    }
    const auto isTarget = [&](const Path& input) {
        std::error_code absent;
        return std::filesystem::equivalent(input, target, absent);
    };
    if (std::ranges::any_of(inputs_, isTarget)) {
        refuseToReplace(target, "is one of this command's inputs");
    }
    const std::string_view kind = kindOfOwnFile(target);
    if (kind.empty()) {
        refuseToReplace(target, "is there already, and is not an earlier output of this command");
    }
    for (const ExportFormat& format : exportFormats()) {
        if (kind == format.signature.kind && format.isAsExported != nullptr && !format.isAsExported(target)) {
            refuseToReplace(target, fmt::format("is {} that someone has worked on", kind));
        }
    }
    if (kind == replayKind) {
        const std::optional<std::size_t> notes = countNotes(target);
        if (notes != 0U) {
            refuseToReplace(target, notes ? "is a replay that has reviewers' notes"
                                          : "is a replay that cannot be read, and may have notes");
        }
    }
}

void OutputGuard::checkReplacement(const Path& target, const Path& draft) {

    const std::scoped_lock lock(mutex_);
    const RaisedFlag examining(examining_);
    checkTarget(target);
    if (holdsSomething(target)) {
        const std::string_view kind = kindOfOwnFile(target);
        if (kind != kindOfOwnFile(draft)) {
            refuseToReplace(target, fmt::format("is {}, which is not what this command writes", kind));
        }
        if ((kind == scenarioKind || kind == packKind) && !isAsCommandLeftIt(target) &&
            !holdSameScenario(target, draft)) {
            refuseToReplace(target, fmt::format("is {} that someone has worked on", kind));
        }
    }
    written_.insert(identityOf(target));
}

} // namespace defilade::cli
