#include "core/unit/beliefs.h"

#include "core/unit/stand_off.h"

namespace defilade {
namespace {

/// An opponent that slips in and out of view faster than this is one sighting, not many.
constexpr double secondsBetweenSightings = 300;

constexpr double never = std::numeric_limits<double>::lowest();

/// One that moves may turn at any moment, so it is feared all round.
Viewpoint fearedViewOf(const Sighting& sighting) {
    Viewpoint view = sighting.viewpoint;
    if (sighting.moving || view.sensor.fieldOfView >= 360) {
        view.facing = {0, 1};
        view.sensor.fieldOfView = 360;
    }
    return view;
}

} // namespace

Beliefs Beliefs::recalled(std::vector<Contact> contacts, std::vector<Impact> impacts,
                          const std::vector<HazardId>& hazards, std::vector<Judgement> judgements, bool hot) {
    Beliefs beliefs;
    beliefs.contacts_ = std::move(contacts);
    beliefs.impacts_ = std::move(impacts);
    beliefs.hazards_.insert(hazards.begin(), hazards.end());
    beliefs.judgements_ = std::move(judgements);
    beliefs.judgedHot_ = hot;
    return beliefs;
}

Beliefs::News Beliefs::absorb(const Percepts& percepts, double now, double memory) {
    News news;
    for (Contact& contact : contacts_) {
        contact.inSight = false;
    }
    for (const Sighting& sighting : percepts.sightings) {
        // A report may be older than the sight of its subject's fall.
        if (!sighting.relayed || !knowsFallen(sighting.id)) {
            note(sighting, now, news);
        }
    }
    std::erase_if(contacts_, [&](Contact& contact) {
        const bool gone = std::ranges::count(percepts.fallen, contact.last.id) > 0 ||
                          (contact.last.moving ? !age(contact, now, memory, news)
                                               : std::ranges::count(percepts.missing, contact.last.id) > 0);
        if (gone) {
            news.dropped.push_back(contact.last.id);
            lastInSight_[contact.last.id] = contact.inSightAt;
        }
        return gone;
    });
    fallen_.insert(percepts.fallen.begin(), percepts.fallen.end());
    for (const Noise& noise : percepts.noises) {
        hazards_.insert(noise.hazard);
        if (noise.spent) {
            safe_.insert(noise.hazard);
        }
        // Tools are nothing beside a fight.
        constexpr double ringing = 300;
        if (noise.sound.kind != Cause::Tools || !lastNoise_ || lastNoise_->sound == Cause::Tools ||
            now - lastNoise_->at > ringing) {
            lastNoise_ = {noise.place, now, noise.sound.kind};
        }
    }
    hazards_.insert(percepts.hazardsFound.begin(), percepts.hazardsFound.end());
    for (const HazardNews& told : percepts.hazardsTold) {
        hazards_.insert(told.hazard);
        if (told.safe) {
            safe_.insert(told.hazard);
        }
    }
    for (const BreachNews& breach : percepts.breaches) {
        learnOfBreach(breach.place);
    }
    return news;
}

bool Beliefs::hearsMoreShots(Point place, double now) {
    constexpr double lull = 300;
    if (!lastNoise_ || lastNoise_->sound != Cause::Gunfire || now - lastNoise_->at > lull) {
        return false;
    }
    lastNoise_ = {between(lastNoise_->place, place, 0.1), now, Cause::Gunfire};
    return true;
}

void Beliefs::noteImpacts(const Polyline& places, double now, double memory) {
    std::ranges::for_each(places, [&](Point place) { impacts_.push_back({place, now}); });
    std::erase_if(impacts_, [&](const Impact& impact) { return now - impact.at >= memory; });
}

bool Beliefs::age(Contact& contact, double now, double memory, News& news) {
    constexpr int mostDoublings = 5;
    const UnitId id = contact.last.id;
    int& forgotten = timesForgotten_[id];
    const double kept = memory * (1 << std::min(forgotten, mostDoublings));
    if (now - contact.seenAt > kept) {
        ++forgotten;
        if (const std::optional<Sighting> post = contact.post) {
            contact = {*post, contact.seenAt, false, post->viewpoint, 0, 0, contact.inSightAt, post};
            contact.last.id = id;
            news.faded.push_back(id);
        }
        return contact.post.has_value();
    }
    const int stage = kept > 0 ? std::min(static_cast<int>((now - contact.seenAt) / kept * Contact::stages),
                                          Contact::stages - 1)
                               : 0;
    if (stage != contact.stage) {
        contact.stage = stage;
        contact.spread = length(contact.last.velocity) * kept * stage / Contact::stages;
        contact.feared = fearedViewOf(contact.last);
        news.faded.push_back(id);
    }
    return true;
}

void Beliefs::rename(const UnitId& from, const UnitId& to) {
    if (auto entry = timesForgotten_.extract(from)) {
        timesForgotten_[to] = entry.mapped();
    }
    if (fallen_.erase(from) > 0) {
        fallen_.insert(to);
    }
    for (Contact& contact : contacts_) {
        if (contact.last.id == from) {
            contact.last.id = to;
        }
    }
}

Shape Beliefs::keptShape(const Hazard& hazard, const Unit& unit) const {
    const Judgement* judged = judgementOf(hazard.id);
    // A device's radius is its stand-off, but a field is live up to its very edge.
    constexpr double berth = 25;
    const bool liveField = !hazard.isDevice() && hazard.effectChance > 0 && !unit.acceptsRisk;
    return (judged != nullptr ? shapeWithStandOff(hazard, judged->standOff) : hazard.shape())
        .widened(std::max(unit.standOff, liveField ? berth : 0));
}

void Beliefs::judge(const Scenario& scenario, const Unit& unit, std::uint64_t seed, bool hot) {
    judgements_.clear();
    judgedHot_ = hot;
    for (const Hazard& hazard : scenario.hazards) {
        if (unit.heat != HeatModel::Off && knows(hazard, unit.side)) {
            const auto draw =
                draws_
                    .try_emplace(hazard.id, Random(seed, unit.id.text, "judging " + hazard.id.text).normal())
                    .first;
            judgements_.push_back(Judgement::of(hazard, scenario.heat, hot, draw->second));
        }
    }
}

const Judgement* Beliefs::judgementOf(const HazardId& hazard) const {
    const auto found = std::ranges::find(judgements_, hazard, &Judgement::hazard);
    return found == judgements_.end() ? nullptr : &*found;
}

void Beliefs::rename(const HazardId& from, const HazardId& to) {
    if (auto entry = draws_.extract(from)) {
        draws_[to] = entry.mapped();
    }
    for (std::set<HazardId>* areas : {&hazards_, &safe_}) {
        if (areas->erase(from) > 0) {
            areas->insert(to);
        }
    }
}

const Contact* Beliefs::contactWith(const UnitId& id) const {
    const auto found =
        std::ranges::find_if(contacts_, [&](const Contact& contact) { return contact.last.id == id; });
    return found == contacts_.end() ? nullptr : &*found;
}

void Beliefs::brief(const UnitId& opponent, const std::optional<Sighting>& sighting, double now) {
    std::erase_if(contacts_, [&](const Contact& contact) {
        return contact.last.id == opponent && contact.last.briefed;
    });
    if (sighting && contactWith(opponent) == nullptr) {
        contacts_.push_back({*sighting, now, false, fearedViewOf(*sighting), 0, 0, never, sighting});
    }
}

void Beliefs::note(Sighting sighting, double now, News& news) {
    const double at = now - sighting.age;
    const bool seenNow = !sighting.heard && sighting.age == 0;
    const bool inSight = !sighting.heard && !sighting.relayed;
    std::vector<UnitId>& notSeen = sighting.heard ? news.heard : news.told;
    std::vector<UnitId>& met = seenNow ? news.sighted : notSeen;
    const auto known = std::ranges::find_if(
        contacts_, [&](const Contact& contact) { return contact.last.id == sighting.id; });
    if (known == contacts_.end()) {
        contacts_.push_back({sighting, at, inSight, fearedViewOf(sighting), 0, 0, seenNow ? now : never,
                             sighting.moving ? std::nullopt : std::optional(sighting), sighting.moving,
                             inSight ? now : never});
        met.push_back(sighting.id);
        if (const auto last = lastInSight_.find(sighting.id);
            last != lastInSight_.end() && now - last->second <= secondsBetweenSightings) {
            news.reappeared.push_back(sighting.id);
        }
        return;
    }
    if (at < known->seenAt) {
        return;
    }
    if (at - (seenNow ? known->inSightAt : known->seenAt) > secondsBetweenSightings ||
        (known->last.briefed && !seenNow)) {
        met.push_back(sighting.id);
    }
    sighting.armed = sighting.armed || (sighting.heard && known->last.armed);
    // A rough report of one who stands does not move it from where it is known to be.
    if (!sighting.moving && !known->last.moving &&
        distance(sighting.viewpoint.position, known->place()) <= sighting.error + known->last.error &&
        sighting.error > 0) {
        sighting.viewpoint.position = known->place();
        sighting.error = std::max(sighting.error, known->last.error);
    }
    const Viewpoint view = fearedViewOf(sighting);
    const bool nearEnough = sighting.moving && view.sensor == known->feared.sensor &&
                            distance(view.position, known->feared.position) <=
                                std::max(view.sensor.range, sighting.range) * Contact::driftShare;
    if ((!nearEnough && view != known->feared) || known->stage > 0) {
        known->feared = view;
        news.moved.push_back(sighting.id);
    }
    const bool moved = known->everMoved || sighting.moving;
    *known = {sighting,
              at,
              inSight,
              known->feared,
              0,
              0,
              seenNow ? now : known->inSightAt,
              moved ? known->post : sighting,
              moved,
              inSight ? now : known->ownSightAt};
}

} // namespace defilade
