#pragma once

#include "core/scenario/scenario.h"

// A station is measured along the leader's own way, behind it on its trail, so a formation bends round
// corners and threads gaps without a search for each follower.
namespace defilade {

/// Metres to the right of the leader, and behind it, for followers numbered from 1.
Point stationOf(Formation formation, std::size_t number, double spacing);

/// Metres between those who follow that leader, under an `order` or with none.
double spacingOf(const Unit& leader, const Command* order);

/// In the order's formation, or else in the group's own.
Point stationOf(const Unit& leader, const Command* order, std::size_t number);

/// The way that a leader has come, and means to go.
class LeaderTrack {
public:
    /// `ahead` begins where the leader stands, and `trail` ends near there.
    LeaderTrack(Polyline ahead, const Polyline& trail, Point facing);

    double lengthAhead() const { return length(ahead_); }
    double lengthBehind() const { return length(behind_); }

    /// `metres` ahead of the leader, or behind it if they are negative.
    Point at(double metres) const { return placeAlong(metres < 0 ? behind_ : ahead_, std::abs(metres)); }

    /// A unit vector, averaged over `span` metres on either side.
    Point headingAt(double metres, double span) const;

    /// How far behind the leader, as a negative number, it last passed that very place; nothing if it never
    /// did.
    std::optional<double> find(Point place) const;

    /// The way from one such distance on to another.
    Polyline part(double from, double to) const;

    /// Metres ahead of its station over which a follower judges its lane.
    static constexpr double laneLength = 60;

    /// The share of its distance to the side that a follower should keep: all, half or none. Its lane may
    /// take at most `worst` times as many `seconds` as its leader's way.
    double spreadFor(Point station, double worst,
                     const std::function<double(Point from, Point to)>& seconds) const;

    /// A follower's place when the leader is `metres` on. It opens out as far as `spread`, but only where its
    /// own lane runs `clear` for some way before and behind. Elsewhere it closes in and drops back, and so is
    /// in file before a gap.
    Point placeOf(Point station, double spread, double metres,
                  const std::function<bool(Point from, Point to)>& clear) const;

private:
    /// That share of the way out to a station's lane, from the place `metres` along.
    Point beside(double metres, Point station, double share) const;

    Polyline ahead_;
    Polyline behind_;
    Point facing_;
};

} // namespace defilade
