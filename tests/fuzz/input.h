#pragma once

#include "core/base/problem.h"
#include "tests/fuzz/require.h"
#include "tests/support/folders.h"

#include <fstream>

namespace defilade::testing {

/// For the readers that take a file. Unlike writeFile(), it does not wait for the disk.
inline Path asFile(std::string_view bytes, const std::string& name) {
    static const ScratchFolder folder;
    std::ofstream(folder / name, std::ios::binary) << bytes;
    return folder / name;
}

/// There is a value, or else a reason why not.
template <class T>
std::optional<T> valueOrReason(Loaded<T> loaded) {
    require(loaded.value.has_value() != hasErrors(loaded.problems));
    return std::move(loaded.value);
}

/// Failure is the one exception that a reader may throw.
template <class Read>
bool succeeds(Read read) {
    try {
        read();
        return true;
    } catch (const Failure& failure) {
        require(*failure.what() != 0);
        return false;
    }
}

} // namespace defilade::testing
