// Keeps followers at their stations, and a team at its slowest member's pace.
//
// A station is measured along the leader's own way, behind it on its trail, so a formation bends round
// corners and threads gaps without a search for each follower.
#include "core/sim/world.h"

namespace defilade {
namespace {

/// Seconds ahead of its station that a follower makes for, and between one such aim and the next.
constexpr double foresight = 3;
constexpr double aimInterval = 1;

/// Metres from its place at which a follower is there.
constexpr double closeEnough = 0.3;

constexpr std::size_t longestTrail = 600;

bool leads(const Agent& agent) {
    return agent.commanded() && agent.guide() == &agent.navigator && agent.navigator.underWay();
}

/// The way that a leader has come, and means to go.
class Track {
public:
    explicit Track(const Agent& leader)
        : ahead_(leads(leader) ? leader.navigator.rest(leader.body.position)
                               : Polyline{leader.body.position}),
          behind_{leader.body.position},
          facing_(leader.body.facing) {
        behind_.insert(behind_.end(), leader.trail.rbegin(), leader.trail.rend());
    }

    double lengthAhead() const { return length(ahead_); }
    double lengthBehind() const { return length(behind_); }

    /// `metres` ahead of the leader, or behind it if they are negative.
    Point at(double metres) const { return placeAlong(metres < 0 ? behind_ : ahead_, std::abs(metres)); }

