#pragma once

#include "core/analysis/watchers.h"
#include "core/base/random.h"
#include "core/scenario/scenario.h"

namespace defilade {

/// The ways by which a unit's group could get to its goal, for one who knows where every post is and wants
/// not to be seen. It would take twice as long to be spared a tenth of a sighting, but goes nowhere that
/// would take it over two and a half times as long as the quickest way.
class Infiltration {
public:
    using Node = std::uint32_t;

    /// The sightings a second of the group, at each node that a post can see.
    using Watch = std::vector<std::pair<Node, float>>;

    struct Route {
        std::vector<std::pair<Node, float>> stays; ///< Each node in turn, with the seconds spent at it.
        double seconds = 0;
        double sightings = 0; ///< That are to be expected.
        double cost = 0;      ///< Those, and what its time is worth in sightings.

        double chanceSeen() const { return 1 - portable::exp(-std::min(sightings, 50.0)); }
    };

    /// The unit must have a goal, and both must outlive this. Throws Failure if it has no way there, or
    /// Cancelled.
    Infiltration(const Scenario& scenario, const Unit& unit, const std::stop_token& stop);

    std::size_t size() const { return places_.size(); }
    Point placeOf(Node node) const { return places_[node]; }
    Polyline pointsOf(const Route& route) const;
    double quickest() const { return quickest_; }

    /// From each node, by the quickest way.
    std::vector<float> secondsToGoal() const { return flood(true, std::vector<float>(size())).costs; }

    /// True if any of the ways goes through that cell.
    bool passes(Cell cell) const { return nodesAt_.at(cell) != none; }

    /// The seconds that one who follows a line, at the pace of the quickest way, spends at each node.
    std::vector<float> staysAlong(const Polyline& line) const;

    /// In the light of the earliest time at which the group could be there. Throws Cancelled.
    Watch watchFrom(const Unit& post, const std::stop_token& stop) const;

    /// For each node, the rate of all the opposing posts and patrols. Throws Cancelled.
    std::vector<float> presentRates(const std::stop_token& stop) const;

    /// Under those rates.
    Route bestRoute(const std::vector<float>& rates) const;

    /// The best against those posts, and the quickest, with each stretch in the light that there will be by
    /// then. Throws Cancelled.
    std::pair<Route, Route> bestAndQuickest(const std::vector<const Unit*>& posts,
                                            const std::stop_token& stop) const;

    /// Seconds along that route at which it is nearest to a place.
    double timeNearest(const Route& route, Point place) const;

    /// The best route under those rates, and then up to `count` others that cost less than `limit`.
    std::vector<Route> goodRoutes(const std::vector<float>& rates, double limit, std::size_t count,
                                  Random& random) const;

private:
    static constexpr Node none = std::numeric_limits<Node>::max();

    struct Edges {
        std::vector<std::size_t> firsts;         ///< Of each node, and then the end.
        std::vector<std::pair<Node, float>> all; ///< The other end, and the seconds.
    };

    struct Tree {
        std::vector<float> costs; ///< In seconds.
        std::vector<std::pair<Node, float>> parents;
    };

    void explore(const std::stop_token& stop);
    void keepOnly(const std::vector<bool>& kept);
    void reverseEdges();
    Watch watchFrom(const Unit& post, double seconds, const std::stop_token& stop) const;

    /// `ratesAt` gives the rates of all nodes for so many seconds after setting out.
    template <class Rates>
    Tree floodInTime(bool backwards, const Rates& ratesAt) const;
    Tree flood(bool backwards, const std::vector<float>& rates) const;
    Route routeThrough(Node node, const Tree& fromStart, const Tree* toGoal,
                       const std::vector<float>& rates) const;
    Node bestGoal(const Tree& fromStart) const;
    double worthOfSecond() const { return 0.1 / quickest_; }

    const Scenario* scenario_;
    const Unit* unit_;
    Polyline places_; ///< The first is the start.
    std::vector<float> earliest_;
    std::vector<Node> goals_;
    Edges out_;
    Edges in_;
    double quickest_ = 0;
    double leastStep_ = 0;
    Raster<Node> nodesAt_; ///< One of each cell that is in the open air.
    std::vector<Node> nextInCell_;
};

} // namespace defilade
