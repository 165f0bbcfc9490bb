#include "core/io/export/encoders.h"
#include "core/io/quoting.h"

#include <fmt/format.h>

namespace defilade {
namespace {

std::string kmlPlacesOf(const Polyline& points, const Globe& globe) {
    std::string list;
    for (const Point point : points) {
        const Degrees degrees = globe.degreesOf(point);
        list += fmt::format("{}{:.8f},{:.8f}", list.empty() ? "" : " ", degrees.longitude, degrees.latitude);
    }
    return "<coordinates>" + list + "</coordinates>";
}

/// KML has its colours backwards.
std::string kmlStyle(std::string_view id, Side side, int width, double scale) {
    const auto [red, green, blue] = shadeOf(side);
    return fmt::format("<Style id=\"{0}\"><IconStyle><color>ff{1}</color><scale>{3}</scale></IconStyle>"
                       "<LabelStyle><scale>{3}</scale></LabelStyle><LineStyle><color>ff{1}</"
                       "color><width>{2}</width></LineStyle>"
                       "<PolyStyle><color>50{1}</color></PolyStyle></Style>\n",
                       id, fmt::format("{:02x}{:02x}{:02x}", blue, green, red), width, scale);
}

std::string placemark(std::string_view name, std::string_view time, std::string_view style,
                      std::string_view shape) {
    return fmt::format("<Placemark><name>{}</name>{}<styleUrl>#{}</styleUrl>{}</Placemark>\n", escaped(name),
                       time, style, shape);
}

std::string kmlTrackOf(const Chronicle& chronicle, const Chronicle::Life& life, const Globe& globe) {
    std::string whens;
    std::string places;
    for (const Pose& pose : Chronicle::trackOf(life)) {
        const Degrees degrees = globe.degreesOf(pose.position);
        whens += fmt::format("<when>{}</when>\n", chronicle.instantOf(pose.tick).iso());
        places +=
            fmt::format("<gx:coord>{:.8f} {:.8f} {:.2f}</gx:coord>\n", degrees.longitude, degrees.latitude,
                        chronicle.recording->scenarioAt(pose.tick).terrain.heightAt(pose.position));
    }
    return "<gx:Track>\n" + whens + places + "</gx:Track>";
}

} // namespace

// No description is written, as viewers take those for HTML.
std::string encodeKml(const Chronicle& chronicle, const Globe& globe, const Advance& advance) {
    const auto during = [&](Tick from, Tick until) {
        return fmt::format("<TimeSpan><begin>{}</begin><end>{}</end></TimeSpan>",
                           chronicle.instantOf(from).iso(), chronicle.instantOf(until).iso());
    };
    std::string styles = kmlStyle("danger", Side::Red, 2, 1) + kmlStyle("event", Side::Neutral, 1, 0.6);
    for (const Side side : {Side::Blue, Side::Red, Side::Neutral}) {
        styles +=
            kmlStyle(nameOf(side), side, 3, 1) + kmlStyle(fmt::format("{}-route", nameOf(side)), side, 1, 1);
    }
    std::array<std::string, 4> folders;
    for (const Chronicle::Life& life : chronicle.lives) {
        advance(static_cast<double>(&life - chronicle.lives.data()) /
                static_cast<double>(chronicle.lives.size()));
        folders[0] +=
            placemark(life.unit->id.text, "", nameOf(life.unit->side), kmlTrackOf(chronicle, life, globe));
        const std::vector<RouteNote>& routes = life.record->routes;
        for (std::size_t i = 0; i < routes.size(); ++i) {
            if (routes[i].points.size() > 1 && !routes[i].errand) {
                folders[1] +=
                    placemark(life.unit->id.text,
                              during(routes[i].tick, i + 1 < routes.size() ? routes[i + 1].tick : life.until),
                              fmt::format("{}-route", nameOf(life.unit->side)),
                              "<LineString><tessellate>1</tessellate>" +
                                  kmlPlacesOf(routes[i].points, globe) + "</LineString>");
            }
        }
    }
    for (const Event& event : chronicle.recording->events) {
        folders[2] += placemark(
            event.text,
            fmt::format("<TimeStamp><when>{}</when></TimeStamp>", chronicle.instantOf(event.tick).iso()),
            "event",
            event.unit.text.empty() ? "" : "<Point>" + kmlPlacesOf({event.place}, globe) + "</Point>");
    }
    for (const Chronicle::Area& area : chronicle.areas) {
        folders[3] += placemark(area.hazard->id.text, during(area.from, area.until), "danger",
                                "<Polygon><outerBoundaryIs><LinearRing>" + kmlPlacesOf(area.ring, globe) +
                                    "</LinearRing></outerBoundaryIs></Polygon>");
    }
    std::string text =
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<kml xmlns=\"http://www.opengis.net/kml/2.2\" xmlns:gx=\"http://www.google.com/kml/ext/2.2\">\n"
        "<Document><name>" +
        escaped(chronicle.scenario().name) + "</name>\n" + styles;
    for (std::size_t i = 0; i < folders.size(); ++i) {
        text +=
            fmt::format("<Folder><name>{}</name>\n{}</Folder>\n", exportTableNames().at(i), folders.at(i));
    }
    return text + "</Document>\n</kml>\n";
}

} // namespace defilade
