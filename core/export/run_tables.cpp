// A run as tables of features.
#include "core/export/run_tables.h"

#include "core/export/brief_lines.h"
#include "core/export/export.h"

namespace defilade {
namespace {

using Geometry = FeatureTable::Geometry;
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

void writeTrackLines(const RunTimeline& timeline, const RowSink& write) {
    for (const RunTimeline::UnitTrack& track : timeline.tracks) {
        if (const Polyline line = trackLineOf(timeline, track); line.size() > 1) {
            const Tick from =
                track.reports.empty() ? track.record->poses.front().tick : track.reports.front()->tick;
            write(rowOf(
                timeline, from, track.until, line,
                {track.unit->id.text, std::string(nameOf(track.unit->side)), toHundredths(length(line))}));
        }
    }
}

void writeGraphics(const RunTimeline& timeline, const RowSink& write) {
    for (const Graphic& graphic : timeline.scenario().graphics) {
        if (graphic.points.size() > 1) {
            write(rowOf(timeline, Tick(), timeline.recording->end(), graphic.edge(),
                        {graphic.id.text, graphicKindNames().at(static_cast<std::size_t>(graphic.kind))}));
        }
    }
}

/// Its columns are the times that rowOf() gives, then `words`, and then `figures`.
FeatureTable tableOf(const RunTimeline& timeline, const std::string& name, Geometry geometry,
                     const Names& words, const Names& figures,
                     void (*writeRows)(const RunTimeline&, const RowSink&)) {
    FeatureTable table{name,
                       geometry,
                       {{"start", Instant()}, {"end", Instant()}, {"time_s", 0.0}},
                       [&timeline, writeRows](const RowSink& write) { writeRows(timeline, write); }};
    for (const std::string& column : words) {
        table.columns.emplace_back(column, std::string());
    }
    for (const std::string& column : figures) {
        table.columns.emplace_back(column, 0.0);
    }
    return table;
}

} // namespace

std::vector<std::string> exportTableNames() {
    return {"tracks", "routes", "events", "danger_areas"};
}

FeatureTable trackLinesOf(const RunTimeline& timeline) {
    return tableOf(timeline, "track_lines", Geometry::Line, {"unit", "side"}, {"length_m"}, writeTrackLines);
}

FeatureTable graphicsOf(const RunTimeline& timeline) {
    return tableOf(timeline, "graphics", Geometry::Line, {"name", "kind"}, {}, writeGraphics);
}

std::vector<FeatureTable> tablesOf(const RunTimeline& timeline, const std::string& only) {
    const Names names = exportTableNames();
    std::vector<FeatureTable> tables{
        tableOf(timeline, names[0], Geometry::Point, {"unit", "side", "outcome"},
                {"elevation_m", "grid_bearing", "speed_m_s", "distance_m"}, writeTracks),
        tableOf(timeline, names[1], Geometry::Line, {"unit", "side", "kind"}, {"length_m"}, writeRoutes),
        tableOf(timeline, names[2], Geometry::Point, {"unit", "kind", "text"}, {}, writeEvents),
        tableOf(timeline, names[3], Geometry::Area, {"name"}, {"radius_m"}, writeAreas)};
    std::erase_if(tables, [&](const FeatureTable& table) { return !only.empty() && table.name != only; });
    return tables;
}

} // namespace defilade
