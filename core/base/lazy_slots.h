#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <vector>

namespace defilade {

/// A row of objects, each made when it is first asked for. Any thread may ask.
template <class T>
class LazySlots {
public:
    explicit LazySlots(std::size_t count) : slots_(count) {}
    LazySlots(const LazySlots&) = delete;
    LazySlots& operator=(const LazySlots&) = delete;
    ~LazySlots() {
        for (const std::atomic<T*>& slot : slots_) {
            delete slot.load();
        }
    }

    /// Null until it is made.
    T* find(std::size_t place) const { return slots_[place].load(std::memory_order_acquire); }

    /// Returns that one, or the one that another thread has put there first.
    T& put(std::size_t place, std::unique_ptr<T> made) {
        T* held = nullptr;
        return slots_[place].compare_exchange_strong(held, made.get()) ? *made.release() : *held;
    }

private:
    std::vector<std::atomic<T*>> slots_;
};

} // namespace defilade
