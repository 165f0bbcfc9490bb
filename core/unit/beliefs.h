#pragma once

#include "core/base/random.h"
#include "core/route/danger_field.h"
#include "core/unit/percepts.h"
#include "core/unit/stand_off.h"

#include <limits>
#include <map>
#include <set>

namespace defilade {

/// An opponent as it was last seen or heard.
struct Contact {
    /// A moving one that is lost fades in this many steps, so that routes are not repaired at every tick.
    static constexpr int stages = 6;

    /// A moving one's view is reckoned anew when it has gone this share of its range, or of its distance if
    /// that is more.
    static constexpr double driftShare = 0.25;

    Sighting last;
    double seenAt = 0; ///< Seconds into the run.
    bool inSight = false;
    /// Where its view is reckoned from. This trails a moving opponent, to save needless repairs.
    Viewpoint feared;
    int stage = 0;        ///< Below `stages`; 0 while it is fresh.
    double spread = 0;    ///< Metres that it may have gone, as of that stage.
    double inSightAt = 0; ///< Like `seenAt`, but not counting when it was only heard.

    /// Where it stood before it was ever seen to move. One who leaves a post will be back.
    std::optional<Sighting> post;
    bool everMoved = false;
    /// When the unit last saw it for itself, and not through a team-mate.
    double ownSightAt = std::numeric_limits<double>::lowest();

    Point place() const { return last.viewpoint.position; }

    /// Where it would be by `now`, had it kept its course.
    Point reckonedAt(double now) const { return last.viewpoint.position + last.velocity * (now - seenAt); }
};

/// Where an opponent's shot landed, and at which second.
struct Impact {
    Point place;
    double at = 0;

    bool operator==(const Impact&) const = default;
};

/// A noise as it was heard, and at which second.
struct HeardNoise {
    Point place;
    double at = 0;
    Cause::Kind sound = Cause::Explosion;
};

/// What one unit holds to be true of opponents and danger areas. It has the map, but knows only the opponents
/// that it has seen.
class Beliefs {
public:
    /// What a look changed.
    struct News {
        std::vector<UnitId> sighted; ///< Never seen before, or not for a good while.
        std::vector<UnitId> heard;   ///< Never heard before, or not for a good while.
        std::vector<UnitId> told;    ///< Told of after a delay, and never before, or not for a good while.
        std::vector<UnitId> moved;
        std::vector<UnitId> faded;
        std::vector<UnitId> dropped;
        /// Those of the sighted who were dropped only a short while ago, as one is who ducks behind cover.
        std::vector<UnitId> reappeared;
    };

    /// From a record, to price the map by.
    static Beliefs recalled(std::vector<Contact> contacts, std::vector<Impact> impacts,
                            const std::vector<HazardId>& hazards, std::vector<Judgement> judgements,
                            bool hot);

    /// `memory` is how many seconds a moving opponent is remembered for once it is lost. It doubles each time
    /// that opponent is forgotten, as one that keeps coming back is on a beat.
    News absorb(const Percepts& percepts, double now, double memory);

    /// Keeps those of the last `memory` seconds.
    void noteImpacts(const Polyline& places, double now, double memory);
    const std::vector<Impact>& impacts() const { return impacts_; }

    /// What the unit means to keep out of, as it has judged the stand-off.
    Shape keptShape(const Hazard& hazard, const Unit& unit) const;

    bool knowsFallen(const UnitId& id) const { return fallen_.contains(id); }

    void learnOf(const HazardId& hazard) { hazards_.insert(hazard); }

    bool hasLearntOf(const HazardId& hazard) const { return hazards_.contains(hazard); }

    void learnOfBreach(Point place) { breaches_.push_back(place); }
    bool knowsOfBreach(Point place) const { return std::ranges::count(breaches_, place) > 0; }

    /// Takes in what it is told before the start, or forgets that if there is no `sighting`.
    void brief(const UnitId& opponent, const std::optional<Sighting>& sighting, double now);

    /// Null if there is none.
    const Contact* contactWith(const UnitId& id) const;

    /// Judges each danger area that it knows of, if it has a heat model. The draw for each is made once, and
    /// only mapped anew when the heat changes.
    void judge(const Scenario& scenario, const Unit& unit, std::uint64_t seed, bool hot);
    const std::vector<Judgement>& judgements() const { return judgements_; }
    bool judgedHot() const { return judgedHot_; }

    /// Null if there is none.
    const Judgement* judgementOf(const HazardId& hazard) const;

    void rename(const UnitId& from, const UnitId& to);
    void rename(const HazardId& from, const HazardId& to);

    const std::vector<Contact>& contacts() const { return contacts_; }
    const std::optional<HeardNoise>& lastNoise() const { return lastNoise_; }

    /// If the last noise was of shots, and lately, it goes on until now. False if it does not.
    bool hearsMoreShots(Point place, double now);

    bool knows(const Hazard& hazard, Side side) const {
        return hazard.known || hazard.belongsTo(side) || hazards_.contains(hazard.id);
    }

    /// True if it knows of it, and has not learnt that it is spent or cleared.
    bool fears(const Hazard& hazard, Side side) const {
        return knows(hazard, side) && !safe_.contains(hazard.id);
    }
    bool knowsSafe(const HazardId& hazard) const { return safe_.contains(hazard); }

private:
    void note(Sighting sighting, double now, News& news);

    /// False once it is forgotten.
    bool age(Contact& contact, double now, double memory, News& news);

    std::vector<Contact> contacts_;
    std::vector<Impact> impacts_;
    std::set<UnitId> fallen_;
    std::set<HazardId> hazards_;
    std::set<HazardId> safe_;
    Polyline breaches_;
    std::map<UnitId, int> timesForgotten_;
    std::map<UnitId, double> lastInSight_; ///< Of the contacts that it has dropped.
    std::map<HazardId, double> draws_;
    std::vector<Judgement> judgements_;
    bool judgedHot_ = false;
    std::optional<HeardNoise> lastNoise_;
};

} // namespace defilade
