#include "ui/layers/overlay_content.h"

#include "core/tactics/stations.h"
#include "ui/paint/projection.h"

#include <QLineF>

namespace defilade::ui {
namespace {

/// True if the side of the fog has that opponent in sight; or, through one unit's eyes, if that unit has.
bool sideSees(const OverlayContent& content, const UnitId& opponent) {
    return std::ranges::any_of(content.frame->units, [&](const UnitFrame& friendly) {
        return friendly.unit->side == content.fog && !outOfAction(friendly.status->outcome) &&
               (content.eyes.text.empty() || content.eyes == friendly.unit->id) &&
               std::ranges::count(friendly.status->contacts, ContactNote{opponent}) > 0;
    });
}

} // namespace

const UnitFrame* OverlayContent::current(const Unit& unit) const {
    const UnitFrame* state = frame->find(unit.id);
    return state != nullptr && state->unit->position == unit.position ? state : nullptr;
}

bool OverlayContent::reveals(const Unit& unit) const {
    const UnitFrame* state = current(unit);
    if (state != nullptr && !state->status->aboard.text.empty()) {
        return false;
    }

    // A side knows whom it has killed.
    const auto felled = [&](const UnitFrame& friendly) {
        return friendly.unit->side == fog && state != nullptr && state->status->outcome == Outcome::Killed &&
               !friendly.shots.empty();
    };
    const bool unknown = fog && (eyes.text.empty() ? opposed(unit.side, *fog) : unit.side != *fog);
    return !unknown || sideSees(*this, unit.id) || std::ranges::any_of(frame->units, felled);
}

bool OverlayContent::reveals(const Hazard& hazard) const {
    return hazard.isBriefedTo(fog) || std::ranges::any_of(frame->units, [&](const UnitFrame& unit) {
               return unit.unit->side == fog && std::ranges::count(unit.status->hazards, hazard.id) > 0;
           });
}

bool OverlayContent::reveals(const Outsider& outsider) const {
    const UnitFrame* believer = !fog && perspective == Perspective::Belief ? frame->find(focus) : nullptr;
    if (believer != nullptr && opposed(believer->unit->side, outsider.report.side)) {
        return std::ranges::count(believer->status->contacts, ContactNote{outsider.report.id}) > 0;
    }
    return !fog || !opposed(outsider.report.side, *fog) || sideSees(*this, outsider.report.id);
}

Point OverlayContent::placeOf(const Unit& unit) const {
    const UnitFrame* state = current(unit);
    return state != nullptr ? state->pose.position : unit.position;
}

const Unit* OverlayContent::foldedInto(const Unit& unit, const Projection& projection) const {
    constexpr double roomForASymbol = 26; // Pixels.
    if (unit.follows.empty() || !eyes.text.empty()) {
        return nullptr;
    }
    const UnitFrame* state = current(unit);
    const bool led = state != nullptr && !state->status->leader.text.empty();
    const Unit* leader = led ? scenario->find(state->status->leader) : &scenario->leaderOf(unit);
    if (leader == nullptr || leader->id == unit.id) {
        return nullptr;
    }
    // One that is on its own is hidden only beneath a leader whose fate it shares.
    const UnitFrame* head = current(*leader);
    const bool apart = state != nullptr && !led;
    if (apart && (head == nullptr || head->status->outcome != state->status->outcome ||
                  state->status->outcome == Outcome::Killed)) {
        return nullptr;
    }
    const Point centre = placeOf(*leader);
    if (unit.rides && placeOf(unit) == centre) {
        return leader;
    }

    const double spacing = spacingOf(*leader, nullptr);
    const std::optional<QPointF> there = projection.project(centre);
    const std::optional<QPointF> here = projection.project(placeOf(unit));
    const std::optional<QPointF> next = projection.project(centre + Point{spacing, 0});
    if (!there || !here || !next) {
        return nullptr;
    }
    const double room = roomForASymbol / (unit.platform == Platform::Foot && unit.armed() ? 3 : 1);
    // One with a post or a job of its own is shown there. Soldiers who fight each for themselves are still
    // one squad.
    const Stance stance = state != nullptr ? state->status->fight.stance : Stance::None;
    const bool detached = (apart && !unit.tactical()) || unit.platform != leader->platform ||
                          stance == Stance::Cordoning || stance == Stance::Clearing ||
                          stance == Stance::Tending;
    const bool close = distance(centre, placeOf(unit)) < 20 * spacing && !detached;
    return QLineF(*there, *next).length() < room && (close || QLineF(*there, *here).length() < room / 2)
               ? leader
               : nullptr;
}

} // namespace defilade::ui
