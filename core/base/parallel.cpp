#include "core/base/parallel.h"

#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace defilade {

void inParallel(std::size_t count, const std::function<void(std::size_t)>& work) {
    // Isolated, so that a thread that waits here takes up no other work, which might want a lock that it
    // holds.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, work); });
}

void withThreads(unsigned most, const std::function<void()>& work) {
    const int cores = tbb::info::default_concurrency();
    tbb::task_arena(most > 0 ? std::min(static_cast<int>(most), cores) : cores).execute(work);
}

} // namespace defilade
