#pragma once

#include <atomic>
#include <utility>

namespace defilade {

/// A value that its copies share until one of them is edited. Copies may be used on different threads.
///
/// This is what makes a snapshot of a scenario or of a whole world cheap. It counts for itself because
/// shared_ptr::use_count does not order a writer after the readers that have just let go.
template <class T>
class Shared {
public:
    /// Holds nothing.
    Shared() = default;
    explicit Shared(T value) : box_(new Counted{1, std::move(value)}) {}
    explicit Shared(std::in_place_t /*byDefault*/) : box_(new Counted{1}) {}
    Shared(const Shared& other) : box_(other.box_) {
        if (box_ != nullptr) {
            box_->owners.fetch_add(1, std::memory_order_relaxed);
        }
    }
    Shared(Shared&& other) noexcept : box_(std::exchange(other.box_, nullptr)) {}
    Shared& operator=(Shared other) noexcept {
        std::swap(box_, other.box_);
        return *this;
    }
    ~Shared() {
        if (box_ != nullptr) {
            release(box_);
        }
    }

    explicit operator bool() const { return box_ != nullptr; }
    const T& operator*() const { return box_->value; }
    const T* operator->() const { return &box_->value; }
    bool sameAs(const Shared& other) const { return box_ == other.box_; }

    /// The value, made this copy's own. The reference holds until this object is next copied.
    T& edit() {
        if (box_->owners.load(std::memory_order_acquire) != 1) [[unlikely]] {
            detach();
        }
        return box_->value;
    }

private:
    struct Counted {
        std::atomic<int> owners;
        T value;
    };

    [[gnu::noinline]] void detach() { release(std::exchange(box_, new Counted{1, box_->value})); }

    [[gnu::noinline]] static void release(Counted* box) {
        if (box->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) {
            delete box;
        }
    }

    Counted* box_ = nullptr;
};

} // namespace defilade
