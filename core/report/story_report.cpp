#include "core/report/story_report.h"

#include "core/analysis/episodes.h"
#include "core/base/text.h"
#include "core/files/json.h"
#include "core/gis/place_names.h"
#include "core/record/frame.h"
#include "core/record/moments.h"

#include <fmt/format.h>

#include <ranges>
#include <set>

namespace defilade {

/// The text of resources/player/player.js.
std::string_view playerScript();

namespace {

Json entriesAsJson(const std::vector<Story::Entry>& entries, const Recording& run) {
    Json list = Json::array();
    for (const Story::Entry& entry : entries) {
        const Event& event = entry.event;
        list.push_back({{"time_s", run.tickLength().secondsAt(event.tick)},
                        {"kind", nameOf(event.kind)},
                        {"unit", event.unit.text},
                        {"other", event.other.text},
                        {"units", entry.units},
                        {"position", {event.place.x, event.place.y}},
                        {"text", entry.text}});
    }
    return list;
}

/// A page counts in metres to the right of the whole map's top left corner, and down from it.
class PageSpace {
public:
    explicit PageSpace(const Box& whole) : corner_{whole.low.x, whole.high.y} {}

    Point of(Point place) const {
        return {std::round(10 * (place.x - corner_.x)) / 10, std::round(10 * (corner_.y - place.y)) / 10};
    }

