#include "core/analysis/story.h"

#include "core/analysis/key_moments.h"
#include "core/base/clock.h"
#include "core/base/text.h"
#include "core/plans/command_kind.h"
#include "core/record/frame.h"

#include <fmt/format.h>

#include <map>
#include <ranges>
#include <set>

namespace defilade {
namespace {

using Events = std::vector<const Event*>;

struct FateKind {
    Outcome outcome;
    EventKind event;
    const char* ofOne;
    const char* ofSeveral;
};

constexpr std::array fateKinds{
    FateKind{Outcome::Arrived, EventKind::Arrived, "got through", "got through"},
    FateKind{Outcome::Caught, EventKind::Caught, "was caught", "were caught"},
    FateKind{Outcome::Killed, EventKind::Killed, "was killed", "were killed"},
    FateKind{Outcome::Stopped, EventKind::Stopped, "was a casualty", "were casualties"},
    FateKind{Outcome::GaveUp, EventKind::GaveUp, "gave up", "gave up"},
    FateKind{Outcome::NoRoute, EventKind::NoRoute, "found no way", "found no way"},
    FateKind{Outcome::RuleError, EventKind::RuleError, "had faulty rules", "had faulty rules"}};

constexpr FateKind rescue{Outcome::Caught, EventKind::Caught, "was rescued", "were rescued"};

constexpr FateKind endOfSearch{Outcome::Arrived, EventKind::Arrived, "arrived", "arrived"};

bool isSearch(const Scenario& scenario) {
    return std::ranges::any_of(scenario.units, &Unit::isMissing);
}

/// One who reaches a goal that it then holds has arrived too.
EventKind endingOf(const Event& event) {
    return event.kind == EventKind::Waypoint && event.number == 0 ? EventKind::Arrived : event.kind;
}

const FateKind& fateKindOf(const Event& event, const Scenario& scenario) {
    if (event.kind == EventKind::Caught && scenario.find(event.unit)->isMissing()) {
        return rescue;
    }
    if (endingOf(event) == EventKind::Arrived && isSearch(scenario)) {
        return endOfSearch;
    }
    return *std::ranges::find(fateKinds, endingOf(event), &FateKind::event);
}

/// For each unit whose run is over, the event that ended it.
Events endsOf(const Events& events, const Frame& last) {
    Events ends;
    std::set<UnitId> ended;
    for (const Event* event : std::views::reverse(events)) {
        const auto* kind = std::ranges::find(fateKinds, endingOf(*event), &FateKind::event);
        const UnitFrame* unit = kind != fateKinds.end() ? last.find(event->unit) : nullptr;
        if (unit != nullptr && unit->status->outcome == kind->outcome && ended.insert(event->unit).second) {
            ends.push_back(event);
        }
    }
    std::ranges::reverse(ends);
    return ends;
}

std::string fateInWords(const Events& alike, const Scenario& scenario) {
    const Event& first = *alike.front();
    const FateKind& kind = fateKindOf(first, scenario);
    const UnitId group = scenario.groupOf(first.unit);
    const bool leads = first.unit == group && !scenario.followersOf(*scenario.find(group)).empty();
    std::string words = (leads ? "The leader of " : "") + first.unit.text + ' ' + kind.ofOne;
    if (alike.size() > 1) {
        const bool all = alike.size() == scenario.followersOf(*scenario.find(group)).size() + 1;
        words = fmt::format("{}{} of {} {}", all ? "All " : "", alike.size(), group.text, kind.ofSeveral);
    }
    if (first.kind == EventKind::Stopped) {
        words += " of " + first.subject;
    } else if (!first.other.text.empty()) {
        words += " by " + (alike.size() > 1 ? scenario.groupOf(first.other) : first.other).text;
    }
    if (const double span = TickLength{scenario.tick}.secondsAt(alike.back()->tick - first.tick);
        span >= 60) {
        words += ", within " + formatSpan(60 * std::ceil(span / 60)) + " of each other";
    }
    return words + '.';
}

/// Those of one group who met the same end at much the same time and place share an entry, timed by the last.
std::vector<Story::Entry> fatesOf(const Events& ends, const Recording& run) {
    const Scenario& scenario = run.scenarioAt(run.end());
    const Tick together = run.tickLength().ticksIn(600);
    constexpr double samePlace = 300; // Metres.
    std::map<std::tuple<UnitId, EventKind, UnitId, std::string>, std::size_t> latest;
    std::vector<Events> batches;
    for (const Event* end : ends) {
        const auto [entry, added] = latest.try_emplace(
            {scenario.groupOf(end->unit), endingOf(*end), scenario.groupOf(end->other), end->subject});
        const auto isApartFrom = [&](const Event& first) {
            return end->tick - first.tick > together || distance(end->place, first.place) > samePlace;
        };
        if (added || isApartFrom(*batches[entry->second].front())) {
            entry->second = batches.size();
            batches.emplace_back();
        }
        batches[entry->second].push_back(end);
    }
    std::vector<Story::Entry> fates;
    std::ranges::transform(batches, std::back_inserter(fates), [&](const Events& alike) {
        return Story::Entry{*alike.back(), fateInWords(alike, scenario), alike.size()};
    });
    return fates;
}

/// Of the last order that it was given by hand, if that holds it.
std::optional<Progress> progressOfOrder(const Unit& unit, const Frame& last) {
    const Command* order = orderByHandTo(*last.scenario, unit, last.seconds);
    return order != nullptr ? std::optional(last.progressOf(order->id)) : std::nullopt;
}

/// True if, with that, someone has got to where they were last sent by hand.
bool endsARedirection(const Event& done, const Frame& last) {
    return last.progressOf(CommandId{done.subject}) == Progress::Succeeded &&
           std::ranges::any_of(last.scenario->units, [&](const Unit& unit) {
               const Command* move = redirectionOf(*last.scenario, unit);
               return move != nullptr && move->id.text == done.subject;
           });
}

/// As in "did as ordered", of one who has met none of the fateKinds; empty if there is nothing to tell.
std::string standingOf(const Unit& unit, const Frame& last, bool several) {
    const std::optional<Progress> order = progressOfOrder(unit, last);
    const std::string is = several ? "are" : "is";
    if (order == Progress::Succeeded || order == Progress::Failed) {
        return order == Progress::Succeeded ? "did as ordered" : "could not do as ordered";
    }
    if (unit.isMissing()) {
        return is + " still missing";
    }
    return last.scenario->leaderOf(unit).goal && !unit.armed() && !isSearch(*last.scenario)
               ? is + " still on the way"
               : "";
}

/// As in "Of 5 (Deserters), 3 got through and 2 were caught."; empty if it has nothing to tell.
std::string tallyOf(Side side, const Events& ends, const Frame& last) {
    const Scenario& scenario = *last.scenario;
    std::size_t all = 0;
    std::map<std::string, std::vector<const Unit*>> standings;
    std::size_t stranded = 0; // Those who follow one with no route, and so have no event of their own.
    for (const UnitFrame& unit : last.units) {
        if (unit.unit->side != side) {
            continue;
        }
        ++all;
        const Unit& leader = scenario.leaderOf(*unit.unit);
        const auto hasEnded = [&](const UnitId& id) {
            return std::ranges::count(ends, id, &Event::unit) > 0;
        };
        if (!hasEnded(unit.unit->id) && hasEnded(leader.id) &&
            last.find(leader.id)->status->outcome == Outcome::NoRoute) {
            ++stranded;
        } else if (unit.status->outcome == Outcome::Active) {
            standings[standingOf(*unit.unit, last, true)].push_back(unit.unit);
        }
    }
    Names parts;
    const auto tell = [&](const FateKind& kind) {
        auto count = std::ranges::count_if(ends, [&](const Event* end) {
            return &fateKindOf(*end, scenario) == &kind && scenario.find(end->unit)->side == side;
        });
        if (kind.outcome == Outcome::NoRoute) {
            count += static_cast<std::ptrdiff_t>(stranded);
        }
        // A villager's errand is no result, unless there is nobody else.
        const bool errand =
            side == Side::Neutral && kind.outcome == Outcome::Arrived && all < last.units.size();
        if (count > 0 && !errand) {
            parts.push_back(fmt::format("{} of {} {}", count, all, count == 1 ? kind.ofOne : kind.ofSeveral));
        }
    };
    tell(rescue);
    std::ranges::for_each(fateKinds, tell);
    standings.erase("");
    // The others have not disobeyed.
    const auto ordered = std::ranges::count_if(last.units, [&](const UnitFrame& unit) {
        return unit.unit->side == side && progressOfOrder(*unit.unit, last).has_value();
    });
    for (const auto& [words, units] : std::views::reverse(standings)) {
        parts.push_back(fmt::format("{} of {} {}", units.size(),
                                    words.ends_with("as ordered") ? static_cast<std::size_t>(ordered) : all,
                                    standingOf(*units.front(), last, units.size() > 1)));
    }
    return parts.empty() ? "" : fmt::format("{}: {}. ", scenario.titleOf(side), listOf(parts, "and"));
}

std::string headlineOf(const Events& events, const Events& ends, const Frame& last, bool whole) {
    std::string words;
    std::string earlier; // Plans that were over long before the run was.
    const std::optional<EventKind> verdict = verdictAfter(last.events);
    // To have got through without a shot is no draw.
    const auto arrived = [](const Event* end) { return endingOf(*end) == EventKind::Arrived; };
    const bool slippedBy = verdict == EventKind::Drawn && std::ranges::any_of(ends, arrived) &&
                           std::ranges::count(events, EventKind::OpenedFire, &Event::kind) == 0;
    std::set<std::pair<EventKind, std::string>> told;
    for (const Event* event : std::views::reverse(events)) {
        const bool ending = (event->kind == verdict && !slippedBy) ||
                            (event->kind == EventKind::PlanSucceeded && !isSearch(*last.scenario)) ||
                            event->kind == EventKind::PlanFailed ||
                            (event->kind == EventKind::TimeUp && event->tick == last.tick);
        if (ending && told.emplace(event->kind, event->subject).second) {
            if (event->kind == verdict || isStillNews(*event, last)) {
                words.insert(0, event->text + ' ');
            } else if (const std::optional<Side> side = last.scenario->sideOf(PlanId{event->subject})) {
                earlier.insert(0, last.scenario->titleOf(*side) + ": " + event->text + ' ');
            }
        }
    }
    for (const Side side : {Side::Blue, Side::Red, Side::Neutral}) {
        const bool known = whole || std::ranges::any_of(ends, [&](const Event* end) {
                               return last.scenario->find(end->unit)->side == side;
                           });
        words += known ? tallyOf(side, ends, last) : "";
    }
    words += earlier;
    return words.empty() ? "Nobody has got through, or been caught or lost." : std::string(trimmed(words));
}

} // namespace

bool isStillNews(const Event& event, const Frame& frame) {
    constexpr double fresh = 300;
    return TickLength{frame.scenario->tick}.secondsAt(frame.tick - event.tick) <= fresh;
}

bool isWorthACaption(const Event& event, const Scenario& scenario) {
    const Command* order =
        event.kind == EventKind::CommandBegun ? scenario.find(CommandId{event.subject}) : nullptr;
    return (order != nullptr && order->byHand()) || importanceOf(event) >= 3 ||
           std::ranges::count(fateKinds, event.kind, &FateKind::event) > 0 || isVerdict(event.kind);
}

bool knownTo(Side side, const Event& event, const Scenario& scenario) {
    const Unit* unit = scenario.find(event.unit);
    if (unit == nullptr) {
        return event.kind == EventKind::Edited || (isVerdict(event.kind) && event.kind != EventKind::Drawn);
    }
    // Being seen is filed under whoever is seen, who does not know of it.
    return (unit->side == side) != (event.kind == EventKind::Detected) || event.kind == EventKind::Killed;
}

Story storyOf(const Recording& run, const std::function<bool(const Event&)>& counts) {
    Events events;
    for (const Event& event : run.events) {
        if (!counts || counts(event)) {
            events.push_back(&event);
        }
    }
    const Frame last = frameAt(run, run.end());
    const Events ends = endsOf(events, last);
    std::vector<Story::Entry> fates = fatesOf(ends, run);
    for (const Event* event : events) {
        if (event->kind == EventKind::CommandDone && endsARedirection(*event, last)) {
            fates.push_back({*event, event->text, 0});
        }
    }
    std::ranges::stable_sort(fates, {}, [](const Story::Entry& fate) { return fate.event.tick; });
    std::vector<Story::Entry> moments;
    for (const Event* event : keyMomentsOf(events, run)) {
        moments.push_back({*event, event->text});
    }
    return {headlineOf(events, ends, last, !counts), std::move(fates), std::move(moments)};
}

Box theatreOf(const Recording& run) {
    const Scenario& scenario = *run.orders.front().scenario;
    const Grid& grid = scenario.terrain.grid;
    Polyline places;
    for (const UnitRecord& unit : run.units) {
        std::ranges::transform(unit.poses, std::back_inserter(places), &Pose::position);
    }
    for (const Unit& unit : scenario.units) {
        std::ranges::copy(unit.itinerary(), std::back_inserter(places));
    }
    if (places.empty()) {
        return grid.bounds();
    }
    const Box used = boundsOf(places);
    const Box wide = used.grown(std::max(10 * grid.cellSize, 0.05 * length(used.high - used.low)));
    return boundsOf(grid.clamp(wide.low), grid.clamp(wide.high));
}

Event nearestApproach(const Recording& run, Point place) {
    const Scenario& scenario = run.scenarioAt(run.end());
    Event moment{.place = place};
    double least = std::numeric_limits<double>::infinity();
    for (const Unit& unit : scenario.units) {
        const UnitRecord* record =
            scenario.plansRoutes(scenario.leaderOf(unit)) ? run.recordOfUnit(unit.id, run.end()) : nullptr;
        if (record == nullptr) {
            continue;
        }
        for (const Pose& pose : record->poses) {
            if (distance(pose.position, place) < least) {
                least = distance(pose.position, place);
                moment = {.tick = pose.tick, .unit = unit.id, .place = pose.position};
            }
        }
    }
    return moment;
}

} // namespace defilade
