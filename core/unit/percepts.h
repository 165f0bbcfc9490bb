#pragma once

#include "core/events/cause.h"
#include "core/scenario/scenario.h"

namespace defilade {

/// An opponent that is seen or heard. Either way, its sensor is then known.
struct Sighting {
    UnitId id;
    Viewpoint viewpoint; ///< Only roughly where it is, if it is merely heard.
    bool moving = false;
    double height = 0; ///< Metres.
    double signature = 1;
    Point velocity; ///< Metres a second.
    bool heard = false;
    bool finished = false; ///< It has arrived, given up, or been stopped or caught.
    double range = 0;      ///< Metres from whoever senses it.
    bool hurrying = false;
    bool relayed = false; ///< It comes from someone else.
    bool neutral = false;
    bool missing = false;  ///< A neutral who is being searched for.
    bool armoured = false; ///< Small arms do nothing to it.
    bool armed = false;    ///< It is seen to be armed, or heard to fire.
    bool briefed = false;  ///< It comes from before the start.
    UnitId toldBy;         ///< Who saw it, if it is relayed.
    double age = 0;        ///< Seconds since they did.
    double error = 0;      ///< Metres by which its place may be out.

    bool isTarget(bool armedOnly) const { return !finished && !neutral && (armed || !armedOnly); }
};

/// A danger area going off, a breach, or shots that are nothing to do with whoever hears them.
struct Noise {
    HazardId hazard;
    Point place;
    double range = 0;          ///< Metres that it carries.
    Cause sound;               ///< Explosion, Blast, Tools or Gunfire.
    std::optional<Side> maker; ///< That side expects it, and takes no notice.
    bool spent = false;        ///< The danger area will not go off again.
};

struct HazardNews {
    HazardId hazard;
    UnitId toldBy;
    bool safe = false; ///< It is spent, or has been cleared.
};

struct BreachNews {
    GraphicId barrier;
    Point place;
    UnitId toldBy; ///< Empty if the unit sensed it.
};

/// What one look round brings in, with what others say meanwhile.
struct Percepts {
    std::vector<Sighting> sightings;
    std::vector<UnitId> missing; ///< Those believed to be standing in a place that is now seen to be empty.
    std::vector<HazardId> hazardsFound;
    std::vector<Noise> noises;
    std::vector<UnitId> fallen; ///< Those that are seen to have been killed.
    Polyline impacts;           ///< Where opponents' shots have just landed.
    std::vector<HazardNews> hazardsTold;
    std::vector<BreachNews> breaches;

    /// True if there is anything to pass on.
    bool worthTelling() const {
        return !sightings.empty() || !missing.empty() || !fallen.empty() || !hazardsFound.empty() ||
               !hazardsTold.empty() || !breaches.empty();
    }
};

/// News on its way by radio, or from an informer.
struct Message {
    double sentAt = 0;
    double dueAt = 0;
    std::optional<Point> sentFrom; ///< Nothing if it reaches every radio.
    Percepts news;
};

} // namespace defilade
