// The entities of other simulators.
#include "core/sim/world.h"

#include <fmt/format.h>

namespace defilade {

void World::takeReports() {
    joined_ = false;
    if (heard_.empty() && outsiders_.empty()) {
        return;
    }
    for (Report& report : std::exchange(heard_, {})) {
        report.tick = now_;
        const auto known =
            std::ranges::find_if(outsiders_, [&](const Outsider& one) { return one.report.id == report.id; });
        if (known != outsiders_.end()) {
            known->report = report;
        } else if (report.state != Report::State::Gone) {
            outsiders_.push_back({report, report.position});
            events_.push_back({now_, EventKind::Joined, report.id, report.position,
                               fmt::format("{} joins from another simulator, as {}.", report.id.text,
                                           nameOf(report.side))});
            joined_ = true;
        }
    }
    std::vector<Outsider> present;
    for (const Outsider& outsider : outsiders_) {
        const Report& report = outsider.report;
        if (const std::optional<Outsider> moved = Outsider::at(report, now_, tickLength_)) {
            present.push_back(*moved);
        } else {
            events_.push_back({now_, EventKind::Left, report.id, outsider.position,
                               report.state == Report::State::Gone
                                   ? report.id.text + " leaves."
                                   : fmt::format("{} is dropped, after {} of silence.", report.id.text,
                                                 formatSpan(report.patience))});
        }
    }
    outsiders_ = std::move(present);
}

std::optional<Point> World::placeOf(const UnitId& id) const {
    if (const Agent* agent = find(id)) {
        return agent->body.position;
    }
    const auto found =
        std::ranges::find_if(outsiders_, [&](const Outsider& one) { return one.report.id == id; });
    return found != outsiders_.end() ? std::optional(found->position) : std::nullopt;
}

} // namespace defilade
