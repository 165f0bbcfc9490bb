#include "core/tactics/firing_positions.h"

#include "core/route/a_star.h"
#include "core/route/priced_graph.h"
#include "core/tactics/corners.h"
#include "core/tactics/cover.h"
#include "core/unit/body.h"

namespace defilade {
namespace {

using Fate = Candidate::Fate;
using Ease = Survey::Ease;

/// Metres that a bound must gain, and that are kept from others at a position and on a step.
constexpr double leastGain = 3;
constexpr double positionRoom = 2.5;
constexpr double elbowRoom = 1;

/// A strict bound is within 60° of the way to the target.
constexpr double widestCosine = 0.5;

/// Metres that it is worth stepping to fire from cover.
constexpr double coverWorth = 3;

/// The most bounds that the way to a position may be long, however roundabout danger makes it.
constexpr double longestRun = 2.5;

Polyline placesOn(const TerrainGraph& graph, const std::vector<NodeId>& path) {
    Polyline places(path.size());
    std::ranges::transform(path, places.begin(), [&](NodeId node) { return graph.placeOf(node); });
    return places;
}

/// True if it gives cover from the target and from each spot that sees it; or, to be `unseen`, if none does.
bool covers(const Tactics& tactics, Point place, Point target, bool unseen) {
    const Scenario& scenario = *tactics.scenario;
    return behindCover(scenario, place, target) &&
           std::ranges::none_of(tactics.spots, [&](const Contact* spot) {
               return inLineOfSight(scenario, spot->place(), place) &&
                      (unseen || !behindCover(scenario, place, spot->place()));
           });
}

/// Enough for all the cells within `metres`, and no more than can be searched in a moment.
std::int64_t budgetFor(const Grid& grid, double metres) {
    const double cells = metres / grid.cellSize + 2;
    return static_cast<std::int64_t>(std::min(4 * cells * cells, 200'000.0));
}

} // namespace

Survey Tactics::begin(Point target, double reach) const {
    Survey survey{.from = here, .target = target};
    for (const Point place :
         firingPositionsIn(*scenario, plain.grid().cellsUnder(Box{here, here}.grown(reach)))) {
        survey.candidates.push_back({place});
    }
    return survey;
}

bool Tactics::occupied(Point place, double room) const {
    return std::ranges::any_of(group->members,
                               [&](const TeamMember& member) {
                                   return member.id != self && distance(member.destination, place) < room;
                               }) ||
           std::ranges::any_of(
               spots, [&](const Contact* spot) { return distance(spot->place(), place) < 2 * room; });
}

// The target is a centroid, which may be inside a building, so the sightings behind it count as well.
bool Tactics::overlooks(Point place, Point target) const {
    Polyline marks{target};
    std::ranges::transform(spots, std::back_inserter(marks), &Contact::place);
    const double step = scenario->combat.step;
    for (const Point mark : marks) {
        const Point way = (mark - place) * (step / std::max(distance(place, mark), 1e-9));
        for (const double aside : {0.0, 0.4, -0.4, 1.0, -1.0}) {
            const Point stand = place + Point{-way.y, way.x} * aside;
            if (plain.passable(plain.grid().cellAt(stand)) && inLineOfSight(*scenario, mark, stand) &&
                plain.factorsAlong(place, stand)) {
                return true;
            }
        }
    }
    return false;
}

Polyline Tactics::wayTowards(Point target) const {
    const Grid& grid = plain.grid();
    const Contact* spot = nearestOf(spots, target);
    const Point end = plain.canStandAt(target) || spot == nullptr ? target : spot->place();
    AStar<PricedGraph> search;
    const bool found = plain.canStandAt(here) && plain.canStandAt(end) &&
                       search
                           .search(PricedGraph(plain), plain.nodeAt(here), plain.nodeAt(end), NoObserver(),
                                   {}, budgetFor(grid, distance(here, end) + scenario->combat.horizon()))
                           .found();
    return found ? placesOn(plain, search.path()) : Polyline();
}

void Tactics::choose(Survey& survey, const TerrainGraph& graph) const {
    const PricedGraph edges(graph);
    Candidate* best = nullptr;
    for (Candidate& candidate : survey.candidates) {
        if (candidate.fate != Fate::Dearer) {
            continue;
        }
        AStar<PricedGraph> search;
        const SearchResult result =
            search.search(edges, graph.nodeAt(here), graph.nodeAt(candidate.place), NoObserver(), {},
                          budgetFor(graph.grid(), 2 * scenario->combat.bound));
        if (!result.found()) {
            candidate.fate = Fate::NoWay;
        } else if (length(placesOn(graph, search.path())) > longestRun * scenario->combat.bound) {
            candidate.fate = Fate::TooFar;
        } else {
            candidate.cost = inMetres(result.cost);
            if (best == nullptr || candidate.cost < best->cost) {
                best = &candidate;
            }
        }
    }
    if (best != nullptr) {
        best->fate = Fate::Chosen;
        survey.chosen = tuckedIn(*scenario, best->place, survey.target);
    }
}

Survey Tactics::nextPosition(Point target, std::span<const Point> left, bool intoOpen) const {
    const double bound = scenario->combat.bound;
    Survey survey = begin(target, 2 * bound);
    // Where the way to the target is roundabout, forward is along that way, or a courtyard would be a trap.
    const Polyline way = wayTowards(target);
    const Terrain& terrain = scenario->terrain;
    const bool walledOff = !way.empty() && terrain.wallBetween(here, target);
    const Point lead =
        walledOff || length(way) > 1.5 * distance(here, target) + leastGain ? placeAlong(way, bound) : target;
    const auto filter = [&](Point place, Ease ease) {
        const bool loose = ease == Ease::Nearer;
        const double away = distance(here, place);
        if (away > bound * (loose ? 2 : 1)) {
            return Fate::TooFar;
        }
        if (distance(here, lead) - distance(place, lead) < leastGain ||
            (!loose && dot(place - here, lead - here) < widestCosine * away * distance(here, lead))) {
            return Fate::WrongWay;
        }
        if (walledOff && terrain.wallBetween(place, lead)) {
            return Fate::WrongWay;
        }
        if (occupied(place, positionRoom)) {
            return Fate::Occupied;
        }
        if (std::ranges::any_of(left, [&](Point old) { return distance(old, place) < positionRoom; })) {
            return Fate::JustLeft;
        }
        if (!covers(*this, place, target, loose)) {
            return Fate::NoCover;
        }
        return ease == Ease::Strict && !overlooks(place, target) ? Fate::NoSight : Fate::Dearer;
    };
    for (const Ease ease : {Ease::Strict, Ease::AnySight, Ease::Nearer}) {
        survey.ease = ease;

        for (Candidate& candidate : survey.candidates) {
            candidate = {candidate.place, filter(candidate.place, ease)};
        }
        if (std::ranges::count(survey.candidates, Fate::Dearer, &Candidate::fate) > 0) {
            choose(survey, priced());
        }
        if (survey.chosen) {
            return survey;
        }
    }
    // On coarse ground, a shorter one would not leave the cell that it is in.
    const double stride = std::max(bound / 2, 1.5 * plain.grid().cellSize);
    for (double metres = std::min(stride, length(way)); intoOpen && metres >= leastGain && !survey.chosen;
         metres -= elbowRoom) {
        // A centre, as a place between two may be on the corner of a building.
        const Point place = *std::ranges::min_element(
            way, {}, [aim = placeAlong(way, metres)](Point point) { return distance(point, aim); });
        // A bound to where it is would keep the turn from those who can go on.
        if (!occupied(place, positionRoom) && place != way.front()) {
            survey.ease = Ease::Open;
            survey.chosen = place;
        }
    }
    return survey;
}

Survey Tactics::nearestPosition(Point threat) const {
    Survey survey = begin(threat, scenario->combat.bound);
    for (Candidate& candidate : survey.candidates) {
        if (distance(here, candidate.place) > scenario->combat.bound) {
            candidate.fate = Fate::TooFar;
        } else if (occupied(candidate.place, positionRoom)) {
            candidate.fate = Fate::Occupied;
        } else if (!behindCover(*scenario, candidate.place, threat)) {
            candidate.fate = Fate::NoCover;
        }
    }
    choose(survey, plain);
    return survey;
}

std::optional<Point> Tactics::stepOut(Point post) const {
    const Combat& combat = scenario->combat;
    std::optional<Point> best;
    double bestScore = std::numeric_limits<double>::infinity();
    spreadFrom(plain, post, combat.step + plain.grid().cellSize, [&](Point place, double metres) {
        if (metres >= bestScore || distance(post, place) > combat.step || occupied(place, elbowRoom)) {
            return;
        }
        for (const Contact* spot : spots) {
            if (distance(place, spot->place()) < combat.range &&
                inLineOfSight(*scenario, spot->place(), place)) {
                const double score = metres + (behindCover(*scenario, place, spot->place()) ? 0 : coverWorth);
                if (score < bestScore) {
                    best = tuckedIn(*scenario, place, spot->place());
                }
                bestScore = std::min(bestScore, score);
            }
        }
    });
    return best;
}

std::optional<Point> Tactics::lineOfFire(double reach) const {
    constexpr double interval = 4; // Metres.
    constexpr double killingGround = 8;
    const auto bearsOn = [&](Point place, const Contact& spot) {
        const auto masks = [&](const TeamMember& member) {
            const Point mate = member.destination;
            return member.id != self &&
                   (distance(mate, nearestOnSegment(mate, place, spot.place())) < elbowRoom ||
                    distance(place, nearestOnSegment(place, mate, spot.place())) < elbowRoom);
        };
        const Viewpoint prone{.position = place,
                              .sensor = {.range = scenario->combat.range, .eyeHeight = crawling::height}};
        return std::ranges::none_of(group->members, masks) &&
               sees(scenario->terrain, scenario->grounds, prone, spot.place(), spot.last.height);
    };
    std::optional<Point> found;
    spreadFrom(plain, here, reach, [&](Point node, double /*metres*/) {
        const Point place = plain.grid().cellAt(node) == plain.grid().cellAt(here) ? here : node;
        if (!found && !occupied(place, interval) &&
            std::ranges::none_of(group->losses,
                                 [&](Point body) { return distance(body, place) < killingGround; }) &&
            std::ranges::any_of(spots, [&](const Contact* spot) { return bearsOn(place, *spot); })) {
            found = place;
        }
    });
    return found;
}

std::optional<Point> Tactics::shelter(double reach) const {
    std::optional<Point> found;
    spreadFrom(plain, here, reach + plain.grid().cellSize, [&](Point node, double metres) {
        const Point place = plain.grid().cellAt(node) == plain.grid().cellAt(here) ? here : node;
        const auto exposes = [&](const Contact* spot) {
            return inLineOfSight(*scenario, spot->place(), place);
        };
        if (!found && metres <= reach + 1e-3 && (place == here || !occupied(place, elbowRoom)) &&
            std::ranges::none_of(spots, exposes)) {
            found = place;
        }
    });
    return found;
}

} // namespace defilade
