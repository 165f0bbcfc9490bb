#pragma once

#include "core/route/terrain_graph.h"
#include "core/unit/group.h"

namespace defilade {

/// A firing position, and what became of it.
struct Candidate {
    /// The filters, in the order that they are applied, and then the ends of those that pass.
    enum class Fate : std::uint8_t {
        TooFar,
        WrongWay,
        Occupied,
        JustLeft,
        NoCover,
        NoSight,
        NoWay,
        Dearer,
        Chosen
    };

    Point place;
    Fate fate = Fate::Dearer;
    double cost = 0; ///< Of the least dangerous route to it, if it passed.

    bool passed() const { return fate == Fate::Dearer || fate == Fate::Chosen; }
};

/// How a unit last chose a firing position.
struct Survey {
    /// How far the filters had to be relaxed.
    enum class Ease : std::uint8_t {
        Strict,
        AnySight, ///< It need not have sight of the target.
        Nearer,   ///< Any within two bounds that is nearer to the target.
        Open,     ///< None would do, so it goes a bound along the way to the target.
    };

    Point from;
    Point target;
    Ease ease = Ease::Strict;
    std::vector<Candidate> candidates;
    std::optional<Point> chosen;
};

/// What a unit remembers of the firing positions that it has used.
struct FiringPositions {
    Point post;    ///< The one that it steps out from.
    Polyline left; ///< Its latest ones on the way to the present target.
    std::shared_ptr<const Survey> survey;
};

/// Finds where one unit is to go in a fight, from the map and from what it believes.
struct Tactics {
    const Scenario* scenario = nullptr;
    const Group* group = nullptr;
    UnitId self;
    Point here;
    std::vector<const Contact*> spots;
    TerrainGraph plain; ///< Priced by distance alone.

    /// The map priced with danger, which is made only if it is needed.
    std::function<TerrainGraph()> priced;

    /// The end of a bound towards `target`, which is none of those that it has `left` on its way there.
    Survey nextPosition(Point target, std::span<const Point> left, bool intoOpen) const;

    /// The nearest, within a bound, that gives cover from `threat`.
    Survey nearestPosition(Point threat) const;

    /// The nearest place within a step of `post` that has a shot at any of the spots, from cover if it can.
    std::optional<Point> stepOut(Point post) const;

    /// The nearest place, within `reach` metres' walk, from which one who lies down has a shot at any of the
    /// spots. It is clear of team-mates, who mask neither its fire nor it theirs, and of where any have
    /// fallen.
    std::optional<Point> lineOfFire(double reach) const;

    /// The nearest place, within `reach` metres' walk, that is out of sight of all the spots.
    std::optional<Point> shelter(double reach) const;

private:
    Survey begin(Point target, double reach) const;
    bool occupied(Point place, double room) const;
    bool overlooks(Point place, Point target) const;
    Polyline wayTowards(Point target) const;
    void choose(Survey& survey, const TerrainGraph& graph) const;
};

} // namespace defilade
