#include "core/events/event.h"

#include <array>
#include <ranges>

namespace defilade {

std::string_view nameOf(EventKind kind) {
    constexpr std::array names{
        "sighted",        "detected",     "hazard-found",   "hazard-entered", "delayed",    "stopped",
        "replanned",      "no-route",     "route-found",    "waypoint",       "arrived",    "edited",
        "late",           "heard",        "decided",        "caught",         "gave-up",    "rule-remark",
        "rule-error",     "judged",       "too-close",      "tired",          "suppressed", "recovered",
        "killed",         "took-command", "out-of-rounds",  "blue-won",       "red-won",    "draw",
        "command-begun",  "command-done", "command-failed", "role-taken",     "breached",   "mounted",
        "plan-succeeded", "plan-failed",  "joined",         "left",           "time-up",    "reopened",
        "told",           "seized",       "freed",          "scattered",      "rallied",    "went-off",
        "cleared",        "overheated",   "opened-fire",    "led-away"};
    static_assert(names.size() == static_cast<std::size_t>(lastEventKind) + 1);
    return names.at(static_cast<std::size_t>(kind));
}

std::optional<EventKind> verdictAfter(std::span<const Event> events) {
    for (const Event& event : std::views::reverse(events)) {
        if (event.kind == EventKind::Reopened) {
            return std::nullopt;
        }
        if (isVerdict(event.kind)) {
            return event.kind;
        }
    }
    return std::nullopt;
}

std::string_view nameOf(Outcome outcome) {
    constexpr std::array names{"active", "arrived", "no-route",   "stopped",
                               "caught", "gave-up", "rule-error", "killed"};
    return names.at(static_cast<std::size_t>(outcome));
}

} // namespace defilade