    /// A unit vector, averaged over `span` metres on either side.
    Point headingAt(double metres, double span) const {
        const Point chord = at(metres + span) - at(metres - span);
        return length(chord) > 1e-3 ? chord * (1 / length(chord)) : facing_;
    }

private:
    Polyline ahead_;
    Polyline behind_;
    Point facing_;
};

/// Its place when the leader is `metres` on. It opens out only where its own lane runs clear for some way
/// before and behind. Elsewhere it closes in and drops back, and so is in file before it comes to a gap.
template <class Clear>
Point stationOn(const Track& track, double metres, Point station, Clear clear) {
    const double width = std::abs(station.x);
    for (const double share : {1.0, 0.5}) {
        const auto beside = [&](double along) {
            const Point heading = track.headingAt(along, std::max(2.0, width));
            return track.at(along) + Point{heading.y, -heading.x} * (station.x * share);
        };
        const double along = metres - station.y - (1 - share) * width;
        const Point place = beside(along);
        if (width == 0 || (clear(track.at(along), place) && clear(beside(along - width * share), place) &&
                           clear(beside(along + width * share), place))) {
            return place;
        }
    }
    return track.at(metres - station.y - width * (station.x < 0 ? 0.75 : 0.25));
}

void layTrail(Agent& leader, double cellSize) {
    const double stride = std::max(1.0, cellSize / 4);
    const double gone = leader.trail.empty() ? stride : distance(leader.trail.back(), leader.body.position);
    if (gone >= stride) {
        leader.trail.push_back(leader.body.position);
    }
    if (leader.trail.size() > 2 * longestTrail) {
        leader.trail.erase(leader.trail.begin(), leader.trail.begin() + longestTrail);
    }
}

} // namespace

void World::keepStation(Agent& agent, bool fresh, const std::stop_token& stop) {
    const auto stand = [&](Situation::Errand state) {
        agent.errand.halt();
        agent.errandState = state;
        agent.lag = 0;
    };
    const Agent* leader = find({agent.urge.subject});
    const bool finished = leader != nullptr && leader->taskMind &&
                          leader->taskMind->result() == tasks::TaskMind::Result::Success;
    if (leader == nullptr || !(leads(*leader) || finished)) {
        stand(Situation::Errand::None);
        return;
    }
    const TerrainGraph graph = agent.plainGraph(*scenario_);
    const auto clear = [&](Point centre, Point place) {
        for (std::size_t i = 0; i < hazardShapes_.size(); ++i) {
            const double gap = hazardShapes_[i].signedDistance(place);
            if (gap < agent.unit.standOff && gap < hazardShapes_[i].signedDistance(centre) &&
                agent.beliefs.knows(scenario_->hazards[i], agent.unit.side)) {
                return false;
            }
        }
        return graph.factorsAlong(centre, place) && !scenario_->terrain.wallBetween(centre, place);
    };
    const Track track(*leader);
    const Point here = agent.body.position;
    const Point station = agent.urge.station;
    const double speed = std::max(leader->body.speed, 1.0);
    const double braking =
        agent.mobility.platform.acceleration > 0 ? speed * speed / agent.mobility.platform.acceleration : 0;
    const double look = std::min(foresight * speed + braking, track.lengthAhead());
    const Point aim = stationOn(track, look, station, clear);
    const double gap = distance(here, aim);
    // Until the leader has laid enough of a trail, and wherever it has yet to come past, a follower waits.
    const auto shortfall = [&](double metres) {
        return std::max(0.0, station.y - metres - track.lengthBehind());
    };
    const bool early = !finished && dot(aim - here, track.headingAt(look - station.y, 2)) < 0 &&
                       gap < length(station) + 2 * look + 10;
    if (early || gap <= closeEnough + shortfall(look)) {
        stand(Situation::Errand::There);
        return;
    }
    agent.lag = gap - distance(stationOn(track, 0, station, clear), aim) - shortfall(0);
    const bool going = !fresh && agent.errandState == Situation::Errand::UnderWay && agent.errand.underWay();
    if (going && (seconds() - agent.sentAt < aimInterval ||
                  distance(agent.errand.targets().back(), aim) < std::max(closeEnough, gap / 10))) {
        return;
    }
    agent.sentAt = seconds();
    agent.errand = {};
    if (gap < 3 * (look + graph.grid().cellSize)) {
        agent.errand.headFor(graph, here, aim, stop);
    } else {
        agent.danger.update(*scenario_, agent.unit, agent.beliefs, visibility_, stop);
        agent.errand.steer(Planner::AStar, agent.plainGraph(*scenario_, true), here, std::array{aim}, stop);
    }
    agent.errandState = agent.errand.underWay() ? Situation::Errand::UnderWay : Situation::Errand::Impossible;
}

void World::setPace() {
    std::ranges::for_each(agents_, [](Agent& agent) { agent.body.speedLimit.reset(); });
    for (Agent& leader : agents_) {
        if (!leads(leader) || leader.ending || !leader.taskMind) {
            // A trail is good only while it ends where the leader is.
            leader.trail.resize(
                leader.body.speed > 0 && leader.guide() == &leader.errand ? 0 : leader.trail.size());
            continue;
        }
        if (!leader.trail.empty() &&
            distance(leader.trail.back(), leader.body.position) >
                2 * (1 + scenario_->terrain.grid.cellSize + leader.body.speed * tickLength_.seconds)) {
            leader.trail.clear();
        }
        layTrail(leader, scenario_->terrain.grid.cellSize);
        double pace = leader.body.pace(*scenario_, leader.unit, leader.body.facing);
        double share = 1;
        for (Agent& other : agents_) {
            if (other.ending || !other.taskMind || other.taskMind->orders().subject != leader.unit.id.text ||
                !other.plays("follower", leader.taskMind->orders().serial)) {
                continue;
            }
            const double offset = length(other.taskMind->orders().station);
            double lag = 0;
            if (other.urge.action == Urge::Action::Follow) {
                pace = std::min(pace, other.body.pace(*scenario_, other.unit, other.body.facing));
                lag = other.lag;
                other.body.speedLimit = std::max(0.0, leader.body.speed + other.lag / 2);
            } else if (std::ranges::any_of(other.taskMind->standings(),
                                           &tasks::TaskMind::Standing::preEmpted)) {
                lag = distance(other.body.position, leader.body.position) - offset;
            }
            // It slows for one who is a stride behind, and stops for one who is as far again from it as is
            // due.
            const double stride = std::max({1.0, pace / 2, pace * tickLength_.seconds});
            share = std::min(share, 1 - (lag - stride) / (2 * stride + offset));
            leader.body.speedLimit = pace * std::max(share, 0.0);
        }
    }
}

} // namespace defilade
