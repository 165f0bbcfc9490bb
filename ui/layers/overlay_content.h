#pragma once

#include "core/record/frame.h"
#include "ui/layers/layer_set.h"
#include "ui/paint/projection.h"

class QPainter;

namespace defilade {
struct Answer;
struct Explanation;
struct Parting;
class PatrolRoutes;

struct Survey;
} // namespace defilade

namespace defilade::ui {

class Projection;

/// What is drawn over the land.
struct OverlayContent {
    /// What the author has placed. During an edit this is newer than the frame's own scenario, which has to
    /// wait for the planner, and so things follow the mouse at once.
    const Scenario* scenario = nullptr;
    const Frame* frame = nullptr;
    LayerSet layers;
    UnitId focus; ///< Whose knowledge decides what is drawn as known.
    /// Decides what is hidden, if not `scenario`: hiding holds for the past as well.
    const Scenario* latest = nullptr;
    const Explanation* explanation = nullptr; ///< Of the focus's route.
    Perspective perspective = Perspective::Both;
    const Survey* survey = nullptr; ///< The focus's latest.
    std::optional<Side> fog;        ///< If there is one, no more is drawn than that side knows.
    const Frame* other = nullptr;   ///< The same moment of a run that this one is compared with.
    const Parting* parting = nullptr;
    std::span<const Note> notes;
    UnitId eyes; ///< If the view is through a unit's eyes, only what it sees is drawn.
    const PatrolRoutes* patrols = nullptr; ///< They may be a little behind the scenario.
    const Answer* answer = nullptr;
    std::size_t answerView = 0;
    bool fromTheGround = false; ///< The view is from the height of someone's eyes.
    bool bare = false;          ///< Only the units are marked.
    bool everyTrack = false;    ///< And not only those of leaders with somewhere to go.
    std::vector<UnitId> named;  ///< If there are any, no other unit is labelled.

    template <class Item>
    bool shows(const Item& item) const {
        const Item* now = latest != nullptr ? latest->find(item.id) : nullptr;
        return !(now != nullptr ? *now : item).handling.hidden;
    }

    /// False for an opponent that the fog hides, and for a passenger.
    bool reveals(const Unit& unit) const;
    bool reveals(const Hazard& hazard) const;
    bool reveals(const Outsider& outsider) const;
    bool reveals(const Graphic& graphic) const { return graphic.isBriefedTo(fog); }
    bool reveals(const Command& command) const { return !fog || scenario->sideOf(command) == fog; }

    /// The unit in the frame, unless it has been added or moved since.
    const UnitFrame* current(const Unit& unit) const;
    Point placeOf(const Unit& unit) const;

    /// The leader whose symbol stands for this unit too, until the view is close enough to tell them apart;
    /// null if it has its own.
    const Unit* foldedInto(const Unit& unit, const Projection& projection) const;
};

} // namespace defilade::ui
