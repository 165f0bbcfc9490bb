#include "core/study/tally.h"

#include "core/base/cancel.h"
#include "core/plans/command_kind.h"

namespace defilade {
namespace {

constexpr std::size_t mostMoments = 300;

/// The grid on which whereabouts are counted.
Grid coarsened(const Grid& grid) {
    constexpr int longestSide = 200;
    const int block = (std::max(grid.columns, grid.rows) + longestSide - 1) / longestSide;
    return {(grid.columns + block - 1) / block, (grid.rows + block - 1) / block, grid.cellSize * block,
            grid.origin};
}

std::optional<PlanId> planOf(const Scenario& scenario, Side side) {
    for (const PlanId& plan : scenario.plans()) {
        if (scenario.sideOf(plan) == side) {
            return plan;
        }
    }
    return std::nullopt;
}

bool wasHit(const Agent& agent) {
    return agent.ending == Outcome::Killed || agent.ending == Outcome::Stopped;
}

CellList placesOf(const World& world, std::span<const std::size_t> members, const Grid& grid,
                  const std::function<bool(const Agent&)>& counts) {
    std::vector<std::size_t> places;
    for (const std::size_t member : members) {
        if (const Agent& agent = world.agents()[member];
            counts(agent) && grid.contains(agent.body.position)) {
            places.push_back(grid.cells().indexOf(grid.cellAt(agent.body.position)));
        }
    }
    return CellList::of(std::move(places));
}

bool hasSucceeded(const World& world, Aim aim, const Unit& leader, const Outing& outing, bool anyLeft) {
    const Side side = leader.side;
    const bool won = world.verdict() == (side == Side::Blue ? EventKind::BlueWon : EventKind::RedWon);
    switch (aim) {
    case Aim::BeFound:
        return std::ranges::all_of(world.agents(), [](const Agent& agent) {
            return !agent.unit.isMissing() || agent.ending == Outcome::Caught;
        });
    case Aim::GetThrough:
    case Aim::GoAsOrdered:
        return outing.through > 0;
    case Aim::CarryOutPlan:
        return world.plans().plans().at(planOf(*world.scenario(), side).value()) == Progress::Succeeded;
    case Aim::Win:
        return won;
    case Aim::TakeGoal:
        return won || outing.through > 0;
    default:
        return anyLeft;
    }
}

/// The farthest that either strays from the other.
double gapBetween(const Polyline& one, const Polyline& other) {
    double most = 0;
    for (const auto& [from, to] : {std::pair{&one, &other}, {&other, &one}}) {
        for (const Point place : *from) {
            most = std::max(most, distance(place, std::ranges::min(*to, {}, [&](Point near) {
                                               return distance(place, near);
                                           })));
        }
    }
    return most;
}

void addToCorridors(const Outing& outing, std::vector<Corridor>& corridors) {
    constexpr int samples = 100;
    constexpr double breadth = 0.15; // Of the way from end to end.
    constexpr std::size_t mostCorridors = 40;
    const Polyline route = evenlyAlong(outing.plan, samples);
    std::pair<double, Corridor*> nearest{std::numeric_limits<double>::infinity(), nullptr};
    for (Corridor& corridor : corridors) {
        if (const double gap = gapBetween(route, corridor.route); gap < nearest.first) {
            nearest = {gap, &corridor};
        }
    }
    if (nearest.second == nullptr || (nearest.first > breadth * distance(route.front(), route.back()) &&
                                      corridors.size() < mostCorridors)) {
        nearest.second = &corridors.emplace_back(Corridor{route});
    }
    ++nearest.second->trials;
    nearest.second->succeeded += outing.succeeded ? 1 : 0;
    nearest.second->allThrough += outing.through == outing.members ? 1 : 0;
}

} // namespace

Aim aimOf(const Scenario& scenario, const Subject& subject) {
    const Unit& leader = scenario.leaderOf(*scenario.find(subject.unit));
    const auto travels = [&](const Unit& unit) {
        return unit.goal && !unit.tactical() && redirectionOf(scenario, scenario.leaderOf(unit)) == nullptr &&
               (subject.wholeSide ? unit.side == leader.side : &unit == &leader);
    };
    if (std::ranges::any_of(scenario.units, &Unit::isMissing)) {
        return Aim::BeFound;
    }
    if (std::ranges::any_of(scenario.units, travels)) {
        return Aim::GetThrough;
    }
    if (leader.goal && !leader.tactical() && redirectionOf(scenario, leader) != nullptr) {
        return Aim::GoAsOrdered;
    }
    if (planOf(scenario, leader.side)) {
        return Aim::CarryOutPlan;
    }
    const auto armedOn = [&](Side side) {
        return std::ranges::any_of(scenario.units,
                                   [&](const Unit& unit) { return unit.side == side && unit.armed(); });
    };
    if (armedOn(Side::Blue) && armedOn(Side::Red)) {
        // Where the other side is on the move too, or the goal is ground that it already holds, to be there
        // is not enough.
        const bool contested = std::ranges::any_of(scenario.units, [&](const Unit& unit) {
            return opposed(unit.side, leader.side) && unit.armed() && unit.goal;
        });
        const bool advances = leader.goal && distance(leader.position, *leader.goal) >= scenario.combat.range;
        return advances && !contested ? Aim::TakeGoal : Aim::Win;
    }
    return leader.goal ? Aim::GetThrough : Aim::Survive;
}

ScenarioPtr scenarioOfTrial(const Scenario& scenario, const Subject& subject, std::uint64_t series,
                            std::size_t number, bool varied) {
    constexpr double spreadOfWeights = 0.4;
    constexpr double briefingMissed = 0.2;
    auto trial = std::make_shared<Scenario>(scenario);
    trial->alternatives.clear();
    trial->seed = Hash().addBits(series).addBits(number).value() % 1'000'000'000'000;
    if (!varied) {
        return trial;
    }
    const Side side = scenario.find(subject.unit)->side;
    for (Unit& unit : trial->units) {
        Random random(trial->seed, scenario.leaderOf(*scenario.find(unit.id)).id.text, "taste");
        if (opposed(side, unit.side) && random.chance(briefingMissed)) {
            unit.known = false;
        } else if (unit.side == side && unit.goal && unit.follows.empty()) {
            unit.whim = 1 + random.below(999'999);
            for (double* weight :
                 {&unit.weights.terrain, &unit.weights.slope, &unit.weights.exposure, &unit.weights.danger}) {
                *weight = std::min(
                    Weights::greatest,
                    std::round(1000 * *weight * portable::exp(spreadOfWeights * random.normal())) / 1000);
            }
        }
    }
    return trial;
}

Outing Outing::of(const ScenarioPtr& scenario, const Subject& subject, double interval,
                  const std::shared_ptr<Commons>& commons, const std::stop_token& stop) {
    const Unit& leader = scenario->leaderOf(*scenario->find(subject.unit));
    const Aim aim = aimOf(*scenario, subject);
    World world(scenario, stop, commons);
    FootprintObserver observer(world, subject.wholeSide ? UnitId() : leader.id, leader.side);
    const std::vector<std::size_t>& members = observer.members();
    const auto count = [&](const auto& test) {
        return static_cast<int>(
            std::ranges::count_if(members, [&](std::size_t i) { return test(world.agents()[i]); }));
    };
    Outing outing{.members = aim == Aim::GetThrough || aim == Aim::GoAsOrdered
                                 ? count([](const Agent& agent) { return agent.unit.goal.has_value(); })
                                 : 0};
    if (const auto& route = world.find(leader.id)->navigation.main.route();
        route && leader.goal && aim != Aim::GoAsOrdered) {
        outing.plan = route->points;
    }
    for (bool over = false;; world.step(nullptr, stop)) {
        throwIfCancelled(stop);
        observer.observe(world);
        while (outing.whereabouts.size() < mostMoments &&
               world.seconds() >= interval * static_cast<double>(outing.whereabouts.size())) {
            outing.whereabouts.push_back(
                placesOf(world, members, coarsened(scenario->terrain.grid), &Agent::inPlay));
        }
        for (const Event& event : world.events()) {
            if (event.kind == EventKind::RuleError) {
                throw Failure(event.text);
            }
            const auto befallsThem = [&] {
                return std::ranges::binary_search(members, world.find(event.unit)->index);
            };
            if (event.kind == EventKind::WentOff && befallsThem()) {
                outing.blasts.insert(event.subject);
            }
            if (event.kind == EventKind::Caught &&
                (aim == Aim::BeFound ? scenario->find(event.unit)->isMissing() : befallsThem())) {
                if (outing.captors.empty()) {
                    outing.caughtAt = world.seconds();
                }
                outing.captors.push_back(scenario->leaderOf(*scenario->find(event.other)).id.text);
            }
            over = aim == Aim::GetThrough && count([](const Agent& agent) { return agent.inPlay(); }) == 0;
        }
        if (over || world.finished()) {
            break;
        }
    }
    // It may have reached its goal, and ended the run, before an order was due.
    const bool obeyed =
        aim == Aim::GoAsOrdered &&
        world.plans().runs().at(redirectionOf(*scenario, leader) - scenario->commands.data()).progress ==
            Progress::Succeeded;
    outing.through = count(
        [&](const Agent& agent) { return agent.outcome() == Outcome::Arrived || (obeyed && !agent.ending); });
    outing.lost = count(wasHit);
    outing.hit = placesOf(world, members, scenario->terrain.grid, wasHit);
    outing.succeeded =
        hasSucceeded(world, aim, leader, outing, count([](const Agent& agent) { return !agent.ending; }) > 0);
    // A battle may be drawn or lost with nobody hurt.
    const bool fizzled = aim != Aim::Win && !outing.succeeded && outing.lost == 0 && outing.captors.empty();
    outing.unfinished =
        fizzled || count([](const Agent& agent) { return agent.ending == Outcome::GaveUp; }) > 0;
    outing.footprint = observer.footprint();
    return outing;
}

Tally::Tally(const Grid& onGrid) : grid(onGrid), coarse(coarsened(onGrid)) {
    counts.fill({grid, 0});
    examples.fill({grid, -1});
}

void Tally::add(const Outing& outing) {
    for (std::size_t kind = 0; kind < counts.size(); ++kind) {
        const CellList& cells = kind == hit ? outing.hit : outing.footprint.at(kind);
        countCells(cells, counts.at(kind));
        for (const std::size_t place : cells.places()) {
            if (const Cell cell{static_cast<int>(place) % grid.columns,
                                static_cast<int>(place) / grid.columns};
                examples.at(kind).at(cell) < 0) {
                examples.at(kind).set(cell, static_cast<int>(trials));
            }
        }
    }
    whereabouts.resize(std::max(whereabouts.size(), outing.whereabouts.size()), {coarse, 0});
    for (std::size_t moment = 0; moment < outing.whereabouts.size(); ++moment) {
        countCells(outing.whereabouts[moment], whereabouts[moment]);
    }
    for (const std::string& captor : outing.captors) {
        ++arrestsBy[captor];
    }
    for (const std::string& hazard : outing.blasts) {
        ++blasts[hazard];
    }
    if (length(outing.plan) > 0) {
        addToCorridors(outing, corridors);
    }
    ++trials;
    members = outing.members;
    succeeded += outing.succeeded ? 1 : 0;
    allThrough += outing.through == outing.members ? 1 : 0;
    seen += outing.seen() ? 1 : 0;
    caught += outing.captors.empty() ? 0 : 1;
    caughtAt += outing.caughtAt;
    lost += outing.lost;
    unfinished += outing.unfinished ? 1 : 0;
}

double momentIntervalFor(const Scenario& scenario, const Subject& subject) {
    const Unit& leader = scenario.leaderOf(*scenario.find(subject.unit));
    const double metres =
        leader.goal ? distance(leader.position, *leader.goal) : scenario.terrain.grid.bounds().width();
    const double rough = std::min(scenario.timeLimit, 10 * metres / scenario.speedOf(leader)) / mostMoments;
    for (const double round : {1.0, 2.0, 5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0}) {
        if (round >= rough) {
            return round;
        }
    }
    return 3600;
}

} // namespace defilade
