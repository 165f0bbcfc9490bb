#include "core/interop/cot/cot.h"

#include "core/base/hash.h"
#include "core/files/quoting.h"
#include "core/interop/msdl/symbol_code.h"
#include "core/interop/shade.h"

#include <fmt/format.h>

#include <numbers>

namespace defilade::cot {
namespace {

/// A message must fit in a datagram.
constexpr std::size_t mostPoints = 250;

// As 0xAARRGGBB.
constexpr std::uint32_t dangerColour = 0xFFFF3020;
constexpr std::uint32_t graphicColour = 0xFF7B1FA2;

std::string uidOf(const Writer& writer, std::string_view kind, std::string_view name) {
    return fmt::format("defilade-{}-{}", kind,
                       formatHash(Hash().add(writer.scenario.name).add(name).value()));
}

std::string event(const Writer& writer, const std::string& uid, std::string_view type, Degrees place,
                  std::string_view detail) {
    return fmt::format(
        R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?>)"
        R"(<event version="2.0" uid="{0}" type="{1}" how="m-s" opex="e-Defilade" time="{2}" start="{2}" stale="{3}">)"
        R"(<point lat="{4:.7f}" lon="{5:.7f}" hae="9999999.0" ce="9999999.0" le="9999999.0"/><detail>{6}</detail></event>)",
        uid, type, writer.now.iso(), writer.stale.iso(), place.latitude, place.longitude, detail);
}

// No TAK program shows the event's own mark of an exercise, so the label has one too.
Message named(const Writer& writer, const std::string& uid, std::string_view type, Point place,
              std::string_view label, std::string_view detail, std::string_view remark = {}) {
    return {uid, event(writer, uid, type, writer.globe.degreesOf(place),
                       fmt::format(R"(<contact callsign="EX {}"/><remarks>EXERCISE. {}{}{}</remarks>{}{})",
                                   escaped(label), escaped(writer.scenario.name), remark.empty() ? "" : ": ",
                                   escaped(remark), detail, writer.kept ? "<archive/>" : ""))};
}

std::string pointOf(const Writer& writer, Point place) {
    const Degrees degrees = writer.globe.degreesOf(place);
    return fmt::format("{:.7f},{:.7f}", degrees.latitude, degrees.longitude);
}

std::string stroke(std::uint32_t colour, bool filled) {
    return fmt::format(R"(<strokeColor value="{}"/><strokeWeight value="3.0"/><fillColor value="{}"/>)",
                       static_cast<std::int32_t>(colour), filled ? (colour & 0xFFFFFFU) | 0x50000000U : 0U);
}

/// It is an area if it ends where it began.
Message drawing(const Writer& writer, const std::string& uid, std::string_view label, const Polyline& points,
                std::uint32_t colour, bool filled, std::string_view remark) {
    std::string detail;
    for (const Point point : simplifiedTo(points, mostPoints)) {
        detail += fmt::format(R"(<link point="{}"/>)", pointOf(writer, point));
    }
    return named(writer, uid, "u-d-f", boundsOf(points).centre(), label, detail + stroke(colour, filled),
                 remark);
}

Message dangerArea(const Writer& writer, const Hazard& hazard) {
    const std::string uid = uidOf(writer, "danger", hazard.id.text);
    if (!hazard.polygon.empty()) {
        Polyline ring = hazard.polygon;
        ring.push_back(ring.front());
        return drawing(writer, uid, hazard.id.text, ring, dangerColour, true, "danger area");
    }
    return named(writer, uid, "u-d-c-c", hazard.centre(), hazard.id.text,
                 fmt::format(R"(<shape><ellipse major="{0}" minor="{0}" angle="360"/></shape>{1})",
                             hazard.radius, stroke(dangerColour, true)),
                 "danger area");
}

std::uint32_t colourOfUnit(const Writer& writer, const Unit& unit) {
    const auto [red, green, blue] = shadeOf(writer.scenario.affiliationOf(unit.side));
    return 0xFF000000U + static_cast<std::uint32_t>((red * 256 + green) * 256 + blue);
}

} // namespace

