#include "ui/document/group_edits.h"

#include "core/route/terrain_graph.h"
#include "core/scenario/parameters.h"

#include <set>

namespace defilade::ui {
namespace {

/// The leader's own place, if a follower could not step from there to the one that is `wanted`.
Point placeNear(const Scenario& scenario, const Unit& leader, const Unit& follower, Point wanted) {
    const TerrainGraph graph = scenario.bareGraph(follower.platform);
    const Point place = toDecimetres(wanted);
    const bool open = scenario.terrain.grid.contains(place) && graph.factorsAlong(leader.position, place) &&
                      !graph.parts(leader.position, place);
    // From the other half of a divided road, it would have to go round by a junction.
    const WayNetwork& ways = scenario.terrain.ways();
    const WayPiece* own = ways.pieceJoining(place, place);
    const WayPiece* leaders = ways.pieceBeside(leader.position, WayLevel::Ground);
    const bool otherWay = own != nullptr && leaders != nullptr && &ways.wayOf(*own) != &ways.wayOf(*leaders);
    return open && !otherWay && !follower.rides ? place : leader.position;
}

/// For followers numbered from 1, so that they stand in a loose knot.
Point usualOffset(const Unit& leader, std::size_t number) {
    const auto count = static_cast<double>(number);
    return directionOf(goldenAngle * count) *
           ((leader.platform == Platform::Foot ? 3 : 12) * std::sqrt(count));
}

/// Those who had a setting as their leader had it go on doing so.
void shareChanges(const Unit& was, const Unit& leader, Unit& follower) {
    using Kind = Description::Kind;
    static const std::set<std::string> own{"id", "follows", "rides", "leader", "goal_area", "deadline"};
    for (const Parameter<Unit>& setting : parametersOf<Unit>()) {
        const bool place = setting.kind == Kind::Place || setting.kind == Kind::OptionalPlace ||
                           setting.kind == Kind::Places;
        if (!place && !setting.alias && !own.contains(setting.key) &&
            setting.get(was) != setting.get(leader) && setting.get(follower) == setting.get(was)) {
            setting.set(follower, setting.get(leader));
        }
    }
}

void followRenaming(const Unit& was, const Unit& leader, Scenario& next) {
    const std::string stem = was.id.text + ' ';
    for (Unit& unit : next.units) {
        if (unit.follows != was.id.text) {
            continue;
        }
        unit.follows = leader.id.text;
        const bool numbered = unit.id.text.starts_with(stem) &&
                              unit.id.text.find_first_not_of("0123456789", stem.size()) == std::string::npos;
        if (const UnitId name{numbered ? leader.id.text + unit.id.text.substr(was.id.text.size()) : ""};
            numbered && name.text.size() < 90 && next.find(name) == nullptr && !unit.handling.locked) {
            unit.id = name;
        }
    }
}

void followLeader(const Scenario& before, const Unit& was, const Unit& leader, Scenario& next) {

    for (const Unit* former : before.followersOf(was)) {

        Unit* follower = next.find(former->id);
        if (follower == nullptr || follower->follows != former->follows) {
            continue;
        }
        shareChanges(was, leader, *follower);
        if (leader.position != was.position && follower->position == former->position) {
            follower->position =
                placeNear(next, leader, *follower, former->position + leader.position - was.position);
        }
    }
}

/// A unit whose area is deleted keeps the point of it that it had.
void followGoalAreas(const Scenario& before, Scenario& next) {
    for (Unit& unit : next.units) {
        const Graphic* was = before.goalAreaOf(unit);
        if (was != nullptr && next.goalAreaOf(unit) == nullptr) {
            const auto same = std::ranges::find_if(next.graphics, [&](const Graphic& graphic) {
                return formerly(graphic, before, next) == was;
            });
            unit.goalArea = same != next.graphics.end() ? same->id.text : "";
        }
    }
}

} // namespace

void keepGroupsWhole(const Scenario& before, Scenario& next) {
    followGoalAreas(before, next);
    std::set<std::string> followed;
    for (const Unit& unit : before.units) {
        if (!unit.follows.empty()) {
            followed.insert(unit.follows);
        }
    }
    if (followed.empty()) {
        return;
    }
    for (const Unit& unit : next.units) {
        const Unit* was = formerly(unit, before, next);
        if (was == nullptr || followed.erase(was->id.text) == 0 || *was == unit) {
            continue;
        }
        followLeader(before, *was, unit, next);
        if (was->id != unit.id) {
            followRenaming(*was, unit, next);
        }
    }
    // Those that are left have been deleted.
    std::vector<UnitId> lost;
    for (const std::string& name : followed) {
        if (before.find(UnitId{name}) != nullptr) {
            lost.push_back({name});
        }
    }
    std::erase_if(next.units, [&](const Unit& unit) {
        const Unit* was = unit.follows.empty() ? nullptr : before.find(unit.id);
        return was != nullptr && was->follows == unit.follows &&
               std::ranges::count(lost, before.leaderOf(*was).id) > 0;
    });
    next.handOver(before, lost);
}

void bringFollowers(Scenario& scenario, const Unit& leader, Point from) {
    for (const Unit* follower : scenario.followersOf(leader)) {
        scenario.find(follower->id)->position =
            placeNear(scenario, leader, *follower, follower->position + leader.position - from);
    }
}

Unit asPattern(Unit unit) {
    unit.position = {};
    unit.goal.reset();
    unit.goalArea.clear();
    unit.deadline.reset();
    unit.waypoints.clear();
    unit.patrol.clear();
    unit.knownAt.reset();
    unit.groupOrder.rally.reset();
    unit.follows.clear();
    unit.handling = {};
    unit.inquiry = {};
    return unit;
}

void addFollower(Scenario& scenario, const UnitId& leader, Unit follower) {
    const Unit& head = *scenario.find(leader);
    follower.id.text = freshName(leader.text.size() < 90 ? leader.text : "member", namesOf(scenario.units));
    follower.side = head.side;
    follower.facing = head.facing;
    follower.follows = leader.text;
    follower.soldiering.leader = false;
    follower.position = placeNear(scenario, head, follower,
                                  head.position + usualOffset(head, scenario.followersOf(head).size() + 1));
    scenario.units.push_back(std::move(follower));
}

void setGroupSize(Scenario& scenario, const UnitId& leader, std::size_t size) {
    for (;;) {
        const std::vector<const Unit*> followers = scenario.followersOf(*scenario.find(leader));
        if (followers.size() + 1 == size) {
            return;
        }
        if (followers.size() + 1 < size) {
            addFollower(scenario, leader,
                        asPattern(followers.empty() ? *scenario.find(leader) : *followers.back()));
        } else {
            const UnitId last = followers.back()->id;
            std::erase_if(scenario.units, [&](const Unit& unit) { return unit.id == last; });
            for (Unit& unit : scenario.units) {
                if (unit.follows == last.text) {
                    unit.follows = leader.text;
                }
            }
        }
    }
}

} // namespace defilade::ui
