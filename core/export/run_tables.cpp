// A run as four tables of features.
#include "core/export/run_tables.h"

#include "core/export/brief_lines.h"
#include "core/export/export.h"

namespace defilade {
namespace {

using RowSink = FeatureTable::RowSink;

double toHundredths(double value) {
    return std::round(value * 100) / 100;
}

FeatureTable::Row rowOf(const RunTimeline& timeline, Tick from, Tick until, Polyline points,
                        std::initializer_list<FeatureTable::Cell> cells) {
    FeatureTable::Row row{std::move(points)};
    row.cells.reserve(3 + cells.size());
    row.cells.insert(row.cells.end(), {timeline.instantOf(from), timeline.instantOf(until),
                                       timeline.recording->tickLength().secondsAt(from)});
    row.cells.insert(row.cells.end(), cells);
    return row;
}

FeatureTable::Row trackRowOf(const RunTimeline& timeline, const RunTimeline::UnitTrack& track,
                             const Pose& pose, const Pose& next) {
    const double seconds = timeline.recording->tickLength().secondsAt(next.tick - pose.tick);
    const std::span<const Status> known = upTo(track.record->statuses, pose.tick);
    return rowOf(timeline, pose.tick, next.tick, {pose.position},
                 {track.unit->id.text, std::string(nameOf(track.unit->side)),
                  std::string(nameOf(known.empty() ? Outcome::Active : known.back().outcome)),
                  toHundredths(timeline.heightOf(pose)), toHundredths(bearingOf(pose.facing)),
                  seconds > 0 ? toHundredths((next.travelled - pose.travelled) / seconds) : 0.0,
                  pose.travelled});
}

/// A row for each pose, and for each change of outcome between two.
void writeTrackRows(const RunTimeline& timeline, const RunTimeline::UnitTrack& track, const RowSink& write) {
    std::optional<Pose> held;
    const auto moveOnTo = [&](const Pose& next) {
        if (held) {
            write(trackRowOf(timeline, track, *held, next));
        }
        held = next;
    };
    timeline.forEachPose(track, [&](const Pose& pose) {
        if (held) {
            for (const Status& status : during(track.record->statuses, held->tick, pose.tick - Tick{1})) {
                moveOnTo({status.tick, held->position, held->facing, held->travelled, held->level});
            }
        }
        moveOnTo(pose);
    });
    if (held) {
        write(trackRowOf(timeline, track, *held, *held));
    }
}

void writeTracks(const RunTimeline& timeline, const RowSink& write) {
    for (const RunTimeline::UnitTrack& track : timeline.tracks) {
        writeTrackRows(timeline, track, write);
    }
}

void writeRoutes(const RunTimeline& timeline, const RowSink& write) {
    for (const RunTimeline::UnitTrack& track : timeline.tracks) {
        timeline.forEachRoute(track, [&](const RouteNote& route, Tick until) {
            const std::span<const Status> known = upTo(track.record->statuses, route.tick);
            // One who keeps station sets off afresh every second.
            if (route.sideTrip && !known.empty() && !known.back().leader.text.empty()) {
                return;
            }
            const char* purpose = route.replanned ? "replan" : "plan";
            write(rowOf(timeline, route.tick, until, route.points,
                        {track.unit->id.text, std::string(nameOf(track.unit->side)),
                         std::string(route.sideTrip ? "errand" : purpose),
                         toHundredths(length(route.points))}));
        });
    }
}

void writeEvents(const RunTimeline& timeline, const RowSink& write) {
    const Tick span = timeline.recording->tickLength().ticksIn(RunTimeline::eventSpan);
    for (const Event& event : timeline.recording->events) {
        write(rowOf(timeline, event.tick, event.tick + span,
                    event.unit.text.empty() ? Polyline() : Polyline{event.place},
                    {event.unit.text, std::string(nameOf(event.kind)), event.text}));
    }
}

void writeAreas(const RunTimeline& timeline, const RowSink& write) {
    for (const RunTimeline::Area& area : timeline.areas) {
        write(rowOf(timeline, area.from, area.until, area.ring,
                    {area.hazard->id.text, toHundredths(area.hazard->size())}));
    }
}

} // namespace

std::vector<std::string> exportTableNames() {
    return {"tracks", "routes", "events", "danger_areas"};
}

FeatureTable trackLinesOf(const RunTimeline& timeline) {
    return {"track_lines",
            FeatureTable::Geometry::Line,
            {{"start", Instant()},
             {"end", Instant()},
             {"time_s", 0.0},
             {"unit", std::string()},
             {"side", std::string()},
             {"length_m", 0.0}},
            [&timeline](const RowSink& write) {
                for (const RunTimeline::UnitTrack& track : timeline.tracks) {
                    if (const Polyline line = trackLineOf(timeline, track); line.size() > 1) {
                        write(rowOf(timeline,
                                    track.reports.empty() ? track.record->poses.front().tick
                                                          : track.reports.front()->tick,
                                    track.until, line,
                                    {track.unit->id.text, std::string(nameOf(track.unit->side)),
                                     toHundredths(length(line))}));
                    }
                }
            }};
}

FeatureTable graphicsOf(const RunTimeline& timeline) {
    return {"graphics",
            FeatureTable::Geometry::Line,
            {{"start", Instant()},
             {"end", Instant()},
             {"time_s", 0.0},
             {"name", std::string()},
             {"kind", std::string()}},
            [&timeline](const RowSink& write) {
                for (const Graphic& graphic : timeline.scenario().graphics) {
                    if (graphic.points.size() > 1) {
                        write(rowOf(timeline, Tick(), timeline.recording->end(), graphic.edge(),
                                    {graphic.id.text,
                                     graphicKindNames().at(static_cast<std::size_t>(graphic.kind))}));
                    }
                }
            }};
}

std::vector<FeatureTable> tablesOf(const RunTimeline& timeline, const std::string& only) {
    using Geometry = FeatureTable::Geometry;
    std::vector<FeatureTable> tables;
    const auto add = [&](Geometry geometry, const Names& words, const Names& figures,
                         void (*writeRows)(const RunTimeline&, const RowSink&)) {
        FeatureTable table{exportTableNames().at(tables.size()),
                           geometry,
                           {{"start", Instant()}, {"end", Instant()}, {"time_s", 0.0}},
                           [&timeline, writeRows](const RowSink& write) { writeRows(timeline, write); }};
        for (const std::string& name : words) {
            table.columns.emplace_back(name, std::string());
        }
        for (const std::string& name : figures) {
            table.columns.emplace_back(name, 0.0);
        }
        tables.push_back(std::move(table));
    };
    add(Geometry::Point, {"unit", "side", "outcome"},
        {"elevation_m", "grid_bearing", "speed_m_s", "distance_m"}, writeTracks);
    add(Geometry::Line, {"unit", "side", "kind"}, {"length_m"}, writeRoutes);
    add(Geometry::Point, {"unit", "kind", "text"}, {}, writeEvents);
    add(Geometry::Area, {"name"}, {"radius_m"}, writeAreas);
    std::erase_if(tables, [&](const FeatureTable& table) { return !only.empty() && table.name != only; });
    return tables;
}

} // namespace defilade
