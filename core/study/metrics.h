#pragma once

#include "core/sim/world.h"

namespace defilade {

/// What has been seen of one unit in the course of a run.
class TrialObserver {
public:
    explicit TrialObserver(UnitId subject) : subject_(std::move(subject)) {}

    /// Call at tick 0, and after each step of a run that is not edited.
    void observe(const World& world);

    /// Null if the world has no such unit.
    const Agent* subjectIn(const World& world) const { return world.find(subject_); }

    std::optional<double> finishedAt;
    std::optional<double> closestApproach; ///< To the middle of a danger area, which for a polygon is
                                           ///< Hazard::size() inside its edge.
    HazardId closestHazard;
    double exposedSeconds = 0;
    double mostTired = 0;
    int detections = 0;
    int rests = 0;
    bool tooClose = false;
    std::vector<Polyline> tracks; ///< Of the subject, or else of each blue unit; only their corners.

private:
    static void follow(const Agent& agent, Polyline& track, double cellSize);
    void approach(const World& world, const Agent& agent);

    void readEvents(const World& world);

    UnitId subject_;
    std::optional<std::size_t> place_; ///< Of the subject among the units.
    std::vector<std::pair<Shape, double>> hazards_;
    std::optional<Point> last_;
};

struct Metric {
    std::string_view name;
    std::string_view label;
    std::string_view unit;
    std::string_view help;
    bool proportion = false; ///< It is 0 or 1.

    /// At the end of the run. NaN where it has no meaning.
    std::function<double(const World&, const TrialObserver&)> measure;

    /// As in "Stand-off, m".
    std::string title() const { return std::string(label) + (unit.empty() ? "" : ", ") + std::string(unit); }
};

const std::vector<Metric>& allMetrics();
std::vector<std::string> metricNames();

} // namespace defilade
