#pragma once

#include "core/study/footprint.h"

namespace defilade {

/// Whom trials are about: a unit's group, or its whole side.
struct Subject {
    UnitId unit;
    bool wholeSide = false;
};

/// What counts as its success: the first of these that it has.
enum class Aim : std::uint8_t { BeFound, GetThrough, GoAsOrdered, CarryOutPlan, TakeGoal, Win, Survive };
Aim aimOf(const Scenario& scenario, const Subject& subject);

/// The scenario of one trial. Its seed hangs only on `series` and `number`. If people are `varied`, each of
/// the subject's side who has a goal gets a whim and weights of its own, and each briefing is missed one time
/// in five.
ScenarioPtr scenarioOfTrial(const Scenario& scenario, const Subject& subject, std::uint64_t series,
                            std::size_t number, bool varied);

/// How one trial went for its subject.
struct Outing {
    bool succeeded = false;
    int members = 0;
    int through = 0;
    int lost = 0;            ///< Killed, or casualties of a danger area.
    bool unfinished = false; ///< Some gave up, found no way or ran out of time.
    double caughtAt = 0;     ///< Seconds into the run of the first arrest, if there was one.
    Footprint footprint;
    CellList hit;                      ///< Where those were lost.
    std::set<std::string> blasts;      ///< The danger areas that they set off.
    std::vector<std::string> captors;  ///< The leader of each.
    Polyline plan;                     ///< The route by which the subject's unit set out.
    std::vector<CellList> whereabouts; ///< Of those still on their way, at each moment.

    /// The moments are `interval` seconds apart. Throws Cancelled.
    static Outing of(const ScenarioPtr& scenario, const Subject& subject, double interval,
                     const std::shared_ptr<Commons>& commons, const std::stop_token& stop);

    bool seen() const { return !footprint[1].text.empty() || !captors.empty(); }
};

/// Routes that keep near to each other.
struct Corridor {
    Polyline route; ///< The first of them.
    std::size_t trials = 0;
    std::size_t succeeded = 0;
    std::size_t allThrough = 0;
};

/// The sum of many outings. Its size hangs on the map, and not on their number. Copies are cheap.
struct Tally {
    static constexpr std::size_t hit = 3; ///< Its place among the counts.

    explicit Tally(const Grid& onGrid);

    /// Trials must come in the order of their numbers.
    void add(const Outing& outing);

    Grid grid;
    std::size_t trials = 0;
    std::size_t succeeded = 0;
    std::size_t allThrough = 0;
    std::size_t seen = 0;
    std::size_t caught = 0;     ///< Trials in which any was.
    double caughtAt = 0;        ///< The sum over those.
    std::size_t lost = 0;       ///< People, in all the trials.
    std::size_t unfinished = 0; ///< Trials in which any gave up, or that failed with nobody caught or lost.
    int members = 0;
    std::map<std::string, std::size_t> arrestsBy;
    std::map<std::string, std::size_t> blasts;
    std::array<Raster<float>, 4> counts;    ///< Those of a Footprint, and then where they were hit.
    std::array<Raster<int>, 4> examples;    ///< The first trial that counted in each cell; or −1.
    std::vector<Raster<float>> whereabouts; ///< On `coarse`.
    Grid coarse;
    std::vector<Corridor> corridors;
};

/// Seconds between the moments of outings, so that a journey has some dozens.
double momentIntervalFor(const Scenario& scenario, const Subject& subject);

} // namespace defilade
