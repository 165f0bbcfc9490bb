#include "core/study/metrics.h"

#include "core/sim/systems.h"

namespace defilade {
namespace {

constexpr double meaningless = std::numeric_limits<double>::quiet_NaN();

template <class Measure>
auto ofSubject(Measure measure) {
    return [measure](const World& world, const TrialObserver& observer) {
        const Agent* agent = observer.subjectIn(world);
        return agent != nullptr ? static_cast<double>(measure(*agent, observer)) : meaningless;
    };
}

auto ofJudgement(double Judgement::* figure) {
    return ofSubject([figure](const Agent& agent, const TrialObserver& observer) {
        const Judgement* judged = agent.beliefs.judgementOf(observer.closestHazard);
        return judged != nullptr
                   ? judged->*figure + (figure == &Judgement::standOff ? agent.unit.standOff : 0)
                   : meaningless;
    });
}

auto endsAs(Outcome outcome) {
    return ofSubject([outcome](const Agent& agent, const TrialObserver& /*observer*/) {
        return agent.outcome() == outcome;
    });
}

auto ofGroupEndingAs(std::vector<Outcome> outcomes) {
    return [outcomes = std::move(outcomes)](const World& world, const TrialObserver& observer) {
        const Agent* subject = observer.subjectIn(world);
        const Scenario& scenario = *world.scenario();
        int members = 0;
        int count = 0;
        for (const Agent& agent : world.agents()) {
            if (subject != nullptr && scenario.groupOf(agent.unit.id) == scenario.groupOf(subject->unit.id)) {
                ++members;
                count += static_cast<int>(std::ranges::count(outcomes, agent.outcome()));
            }
        }
        return members > 1 ? count : meaningless;
    };
}

template <class Measure>
auto ofBattle(Measure measure) {
    return [measure](const World& world, const TrialObserver& /*observer*/) {
        const auto fights = [](const Agent& agent) { return agent.fights(); };
        return std::ranges::any_of(world.agents(), fights) ? static_cast<double>(measure(world))
                                                           : meaningless;
    };
}

template <class Measure>
auto ofPlans(Measure measure) {
    return [measure](const World& world, const TrialObserver& /*observer*/) {
        return world.scenario()->commands.empty() ? meaningless : static_cast<double>(measure(world));
    };
}

auto endsIn(EventKind verdict) {
    return ofBattle([verdict](const World& world) {
        return world.state().battle.opposed ? static_cast<double>(world.verdict() == verdict) : meaningless;
    });
}

auto leftOf(Side side) {
    return ofBattle([side](const World& world) {
        const bool armed = std::ranges::any_of(
            world.agents(), [&](const Agent& agent) { return agent.fights() && agent.unit.side == side; });
        return armed ? strengthOf(world.state(), side).left : meaningless;
    });
}

} // namespace

void TrialObserver::observe(const World& world) {
    const double cellSize = world.scenario()->terrain.grid.cellSize;
    if (const Agent* subject = world.now() == Tick() ? subjectIn(world) : nullptr) {
        place_ = subject->index;
    }
    const Agent* agent = place_ ? &world.agents()[*place_] : nullptr;
    std::size_t count = 0;
    for (const Agent& one : world.agents()) {
        if (agent != nullptr ? &one == agent : one.unit.side == Side::Blue) {
            follow(one, count < tracks.size() ? tracks[count] : tracks.emplace_back(), cellSize);
            ++count;
        }
    }
    if (agent == nullptr || finishedAt) {
        return;
    }
    approach(world, *agent);
    mostTired = std::max(mostTired, agent->body.tiredness.level);
    const auto watches = [&](const Agent& other) {
        return !other.ending && std::ranges::any_of(other.beliefs.contacts(), [&](const Contact& contact) {
            return contact.inSight && contact.last.id == subject_;
        });
    };
    if (world.now() > Tick() && std::ranges::any_of(world.agents(), watches)) {
        exposedSeconds += world.tickLength().seconds;
    }
    if (!world.events().empty()) {
        readEvents(world);
    }
    if (!agent->inPlay()) {
        finishedAt = world.seconds();
    }
}

void TrialObserver::readEvents(const World& world) {
    std::set<UnitId> spotters;
    for (const Event& event : world.events()) {
        if (event.kind == EventKind::Sighted && event.other == subject_) {
            spotters.insert(event.unit);
        }
        if (event.unit == subject_) {
            if (event.kind == EventKind::Detected) {
                spotters.insert(event.other);
            }
            if (event.kind == EventKind::Tired) {
                ++rests;
            }
            tooClose =
                tooClose || event.kind == EventKind::TooClose || event.kind == EventKind::HazardEntered;
        }
    }
    detections += static_cast<int>(spotters.size());
}

void TrialObserver::follow(const Agent& agent, Polyline& track, double cellSize) {
    // The last point is where it now is. That becomes a corner once the unit has turned away from its line.
    const Point here = agent.body.position;
    if (track.size() < 2) {
        track.assign(2, here);
        return;
    }
    const Point corner = track[track.size() - 2];
    const Point gone = here - corner;
    const bool turned =
        dot(gone, gone) > cellSize * cellSize &&
        (std::abs(cross(gone, agent.body.facing)) > cellSize / 4 || dot(gone, agent.body.facing) < 0);
    track.back() = here;
    if (turned) {
        track.push_back(here);
    }
}

void TrialObserver::approach(const World& world, const Agent& agent) {
    const std::vector<Hazard>& hazards = world.scenario()->hazards;
    for (std::size_t i = hazards_.size(); i < hazards.size(); ++i) {
        hazards_.emplace_back(hazards[i].shape(), hazards[i].size());
    }
    const Point from = std::exchange(last_, agent.body.position).value_or(agent.body.position);
    for (std::size_t i = 0; i < hazards.size(); ++i) {
        const auto& [shape, size] = hazards_[i];
        if (closestApproach && shape.surelyBeyond(from, agent.body.position, *closestApproach)) {
            continue;
        }
        const double gap = shape.isCircle() ? shape.distanceToCore(from, agent.body.position)
                                            : std::max(0.0, shape.signedDistance(agent.body.position) + size);
        if (!hazards[i].belongsTo(agent.unit.side) && gap < closestApproach.value_or(gap + 1)) {
            closestApproach = gap;
            closestHazard = hazards[i].id;
        }
    }
}

const std::vector<Metric>& allMetrics() {
    static const std::vector<Metric> metrics{
        {"arrived", "Arrived", "", "It reached its goal.", true,
         ofSubject([](const Agent& agent, const TrialObserver& /*observer*/) {
             return agent.unit.goal ? static_cast<double>(agent.outcome() == Outcome::Arrived) : meaningless;
         })},
        {"caught", "Caught", "", "An opponent caught it.", true, endsAs(Outcome::Caught)},
        {"time_s", "Time", "s", "Until it finished, or else until the run did.", false,
         [](const World& world, const TrialObserver& observer) {
             return observer.finishedAt.value_or(world.seconds());
         }},
        {"path_length_m", "Route length", "m", "How far it went.", false,
         ofSubject(
             [](const Agent& agent, const TrialObserver& /*observer*/) { return agent.body.travelled; })},
        {"accuracy", "Accuracy", "", "Its draw for the danger area that it came nearest to.", false,
         ofJudgement(&Judgement::accuracy)},
        {"standoff_m", "Stand-off", "m",
         "What it chose to keep from the danger area that it came nearest to.", false,
         ofJudgement(&Judgement::standOff)},
        {"closest_approach_m", "Closest approach", "m", "How near it came to the middle of a danger area.",
         false,
         [](const World& /*world*/, const TrialObserver& observer) {
             return observer.closestApproach.value_or(meaningless);
         }},
        {"too_close", "Came too close", "", "It came within the recommended stand-off of a danger area.",
         true,
         ofSubject([](const Agent& /*agent*/, const TrialObserver& observer) { return observer.tooClose; })},
        {"exposure_s", "Exposure", "s", "The time that it was truly in an opponent's sight.", false,
         ofSubject(
             [](const Agent& /*agent*/, const TrialObserver& observer) { return observer.exposedSeconds; })},
        {"detections", "Detections", "", "How often an opponent saw it afresh.", false,
         ofSubject(
             [](const Agent& /*agent*/, const TrialObserver& observer) { return observer.detections; })},
        {"replans", "Replans", "", "How often its route changed.", false,
         ofSubject(
             [](const Agent& agent, const TrialObserver& /*observer*/) { return agent.navigation.replans; })},
        {"tiredness", "Peak tiredness", "", "From 0 to 1.", false,
         ofSubject([](const Agent& agent, const TrialObserver& observer) {
             return agent.unit.tires() ? observer.mostTired : meaningless;
         })},
        {"rests", "Rests", "", "How often it was tired out.", false,
         ofSubject([](const Agent& agent, const TrialObserver& observer) {
             return agent.unit.tires() ? observer.rests : meaningless;
         })},
        {"blue_won", "Blue won", "", "No red was left, or all blue who were left got through.", true,
         endsIn(EventKind::BlueWon)},
        {"red_won", "Red won", "", "No blue was left, or all red who were left got through.", true,
         endsIn(EventKind::RedWon)},
        {"draw", "Draw", "", "Neither side won.", true, endsIn(EventKind::Drawn)},
        {"blue_left", "Blue left", "", "Blue's armed units at the end.", false, leftOf(Side::Blue)},
        {"red_left", "Red left", "", "Red's armed units at the end.", false, leftOf(Side::Red)},
        {"shots", "Shots", "", "Fired by both sides.", false, ofBattle([](const World& world) {
             int shots = 0;
             std::ranges::for_each(world.agents(),
                                   [&](const Agent& agent) { shots += agent.weapon.shotsFired; });
             return shots;
         })},
        {"plan_succeeded", "Plan succeeded", "", "The scenario's first plan ended as a success.", true,
         ofPlans([](const World& world) {
             return world.plans().plans().at(world.scenario()->commands.front().plan) == Progress::Succeeded;
         })},
        {"failed_forward", "Failed forward", "",
         "How often a command failed and the plan went on along its green arrow.", false,
         ofPlans([](const World& world) { return world.plans().failuresForward().size(); })},
        {"breaches", "Breaches", "", "The gaps that were opened in barriers.", false,
         ofPlans([](const World& world) { return world.openings().size(); })},
        {"group_arrived", "Of its group, arrived", "", "How many of its group reached their goal.", false,
         ofGroupEndingAs({Outcome::Arrived})},
        {"group_caught", "Of its group, caught", "", "How many of its group were caught.", false,
         ofGroupEndingAs({Outcome::Caught})},
        {"group_lost", "Of its group, lost", "", "How many of its group were killed or hurt.", false,
         ofGroupEndingAs({Outcome::Killed, Outcome::Stopped})},
    };
    return metrics;
}

std::vector<std::string> metricNames() {
    std::vector<std::string> names(allMetrics().size());
    std::ranges::transform(allMetrics(), names.begin(),
                           [](const Metric& metric) { return std::string(metric.name); });
    return names;
}

} // namespace defilade
