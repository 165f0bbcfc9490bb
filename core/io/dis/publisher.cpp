#include "core/io/dis/publisher.h"

#include <numbers>

namespace defilade::dis {
namespace {

/// Metres above the ground at which shots fly.
constexpr double shotHeight = 1.2;

Geocentric difference(const Geocentric& a, const Geocentric& b) {
    return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}

Geocentric normalised(const Geocentric& a) {
    const double size = std::hypot(a[0], a[1], a[2]);
    return {a[0] / size, a[1] / size, a[2] / size};
}

/// The Euler angles that turn the earth's axes into the body's: forward, right and down.
std::array<double, 3> anglesOf(const Geocentric& forward, const Geocentric& down) {
    const double rightZ = down[0] * forward[1] - down[1] * forward[0];
    return {std::atan2(forward[1], forward[0]), -std::asin(forward[2]), std::atan2(rightZ, down[2])};
}

/// A person, a large wheeled utility vehicle or an armoured fighting vehicle, of no country.
EntityType typeOf(Platform platform) {
    return std::array<EntityType, 3>{{{3, 1, 0, 1, 0, 0, 0}, {1, 1, 0, 7, 0, 0, 0}, {1, 1, 0, 2, 0, 0, 0}}}
        .at(static_cast<std::size_t>(platform));
}

std::uint32_t appearanceOf(const UnitFrame& unit, bool moving) {
    const Outcome outcome = unit.status->outcome;
    const bool destroyed = outcome == Outcome::Killed || outcome == Outcome::Stopped;
    std::uint32_t bits =
        (destroyed ? destroyedBits : 0U) | (unit.status->aboard.text.empty() ? 0U : deactivatedBit);
    if (unit.unit->platform == Platform::Foot) {
        // Standing, walking, running, prone and crawling are 1, 2, 3, 5 and 6.
        constexpr std::array<std::array<std::uint32_t, 3>, 2> postures{{{1, 1, 5}, {2, 3, 6}}};
        bits |= (destroyed ? 5U : postures.at(moving ? 1 : 0).at(static_cast<std::size_t>(unit.status->gait)))
                << 16U;
    }
    return bits;
}

} // namespace

Publisher::Told& Publisher::toldOf(const Frame& frame, const UnitFrame& unit) {
    const UnitId& record =
        upTo(recording_->orders, frame.tick).back().records.at(unit.unit - frame.scenario->units.data());
    const auto [entry, added] = told_.try_emplace(record);
    entry->second.state.entity = added ? static_cast<int>(told_.size()) : entry->second.state.entity;
    return entry->second;
}

std::vector<std::string> Publisher::pdusAt(Tick tick, const Header& header) {
    const Frame frame = frameAt(*recording_, tick);
    // At the end of a run that is still going, the last tick is the best guide to the next.
    const bool ahead = tick < recording_->end();
    const Frame next = frameAt(*recording_, tick + Tick{ahead ? 1 : -1});
    std::vector<std::string> pdus;
    std::set<int> present;
    for (const UnitFrame& unit : frame.units) {
        Told& told = toldOf(frame, unit);
        present.insert(told.state.entity);
        // One that is moved by hand jumps, and has no velocity for that.
        const UnitFrame* then = next.find(unit.unit->id);
        const Point step = then != nullptr ? then->pose.position - unit.pose.position : Point();
        const bool walks = then != nullptr &&
                           length(step) <= std::abs(then->pose.travelled - unit.pose.travelled) + 0.01 &&
                           (ahead || unit.status->outcome == Outcome::Active);
        const Point velocity = walks ? step * ((ahead ? 1 : -1) / recording_->tickLength().seconds) : Point();
        const double age = frame.seconds - told.at;
        if (!told.present || age >= heartbeat - 1e-6 ||
            distance(told.place + told.velocity * age, unit.pose.position) > threshold ||
            distance(told.facing, unit.viewpoint().facing) > turnThreshold * std::numbers::pi / 180 ||
            appearanceOf(unit, velocity != Point()) != told.state.appearance) {
            tell(frame, unit, told, velocity);
            pdus.push_back(encodeEntityState(header, told.state));
        }
    }
    takeLeave(present, header, pdus);
    addBursts(frame, header, pdus);
    last_ = tick;
    return pdus;
}

std::vector<std::string> Publisher::statesAt(Tick tick, const Header& header) {
    const Frame frame = frameAt(*recording_, tick);
    std::vector<std::string> pdus;
    std::set<int> present;
    for (const UnitFrame& unit : frame.units) {
        Told& told = toldOf(frame, unit);
        present.insert(told.state.entity);
        tell(frame, unit, told, {});
        pdus.push_back(encodeEntityState(header, told.state));
    }
    takeLeave(present, header, pdus);
    last_ = tick;
    return pdus;
}

std::vector<std::string> Publisher::farewells(const Header& header) {
    std::vector<std::string> pdus;
    takeLeave({}, header, pdus);
    return pdus;
}

void Publisher::takeLeave(const std::set<int>& staying, const Header& header,
                          std::vector<std::string>& pdus) {
    for (auto& [record, told] : told_) {
        if (!staying.contains(told.state.entity) && std::exchange(told.present, false)) {
            told.state.appearance |= deactivatedBit;
            told.state.velocity = {};
            pdus.push_back(encodeEntityState(header, told.state));
        }
    }
}

void Publisher::tell(const Frame& frame, const UnitFrame& unit, Told& told, Point velocity) const {
    const Terrain& terrain = frame.scenario->terrain;
    const Point place = unit.pose.position;
    const Point facing = unit.viewpoint().facing;
    const double height = terrain.heightAt(place);
    const Geocentric here = globe_->geocentricOf(place, height);
    told = {
        {.entity = told.state.entity,
         .force = 1 + static_cast<int>(unit.unit->side),
         .type = typeOf(unit.unit->platform),
         .velocity =
             difference(globe_->geocentricOf(place + velocity, terrain.heightAt(place + velocity)), here),
         .location = here,
         .orientation = anglesOf(normalised(difference(globe_->geocentricOf(place + facing, height), here)),
                                 difference(globe_->geocentricOf(place, height - 1), here)),
         .appearance = appearanceOf(unit, velocity != Point()),
         .marking = unit.unit->id.text},
        frame.seconds,
        place,
        velocity,
        facing,
        true};
}

void Publisher::addBursts(const Frame& frame, const Header& header, std::vector<std::string>& pdus) {
    const auto above = [&](Point place, double metres) {
        return globe_->geocentricOf(place, frame.scenario->terrain.heightAt(place) + metres);
    };
    const auto nextEvent = [&] { return events_ = events_ % 0xFFFF + 1; };
    for (const UnitFrame& unit : frame.units) {
        for (const Shot& shot :
             std::span(std::ranges::upper_bound(unit.shots, last_, {}, &Shot::tick), unit.shots.end())) {
            const auto gap = [&](const UnitFrame& other) {
                return std::pair{!opposed(unit.unit->side, other.unit->side),
                                 distance(other.pose.position, shot.to)};
            };
            const bool hits = shot.result >= Shot::Result::Hit;
            const Burst burst{
                .firer = toldOf(frame, unit).state.entity,
                .target =
                    hits ? toldOf(frame, *std::ranges::min_element(frame.units, {}, gap)).state.entity : 0,
                .event = nextEvent(),
                .from = above(shot.from, shotHeight),
                .to = above(shot.to, shot.result == Shot::Result::Missed ? 0 : shotHeight),
                .result = std::array{18, 3, 1, 1}.at(static_cast<std::size_t>(shot.result))};
            pdus.insert(pdus.end(), {encodeFire(header, burst), encodeDetonation(header, burst)});
        }
    }
    for (const Event& event :
         std::span(std::ranges::upper_bound(frame.events, last_, {}, &Event::tick), frame.events.end())) {
        if (const UnitFrame* victim = frame.find(event.unit);
            victim != nullptr && (event.kind == EventKind::Stopped || event.kind == EventKind::Delayed)) {
            const Geocentric place = above(event.place, 0);
            pdus.push_back(encodeDetonation(
                header, {0, toldOf(frame, *victim).state.entity, nextEvent(), place, place, false, 5}));
        }
    }
}

} // namespace defilade::dis
