#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <mutex>
#include <vector>

namespace defilade {

/// Keeps the latest used answers to a costly question. An `Entry` holds the question and the answer. What is
/// kept never changes an answer, so any thread may ask.
template <class Entry>
class Memo {
public:
    /// With a limit on their bytes, entries must have `bytes()`.
    explicit Memo(std::size_t mostEntries, std::size_t mostBytes = 0)
        : mostEntries_(mostEntries), mostBytes_(mostBytes) {}

    /// The entry that `fits`, or else the shared pointer that `make` returns.
    template <class Fits, class Make>
    std::shared_ptr<Entry> get(Fits fits, Make make) {
        std::unique_lock lock(turn_);
        for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
            if (fits(**entry)) {
                std::rotate(entries_.begin(), entry, entry + 1);
                return entries_.front();
            }
        }
        lock.unlock();
        std::shared_ptr<Entry> made = make();
        lock.lock();
        entries_.insert(entries_.begin(), made);
        bytes_ += bytesOf(*made);
        while (entries_.size() > mostEntries_ || bytes_ > mostBytes_) {
            bytes_ -= bytesOf(*entries_.back());
            entries_.pop_back();
        }
        return made;
    }

private:
    static std::size_t bytesOf([[maybe_unused]] const Entry& entry) {
        if constexpr (requires { entry.bytes(); }) {
            return entry.bytes();
        } else {
            return 0;
        }
    }

    std::size_t mostEntries_;
    std::size_t mostBytes_;
    std::size_t bytes_ = 0;
    std::mutex turn_;
    std::vector<std::shared_ptr<Entry>> entries_; ///< The latest used is first.
};

} // namespace defilade
