#include "core/mind/wayfarer.h"

namespace defilade {

void Wayfarer::brief(const Unit& unit, Point position) {
    hasGoal_ = unit.goal.has_value();
    remaining_ = unit.waypoints;
    for (const Point place : passed_) {
        if (const auto found = std::ranges::find(remaining_, place); found != remaining_.end()) {
            remaining_.erase(found);
        }
    }
    if (unit.goal && (*unit.goal != position || !remaining_.empty())) {
        remaining_.push_back(*unit.goal);
    }

    circuit_ = unit.patrol;
    if (unit.patrolMode == PatrolMode::BackAndForth && circuit_.size() > 2) {
        circuit_.insert(circuit_.end(), unit.patrol.rbegin() + 1, unit.patrol.rend() - 1);
    }
    if (circuit_.size() == 1 && circuit_.front() == position) {
        circuit_.clear();
    }
    nextOfCircuit_ = nextOfCircuit_ < circuit_.size() ? nextOfCircuit_ : 0;
    if (!circuit_.empty() && circuit_[nextOfCircuit_] == position) {
        nextOfCircuit_ = (nextOfCircuit_ + 1) % circuit_.size();
    }
}

Intent Wayfarer::decide() const {
    if (!remaining_.empty()) {
        return {Intent::Action::Travel, remaining_};
    }
    if (!circuit_.empty()) {
        return {Intent::Action::March, std::span(circuit_).subspan(nextOfCircuit_, 1)};
    }
    return {};
}

void Wayfarer::reachedTarget() {
    if (!remaining_.empty()) {
        passed_.push_back(remaining_.front());
        remaining_.erase(remaining_.begin());
    } else if (std::ranges::count(circuit_, circuit_.front()) == std::ssize(circuit_)) {
        circuit_.clear();
    } else {
        nextOfCircuit_ = (nextOfCircuit_ + 1) % circuit_.size();
    }
}

} // namespace defilade