Message Writer::unit(const Unit& unit, const Pose& pose, double speed, std::string_view remark) const {
    std::string type = fmt::format(
        "a-{}-G", std::string_view("fhnu").at(static_cast<std::size_t>(scenario.affiliationOf(unit.side))));
    for (const char letter : symbolCodeOf(unit).substr(4, 6)) {
        if (letter != '-') {
            type += {'-', letter};
        }
    }
    // From true north, and not that of the grid.
    const Degrees here = globe.degreesOf(pose.position);
    const Degrees ahead = globe.degreesOf(pose.position + pose.facing);
    const double course =
        bearingOf({(ahead.longitude - here.longitude) * std::cos(here.latitude * std::numbers::pi / 180),
                   ahead.latitude - here.latitude});
    return named(*this, uidOf(*this, "unit", unit.id.text), type, pose.position, unit.id.text,
                 fmt::format(R"(<track course="{:.1f}" speed="{:.2f}"/>)", course, speed), remark);
}

Message Writer::route(const std::string& name, const Unit& unit, const Polyline& points) const {
    const std::string uid = uidOf(*this, "route", name);
    const Polyline turns = simplifiedTo(points, mostPoints);
    std::string detail;
    for (std::size_t i = 0; i < turns.size(); ++i) {
        const char* end = i == 0 ? "SP" : "TGT";
        const bool checkpoint = i == 0 || i + 1 == turns.size();
        detail += fmt::format(
            R"(<link uid="{}-{}" callsign="{}" type="{}" point="{}" remarks="" relation="c"/>)", uid, i,
            checkpoint ? end : "", checkpoint ? "b-m-p-w" : "b-m-p-c", pointOf(*this, turns[i]));
    }
    const bool walks = unit.platform == Platform::Foot;
    detail += fmt::format(
        R"(<link_attr planningmethod="Infil" color="{}" method="{}" prefix="CP" type="{}" stroke="3" )"
        R"(direction="Infil" routetype="Primary" order="Ascending Check Points"/>)",
        static_cast<std::int32_t>(colourOfUnit(*this, unit)), walks ? "Walking" : "Driving",
        walks ? "On Foot" : "Vehicle");
    return named(*this, uid, "b-m-r", turns.front(), name, detail + stroke(colourOfUnit(*this, unit), false),
                 "planned route");
}

Message Writer::track(const Unit& unit, const Polyline& points, std::string_view outcome) const {
    return drawing(*this, uidOf(*this, "track", unit.id.text), unit.id.text + ", track", points,
                   colourOfUnit(*this, unit), false, fmt::format("where it went. At the end: {}", outcome));
}

std::vector<Message> Writer::markings(std::optional<Side> side) const {
    std::vector<Message> all;
    for (const Hazard& hazard : scenario.hazards) {
        if (hazard.isBriefedTo(side)) {
            all.push_back(dangerArea(*this, hazard));
        }
    }
    for (const Graphic& graphic : scenario.graphics) {
        if (!graphic.isBriefedTo(side)) {
            continue;
        }
        const std::string uid = uidOf(*this, "graphic", graphic.id.text);
        const bool noGo = graphic.kind == GraphicKind::NoGo;
        all.push_back(graphic.isLettering()
                          ? named(*this, uid, "b-m-p-s-m", graphic.points.front(), graphic.caption(), "")
                          : drawing(*this, uid, graphic.caption(), graphic.edge(), graphicColour, noGo,
                                    noGo ? "no-go area" : ""));
    }
    return all;
}

Message Writer::removal(const std::string& uid) const {
    return {uid + "-gone",
            event(*this, uid + "-gone", "t-x-d-d", globe.degreesOf(scenario.terrain.grid.bounds().centre()),
                  fmt::format(R"(<link uid="{}" relation="none" type="none"/><__forcedelete/>)", uid))};
}

} // namespace defilade::cot
