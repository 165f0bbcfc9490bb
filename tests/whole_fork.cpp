// Linked into programs under the thread sanitizer alone.
//
// Qt starts another program from a child that shares our memory. The sanitizer marks every child as past
// watching, so it would mark us too, and see no race in any later thread. Here the child gets a copy instead.
#include <dlfcn.h>
#include <linux/sched.h>

#include <bit>

extern "C" int clone(int (*run)(void*), void* stack, int flags, void* argument, int* parentId, void* locals,
                     int* childId) {
    const auto next = std::bit_cast<decltype(&clone)>(::dlsym(RTLD_NEXT, "clone"));
    return next(run, stack, flags & ~CLONE_VM, argument, parentId, locals, childId);
}
