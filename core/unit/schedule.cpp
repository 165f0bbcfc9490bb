#include "core/unit/schedule.h"

namespace defilade {

void Schedule::brief(const Unit& unit, Point position) {
    hasGoal_ = unit.goal.has_value();
    waypointCount_ = unit.waypoints.size();
    stops_ = unit.waypoints;
    for (const Point place : passed_) {
        if (const auto found = std::ranges::find(stops_, place, &Waypoint::position); found != stops_.end()) {
            stops_.erase(found);
        }
    }
    if (unit.goal && (*unit.goal != position || !stops_.empty())) {
        stops_.push_back(unit.stops().back());
    }
    remaining_ = placesOf(stops_);
    nextDeadline_ = 0;

    circuit_ = unit.patrol;
    if (unit.patrolMode == PatrolMode::BackAndForth && circuit_.size() > 2) {
        circuit_.insert(circuit_.end(), unit.patrol.rbegin() + 1, unit.patrol.rend() - 1);
    }
    if (circuit_.size() == 1 && circuit_.front() == position) {
        circuit_.clear();
    }
    if (nextOfCircuit_ >= circuit_.size()) {
        nextOfCircuit_ = 0;
    }
    if (!circuit_.empty() && circuit_[nextOfCircuit_] == position) {
        nextOfCircuit_ = (nextOfCircuit_ + 1) % circuit_.size();
    }
}

void Schedule::reviseWait(const Unit& old, const Unit& unit, Tick now, TickLength tick) {
    if (!waiting(now) || passed_.empty()) {
        return;
    }
    const auto waitOf = [&](const Unit& one) {
        const auto found = std::ranges::find(one.waypoints, passed_.back(), &Waypoint::position);
        return tick.ticksIn(found != one.waypoints.end() ? found->wait : 0);
    };
    waitingUntil_ = waitingUntil_ + waitOf(unit) - waitOf(old);
}

Destination Schedule::destination() const {
    if (!remaining_.empty()) {
        return {Destination::Kind::Travel, remaining_};
    }
    if (!circuit_.empty()) {
        return {Destination::Kind::March, std::span(circuit_).subspan(nextOfCircuit_, 1)};
    }
    return {};
}

std::vector<std::size_t> Schedule::newlyLate(double now) {
    std::vector<std::size_t> numbers;
    if (!nextDeadline_ || now < *nextDeadline_) {
        return numbers;
    }
    nextDeadline_.reset();
    std::vector<double> missed;
    for (std::size_t i = 0; i < stops_.size(); ++i) {
        const double deadline = stops_[i].deadline.value_or(now);
        if (stops_[i].deadline && deadline >= now) {
            nextDeadline_ = std::min(deadline, nextDeadline_.value_or(deadline));
        }
        if (deadline < now && std::ranges::count(missed_, deadline) == 0) {
            missed.push_back(deadline);
            numbers.push_back(i + 1 == stops_.size() ? 0 : waypointCount_ + 2 + i - stops_.size());
        }
    }
    missed_.insert(missed_.end(), missed.begin(), missed.end());
    return numbers;
}

void Schedule::reachedTarget() {
    if (!remaining_.empty()) {
        // A goal that it has met is not late if it has to come back to it.
        if (stops_.size() == 1 && stops_.front().deadline) {
            missed_.push_back(*stops_.front().deadline);
        }
        passed_.push_back(remaining_.front());
        remaining_.erase(remaining_.begin());
        stops_.erase(stops_.begin());
    } else if (std::ranges::count(circuit_, circuit_.front()) == std::ssize(circuit_)) {
        circuit_.clear();
    } else {
        nextOfCircuit_ = (nextOfCircuit_ + 1) % circuit_.size();
    }
}

} // namespace defilade
