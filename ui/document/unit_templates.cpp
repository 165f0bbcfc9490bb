#include "ui/document/unit_templates.h"

#include "core/files/files.h"
#include "core/io/scenario_json.h"
#include "core/scenario/check.h"
#include "ui/document/group_edits.h"

#include <QStandardPaths>

namespace defilade::ui {
namespace {

/// Metres at which someone whose job it is could see a person by day.
constexpr double eyesight = 2000;

Path templatesFile() {
    return Path(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation).toStdString()) /
           "templates.json";
}

void storeTemplates(std::vector<Unit> units) {
    const Scenario items{.units = std::move(units)};
    if (const Problems problems = checkValues(items); hasErrors(problems)) {
        throw Failure(problems.front().message);
    }
    std::error_code reportedByTheWrite;
    std::filesystem::create_directories(templatesFile().parent_path(), reportedByTheWrite);
    writeFile(templatesFile(), formatClipping(items));
}

/// Adds a leader, and so many followers.
void addGroup(std::vector<Unit>& units, const Unit& leader, Unit follower, int followers) {
    units.push_back(leader);
    follower.follows = leader.id.text;
    for (int i = 0; i < followers; ++i) {
        follower.id.text = leader.id.text + ' ' + std::to_string(i + 2);
        units.push_back(follower);
    }
}

Soldiering sparing() {
    return {.engagement = Engagement::ArmedOnly};
}

Unit rifleman() {
    return {.id = {"rifleman"}, .sensor = {.range = eyesight}, .mind = "drills", .soldiering = sparing()};
}

Unit transportTruck() {
    return {.id = {"truck"},
            .symbol = Symbol::Transport,
            .platform = Platform::Wheeled,
            .height = 2.8,
            .sensor = {.range = 1000, .eyeHeight = 2.3}};
}

Unit patrolTruck() {
    Unit truck = transportTruck();
    truck.symbol = Symbol::Motorised;
    truck.reaction = Reaction::Pursue;
    truck.soldiering.team = "watch";
    return truck;
}

/// Those that watch for evaders are of one team, so that they report to each other as placed. They arrest the
/// unarmed, and fire only when fired on.
std::vector<Unit> watchTemplates() {
    const Soldiering watch{
        .team = "watch", .weapon = Armament::SmallArms, .engagement = Engagement::ReturnFire};
    const Unit truck = patrolTruck();
    std::vector<Unit> units{{.id = {"sentry"},
                             .sensor = {.range = eyesight, .fieldOfView = 120},
                             .reaction = Reaction::Pursue,
                             .chaseTime = 300,
                             .soldiering = watch},
                            {.id = {"observation post"},
                             .symbol = Symbol::Post,
                             .sensor = {.range = 3000, .eyeHeight = 8, .kind = SensorKind::Binoculars},
                             .reaction = Reaction::Hold,
                             .soldiering = watch},
                            truck,
                            truck};
    units.back().id = {"motor patrol"};
    const Unit guard{.id = {"checkpoint"},
                     .symbol = Symbol::Checkpoint,
                     .sensor = {.range = eyesight},
                     .reaction = Reaction::Hold,
                     .catchRange = 30,
                     .soldiering = watch};
    addGroup(units, guard, guard, 2);
    Unit carrier = truck;
    carrier.id = {"reaction force"};
    carrier.reaction = Reaction::Respond;
    addGroup(units, carrier,
             {.sensor = {.range = eyesight},
              .reaction = Reaction::Respond,
              .searchTime = 900,
              .rides = true,
              .soldiering = watch},
             4);
    return units;
}

std::vector<Unit> makeStandardTemplates() {
    const Unit scout{.id = {"scout"},
                     .symbol = Symbol::Reconnaissance,
                     .weights = {.exposure = 2.5, .danger = 3},
                     .standOff = 50,
                     .mind = "evader"};
    std::vector<Unit> units{scout};
    Unit evader = scout;
    evader.id = {"party of five"};
    evader.symbol = Symbol::Infantry;
    evader.comms = Comms::Voice;
    evader.wariness = {100, 200, 200};
    addGroup(units, evader, evader, 4);
    std::ranges::copy(watchTemplates(), std::back_inserter(units));
    units.push_back({.id = {"armour"},
                     .symbol = Symbol::Armour,
                     .platform = Platform::Tracked,
                     .height = 2.6,
                     .sensor = {.range = 2500, .eyeHeight = 2.6}});
    units.push_back(rifleman());
    const Unit soldier{.id = {"squad"},
                       .sensor = {.range = eyesight},
                       .mind = "drills",
                       .groupOrder = {.formation = Formation::Wedge, .spacing = 8},
                       .stamina = {.load = 25},
                       .soldiering = sparing()};
    addGroup(units, soldier, soldier, 8);
    units.push_back(
        {.id = {"team member"}, .sensor = {.range = eyesight}, .mind = "tasks", .soldiering = sparing()});
    units.push_back({.id = {"villager"},
                     .side = Side::Neutral,
                     .symbol = Symbol::Blank,
                     .sensor = {.range = 1000},
                     .informing = {.side = Informs::Red}});
    Unit lorry = transportTruck();
    lorry.id = {"convoy"};
    addGroup(units, lorry, lorry, 3);
    const Unit searcher{.id = {"search team"},
                        .symbol = Symbol::Blank,
                        .sensor = {.range = eyesight},
                        .reaction = Reaction::Respond,
                        .groupOrder = {.formation = Formation::Line, .spacing = 30},
                        .soldiering = {.team = "search"}};
    addGroup(units, searcher, searcher, 3);
    units.push_back(
        {.id = {"missing walker"}, .side = Side::Neutral, .symbol = Symbol::Blank, .missing = true});
    return units;
}

/// Takes out the template of that name, with its followers.
void eraseTemplate(std::vector<Unit>& units, const UnitId& name) {
    std::erase_if(units, [&](const Unit& unit) {
        return unit.follows.empty() ? unit.id == name : unit.follows == name.text;
    });
}

} // namespace

