#include "core/export/format.h"
#include "core/files/files.h"
#include "core/files/json.h"
#include "core/interop/shade.h"

#include <fmt/format.h>

namespace defilade {
namespace {

Json rgbaOf(Affiliation affiliation, int alpha = 255) {
    const auto [red, green, blue] = shadeOf(affiliation);
    return {{"rgba", {red, green, blue, alpha}}};
}

Json solid(Affiliation affiliation, int alpha = 255) {
    return {{"solidColor", {{"color", rgbaOf(affiliation, alpha)}}}};
}

class CzmlWriter {
public:
    CzmlWriter(const RunTimeline& timeline, const Globe& globe, DraftFile& file)
        : timeline_(&timeline), globe_(&globe), file_(&file) {}

    std::string interval(Tick from, Tick until) const {
        return timeline_->instantOf(from).iso() + '/' + timeline_->instantOf(until).iso();
    }

    /// Writes all of a packet but its closing brace. Ids are numbered, as users' names need not differ from
    /// one kind of thing to another.
    void begin(const std::string& kind, const std::string& name, const Json& rest) {
        Json packet{{"id", count_ == 0 ? kind : fmt::format("{}-{}", kind, count_)}, {"name", name}};
        packet.update(rest);
        std::string text = packet.dump(-1, ' ', false, Json::error_handler_t::replace);
        text.pop_back();
        file_->write((count_++ == 0 ? "[\n" : ",\n") + text);
    }

    void add(const std::string& kind, const std::string& name, const Json& rest) {
        begin(kind, name, rest);
        file_->write("}");
    }

    void append(Json& list, Point place) const {
        const Degrees degrees = globe_->degreesOf(place);
        for (const double figure : {degrees.longitude, degrees.latitude}) {
            list.push_back(std::round(figure * 1e8) / 1e8);
        }
        list.push_back(std::round(timeline_->scenario().terrain.heightAt(place) * 100) / 100);
    }

    Json placesOf(const Polyline& points) const {
        Json list = Json::array();
        std::ranges::for_each(points, [&](Point place) { append(list, place); });
        return {{"cartographicDegrees", list}};
    }

    void addUnit(const RunTimeline::UnitTrack& track) {
        const Unit& unit = *track.unit;
        const Tick first =
            track.reports.empty() ? track.record->poses.front().tick : track.reports.front()->tick;
        begin("unit", unit.id.text,
              {{"availability", interval(first, track.until)},
               {"point",
                {{"pixelSize", 10},
                 {"color", rgbaOf(timeline_->scenario().affiliationOf(unit.side))},
                 {"heightReference", "CLAMP_TO_GROUND"}}},
               {"label",
                {{"text", unit.id.text},
                 {"font", "14px sans-serif"},
                 {"pixelOffset", {{"cartesian2", {0, -18}}}},
                 {"heightReference", "CLAMP_TO_GROUND"}}}});
        file_->write(fmt::format(R"(,"position":{{"epoch":"{}","cartographicDegrees":[)",
                                 timeline_->instantOf({}).iso()));
        const char* separator = "";
        timeline_->forEachPose(track, [&](const Pose& pose) {
            const Degrees degrees = globe_->degreesOf(pose.position);
            file_->write(fmt::format("{}{:.10g},{:.8f},{:.8f},{:.2f}", separator,
                                     timeline_->recording->tickLength().secondsAt(pose.tick),
                                     degrees.longitude, degrees.latitude, timeline_->heightOf(pose)));
            separator = ",";
        });
        file_->write("]}}");
        timeline_->forEachRoute(track, [&](const RouteNote& route, Tick until) {
            if (!route.sideTrip) {
                add("route", unit.id.text,
                    {{"availability", interval(route.tick, until)},
                     {"polyline",
                      {{"positions", placesOf(route.points)},
                       {"width", 2},
                       {"material", solid(timeline_->scenario().affiliationOf(unit.side))},
                       {"clampToGround", true}}}});
            }
        });
    }

private:
    const RunTimeline* timeline_;
    const Globe* globe_;
    DraftFile* file_;
    int count_ = 0;
};

// No text of the user's goes into a description, as viewers take those for HTML.
void writeCzml(const RunTimeline& timeline, const Globe& globe, DraftFile& file) {
    const Recording& recording = *timeline.recording;
    CzmlWriter writer(timeline, globe, file);
    writer.add("document", timeline.scenario().name,
               {{"version", "1.0"},
                {"description", makersMark},
                {"clock",
                 {{"interval", writer.interval({}, recording.end())},
                  {"currentTime", timeline.instantOf({}).iso()},
                  {"range", "CLAMPED"}}}});
    for (const RunTimeline::UnitTrack& track : timeline.tracks) {

        writer.addUnit(track);
    }
    for (const Event& event : recording.events) {
        if (!event.unit.text.empty()) {
            writer.add(
                "event", event.text,
                {{"availability", writer.interval(event.tick, event.tick + recording.tickLength().ticksIn(
                                                                               RunTimeline::eventSpan))},
                 {"position", writer.placesOf({event.place})},
                 {"point", {{"pixelSize", 6}, {"heightReference", "CLAMP_TO_GROUND"}}}});
        }
    }
    for (const RunTimeline::Area& area : timeline.areas) {
        writer.add("danger-area", area.hazard->id.text,
                   {{"availability", writer.interval(area.from, area.until)},
                    {"polygon",
                     {{"positions", writer.placesOf({area.ring.begin(), area.ring.end() - 1})},
                      {"material", solid(Affiliation::Hostile, 80)}}}});
    }
    file.write("\n]\n");
}

} // namespace

ExportFormat czmlFormat() {
    return {.name = ".czml",
            .title = "CZML, for Cesium",
            .note = "Moving units, with routes, events and danger areas.",
            .signature = {"a CZML export", "[\n{\"id\":\"document\"", makersMark},
            .write = [](const ExportJob& job) { writeCzml(job.timeline, job.globe, job.file); }};
}

} // namespace defilade
