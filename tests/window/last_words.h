#pragma once

#include <csignal>
#include <functional>
#include <map>

namespace defilade::testing {

/// While it lives, a crash first calls `say` and prints the stack. There may be only one at a time.
class LastWords {
public:
    explicit LastWords(std::function<void()> say);
    ~LastWords();
    LastWords(const LastWords&) = delete;
    LastWords& operator=(const LastWords&) = delete;

private:
    static void onCrash(int signal, siginfo_t* cause, void* context);
    void restoreHandlers() const;

    static inline const LastWords* current = nullptr;
    std::function<void()> say_;
    std::map<int, struct sigaction> former_;
};

} // namespace defilade::testing
