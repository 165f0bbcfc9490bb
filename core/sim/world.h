#pragma once

#include "core/agent/battle_danger.h"
#include "core/route/landmark_store.h"
#include "core/sim/outsider.h"
#include "core/sim/plans/plan_runner.h"

namespace defilade {

/// A side's armed units, or all its units if none is armed.
struct Strength {
    int all = 0;
    int left = 0;
    int arrived = 0; ///< Of those that are left, and so out of the fight.
};

/// A run in progress. It is a value: a copy is cheap, and goes on by itself exactly as the original would.
///
/// Whatever takes a stop token throws Cancelled, after which that world must be thrown away.
class World {
public:
    /// Tick 0, when every unit has looked round and planned. The scenario's values must be sound
    /// (checkValues); a unit that is badly placed merely has no route.
    explicit World(ScenarioPtr scenario, const std::stop_token& stop = {});

    /// The map as a unit, which must exist and have a goal, prices it at tick 0. This plans no routes.
    static TerrainGraph graphAtStart(ScenarioPtr scenario, const UnitId& unit);

    /// Goes on by one tick. A `revised` scenario is an edit, which takes effect first; its seed and tick
    /// length wait for the next run, and its grid must be the same.
    void step(const ScenarioPtr& revised = nullptr, const std::stop_token& stop = {});

    /// Takes these in at the next step, whatever their ticks.
    void hear(std::span<const Report> reports) {
        heard_.insert(heard_.end(), reports.begin(), reports.end());
    }

    Tick now() const { return now_; }
    TickLength tickLength() const { return tickLength_; }
    double seconds() const { return tickLength_.secondsAt(now_); }

    /// True at the time limit; and once every unit with a goal has an outcome other than Active, no
    /// command that ends by itself is running, and any battle that units are standing by for is over.
    bool finished() const;

    /// Whether it has run for that long; or, with no time given, whether it is finished().
    bool reached(std::optional<double> seconds) const {
        return seconds ? now_ >= tickLength_.ticksIn(*seconds) : finished();
    }

    /// How the battle ended: BlueWon, RedWon or Drawn. Nothing until then, or if nobody is armed.
    const std::optional<EventKind>& verdict() const { return verdict_; }

    Strength strengthOf(Side side) const;

    /// Null if nobody is armed.
    const Team* teamOf(const Agent& agent) const {
        return teams_.empty() ? nullptr : &teams_[agent.fighting.team];
    }

    /// The layers of that agent's danger map as they are now. Somebody must be armed.
    BattleDanger dangerOf(const Agent& agent, const CellRect& window, ViewCache& views) const;

    /// True if, in the latest tick of a fight, someone turned a corner or changed what it does.
    bool lively() const { return lively_; }

    /// Covers every tick so far.
    std::uint64_t hash() const { return hash_.value(); }

    /// As it now stands, with the gaps that breaches have left; and as it was given.
    const ScenarioPtr& scenario() const { return scenario_; }
    const ScenarioPtr& authored() const { return authored_; }

    const PlanRunner& plans() const { return plans_; }
    const std::vector<Opening>& openings() const { return openings_; }
    const std::vector<Agent>& agents() const { return agents_; }

    /// Null if there is none.
    const Agent* find(const UnitId& id) const;

    /// What happened in the latest tick.
    const std::vector<Event>& events() const { return events_; }

private:
    struct Unstarted {};
    World(ScenarioPtr scenario, Unstarted /*unused*/, const std::stop_token& stop);

    // The phases of a tick, in order. Each is done for all agents before the next. Only in deciding does
    // their order matter: a later team-mate knows what an earlier one has chosen.
    void takeOrder(const ScenarioPtr& revised, const std::stop_token& stop);
    void takeReports();
    void senseAndBelieve(const std::stop_token& stop);
    void runPlans(const std::stop_token& stop);
    void decideAndRoute(const std::stop_token& stop);
    void setPace();
    void move();
    void fire();
    void doDeeds(const std::stop_token& stop);
    void judgeBattle();
    void hashState();

    /// Calls `work` for each agent. In a crowd whose members do not fight or follow plans, and so cannot bear
    /// on each other within a phase, that is done on several threads. Events come in the agents' order either
    /// way.
    template <class Work>
    void forEachAgent(bool laborious, Work work) {
        if (laborious && crowded_) {
            forEachAgentInParallel(work);
            return;
        }
        std::ranges::for_each(agents_, work);
    }
    void forEachAgentInParallel(const std::function<void(Agent&)>& work);
    void raise(const Agent& witness, Event event);

    void revise(Agent& agent, const Unit& unit, const Scenario& before);

    /// Gives each agent its platform, zones, mesh and minds. `before` is the scenario that they last had, if
    /// any.
    void equip(const Scenario* before, const std::stop_token& stop);

    void mobilise(const std::stop_token& stop);

    /// Decides on threads and landmarks, neither of which changes any result.
    void prepareForNumbers(const Scenario* before);

