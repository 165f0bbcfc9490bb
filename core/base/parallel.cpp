#include "core/base/parallel.h"

#include <malloc.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <future>

namespace defilade {

void inParallel(std::size_t count, const std::function<void(std::size_t)>& work) {
#ifdef __SANITIZE_THREAD__
    // The sanitizer cannot see how oneTBB hands work over, and would take all of it for races.
    const auto everyOther = [&](std::size_t first) {
        for (std::size_t i = first; i < count; i += 2) {
            work(i);
        }
    };
    std::future<void> odd =
        std::async(tbb::this_task_arena::max_concurrency() > 1 ? std::launch::async : std::launch::deferred,
                   everyOther, 1);
    everyOther(0);
    odd.get();
#else
    // Isolated, so that a thread that waits here takes up no other work, which might want a lock that it
    // holds.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, work); });
#endif
}

int coreCount() {
    return tbb::info::default_concurrency();
}

void withThreads(unsigned most, const std::function<void()>& work) {
    const int cores = coreCount();
    tbb::task_arena(most > 0 ? std::min(static_cast<int>(most), cores) : cores).execute(work);
}

void keepFreedMemory() {
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    mallopt(M_MMAP_THRESHOLD, 16 << 20);
}

} // namespace defilade
