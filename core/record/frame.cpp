#include "core/record/frame.h"

#include <map>
#include <numeric>
#include <ranges>
#include <set>

namespace defilade {
namespace {

/// `passed` are the poses of `all` up to `tick`, and are not none.
Pose poseAt(const std::vector<Pose>& all, std::span<const Pose> passed, Tick tick) {
    constexpr double sidestep = 2; // Metres. One who is put farther than it walked has jumped.
    Pose pose = passed.back();
    if (passed.size() < all.size()) {
        const Pose& next = all[passed.size()];
        const double walked = next.travelled - pose.travelled;
        const double share = static_cast<double>((tick - pose.tick).count) /
                             static_cast<double>((next.tick - pose.tick).count);
        if (walked >= 0 && distance(pose.position, next.position) <= walked + sidestep) {
            pose.position = between(pose.position, next.position, share);
            pose.travelled += walked * share;
        }
    }
    pose.tick = tick;
    return pose;
}

std::vector<Outsider> outsidersAt(const Recording& recording, Tick tick) {
    const TickLength length = recording.tickLength();
    std::map<std::string_view, const Report*> latest;
    for (const Report& report :
         during(recording.reports, tick - length.ticksIn(Report::longestPatience) - Tick{1}, tick)) {
        latest[report.id.text] = &report;
    }
    std::vector<Outsider> present;
    for (const auto& [name, report] : latest) {
        if (const std::optional<Outsider> outsider = Outsider::at(*report, tick, length)) {
            present.push_back(*outsider);
        }
    }
    return present;
}

} // namespace

std::optional<Point> positionAt(const UnitRecord& unit, Tick tick) {
    const std::span<const Pose> passed = upTo(unit.poses, tick);
    return passed.empty() ? std::nullopt : std::optional(poseAt(unit.poses, passed, tick).position);
}

Viewpoint UnitFrame::viewpoint() const {
    const double size = length(pose.facing);
    Viewpoint view{pose.position, size > 0 ? pose.facing * (1 / size) : Point{0, 1}, unit->sensor};
    view.sensor.eyeHeight = eyeHeightOf(*unit, status->gait);
    return view;
}

Polyline UnitFrame::routeAhead() const {
    if (routes.empty() || routes.back().points.empty() || status->outcome != Outcome::Active) {
        return {};
    }
    const Polyline& points = routes.back().points;
    double done = pose.travelled - routes.back().travelled;
    auto next = points.begin() + 1;
    for (; next != points.end() && (done -= distance(*(next - 1), *next)) >= 0;) {
        ++next;
    }
    Polyline ahead{pose.position};
    ahead.insert(ahead.end(), next, points.end());
    return ahead;
}

const UnitFrame* Frame::find(const UnitId& id) const {
    if (!byName.empty()) {
        const auto place = std::ranges::lower_bound(
            byName, id, {}, [&](std::size_t i) -> const UnitId& { return units[i].unit->id; });
        return place != byName.end() && units[*place].unit->id == id ? &units[*place] : nullptr;
    }
    const auto found = std::ranges::find_if(units, [&](const UnitFrame& one) { return one.unit->id == id; });
    return found == units.end() ? nullptr : &*found;
}

Scenario Frame::snapshot() const {
    Scenario now = *scenario;
    now.start = now.start.after(seconds);
    now.units.clear();
    for (const UnitFrame& unit : units) {
        if (!outOfAction(unit.status->outcome)) {
            now.units.push_back(*unit.unit);
            now.units.back().position = unit.pose.position;
            now.units.back().facing = bearingOf(unit.pose.facing);
        }
    }
    std::vector<UnitId> lost;
    for (const UnitFrame& unit : units) {
        if (outOfAction(unit.status->outcome)) {
            lost.push_back(unit.unit->id);
        }
    }
    now.handOver(*scenario, lost);
    std::erase_if(now.hazards,
                  [safe = safeHazards()](const Hazard& hazard) { return safe.contains(hazard.id); });
    return now;
}

std::map<HazardId, EventKind> Frame::safeHazards() const {
    std::map<HazardId, EventKind> safe;
    for (const Event& event : events) {
        const Hazard* hazard = event.kind == EventKind::WentOff || event.kind == EventKind::Cleared
                                   ? scenario->find(HazardId{event.subject})
                                   : nullptr;
        if (hazard != nullptr && (event.kind == EventKind::Cleared || hazard->isDevice())) {
            safe.emplace(hazard->id, event.kind);
        }
    }
    return safe;
}

const Event* Frame::endOf(const PlanId& plan) const {
    for (const Event& event : std::views::reverse(events)) {
        if ((event.kind == EventKind::PlanSucceeded || event.kind == EventKind::PlanFailed) &&
            event.subject == plan.text) {
            return &event;
        }
    }
    return nullptr;
}

Progress Frame::progressOf(const CommandId& command) const {
    const auto latest =
        std::ranges::find(milestones.rbegin(), milestones.rend(), command, &Milestone::command);
    return latest != milestones.rend() ? latest->progress : Progress::Idle;
}

Progress Frame::progressOf(const PlanId& plan) const {
    for (const Milestone& milestone : std::views::reverse(milestones)) {
        if (milestone.plan == plan && milestone.command.text.empty()) {
            return milestone.progress;
        }
    }
    return Progress::Running;
}

Names Frame::failedForward(const PlanId& plan) const {
    Names names;
    for (const Milestone& milestone : milestones) {
        if (milestone.plan == plan && milestone.progress == Progress::FailedForward &&
            std::ranges::count(names, milestone.command.text) == 0) {
            names.push_back(milestone.command.text);
        }
    }
    return names;
}

Frame frameAt(const Recording& recording, Tick tick) {
    tick = std::clamp(tick, Tick(), recording.end());
    const Order& order = upTo(recording.orders, tick).back();
    Frame frame{.tick = tick,
                .seconds = recording.tickLength().secondsAt(tick),
                .scenario = order.scenario,
                .events = upTo(recording.events, tick),
                .milestones = upTo(recording.milestones, tick),
                .openings = upTo(recording.openings, tick),
                .outsiders = outsidersAt(recording, tick)};
    for (std::size_t i = 0; i < order.records.size(); ++i) {
        const Unit& unit = order.scenario->units[i];
        const bool inPlace = i < recording.units.size() && recording.units[i].id == order.records[i];
        const UnitRecord* record = inPlace ? &recording.units[i] : recording.find(order.records[i]);
        if (record == nullptr) {
            continue;
        }
        const std::span<const Pose> track = upTo(record->poses, tick);
        const std::span<const Status> statuses = upTo(record->statuses, tick);
        if (!track.empty() && !statuses.empty()) {
            frame.units.push_back({&unit, poseAt(record->poses, track, tick), &statuses.back(), track,
                                   upTo(record->routes, tick), false, upTo(record->shots, tick), statuses});
            if (const std::span<const BeliefNote> notes = upTo(record->beliefs, tick); !notes.empty()) {
                frame.units.back().beliefs = &notes.back();
            }
        }
    }
    std::set<std::string_view> seen;
    for (const UnitFrame& one : frame.units) {
        for (const ContactNote& contact : one.status->contacts) {
            if (!contact.lastSeen) {
                seen.insert(contact.id.text);
            }
        }
    }
    for (UnitFrame& one : frame.units) {
        one.seen = seen.contains(one.unit->id.text);
    }
    if (constexpr std::size_t many = 200; frame.units.size() >= many) {
        frame.byName.resize(frame.units.size());
        std::iota(frame.byName.begin(), frame.byName.end(), 0);
        std::ranges::sort(frame.byName, {},
                          [&](std::size_t i) -> const UnitId& { return frame.units[i].unit->id; });
    }
    return frame;
}

} // namespace defilade
