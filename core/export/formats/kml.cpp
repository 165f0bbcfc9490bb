#include "core/export/brief_lines.h"
#include "core/export/export.h"
#include "core/export/run_tables.h"
#include "core/files/quoting.h"
#include "core/gis/zip.h"
#include "core/interop/shade.h"
#include "core/plans/command_kind.h"

#include <fmt/format.h>

namespace defilade {
namespace {

/// A KML file is whole and exact. That in a KMZ is brief, and has pictures beside it.
struct KmlOutput {
    std::function<void(std::string_view)> write;
    bool brief = false;
    std::function<std::string(const Unit&)> styleOf = [](const Unit& unit) {
        return std::string(nameOf(unit.side));
    };
    std::string more; ///< Styles and overlays.
};

std::string kmlPlacesOf(const Polyline& points, const Globe& globe) {
    std::string list;
    for (const Point point : points) {
        const Degrees degrees = globe.degreesOf(point);
        list += fmt::format("{}{:.8f},{:.8f}", list.empty() ? "" : " ", degrees.longitude, degrees.latitude);
    }
    return "<coordinates>" + list + "</coordinates>";
}

/// A white disc with a dark rim, 24 pixels across. A style's colour multiplies its icon's, and a viewer's own
/// pin is yellow. It is in the file so that no viewer needs a network for it.
constexpr std::string_view whiteDisc =
    "data:image/png;base64,"
    "iVBORw0KGgoAAAANSUhEUgAAABgAAAAYCAMAAADXqc3KAAAACVBMVEUAAAAgICD////lgkreAAAAAXRSTlMAQObYZgAAAFRJ"
    "REFUeNqVktsOACAIQtX//+hWZjkDt3jkjC6oSEiXpEqPgG1WkbuuTJK9EfQvqf4kMBCR1/eIYqAdMINnNeD3Dvpc/kFaCS+R"
    "1s4HxUfLlwGszwBS9QLV2vPtMgAAAABJRU5ErkJggg==";

/// KML has its colours backwards.
std::string kmlStyle(std::string_view id, Affiliation affiliation, int width, double scale,
                     const std::string& icon = {}) {
    const auto [red, green, blue] = shadeOf(affiliation);
    const std::string colour = fmt::format("{:02x}{:02x}{:02x}", blue, green, red);
    return fmt::format("<Style "
                       "id=\"{0}\"><IconStyle><color>ff{5}</color><scale>{3}</scale><Icon><href>{4}</href></"
                       "Icon></IconStyle>"
                       "<LabelStyle><scale>{3}</scale></LabelStyle>"
                       "<LineStyle><color>ff{1}</color><width>{2}</width></LineStyle>"
                       "<PolyStyle><color>50{1}</color></PolyStyle></Style>\n",
                       id, colour, width, scale, icon.empty() ? whiteDisc : icon,
                       icon.empty() ? colour : "ffffff");
}

std::string placemark(std::string_view name, std::string_view time, std::string_view style,
                      std::string_view shape) {
    return fmt::format("<Placemark><name>{}</name>{}<styleUrl>#{}</styleUrl>{}</Placemark>\n", escaped(name),
                       time, style, shape);
}

std::string timeSpanOf(const RunTimeline& timeline, Tick from, Tick until) {
    return fmt::format("<TimeSpan><begin>{}</begin><end>{}</end></TimeSpan>", timeline.instantOf(from).iso(),
                       timeline.instantOf(until).iso());
}

void writeKmlTracks(const RunTimeline& timeline, const Globe& globe, const KmlOutput& file) {
    for (const RunTimeline::UnitTrack& track : timeline.tracks) {
        file.write(fmt::format("<Placemark><name>{}</name><styleUrl>#{}</styleUrl><gx:Track>\n",
                               escaped(track.unit->id.text), file.styleOf(*track.unit)));
        const std::vector<Pose> few = file.brief ? briefTrackOf(timeline, track) : std::vector<Pose>();
        const auto forEachPose = [&](const std::function<void(const Pose&)>& visit) {
            if (file.brief) {
                std::ranges::for_each(few, visit);
            } else {
                timeline.forEachPose(track, visit);
            }
        };
        forEachPose([&](const Pose& pose) {
            file.write(fmt::format("<when>{}</when>\n", timeline.instantOf(pose.tick).iso()));
        });
        forEachPose([&](const Pose& pose) {
            const Degrees degrees = globe.degreesOf(pose.position);
            file.write(fmt::format("<gx:coord>{:.8f} {:.8f} {:.2f}</gx:coord>\n", degrees.longitude,
                                   degrees.latitude, timeline.heightOf(pose)));
        });
        file.write("</gx:Track></Placemark>\n");
    }
}

void writeKmlRoutes(const RunTimeline& timeline, const Globe& globe, const KmlOutput& file) {
    for (const RunTimeline::UnitTrack& track : timeline.tracks) {
        timeline.forEachRoute(track, [&](const RouteNote& route, Tick until) {
            if (!route.sideTrip) {
                file.write(placemark(
                    track.unit->id.text, timeSpanOf(timeline, route.tick, until),
                    fmt::format("{}-route", nameOf(track.unit->side)),
                    "<LineString><tessellate>1</tessellate>" +
                        kmlPlacesOf(file.brief ? simplifiedTo(route.points, 250) : route.points, globe) +
                        "</LineString>"));
            }
        });
    }
}

void writeKmlEvents(const RunTimeline& timeline, const Globe& globe, const KmlOutput& file) {
    for (const Event& event : timeline.recording->events) {
        file.write(placemark(
            event.text,
            fmt::format("<TimeStamp><when>{}</when></TimeStamp>", timeline.instantOf(event.tick).iso()),
            "event",
            event.unit.text.empty() ? "" : "<Point>" + kmlPlacesOf({event.place}, globe) + "</Point>"));
    }
}

void writeKmlAreas(const RunTimeline& timeline, const Globe& globe, const KmlOutput& file) {
    for (const RunTimeline::Area& area : timeline.areas) {
        file.write(placemark(area.hazard->id.text, timeSpanOf(timeline, area.from, area.until), "danger",
                             "<Polygon><outerBoundaryIs><LinearRing>" + kmlPlacesOf(area.ring, globe) +
                                 "</LinearRing></outerBoundaryIs></Polygon>"));
    }
}

/// As they were at the end, since an order may have changed them.
void writeKmlGoals(const RunTimeline& timeline, const Globe& globe, const KmlOutput& file) {
    const Scenario& atEnd = *timeline.recording->orders.back().scenario;
    for (const Unit& unit : atEnd.units) {
        const Command* order = redirectionOf(atEnd, unit);
        if (const std::optional<Point> goal = order != nullptr ? order->points.back() : unit.goal;
            goal && unit.follows.empty()) {
            file.write(placemark(unit.id.text + ", goal", "", nameOf(unit.side),
                                 "<Point>" + kmlPlacesOf({*goal}, globe) + "</Point>"));
        }
    }
}

// No description is written, as viewers take those for HTML.
void writeKml(const RunTimeline& timeline, const Globe& globe, const KmlOutput& file) {
    file.write(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<kml xmlns=\"http://www.opengis.net/kml/2.2\" xmlns:gx=\"http://www.google.com/kml/ext/2.2\">\n"
        "<Document><name>EXERCISE " +
        escaped(timeline.scenario().name) + "</name>\n");
    file.write(kmlStyle("danger", Affiliation::Hostile, 2, 1) +
               kmlStyle("event", Affiliation::Neutral, 1, 0.6));
    for (const Side side : {Side::Blue, Side::Red, Side::Neutral}) {
        const Affiliation affiliation = timeline.scenario().affiliationOf(side);
        file.write(kmlStyle(nameOf(side), affiliation, 3, 1) +
                   kmlStyle(fmt::format("{}-route", nameOf(side)), affiliation, 1, 1));
    }
    file.write(file.more);
    constexpr std::array folders{writeKmlTracks, writeKmlRoutes, writeKmlEvents, writeKmlAreas};
    for (std::size_t i = 0; i < folders.size(); ++i) {
        // Hundreds of replans and events would bury the tracks.
        const bool off = file.brief && (folders.at(i) == writeKmlRoutes || folders.at(i) == writeKmlEvents);
        file.write(fmt::format("<Folder><name>{}</name>{}\n", exportTableNames().at(i),
                               off ? "<visibility>0</visibility>" : ""));
        folders.at(i)(timeline, globe, file);
        file.write("</Folder>\n");
    }
    if (file.brief) {
        file.write("<Folder><name>goals</name>\n");
        writeKmlGoals(timeline, globe, file);
        file.write("</Folder>\n");
    }
    file.write("</Document>\n</kml>\n");
}

std::string kmlOverlays(const ExportJob& job) {
    const Box map = job.timeline.scenario().terrain.grid.bounds();
    return "<GroundOverlay><name>heat map</name><Icon><href>files/heat-map.png</href></Icon><gx:LatLonQuad>" +
           kmlPlacesOf({map.low, {map.high.x, map.low.y}, map.high, {map.low.x, map.high.y}}, job.globe) +
           "</gx:LatLonQuad></GroundOverlay>\n<ScreenOverlay><name>legend</name><Icon><href>files/"
           "legend.png</href></Icon>"
           R"(<overlayXY x="0" y="0" xunits="fraction" yunits="fraction"/><screenXY x="0" y="40" xunits="pixels" yunits="pixels"/>)"
           "</ScreenOverlay>\n";
}

void writeKmz(const ExportJob& job) {
    const ExportPictures& pictures = job.options.pictures;
    // A viewer that saves a copy drops the second file, and that copy is then nobody's earlier output.
    std::map<std::string, std::string> files{{"doc.kml", ""}, {"made-by-defilade", makersMark}};
    KmlOutput output{[&](std::string_view text) { files["doc.kml"] += text; }, true};
    if (pictures.icon) {
        output.styleOf = [](const Unit& unit) {
            return fmt::format("{}-{}", nameOf(unit.side), static_cast<int>(unit.symbol));
        };
        for (const RunTimeline::UnitTrack& track : job.timeline.tracks) {
            const Unit& unit = *track.unit;
            if (const std::string icon = "files/" + output.styleOf(unit) + ".png"; !files.contains(icon)) {
                const Affiliation affiliation = job.timeline.scenario().affiliationOf(unit.side);
                files[icon] = pictures.icon(affiliation, unit.symbol);
                output.more += kmlStyle(output.styleOf(unit), affiliation, 3, 1.2, icon);
            }
        }
    }
    if (!pictures.heatMap.empty()) {
        files["files/heat-map.png"] = pictures.heatMap;
        files["files/legend.png"] = pictures.legend;
        output.more += kmlOverlays(job);
    }
    writeKml(job.timeline, job.globe, output);
    job.file.write(zipped(files));
}

} // namespace

ExportFormat kmzFormat() {
    return {.name = ".kmz",
            .title = "KMZ, for Google Earth",
            .note = "Small enough to mail: tracks that play, with symbols, routes, events, danger areas and "
                    "the heat maps on show.",
            .hasPictures = true,
            .signature = {"a KMZ export", "PK", "made-by-defilade"},
            .write = writeKmz};
}

ExportFormat kmlFormat() {
    return {.name = ".kml",
            .title = "KML, with every pose",
            .note = "Tracks that play with the time slider, with routes, events and danger areas.",
            .signature = {"a KML export", "<?xml", R"(<Style id="neutral-route">)"},
            .write = [](const ExportJob& job) {
                writeKml(job.timeline, job.globe, {[&](std::string_view text) { job.file.write(text); }});
            }};
}

} // namespace defilade
