#include "tests/window/last_words.h"

#include <execinfo.h>
#include <unistd.h>

#include <array>
#include <iostream>

namespace defilade::testing {

LastWords::LastWords(std::function<void()> say) : say_(std::move(say)) {
    current = this;
    struct sigaction handling = {};
    handling.sa_sigaction = onCrash;
    handling.sa_flags = SA_SIGINFO;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGABRT}) {
        ::sigaction(signal, &handling, &former_[signal]);
    }
}

LastWords::~LastWords() {
    restoreHandlers();
    current = nullptr;
}

void LastWords::restoreHandlers() const {
    for (const auto& [signal, handling] : former_) {
        ::sigaction(signal, &handling, nullptr);
    }
}

void LastWords::onCrash(int signal, siginfo_t* cause, void* /*context*/) {
    current->restoreHandlers();
    // The stack first, as it needs no sound heap.
    std::array<void*, 80> frames{};
    ::backtrace_symbols_fd(frames.data(), ::backtrace(frames.data(), frames.size()), STDOUT_FILENO);
    current->say_();
    std::cout.flush();
    // The former handler, which may be a sanitizer's, comes next. A real fault recurs by itself on return.
    if (cause->si_code <= SI_USER) {
        ::kill(::getpid(), signal);
    }
}

} // namespace defilade::testing
