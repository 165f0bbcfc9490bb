#pragma once

#include "core/study/study.h"

namespace defilade {

/// One condition at one point of the sweeps.
struct Variant {
    std::string name;
    std::size_t condition = 0; ///< Its place among the study's.
    std::vector<Value> swept;  ///< One for each sweep.
    ScenarioPtr scenario;
};

/// The part of a variant's name that gives one sweep's value, as in "speed=2".
std::string labelOf(const Study& study, std::size_t sweep, const Value& value);

/// A study that has been checked against its scenario, and laid out.
struct StudyPlan {
    Study study;
    ScenarioPtr base;
    UnitId subject; ///< Empty if no unit has a goal, or only those with drills.
    std::vector<Variant> variants;

    /// Refuses all that could be known to be wrong before a trial is run.
    static Loaded<StudyPlan> of(Study study, ScenarioPtr base);

    std::uint64_t seedOf(std::size_t variant, std::size_t trial) const;

    /// Exactly what that trial runs. Throws Failure if something that is scattered can be put nowhere.
    ScenarioPtr scenarioOf(std::size_t variant, std::size_t trial) const;
};

} // namespace defilade
