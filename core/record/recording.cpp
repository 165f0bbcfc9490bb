#include "core/record/recording.h"

namespace defilade {
namespace {

/// Calls `visit` on each list of `to`, with the same list of `from`.
template <class Visit>
void forEachList(Recording& to, const Recording& from, Visit visit) {
    visit(to.orders, from.orders);
    visit(to.marks, from.marks);
    visit(to.events, from.events);
    visit(to.milestones, from.milestones);
    visit(to.openings, from.openings);
    visit(to.reports, from.reports);
    for (std::size_t i = 0; i < from.units.size(); ++i) {
        const UnitRecord& unit = from.units[i];
        UnitRecord& record = to.recordOf(unit.id, i);
        visit(record.poses, unit.poses);
        visit(record.statuses, unit.statuses);
        visit(record.routes, unit.routes);
        visit(record.shots, unit.shots);
        visit(record.beliefs, unit.beliefs);
    }
}

/// True if the last of these only says that the unit stood still until it set off. Such a pose is noted with
/// the move that follows it.
bool endsStanding(std::span<const Pose> poses) {
    if (poses.size() < 2) {
        return false;
    }
    Pose before = poses[poses.size() - 2];
    before.tick = poses.back().tick;
    return before == poses.back();
}

template <class Entry, class Same = std::equal_to<>>
void noteDifference(const std::vector<Entry>& a, const std::vector<Entry>& b, std::optional<Tick>& first,
                    Same same = {}) {
    const auto [inA, inB] = std::ranges::mismatch(a, b, same);
    if (inA != a.end()) {
        first = std::min(first.value_or(inA->tick), inA->tick);
    }
    if (inB != b.end()) {
        first = std::min(first.value_or(inB->tick), inB->tick);
    }
}

} // namespace

const Scenario& Recording::scenarioAt(Tick tick) const {
    const std::span<const Order> given = upTo(orders, tick);
    return *(given.empty() ? orders.front() : given.back()).scenario;
}

const UnitRecord* Recording::find(const UnitId& id) const {
    const auto found = std::ranges::find(units, id, &UnitRecord::id);
    return found == units.end() ? nullptr : &*found;
}

const UnitRecord* Recording::recordOfUnit(const UnitId& name, Tick tick) const {
    const Order& order = upTo(orders, tick).back();
    const Unit* unit = order.scenario->find(name);
    return unit != nullptr ? find(order.records.at(unit - order.scenario->units.data())) : nullptr;
}

UnitRecord& Recording::recordOf(const UnitId& id) {
    const auto found = std::ranges::find(units, id, &UnitRecord::id);
    return found == units.end() ? units.emplace_back(UnitRecord{id}) : *found;
}

void Recording::append(const Recording& more) {
    forEachList(*this, more,
                [](auto& list, const auto& added) { list.insert(list.end(), added.begin(), added.end()); });
}

void Recording::cutAfter(Tick tick) {
    forEachList(*this, *this,
                [&](auto& list, const auto& /*same*/) { list.resize(upTo(list, tick).size()); });
    for (UnitRecord& unit : units) {
        if (endsStanding(unit.poses)) {
            unit.poses.pop_back();
        }
    }
    std::erase_if(units, [](const UnitRecord& unit) { return unit.poses.empty(); });
}

Recording Recording::part(Tick first, Tick last) const {
    Recording part;
    std::ranges::transform(units, std::back_inserter(part.units),
                           [](const UnitRecord& unit) { return UnitRecord{unit.id}; });
    forEachList(part, *this, [&](auto& list, const auto& whole) {
        const auto wanted = during(whole, first - Tick{1}, last);
        list.assign(wanted.begin(), wanted.end());
    });
    return part;
}

Recording Recording::growth(Tick from, Tick to) const {
    Recording more = part(from + Tick{1}, to);
    for (std::size_t i = 0; i < units.size(); ++i) {
        const auto countAt = [&](Tick tick) {
            const std::span<const Pose> known = upTo(units[i].poses, tick);
            return std::ssize(known) - (endsStanding(known) ? 1 : 0);
        };
        more.units[i].poses.assign(units[i].poses.begin() + countAt(from),
                                   units[i].poses.begin() + countAt(to));
    }
    return more;
}

std::optional<Tick> firstDifference(const Recording& a, const Recording& b) {
    std::optional<Tick> first;
    noteDifference(a.marks, b.marks, first);
    noteDifference(a.events, b.events, first, [](const Event& one, const Event& other) {
        return one.tick == other.tick && one.kind == other.kind && one.unit == other.unit &&
               one.place == other.place;
    });
    noteDifference(a.milestones, b.milestones, first);
    noteDifference(a.openings, b.openings, first);
    const UnitRecord absent;
    for (const auto& [one, other] : {std::pair{&a, &b}, {&b, &a}}) {
        for (const UnitRecord& unit : one->units) {
            const UnitRecord* found = other->find(unit.id);
            const UnitRecord& twin = found != nullptr ? *found : absent;
            noteDifference(unit.poses, twin.poses, first);
            noteDifference(unit.statuses, twin.statuses, first);
            noteDifference(unit.routes, twin.routes, first);
            noteDifference(unit.shots, twin.shots, first);
            noteDifference(unit.beliefs, twin.beliefs, first);
        }
    }
    return first;
}

} // namespace defilade
