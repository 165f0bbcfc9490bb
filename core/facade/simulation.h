#pragma once

#include "core/record/run.h"

namespace defilade {

/// A run with all that it has recorded. It is a value.
class Simulation {
public:
    /// Throws Cancelled.
    explicit Simulation(ScenarioPtr scenario, const std::stop_token& stop = {});

    const World& world() const { return run_.world(); }

    /// With any edit that is waiting.
    const ScenarioPtr& scenario() const { return edit_ ? edit_ : world().authored(); }

    /// It takes effect at the next step. Throws Failure for a change that a run cannot take.
    void edit(ScenarioPtr revised);

    void step();

    /// See Run.
    void hear(std::span<const Report> reports) { run_.hear(reports); }
    void keepOnlySummary() { run_.keepOnlySummary(); }

    /// Up to the present tick. It is always the same object.
    const Recording& recording();

    /// The same, with what each Thinker decided as its unit's script.
    Recording replay();

private:
    void noteDecisions();

    struct Decided {
        std::string script;
        double until = -1;
    };

    Run run_;
    Recording recording_;
    ScenarioPtr edit_;
    std::map<UnitId, Decided> decided_;
};

} // namespace defilade