    Json of(const Box& box) const {
        const Point corner = of(Point{box.low.x, box.high.y});
        return {corner.x, corner.y, box.width(), box.height()};
    }

private:
    Point corner_;
};

/// Seconds, x and y, as one list, without the poses that are within `tolerance` of where even movement
/// between their neighbours would put the unit.
Json trackAsJson(const std::vector<Pose>& poses, TickLength tick, const PageSpace& space, double tolerance) {
    constexpr std::size_t longestStride = 200;
    const auto isEven = [&](std::size_t from, std::size_t to) {
        const auto ticks = static_cast<double>((poses[to].tick - poses[from].tick).count);
        return std::all_of(&poses[from + 1], &poses[to], [&](const Pose& pose) {
            const double share = static_cast<double>((pose.tick - poses[from].tick).count) / ticks;
            return distance(pose.position, between(poses[from].position, poses[to].position, share)) <=
                   tolerance;
        });
    };
    Json track = Json::array();
    for (std::size_t from = 0; from < poses.size();) {
        const Point place = space.of(poses[from].position);
        for (const double figure : {tick.secondsAt(poses[from].tick), place.x, place.y}) {
            track.push_back(figure);
        }
        std::size_t to = from + 1;
        while (to + 1 < poses.size() && to - from < longestStride && isEven(from, to + 1)) {
            ++to;
        }
        from = to;
    }
    return track;
}

/// Each change in what its label says, whom it follows, and whether it is drawn.
Json statesAsJson(const Unit& unit, const UnitRecord& record, TickLength tick) {
    constexpr std::array outcomes{"",       "through", "no route",     "casualty",
                                  "caught", "gave up", "rules failed", "killed"};
    Json states = Json::array();
    Json former;
    for (const Status& status : record.statuses) {
        const bool seized = !status.heldBy.text.empty() && status.outcome == Outcome::Active;
        Json state{
            {"says", seized ? "being arrested" : outcomes.at(static_cast<std::size_t>(status.outcome))},
            {"out", outOfAction(status.outcome)},
            {"hidden", !status.aboard.text.empty()}};
        if (unit.isMissing() && (status.outcome == Outcome::Caught || !status.heldBy.text.empty())) {
            state["says"] = "rescued";
        }
        if (state != former) {
            former = state;
            state["from"] = tick.secondsAt(status.tick);
            states.push_back(std::move(state));
        }
    }
    return states;
}

Json playbackAsJson(const Recording& run, const Playback& playback) {
    const TickLength tick = run.tickLength();
    const PageSpace space(playback.whole.area);
    Json data{{"start", run.clockAt({}).seconds},
              {"end", tick.secondsAt(run.end())},
              {"slow", contactSpeed},
              {"area", space.of(playback.whole.area)},
              {"map", playback.whole.jpeg},
              {"units", Json::array()},
              {"episodes", Json::array()},
              {"captions", Json::array()}};
    Names symbols;
    for (const Participant& one : participantsOf(run)) {
        const Unit& unit = *one.unit;
        if (!playback.symbols.contains(unit.id)) {
            continue;
        }
        Json states = statesAsJson(unit, *one.record, tick);
        if (one.removedAt) {
            states.push_back(
                {{"says", ""}, {"out", true}, {"hidden", true}, {"from", tick.secondsAt(*one.removedAt)}});
        }
        const std::string& symbol = playback.symbols.at(unit.id);
        const auto kind = std::ranges::find(symbols, symbol) - symbols.begin();
        if (kind == std::ssize(symbols)) {
            symbols.push_back(symbol);
        }
        data["units"].push_back({{"name", unit.id.text},
                                 {"group", one.scenario->groupOf(unit.id).text},
                                 {"symbol", kind},
                                 {"colour", playback.colours.at(unit.id)},
                                 {"track", trackAsJson(one.record->poses, tick, space,
                                                       std::max(0.3, playback.whole.area.width() / 1e4))},
                                 {"states", std::move(states)}});
    }
    data["symbols"] = symbols;
    for (const Episode& episode : episodesIn(run)) {
        Json entry{{"from", tick.secondsAt(episode.from)},
                   {"to", tick.secondsAt(episode.to)},
                   {"area", space.of(episode.area)}};
        if (const std::size_t i = data["episodes"].size(); i < playback.closeUps.size()) {
            entry["map"] = playback.closeUps[i].jpeg;
            entry["area"] = space.of(playback.closeUps[i].area);
        }
        data["episodes"].push_back(std::move(entry));
    }
    for (const Event& event : run.events) {
        if (isWorthACaption(event, run.scenarioAt(event.tick))) {
            data["captions"].push_back({{"from", tick.secondsAt(event.tick)}, {"text", event.text}});
        }
    }
    return data;
}

} // namespace

std::vector<Participant> participantsOf(const Recording& run) {
    std::vector<Participant> all;
    std::set<UnitId> listed;
    std::optional<Tick> next;
    for (const Order& order : std::views::reverse(run.orders)) {
        for (std::size_t i = 0; i < order.records.size(); ++i) {
            const UnitRecord* record =
                listed.insert(order.records[i]).second ? run.find(order.records[i]) : nullptr;
            if (record != nullptr) {
                all.push_back({order.scenario.get(), &order.scenario->units[i], record, next});
            }
        }
        next = order.tick;
    }
    return all;
}

std::string storyReport(const Story& story, const Recording& run, const Path& output) {
    return formatJson({{"headline", story.headline},
                       {"fates", entriesAsJson(story.fates, run)},
                       {"moments", entriesAsJson(story.moments, run)},
                       {"output", output.empty() ? Json() : Json(output.string())}});
}

std::string storyInWords(const Story& story, const Recording& run) {
    const Scenario& scenario = run.scenarioAt(run.end());
    const Locator locator(scenario.terrain);
    std::string words = story.headline + '\n';
    for (const auto& [heading, entries] :
         {std::pair{"How it ended", &story.fates}, {"What decided it", &story.moments}}) {
        if (!entries->empty()) {
            words += fmt::format("\n{}\n", heading);
        }
        for (const Story::Entry& entry : *entries) {
            words += fmt::format("  {}  {}  ({})\n", momentOf(run, entry.event.tick), entry.text,
                                 describePlace(entry.event.place, scenario, locator));
        }
    }
    return words;
}

std::string playerHtml(const Recording& run, const Playback& playback) {
    // With no "<" in it, nobody's text can end the element.
    return fmt::format(
        R"(<div id="player"><noscript>This browser runs no scripts, so it cannot play the run.</noscript></div>
<script type="application/json" id="run">{}</script>
<script>{}</script>
)",
        replaceAll(playbackAsJson(run, playback).dump(), "<", "\\u003c"), playerScript());
}

} // namespace defilade
