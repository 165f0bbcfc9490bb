#include "core/agent/beliefs.h"

namespace defilade {
namespace {

/// An opponent that slips in and out of view faster than this is one sighting, not many.
constexpr double secondsBetweenSightings = 300;

/// A moving opponent's view is reckoned anew when it has gone this share of its range.
constexpr double driftShare = 0.25;

/// One that moves may turn at any moment, so it is feared all round.
Viewpoint fearedViewOf(const Sighting& sighting) {
    Viewpoint view = sighting.viewpoint;
    if (sighting.moving) {
        view.facing = {0, 1};
        view.sensor.fieldOfView = 360;
    }
    return view;
}

} // namespace

Beliefs::News Beliefs::absorb(const Percepts& percepts, double now, double memory) {
    News news;
    for (Contact& contact : contacts_) {
        contact.inSight = false;
    }
    for (const Sighting& sighting : percepts.sightings) {
        note(sighting, now, news);
    }
    std::erase_if(contacts_, [&](const Contact& contact) {
        const bool gone = contact.last.moving ? now - contact.seenAt > memory
                                              : std::ranges::count(percepts.missing, contact.last.id) > 0;
        if (gone) {
            news.dropped.push_back(contact.last.id);
        }
        return gone;
    });
    hazards_.insert(percepts.hazardsFound.begin(), percepts.hazardsFound.end());
    return news;
}

void Beliefs::rename(const UnitId& from, const UnitId& to) {
    for (Contact& contact : contacts_) {
        contact.last.id = contact.last.id == from ? to : contact.last.id;
    }
}

void Beliefs::rename(const HazardId& from, const HazardId& to) {
    if (hazards_.erase(from) > 0) {
        hazards_.insert(to);
    }
}

void Beliefs::note(const Sighting& sighting, double now, News& news) {
    const Viewpoint view = fearedViewOf(sighting);
    const auto known = std::ranges::find_if(
        contacts_, [&](const Contact& contact) { return contact.last.id == sighting.id; });
    if (known == contacts_.end()) {
        contacts_.push_back({sighting, now, true, view});
        news.sighted.push_back(sighting.id);
        return;
    }
    if (now - known->seenAt > secondsBetweenSightings) {
        news.sighted.push_back(sighting.id);
    }
    const bool nearEnough = sighting.moving && view.sensor == known->feared.sensor &&
                            distance(view.position, known->feared.position) <= view.sensor.range * driftShare;
    if (!nearEnough && view != known->feared) {
        known->feared = view;
        news.moved.push_back(sighting.id);
    }
    *known = {sighting, now, true, known->feared};
}

} // namespace defilade