const std::vector<Unit>& standardTemplates() {
    static const std::vector<Unit> units = makeStandardTemplates();
    return units;
}

QString purposeOfTemplate(const Unit& pattern) {
    static const std::map<std::string, const char*> purposes{
        {"scout", "Makes for its goal unseen. It hides, crawls and flees."},
        {"party of five", "Five who evade together, and keep from roads and villages."},
        {"sentry", "Watches one way, and runs after whoever he sees."},
        {"observation post", "Watches from a tower with binoculars, and reports."},
        {"truck", "Drives to its goal. An opponent's goes after whoever it sees."},
        {"motor patrol", "Drives the round that you draw, and goes after whoever it sees."},
        {"checkpoint", "Three who hold their ground, and arrest those who come to them."},
        {"reaction force", "A truck with four aboard. They go to reports, search, and return."},
        {"armour", "A tracked vehicle, which rifles do not stop."},
        {"rifleman", "Fights for his goal by fire and movement."},
        {"squad", "Nine laden soldiers, who march in a wedge and fight as a team."},
        {"team member", "A soldier who waits for the commands of a plan."},
        {"villager", "A neutral, who may tell the watch what he sees."},
        {"convoy", "Four unarmed trucks in file."},
        {"search team", "Four in line, who go to the missing."},
        {"missing walker", "One to be found and rescued."}};
    return std::ranges::count(standardTemplates(), pattern) > 0 ? purposes.at(pattern.id.text)
                                                                : "One of your own.";
}

Unit templateFor(Side side, Unit pattern) {
    if (side == Side::Blue && pattern == patrolTruck()) {
        return transportTruck();
    }
    // An opponent's rifleman is one of its guards.
    if (side == Side::Red && pattern == rifleman()) {
        pattern.soldiering.team = "watch";
    }
    return pattern;
}

std::vector<Unit> ownTemplates() {
    if (std::error_code absent; !std::filesystem::exists(templatesFile(), absent)) {
        return {};
    }
    Loaded<Scenario> items = parseClipping(readWholeFile(templatesFile()));
    if (!items.value) {
        blame(items.problems, templatesFile().string());
        throw Failure("Your templates cannot be read. " + items.problems.front().text());
    }
    return items.value->units;
}

std::vector<Unit> followersOfTemplate(const Unit& leader) {
    std::vector<Unit> units = standardTemplates();
    if (std::ranges::count(units, leader) == 0) {
        units = ownTemplates();
    }
    std::erase_if(units, [&](const Unit& unit) { return unit.follows != leader.id.text; });
    return units;
}

void saveTemplate(const Unit& unit, const std::vector<const Unit*>& followers) {
    std::vector<Unit> units = ownTemplates();
    eraseTemplate(units, unit.id);
    // A follower may have the name that is wanted.
    for (Unit& other : units) {
        if (other.id == unit.id) {
            other.id.text = freshName("member", namesOf(units));
        }
    }
    units.push_back(asPattern(unit));
    for (const Unit* follower : followers) {
        Unit member = asPattern(*follower);
        member.id.text = freshName("member", namesOf(units));
        member.follows = unit.id.text;
        units.push_back(std::move(member));
    }
    storeTemplates(std::move(units));
}

void removeTemplate(const UnitId& name) {
    std::vector<Unit> units = ownTemplates();
    eraseTemplate(units, name);
    storeTemplates(std::move(units));
}

} // namespace defilade::ui
