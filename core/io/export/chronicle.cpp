#include "core/io/export/chronicle.h"

#include <map>

namespace defilade {
namespace {

/// Seconds for which an event stays on an animated map.
constexpr double eventSpan = 5;

Polyline closedRingOf(const Hazard& hazard) {
    constexpr int sides = 72;
    Polyline ring = hazard.polygon;
    for (int i = 0; i < sides && hazard.polygon.empty(); ++i) {
        ring.push_back(hazard.centre() + directionOf(360.0 * i / sides) * hazard.radius);
    }
    ring.push_back(ring.front());
    double twiceArea = 0;
    for (std::size_t i = 1; i < ring.size(); ++i) {
        twiceArea += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    }
    if (twiceArea < 0) {
        std::ranges::reverse(ring);
    }
    return ring;
}

double toHundredths(double value) {
    return std::round(value * 100) / 100;
}

FeatureTable blankTable(std::size_t index, FeatureTable::Geometry geometry, const Names& words,
                        const Names& figures) {
    FeatureTable table{
        exportTableNames().at(index), geometry, {{"start", Instant()}, {"end", Instant()}, {"time_s", 0.0}}};
    std::ranges::for_each(words,
                          [&](const std::string& name) { table.columns.emplace_back(name, std::string()); });
    std::ranges::for_each(figures, [&](const std::string& name) { table.columns.emplace_back(name, 0.0); });
    return table;
}

void addSpan(FeatureTable& table, const Chronicle& chronicle, std::pair<Tick, Tick> span, Polyline points,
             const std::vector<FeatureTable::Cell>& cells) {
    FeatureTable::Row& row = table.rows.emplace_back(
        FeatureTable::Row{std::move(points),
                          {chronicle.instantOf(span.first), chronicle.instantOf(span.second),
                           chronicle.recording->tickLength().secondsAt(span.first)}});
    row.cells.insert(row.cells.end(), cells.begin(), cells.end());
}

/// A row for each pose, and for each change of outcome between two.
void addTrack(FeatureTable& table, const Chronicle& chronicle, const Chronicle::Life& life) {
    std::vector<Pose> poses = Chronicle::trackOf(life);
    const std::vector<Status>& statuses = life.record->statuses;
    for (std::size_t i = 1; i < statuses.size(); ++i) {
        const auto next = std::ranges::upper_bound(poses, statuses[i].tick, {}, &Pose::tick);
        if (statuses[i].outcome != statuses[i - 1].outcome && next != poses.begin() &&
            std::prev(next)->tick != statuses[i].tick) {
            poses.insert(next, Pose(*std::prev(next)))->tick = statuses[i].tick;
        }
    }
    for (std::size_t i = 0; i < poses.size(); ++i) {
        const Pose& pose = poses[i];
        const Pose& next = poses[std::min(i + 1, poses.size() - 1)];
        const double seconds = chronicle.recording->tickLength().secondsAt(next.tick - pose.tick);
        const std::span<const Status> known = upTo(statuses, pose.tick);
        addSpan(table, chronicle, {pose.tick, next.tick}, {pose.position},
                {life.unit->id.text, std::string(nameOf(life.unit->side)),
                 std::string(nameOf(known.empty() ? Outcome::Active : known.back().outcome)),
                 toHundredths(chronicle.recording->scenarioAt(pose.tick).terrain.heightAt(pose.position)),
                 toHundredths(bearingOf(pose.facing)),
                 seconds > 0 ? toHundredths((next.travelled - pose.travelled) / seconds) : 0.0,
                 pose.travelled});
    }
}

void addRoutes(FeatureTable& table, const Chronicle& chronicle, const Chronicle::Life& life) {
    const std::vector<RouteNote>& routes = life.record->routes;
    for (std::size_t i = 0; i < routes.size(); ++i) {
        if (const RouteNote& route = routes[i]; route.points.size() > 1) {
            const char* purpose = route.replanned ? "replan" : "plan";
            addSpan(table, chronicle, {route.tick, i + 1 < routes.size() ? routes[i + 1].tick : life.until},
                    route.points,
                    {life.unit->id.text, std::string(nameOf(life.unit->side)),
                     std::string(route.errand ? "errand" : purpose), toHundredths(length(route.points))});
        }
    }
}

} // namespace

std::vector<std::string> exportTableNames() {
    return {"tracks", "routes", "events", "danger_areas"};
}

Chronicle::Chronicle(const Recording& whole) : recording(&whole) {
    std::map<HazardId, std::size_t> latest;
    std::map<UnitId, std::size_t> places;
    for (std::size_t i = 0; i < whole.orders.size(); ++i) {
        const Order& order = whole.orders[i];
        const Tick until = i + 1 < whole.orders.size() ? whole.orders[i + 1].tick : whole.end();
        for (std::size_t k = 0; k < order.records.size(); ++k) {
            if (const UnitRecord* record = whole.find(order.records[k]);
                record != nullptr && !record->poses.empty()) {
                const std::size_t place = places.try_emplace(record->id, lives.size()).first->second;
                lives.resize(std::max(lives.size(), place + 1));
                lives[place] = {&order.scenario->units[k], record, until};
            }
        }
        for (const Hazard& hazard : order.scenario->hazards) {
            const auto [entry, fresh] = latest.try_emplace(hazard.id, areas.size());
            if (fresh || areas[entry->second].until != order.tick || *areas[entry->second].hazard != hazard) {
                entry->second = areas.size();
                areas.push_back({&hazard, closedRingOf(hazard), order.tick});
            }
            areas[entry->second].until = until;
        }
    }
    addOutsiders();
}

void Chronicle::addOutsiders() {
    outsiders_ = std::make_shared<decltype(outsiders_)::element_type>();
    std::map<UnitId, std::pair<std::size_t, UnitRecord*>> latest;
    for (const Report& report : recording->reports) {
        auto& [place, record] = latest[report.id];
        const bool present = record != nullptr && report.tick <= lives[place].until;
        if (report.state == Report::State::Gone) {
            if (present) {
                lives[place].until = report.tick;
            }
            record = nullptr;
            continue;
        }
        if (!present) {
            auto& [unit, fresh] =
                outsiders_->emplace_back(Outsider{report, report.position}.asUnit(), UnitRecord{report.id});
            place = lives.size();
            lives.push_back({&unit, record = &fresh});
        }
        const Pose before = present ? record->poses.back() : Pose{.position = report.position};
        record->poses.push_back({report.tick, report.position, report.facing,
                                 before.travelled + distance(before.position, report.position)});
        record->statuses.push_back(
            {report.tick, report.state == Report::State::Active ? Outcome::Active : Outcome::Killed});
        lives[place].until =
            std::min(recording->end(), report.tick + recording->tickLength().ticksIn(report.patience));
    }
}

Instant Chronicle::instantOf(Tick tick) const {
    const ClockTime& start = scenario().start;
    return {(start.seconds - std::int64_t{60} * start.utcOffsetMinutes.value_or(0)) * 1000 +
            std::llround(recording->tickLength().secondsAt(tick) * 1000)};
}

std::vector<Pose> Chronicle::trackOf(const Life& life) {
    std::vector<Pose> poses = life.record->poses;
    if (poses.back().tick < life.until) {
        Pose last = poses.back();
        last.tick = life.until;
        poses.push_back(last);
    }
    return poses;
}

std::vector<FeatureTable> Chronicle::tables() const {
    using Geometry = FeatureTable::Geometry;
    std::vector all{blankTable(0, Geometry::Point, {"unit", "side", "outcome"},
                               {"elevation_m", "grid_bearing", "speed_m_s", "distance_m"}),
                    blankTable(1, Geometry::Line, {"unit", "side", "kind"}, {"length_m"}),
                    blankTable(2, Geometry::Point, {"unit", "kind", "text"}, {}),
                    blankTable(3, Geometry::Area, {"name"}, {"radius_m"})};
    for (const Life& life : lives) {
        addTrack(all[0], *this, life);
        addRoutes(all[1], *this, life);
    }
    for (const Event& event : recording->events) {
        addSpan(all[2], *this, {event.tick, event.tick + recording->tickLength().ticksIn(eventSpan)},
                event.unit.text.empty() ? Polyline() : Polyline{event.place},
                {event.unit.text, std::string(nameOf(event.kind)), event.text});
    }
    for (const Area& area : areas) {
        addSpan(all[3], *this, {area.from, area.until}, area.ring,
                {area.hazard->id.text, toHundredths(area.hazard->size())});
    }
    return all;
}

} // namespace defilade
