#pragma once

#include "core/agent/agent.h"
#include "core/analysis/march.h"

namespace defilade {

/// Why a unit's route is what it is: what it costs along its length, and how it compares with others.
struct Explanation {
    struct Entry {
        std::string name;
        Weights weights;                           ///< Those that it was planned with.
        std::shared_ptr<const RouteProfile> route; ///< Null if there is none.
        double chanceSeen = 0;                     ///< By the opponents that the unit knows of.
    };

    /// A route that the analyst drew, against the planner's between the same two places.
    struct Contest {
        Entry own;
        Entry rival;
        std::string verdict; ///< Which wins, by how much, and through which factor.
    };

    Entry planned;
    std::vector<Entry> pinned; ///< From the same place, through the same waypoints.
    std::optional<Contest> contest;
    std::optional<MarchForecast> march; ///< Along the planned route, for one who tires.
    bool zoned = false;                 ///< As for factorsInPlay().
    std::string avoids; ///< See detourOf(). It costs a search, and so explainRoute() leaves it empty.
};

/// In plain words: how far the route goes out of its way, and what it pays most for. It must have some
/// length.
std::string summaryOf(const RouteProfile& route, const Weights& weights);

/// As in "it is shut in by steep ground"; empty if there is no telling.
std::string reasonForNoRoute(const Scenario& scenario, const TerrainGraph& graph, Point from, Point to);

/// A sentence on the danger areas that the agent's route goes out of its way for, if any. Throws Cancelled.
std::string detourOf(const Scenario& scenario, const Agent& agent, const std::stop_token& stop = {});

/// On what the agent, which must have a goal or a command, believes now. Throws Cancelled.
Explanation explainRoute(const Scenario& scenario, const Agent& agent, const Inquiry& inquiry,
                         const std::stop_token& stop = {});

} // namespace defilade
