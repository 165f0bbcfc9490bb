#include "core/base/text.h"
#include "core/export/brief_lines.h"
#include "core/export/format.h"
#include "core/files/quoting.h"

#include <fmt/format.h>

namespace defilade {
namespace {

/// Many receivers cut a longer route short.
constexpr std::size_t mostRoutePoints = 250;

std::string gpxPoint(const ExportJob& job, std::string_view tag, const Pose& pose, std::string_view more) {
    const Degrees degrees = job.globe.degreesOf(pose.position);
    return fmt::format("<{0} lat=\"{1:.7f}\" lon=\"{2:.7f}\"><ele>{3:.1f}</ele>{4}</{0}>\n", tag,
                       degrees.latitude, degrees.longitude, job.timeline.heightOf(pose), more);
}

void writeGpxWaypoints(const ExportJob& job) {
    const auto write = [&](Point place, const std::string& name, std::string_view symbol,
                           const std::string& words = "Exercise") {
        job.file.write(gpxPoint(
            job, "wpt", {.position = place},
            fmt::format("<name>{}</name><desc>{}</desc><sym>{}</sym>", escaped(name), words, symbol)));
    };
    const Scenario& scenario = job.timeline.scenario();
    const Scenario& atEnd = *job.timeline.recording->orders.back().scenario;
    for (const Unit& unit : scenario.units) {
        if (!job.options.includes(unit) || !unit.follows.empty()) {
            continue;
        }
        const char* flag =
            std::array{"Flag, Blue", "Flag, Red", "Flag, Green"}.at(static_cast<std::size_t>(unit.side));
        write(unit.position, unit.id.text, flag);
        for (std::size_t i = 0; i < unit.waypoints.size(); ++i) {
            write(unit.waypoints[i].position, fmt::format("{}, waypoint {}", unit.id.text, i + 1), flag);
        }
        if (unit.goal) {
            write(*unit.goal, unit.id.text + ", goal", flag);
        }
        if (const Unit* later = atEnd.find(unit.id);
            later != nullptr && later->goal && later->goal != unit.goal) {
            write(*later->goal, unit.id.text + ", new goal", flag);
        }
    }

    for (const Command& command : atEnd.commands) {
        const auto obeys = [&](const Unit& unit) {
            return job.options.includes(unit) && unit.answersTo(command.team);
        };
        if (!command.points.empty() && std::ranges::any_of(atEnd.units, obeys)) {
            write(command.points.back(), listOf(command.team, "and") + ", " + command.id.text, "Waypoint");
        }
    }
    for (const Event& event : job.timeline.recording->events) {
        const Unit* finder = event.kind == EventKind::Caught ? atEnd.find(event.other) : nullptr;
        const Unit* found = atEnd.find(event.unit);
        if (finder != nullptr && found != nullptr && job.options.includes(*finder)) {
            write(event.place, fmt::format("{}, {}", found->id.text, outcomeInWords(Outcome::Caught, *found)),
                  "Pin, Red");
        }
    }
    for (const Hazard& hazard : scenario.hazards) {
        if (hazard.isBriefedTo(job.options.side)) {
            const Box bounds = hazard.shape().bounds();
            write(hazard.centre(), hazard.id.text, "Danger Area",
                  fmt::format("Exercise danger area, {:.0f} m across",
                              std::max(bounds.width(), bounds.height())));
        }
    }
    for (const Graphic& graphic : scenario.graphics) {
        if (graphic.kind == GraphicKind::Text && graphic.isBriefedTo(job.options.side)) {
            write(graphic.points.front(), graphic.caption(), "Waypoint");
        }
    }
}

void writeGpxRoutes(const ExportJob& job, const RunTimeline::UnitTrack& track) {
    for (const PlannedRoute& route : plannedRoutesOf(job.timeline, track)) {
        job.file.write("<rte><name>" + escaped(route.name) + "</name>\n");
        int turn = 0;
        for (const Point place : simplifiedTo(route.points, mostRoutePoints)) {
            job.file.write(
                gpxPoint(job, "rtept", {.position = place}, fmt::format("<name>{}</name>", ++turn)));
        }
        job.file.write("</rte>\n");
    }
}

void writeGpxTrack(const ExportJob& job, const RunTimeline::UnitTrack& track) {
    job.file.write(fmt::format("<trk><name>{}</name><desc>Exercise. At its end: {}</desc><trkseg>\n",
                               escaped(track.unit->id.text), outcomeOf(track)));
    for (const Pose& pose : briefTrackOf(job.timeline, track)) {
        job.file.write(
            gpxPoint(job, "trkpt", pose, "<time>" + job.timeline.instantOf(pose.tick).iso() + "</time>"));
    }
    job.file.write("</trkseg></trk>\n");
}

void writeGpx(const ExportJob& job) {
    job.file.write(
        fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                    "<gpx version=\"1.1\" creator=\"Defilade\" xmlns=\"http://www.topografix.com/GPX/1/1\">\n"
                    "<metadata><name>EXERCISE {}</name></metadata>\n",
                    escaped(job.timeline.scenario().name)));
    writeGpxWaypoints(job);
    for (const auto write : {writeGpxRoutes, writeGpxTrack}) {
        for (const RunTimeline::UnitTrack& track : job.timeline.tracks) {
            if (job.options.includes(*track.unit)) {
                write(job, track);
            }
        }
    }
    job.file.write("</gpx>\n");
}

} // namespace

ExportFormat gpxFormat() {
    return {.name = ".gpx",
            .title = "GPX, for a Garmin or another GPS",
            .note = "Planned routes, timed tracks, and waypoints for starts, goals, finds and danger areas.",
            .hasSides = true,
            .signature = {"a GPX export", "<?xml", R"(<gpx version="1.1" creator="Defilade")"},
            .write = writeGpx};
}

} // namespace defilade
