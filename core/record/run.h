#pragma once

#include "core/record/recording.h"
#include "core/sim/world.h"

namespace defilade {

/// A world that notes what happens in it. Like a world it is a value, and is thrown away after Cancelled.
class Run {
public:
    explicit Run(ScenarioPtr scenario, const std::stop_token& stop = {});

    const World& world() const { return world_; }

    /// See World::step.
    void step(const ScenarioPtr& revised = nullptr, const std::stop_token& stop = {});

    /// See World::hear.
    void hear(std::span<const Report> reports);

    /// From now on it keeps only what the report of a run needs: its events and shots, when each unit moved,
    /// and how each stands when it is taken. That cannot be played.
    void keepOnlySummary() { summary_ = true; }

    /// See World::skipNothing.
    void skipNothing() { world_.skipNothing(); }

    /// Notes every unit at the present tick, even if no mark is due.
    void mark();

    /// What has happened up to the present tick since this was last called.
    Recording take();

private:
    /// The latest that was noted of a unit.
    struct Noted {
        UnitId record;
        std::optional<Pose> pose;
        std::optional<Status> status;
        std::shared_ptr<const Route> route;
        std::shared_ptr<const LegPlanner> search;
        std::optional<Point> position; ///< At the end of the tick before.
        int replans = 0;
        double travelled = 0;  ///< At the end of the tick before.
        std::size_t place = 0; ///< Where its record was last found.
    };

    UnitRecord& recordOf(Noted& noted);
    void noteOrder();
    void note();
    void notePlans();
    void noteRoute(const Agent& agent, Noted& noted);
    void markPose(const Agent& agent, Noted& noted);
    void markStatus(const Agent& agent, Noted& noted);
    void markPoses();

    World world_;
    Recording recording_;
    std::vector<Noted> noted_; ///< One for each agent.
    Tick lastMark_{-1};
    Tick lastPoses_{-1};
    std::map<std::pair<PlanId, CommandId>, Progress> progress_; ///< As last noted.
    std::size_t openingsNoted_ = 0;
    bool summary_ = false;
};

/// Runs `scenario` until it finishes, or for exactly `seconds` if they are given. Throws Cancelled.
Recording runThrough(ScenarioPtr scenario, std::optional<double> seconds = {},
                     const std::stop_token& stop = {});

} // namespace defilade
