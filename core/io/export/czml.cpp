#include "core/io/export/encoders.h"
#include "core/io/json.h"

#include <fmt/format.h>

namespace defilade {
namespace {

Json rgbaOf(Side side, int alpha = 255) {
    const auto [red, green, blue] = shadeOf(side);
    return {{"rgba", {red, green, blue, alpha}}};
}

Json solid(Side side, int alpha = 255) {
    return {{"solidColor", {{"color", rgbaOf(side, alpha)}}}};
}

class CzmlWriter {
public:
    CzmlWriter(const Chronicle& chronicle, const Globe& globe) : chronicle_(&chronicle), globe_(&globe) {}

    std::string text() const { return "[\n" + packets_ + "\n]\n"; }

    std::string interval(Tick from, Tick until) const {
        return chronicle_->instantOf(from).iso() + '/' + chronicle_->instantOf(until).iso();
    }

    /// Ids are numbered, as users' names need not differ from one kind of thing to another.
    void add(const std::string& kind, const std::string& name, const Json& rest) {
        Json packet{{"id", packets_.empty() ? kind : fmt::format("{}-{}", kind, ++count_)}, {"name", name}};
        packet.update(rest);
        packets_ +=
            (packets_.empty() ? "" : ",\n") + packet.dump(-1, ' ', false, Json::error_handler_t::replace);
    }

    void append(Json& list, Point place) const {
        const Degrees degrees = globe_->degreesOf(place);
        for (const double figure : {degrees.longitude, degrees.latitude}) {
            list.push_back(std::round(figure * 1e8) / 1e8);
        }
        list.push_back(std::round(chronicle_->scenario().terrain.heightAt(place) * 100) / 100);
    }

    Json placesOf(const Polyline& points) const {
        Json list = Json::array();
        std::ranges::for_each(points, [&](Point place) { append(list, place); });
        return {{"cartographicDegrees", list}};
    }

    void addUnit(const Chronicle::Life& life) {
        const Unit& unit = *life.unit;
        const std::vector<Pose> track = Chronicle::trackOf(life);
        Json samples = Json::array();
        for (const Pose& pose : track) {
            samples.push_back(chronicle_->recording->tickLength().secondsAt(pose.tick));
            append(samples, pose.position);
        }
        add("unit", unit.id.text,
            {{"availability", interval(track.front().tick, life.until)},
             {"position", {{"epoch", chronicle_->instantOf({}).iso()}, {"cartographicDegrees", samples}}},
             {"point",
              {{"pixelSize", 10}, {"color", rgbaOf(unit.side)}, {"heightReference", "CLAMP_TO_GROUND"}}},
             {"label",
              {{"text", unit.id.text},
               {"font", "14px sans-serif"},
               {"pixelOffset", {{"cartesian2", {0, -18}}}},
               {"heightReference", "CLAMP_TO_GROUND"}}}});
        const std::vector<RouteNote>& routes = life.record->routes;
        for (std::size_t i = 0; i < routes.size(); ++i) {
            if (routes[i].points.size() > 1 && !routes[i].errand) {
                add("route", unit.id.text,
                    {{"availability",
                      interval(routes[i].tick, i + 1 < routes.size() ? routes[i + 1].tick : life.until)},
                     {"polyline",
                      {{"positions", placesOf(routes[i].points)},
                       {"width", 2},
                       {"material", solid(unit.side)},
                       {"clampToGround", true}}}});
            }
        }
    }

private:
    const Chronicle* chronicle_;
    const Globe* globe_;
    std::string packets_;
    int count_ = 0;
};

} // namespace

// No description is written, as viewers take those for HTML.
std::string encodeCzml(const Chronicle& chronicle, const Globe& globe, const Advance& advance) {
    const Recording& recording = *chronicle.recording;
    CzmlWriter writer(chronicle, globe);
    writer.add("document", chronicle.scenario().name,
               {{"version", "1.0"},
                {"clock",
                 {{"interval", writer.interval({}, recording.end())},
                  {"currentTime", chronicle.instantOf({}).iso()},
                  {"range", "CLAMPED"}}}});
    for (const Chronicle::Life& life : chronicle.lives) {
        advance(static_cast<double>(&life - chronicle.lives.data()) /
                static_cast<double>(chronicle.lives.size()));
        writer.addUnit(life);
    }
    for (const Event& event : recording.events) {
        if (!event.unit.text.empty()) {
            writer.add("event", event.text,
                       {{"availability",
                         writer.interval(event.tick, event.tick + recording.tickLength().ticksIn(5))},
                        {"position", writer.placesOf({event.place})},
                        {"point", {{"pixelSize", 6}, {"heightReference", "CLAMP_TO_GROUND"}}}});
        }
    }
    for (const Chronicle::Area& area : chronicle.areas) {
        writer.add("danger-area", area.hazard->id.text,
                   {{"availability", writer.interval(area.from, area.until)},
                    {"polygon",
                     {{"positions", writer.placesOf({area.ring.begin(), area.ring.end() - 1})},
                      {"material", solid(Side::Red, 80)}}}});
    }
    return writer.text();
}

} // namespace defilade
