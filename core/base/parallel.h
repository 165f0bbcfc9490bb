#pragma once

#include <cstddef>
#include <functional>

namespace defilade {

/// Calls `work` with each number below `count`, on as many threads as are allowed and free, and returns when
/// all are done. If any throws, one of the exceptions is thrown here.
void inParallel(std::size_t count, const std::function<void(std::size_t)>& work);

/// Call once as a program starts. Searches take and free megabytes many times a second, and the C library
/// would otherwise hand each back to the system, which must then clear it again.
void keepFreedMemory();

/// How many threads inParallel() may use at most.
int coreCount();

/// Does `work` on this thread, and keeps what it does inParallel() to that many threads in all. Zero is one a
/// core.
void withThreads(unsigned most, const std::function<void()>& work);

} // namespace defilade
