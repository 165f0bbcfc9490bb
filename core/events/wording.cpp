// The one place where events become English.
#include "core/events/wording.h"

#include "core/base/text.h"
#include "core/scenario/setting_words.h"

#include <fmt/format.h>

#include <map>

namespace defilade {
namespace {

/// Its subject goes at the braces.
std::string_view patternOf(Cause::Kind kind) {
    static const std::map<Cause::Kind, std::string_view> patterns{
        {Cause::None, ""},
        {Cause::Stated, "{}"},
        {Cause::SetOut, "it has just set out"},
        {Cause::LeftRoute, "it had left its route"},
        {Cause::LightChanged, "the light changed"},
        {Cause::WeatherChanged, "the weather changed"},
        {Cause::Hot, "it has grown hot"},
        {Cause::Cool, "it has cooled down"},
        {Cause::ContactFaded, "it is less sure where {} has got to"},
        {Cause::ContactGone, "it no longer expects {} where it last saw it"},
        {Cause::SawMove, "it saw {} move"},
        {Cause::HeardMove, "it heard {} move"},
        {Cause::Saw, "it saw {}"},
        {Cause::Heard, "it heard {}"},
        {Cause::FoundHazard, "it found the danger area {}"},
        {Cause::SetOffHazard, "it set off {}"},
        {Cause::Breach, "{} was breached"},
        {Cause::Moved, "it was moved"},
        {Cause::NewDestination, "it was given somewhere else to go"},
        {Cause::NewWeights, "its weights changed"},
        {Cause::NewSettings, "its settings changed"},
        {Cause::NewTerrain, "the terrain changed"},
        {Cause::NewHeat, "the heat changed"},
        {Cause::NewHazards, "the danger areas changed"},
        {Cause::NewZones, "its no-go areas or corridors changed"},
        {Cause::Explosion, "it heard {} go off"},
        {Cause::Blast, "it heard a blast at {}"},
        {Cause::Tools, "it heard tools at {}"},
        {Cause::WalksOn, "walks on"},
        {Cause::RunsOn, "runs on"},
        {Cause::CrawlsOn, "crawls on"},
        {Cause::CarriesOn, "carries on"},
        {Cause::Waits, "waits"},
        {Cause::MakesForCover, "makes for cover"},
        {Cause::LeavesRoute, "leaves its route"},
        {Cause::GivesUp, "gives up"},
        {Cause::Rests, "rests"},
        {Cause::KeepsStation, "keeps its place"},
        {Cause::Flees, "flees"},
        {Cause::Watches, "stops to watch {}"},
        {Cause::Pursues, "goes after {}"},
        {Cause::Intercepts, "moves to cut off {}"},
        {Cause::GivesUpChase, "gives up the chase"},
        {Cause::LooksRound, "stops and looks round"},
        {Cause::ReturnsToPost, "goes back to its post"},
        {Cause::GoesToExplosion, "goes to where it heard an explosion"},
        {Cause::GoesToTools, "goes to where it heard tools"},
        {Cause::Bounds, "bounds forward"},
        {Cause::HangsBack, "hangs back"},
        {Cause::Advances, "advances"},
        {Cause::Attacks, "attacks"},
        {Cause::Avoids, "avoids its opponents"},
        {Cause::GetsOut, "gets out"},
        {Cause::Commanded, "it is under a command"},
        {Cause::OnAlarm, "an alarm"},
        {Cause::OnContact, "contact"},
        {Cause::OnNoise, "a noise"},
        {Cause::OnCasualty, "a casualty"},
        {Cause::OnSignal, "a signal"},
        {Cause::TeamLost, "nobody in its team is left"},
        {Cause::TeamTaken, "“{}” takes its team"},
        {Cause::TimedOut, "its time-out has passed"},
        {Cause::Loop, "is in a loop that takes no time"},
        {Cause::NeverJoined, "{} waits for an arrow that will not come"},
        {Cause::NoWord, "no link carries word to the team of {}"},
        {Cause::NobodyLeft, "neither side has anyone"},

        {Cause::GotThrough, "both have got through"},
        {Cause::Stalemate, "nobody has been killed or got any farther"},
        {Cause::BlockedStalemate, "there is no way through, and nobody has been killed or got any farther"},
        {Cause::NoWayThrough, "there is no way through"},
        {Cause::NowhereToGo, "nobody has anywhere left to go"},
        {Cause::TimeUp, "the time is up"},
        {Cause::Silence, "it has been silent"},
        {Cause::ShutInByGround, "{}"},
        {Cause::ShutInByWay, "{}"},
        {Cause::ShutInBySlope, "steep ground"},
        {Cause::ShutInByBarrier, "a wall or a fence"},
        {Cause::ShutInByNoGo, "a no-go area"},
        {Cause::ToldOfOpponent, "it was told of {}"},
        {Cause::ToldOfHazard, "it was told of the danger area {}"},
        {Cause::ToldOfBreach, "it was told of a breach in {}"},
        {Cause::GoesToReport, "goes to where {} was reported"},
        {Cause::Searches, "searches outward from the last known place"},
        {Cause::GuardsCaptive, "stays with its captive"},
        {Cause::CalledOff, "is called off, as {} is accounted for"},
        {Cause::Gunfire, "it heard shots"},
        {Cause::GetsDown, "gets down, and faces {}"},
        {Cause::RunsFromFighting, "runs from the fighting"},
        {Cause::LiesLow, "lies low"},
        {Cause::Sleeps, "stops to sleep"},
        {Cause::GoesToHelp, "goes to {}"},
        {Cause::DropsOff, "stops as near as it can drive"},
        {Cause::BreaksAway, "runs off by itself"},
        {Cause::WaitsAtRally, "waits in cover for the others"},
        {Cause::ShutInByHazard, "the danger area {}"},
        {Cause::HazardSafe, "{} is no longer dangerous"},
        {Cause::HaltsAndWarns, "halts for {}, and passes the warning on"},
        {Cause::DrawsBack, "draws back to its stand-off from {}"},
        {Cause::GoesToStandOff, "goes as far as its stand-off from {}"},
        {Cause::SeesToCasualties, "halts, and sees to the casualties of {}"},
        {Cause::Losses, "too many of its team are lost"},
        {Cause::TakesHalt, "takes a halt"}};
    return patterns.at(kind);
}

std::string soundOf(const Event& event) {
    switch (event.cause.kind) {
    case Cause::Explosion:
        return event.cause.subject + " go off";
    case Cause::Blast:
        return "a blast at " + event.cause.subject;
    case Cause::Tools:
        return "tools at " + event.cause.subject;
    case Cause::Gunfire:
        return event.other.text.empty() ? "shots" : event.other.text + " fire";
    default:
        return event.other.text;
    }
}

std::string stopOf(const Event& event) {
    return event.number == 0 ? "its goal" : fmt::format("waypoint {}", event.number);
}

std::string latenessOf(const Event& event) {
    return event.late >= 1 ? ", " + formatSpan(std::floor(event.late)) + " late" : "";
}

std::string aboutWaypoint(const Event& event) {
    if (event.number == 0) {
        return fmt::format("reaches its goal{}, and holds it", latenessOf(event));
    }
    if (event.duration > 0) {
        return fmt::format("reaches {}{}, and waits for {}", stopOf(event), latenessOf(event),
                           formatSpan(event.duration));
    }
    return fmt::format("passes {}{}", stopOf(event), latenessOf(event));
}

std::string blockedPlaceOf(const Event& event, const Scenario& scenario) {
    if (!event.subject.empty()) {
        return "where it is sent";
    }
    return scenario.leaderOf(*scenario.find(event.unit)).goal ? stopOf(event)
                                                              : "the next point of its patrol";
}

std::string recommendedFor(const Event& event, const Scenario& scenario) {
    return formatDistance(scenario.find(HazardId{event.subject})->size() +
                          scenario.leaderOf(*scenario.find(event.unit)).standOff);
}

std::string aboutNews(const Event& event) {
    if (event.cause.kind == Cause::HazardSafe) {
        return fmt::format("is told by {} that {}", event.other.text, phraseFor(event.cause));
    }
    std::string what = event.cause.subject;
    if (event.cause.kind == Cause::ToldOfOpponent) {
        what += fmt::format(", seen {} ago and {} away", formatSpan(std::round(event.duration)),
                            formatDistance(event.metres));
    } else {
        what = (event.cause.kind == Cause::ToldOfHazard ? "the danger area " : "a breach in ") + what;
    }
    return fmt::format("is told by {} of {}", event.other.text, what);
}

/// What follows the unit's name.
std::string aboutUnit(const Event& event, const Scenario& scenario) {
    const std::string& other = event.other.text;
    const std::string metres = formatDistance(event.metres);
    const auto missing = [&] { return scenario.find(event.unit)->isMissing(); };
    switch (event.kind) {
    case EventKind::Sighted:
        return fmt::format("sees {}, {} away", other, metres);
    case EventKind::Detected:
        return fmt::format("is seen by {}, from {}", other, metres);
    case EventKind::Heard:
        return fmt::format("hears {}, {} away", soundOf(event), metres);
    case EventKind::HazardFound:
        return "finds the danger area " + event.subject;
    case EventKind::HazardEntered:
        return "enters the danger area " + event.subject;
    case EventKind::Delayed:
        return fmt::format("is held up by {} for {}", event.subject, formatDuration(event.duration));
    case EventKind::Stopped:
        return "is a casualty of " + event.subject;
    case EventKind::TooClose:
        return fmt::format("comes closer to {} than the recommended {}", event.subject,
                           recommendedFor(event, scenario));
    case EventKind::Replanned:
        return fmt::format("{} because {}: {} to go", event.turnedBack ? "doubles back" : "replans",
                           phraseFor(event.cause), metres);
    case EventKind::NoRoute:
        return "has no route to " + blockedPlaceOf(event, scenario) +
               (event.cause ? ": " + whyNoRoute(event.cause, event.atGoal, scenario) : "");
    case EventKind::RouteFound:
        return fmt::format("has a route again, with {} to go", metres);
    case EventKind::Waypoint:
        return aboutWaypoint(event);
    case EventKind::Arrived:
        return "arrives after " + metres + latenessOf(event);
    case EventKind::Late:
        return "misses the deadline at " + stopOf(event);
    case EventKind::Caught:
        return (missing() ? "is rescued by " : "is caught by ") + other;
    case EventKind::Told:
        return aboutNews(event);
    case EventKind::Seized:
        return missing() ? "is reached by " + other : "is held by " + other + ", who begins an arrest";
    case EventKind::LedAway:
        return "is led away by " + other;
    case EventKind::Freed:
        return "gets away from " + other;
    case EventKind::Scattered:
        return fmt::format("and the rest of its group scatter, to meet again {} away", metres);
    case EventKind::Rallied:
        return event.number > 1 ? fmt::format("leads on after the rally, with {} in all", event.number)
                                : "waits no longer, and goes on alone";
    case EventKind::Tired:
        return (event.cause.kind == Cause::Hot ? "is too hot to go on, after " : "is tired out, after ") +
               metres;
    case EventKind::Overheated:
        return "is at risk of heat injury, after " + metres;
    case EventKind::WentOff:
        return "sets off " + event.subject +
               (scenario.find(HazardId{event.subject})->isDevice() ? ", which is then spent" : "");
    case EventKind::Cleared:
        return "makes " + event.subject + " safe";
    case EventKind::OpenedFire:
        return fmt::format("opens fire on {}, from {}", other, metres);
    case EventKind::Suppressed:
        return "is suppressed";
    case EventKind::Recovered:
        return "recovers";
    case EventKind::Killed:
        return fmt::format("is killed by {}, from {}", other, metres);
    case EventKind::TookCommand:
        return other.empty() ? "takes command" : "takes command from " + other;
    case EventKind::OutOfRounds:
        return "fires its last round";
    case EventKind::RoleTaken:
        return fmt::format("takes over from {} as {}", other, event.subject);
    case EventKind::Breached:
        return "breaches " + event.subject;
    case EventKind::Mounted:
        return (event.cause.kind == Cause::GetsOut ? "gets out of " : "gets into ") + other;
    case EventKind::Joined:
        return "joins from another simulator, as " + event.subject;
    case EventKind::Left:
        return event.cause ? fmt::format("is dropped, after {} of silence", formatSpan(event.duration))
                           : "leaves";
    default:
        break;
    }
    const Unit* unit = scenario.find(event.unit);
    const bool goesOn = event.cause.kind == Cause::WalksOn || event.cause.kind == Cause::RunsOn;
    return goesOn && unit != nullptr && unit->platform != Platform::Foot ? "drives on"
                                                                         : phraseFor(event.cause);
}

std::string aboutJudgement(const Event& event, const Scenario& scenario, double seconds) {
    const bool armoured = scenario.find(event.unit)->armoured;
    return fmt::format("{}, {} at {} WBGT{}, chooses to keep {} from {}; {} is recommended.", event.unit.text,
                       event.cause.kind == Cause::Hot ? "hot" : "at ease",
                       formatTemperature(scenario.wbgtAt(seconds, armoured), scenario.heat.scale),
                       armoured ? " with its armour" : "", formatDistance(event.metres), event.subject,
                       recommendedFor(event, scenario));
}

std::string aboutVerdict(const Event& event, const Scenario& scenario) {
    if (event.kind == EventKind::Drawn) {
        return fmt::format("It is a draw, with {} blue and {} red left: {}{}.", event.left[0], event.left[1],
                           phraseFor(event.cause),
                           event.duration > 0 ? " for " + formatSpan(event.duration) : "");
    }
    const bool blue = event.kind == EventKind::BlueWon;

    return fmt::format("{} wins{}, with {} of {} left.", scenario.titleOf(blue ? Side::Blue : Side::Red),
                       event.cause.kind == Cause::GotThrough ? " by getting through" : "",
                       event.left.at(blue ? 0 : 1), event.number);
}

std::string lossesIn(const Event& event) {
    return event.left[0] > 0 ? fmt::format(", with {} of {} lost", event.left[0], event.left[1]) : "";
}

/// What follows the command's name.
std::string aboutCommand(const Event& event, const Command& command) {
    std::string why = (event.other.text.empty() ? "" : event.other.text + ' ') + phraseFor(event.cause);
    if (event.kind == EventKind::CommandBegun) {
        return event.cause ? "is ordered, on " + why : "begins";
    }
    if (event.cause.kind == Cause::TeamTaken) {
        return "is stopped, because " + why;
    }
    if (event.kind == EventKind::CommandDone) {
        return "is done" + lossesIn(event) + (event.cause ? ", but " + why : "");
    }
    if (event.cause.kind == Cause::FoundHazard) {
        return "breaks off, because " + why;
    }
    if (event.cause.kind == Cause::Loop) {
        return why;
    }
    if (event.cause.kind == Cause::TimedOut) {
        why = fmt::format("its time-out of {} has passed", formatSpan(command.timeout.value_or(0)));
    }
    return "fails" + lossesIn(event) + ", because " + why +
           (command.failsForward() ? ". With no red arrow, the plan goes on" : "");
}

/// Adds the names of the items that are in only one list, or differ.
template <class Item>
void nameChanges(const std::vector<Item>& before, const std::vector<Item>& after,
                 std::vector<std::string>& names) {
    std::map<decltype(Item::id), const Item*> gone;
    std::ranges::for_each(before, [&](const Item& item) { gone[item.id] = &item; });
    for (const Item& item : after) {
        if (const auto former = gone.extract(item.id); !former || *former.mapped() != item) {
            names.push_back(item.id.text);
        }
    }
    for (const Item& item : before) {
        if (gone.contains(item.id)) {
            names.push_back(item.id.text);
        }
    }
}

/// Only the unit with that name is compared, as there may be thousands.
std::vector<std::string> changesToUnit(const UnitId& name, const Scenario& before, const Scenario& after) {
    const Unit* old = before.find(name);
    const Unit* fresh = after.find(name);
    return old != nullptr && fresh != nullptr ? settingsChanged({.units = {*old}}, {.units = {*fresh}})
                                              : std::vector<std::string>();
}

std::vector<std::string> namesChanged(const Scenario& before, const Scenario& after) {
    std::vector<std::string> names;
    if (before.terrain.elevation != after.terrain.elevation ||
        before.terrain.ground != after.terrain.ground ||
        before.terrain.buildingHeights != after.terrain.buildingHeights || before.grounds != after.grounds) {
        names.emplace_back("the terrain");
    }
    if (before.rules != after.rules) {
        names.emplace_back("the rules");
    }
    if (before.weather != after.weather || before.heat != after.heat) {
        names.emplace_back("the weather");
    }
    if (before.overrides != after.overrides) {
        names.emplace_back("the tasks");
    }
    if (before.combat != after.combat) {
        names.emplace_back("the combat model");
    }
    forEachList([&](const auto& old, const auto& fresh) { nameChanges(old, fresh, names); }, before, after);
    return names;
}

} // namespace

std::string phraseFor(const Cause& cause) {
    return fmt::format(fmt::runtime(patternOf(cause.kind)), cause.subject);
}

Cause causeOf(const Enclosure& enclosure, const Scenario& scenario) {
    switch (enclosure.hindrance) {
    case Enclosure::Hindrance::Ground:
        return {Cause::ShutInByGround, std::string(nameOf(enclosure.ground))};
    case Enclosure::Hindrance::Way:
        return {Cause::ShutInByWay, scenario.ways.at(enclosure.way).id.text};
    case Enclosure::Hindrance::Slope:
        return Cause::ShutInBySlope;
    case Enclosure::Hindrance::NoGo:
        return Cause::ShutInByNoGo;
    case Enclosure::Hindrance::DangerArea:
        for (const Hazard& hazard : scenario.hazards) {
            if (hazard.shape().core().front() == enclosure.area) {
                return {Cause::ShutInByHazard, hazard.id.text};
            }
        }
        break;
    case Enclosure::Hindrance::Barrier:
        break;
    }
    return Cause::ShutInByBarrier;
}

std::string whyNoRoute(const Cause& cause, bool atGoal, const Scenario& scenario) {
    std::string what = phraseFor(cause);
    if (cause.kind == Cause::ShutInByHazard) {
        return "there is no way round " + what;
    }
    if (const Way* way = cause.kind == Cause::ShutInByWay ? scenario.find(WayId{cause.subject}) : nullptr) {
        what = "a " + nameOf(way->kind) + (what == nameOf(way->kind) ? "" : " (" + what + ')');
    } else if (cause.subject == nameOf(Ground::Building)) {
        what = "buildings";
    } else if (cause.subject == nameOf(Ground::Open) || cause.subject == nameOf(Ground::Unknown)) {
        what += " ground";
    }
    return (atGoal ? "that place is cut off by " : "it is shut in by ") + what;
}

std::string sentenceFor(const Event& event, const Scenario& scenario, double seconds) {
    switch (event.kind) {
    case EventKind::Edited:
        return (event.cause.kind == Cause::Commanded ? "Order to " : "Edit to ") + event.subject + '.';
    case EventKind::RuleRemark:
        return event.unit.text + ": " + event.cause.subject;
    case EventKind::RuleError:
        return event.unit.text + " cannot go on, as its rules have failed. " + event.cause.subject;
    case EventKind::Reopened:
        return "The verdict no longer stands.";
    case EventKind::TimeUp:
        return "The run has reached its time limit of " + formatSpan(event.duration) +
               ", and is not finished.";
    case EventKind::Judged:
        return aboutJudgement(event, scenario, seconds);
    case EventKind::BlueWon:
    case EventKind::RedWon:
    case EventKind::Drawn:
        return aboutVerdict(event, scenario);
    case EventKind::CommandBegun:
    case EventKind::CommandDone:
    case EventKind::CommandFailed: {
        const Command& command = *scenario.find(CommandId{event.subject});
        if (command.byHand()) {
            return fmt::format("The order “{}” to {} {}.", event.subject, listOf(command.team, "and"),
                               aboutCommand(event, command));
        }
        return fmt::format("{}: “{}” {}.", command.plan.text, event.subject, aboutCommand(event, command));
    }
    case EventKind::PlanSucceeded:
    case EventKind::PlanFailed:
        return fmt::format("The plan{} {}{}{}.",
                           event.subject == Command().plan.text ? "" : ' ' + event.subject,
                           event.kind == EventKind::PlanSucceeded ? "succeeds" : "fails",
                           event.left[0] == 0 && event.left[1] > 0 ? ", with no losses" : lossesIn(event),
                           event.cause ? ": " + phraseFor(event.cause) : "");
    default:
        return event.unit.text + ' ' + aboutUnit(event, scenario) + '.';
    }
}

Event editEvent(const Scenario& before, const Scenario& after) {
    std::vector<std::string> names = namesChanged(before, after);
    Names ordered;
    for (const Command& command : after.commands) {
        if (command.byHand() && before.find(command.id) == nullptr) {
            std::ranges::copy(command.team, std::back_inserter(ordered));
        }
    }
    // To give an order may also put those who get it in a team, and take away their later orders.
    const auto isOfOrder = [&](const std::string& name) {
        const Unit* unit = after.find(UnitId{name});
        const Command* command = after.find(CommandId{name});
        if (command == nullptr) {
            command = before.find(CommandId{name});
        }
        return (command != nullptr && command->byHand()) || (unit != nullptr && unit->answersTo(ordered));
    };
    if (!ordered.empty() && std::ranges::all_of(names, isOfOrder)) {
        return {.kind = EventKind::Edited, .subject = listOf(ordered, "and"), .cause = Cause::Commanded};
    }
    if (names.size() == 1) {
        if (const std::vector<std::string> changes = changesToUnit({names.front()}, before, after);
            changes.size() == 1) {
            names = changes;
        }
    }
    for (std::string& name : names) {
        if (before.find(UnitId{name}) != nullptr && after.find(UnitId{name}) == nullptr &&
            after.units.size() < before.units.size()) {
            name += " (removed)";
        }
    }
    return {.kind = EventKind::Edited,
            .subject = names.empty() ? "the scenario's settings" : listOf(names, "and")};
}

} // namespace defilade