    void keepStation(Agent& agent, bool fresh, const std::stop_token& stop);
    void makeNoise(const Agent& breacher, bool opening);
    void openBarrier(const Agent& breacher, const std::stop_token& stop);
    void board(Agent& agent);
    void carry(Agent& passenger);

    void formTeams();
    void shareSightings(std::vector<Percepts>& percepts) const;
    void briefTeams();
    void noticeFighting(const Agent& agent, Percepts& percepts) const;

    /// What there is to be sensed of a unit or an outsider.
    struct Presence {
        Sighting look; ///< As it would be seen.
        double noise;  ///< Metres within which it is heard.
    };

    /// Nothing for the dead, and for passengers.
    std::optional<Presence> presenceOf(const Agent& agent) const;

    /// For each side, those of its opponents.
    using Presences = std::array<std::vector<Presence>, 3>;
    Presences presences() const;
    Percepts lookRound(Agent& agent, std::span<const Presence> others) const;
    std::optional<Sighting> sense(const Agent& agent, const Presence& other) const;

    /// Of a unit or an outsider; nothing if there is none.
    std::optional<Point> placeOf(const UnitId& id) const;
    void believe(Agent& agent, const Percepts& percepts);
    void feelTheHeat(Agent& agent) const;
    void judgeStandOffs(Agent& agent);
    void tire(Agent& agent, double work);
    void watchStandOffs(Agent& agent, Point from);

    static constexpr std::string_view leavingCover = "it had left its route";

    /// What a review of an agent's route came to.
    struct Review {
        Navigator::Change change = Navigator::Change::None;
        std::string cause;
        Outcome before = Outcome::Active;
        Polyline formerWay;
    };

    void reviewRoute(Agent& agent, Review& review, const std::stop_token& stop);
    void announce(Agent& agent, const Review& review);
    void profile(Agent& agent) const;
    Situation situationOf(const Agent& agent) const;
    void think(Agent& agent, const std::stop_token& stop);
    void adopt(Agent& agent, Urge urge, const std::stop_token& stop);
    void sendOnErrand(Agent& agent, const std::stop_token& stop) const;
    void reportDecision(Agent& agent, const Urge& before);

    std::optional<Urge> fight(Agent& agent);
    void fearTheFight(Agent& agent, const std::stop_token& stop);
    TerrainGraph graphUnderFire(const Agent& agent, const Box& box);
    std::optional<Point> findTacticalPlace(Agent& agent, std::optional<TerrainGraph>& priced);
    void sendOnTacticalErrand(Agent& agent, const std::stop_token& stop);
    void keepOutOfLanes(Agent& agent, const std::stop_token& stop);

    /// What a shot does to one unit.
    struct Blow {
        Agent* victim;
        const Agent* shooter;
        bool kills;
        bool sheltered;
    };

    /// Where it is, and how tall; nothing if it cannot be shot at.
    std::optional<std::pair<Point, double>> targetNamed(const UnitId& id) const;
    void shoot(Agent& shooter, Point aim, double height, std::vector<Blow>& blows);
    bool errandsDone() const;
    std::optional<std::pair<EventKind, std::string>> findVerdict() const;

    void walk(Agent& agent);
    void reachTarget(Agent& agent);
    void watchTheClock(Agent& agent);
    void meetHazards(Agent& agent, Point from);
    void catchOpponents();
    void end(Agent& agent, Outcome outcome, EventKind kind, std::string text);
    void raise(EventKind kind, const Agent& agent, std::string text);
    void outlineHazards();

    ScenarioPtr authored_;
    ScenarioPtr scenario_;
    std::vector<Opening> openings_;
    PlanRunner plans_;
    std::vector<Shape> hazardShapes_;
    std::shared_ptr<const rules::RuleBook> rules_;      ///< Null until an evader needs them.
    std::array<std::shared_ptr<const Mesh>, 3> meshes_; ///< For each side, likewise.
    std::shared_ptr<LandmarkStore> landmarks_; ///< Null unless enough units plan with D* Lite to repay them.
    bool crowded_ = false;
    std::vector<std::vector<Event>> raised_; ///< By each agent, while they are on several threads.
    Visibility visibility_;
    std::vector<Bang> bangs_; ///< Those of the latest tick.
    std::uint64_t seed_;
    TickLength tickLength_;
    Tick now_;
    bool edited_ = false; ///< In the latest tick.
    std::vector<Agent> agents_;
    std::vector<Report> heard_;
    std::vector<Outsider> outsiders_;
    bool joined_ = false;     ///< An outsider appeared in the latest tick.
    std::vector<Team> teams_; ///< None if nobody is armed.
    ViewCache views_;
    std::optional<EventKind> verdict_;
    bool opposed_ = false; ///< Both sides have units.
    bool lively_ = false;
    double progressAt_ = 0; ///< When someone was last killed, or getting on with its orders.
    std::vector<Event> events_;
    Hash hash_;
};

} // namespace defilade
