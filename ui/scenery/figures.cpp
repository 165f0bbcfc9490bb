#include "ui/scenery/figures.h"

#include <ranges>

namespace defilade::ui {
namespace {

/// A recording holds only some of the poses, so each turn is spread over the second that follows it.
double smoothHeading(const UnitFrame& unit, TickLength tickLength) {
    constexpr double turnSeconds = 1;
    double heading = bearingOf(unit.viewpoint().facing);
    for (std::size_t i = unit.track.size(); i > 1; --i) {
        const double age = tickLength.secondsAt(unit.pose.tick - unit.track[i - 1].tick) / turnSeconds;
        if (age >= 1) {
            break;
        }
        const double turn =
            std::remainder(bearingOf(unit.track[i - 1].facing) - bearingOf(unit.track[i - 2].facing), 360);
        heading -= turn * (1 - age * age * (3 - 2 * age));
    }
    return heading;
}

bool isMoving(const UnitFrame& unit) {
    for (const Pose& earlier : std::views::reverse(unit.track)) {
        if (earlier.tick < unit.pose.tick) {
            return unit.pose.travelled > earlier.travelled && unit.status->outcome == Outcome::Active;
        }
    }
    return false;
}

bool wasLedAway(const UnitFrame* unit) {
    return unit != nullptr && unit->status->outcome == Outcome::Caught && unit->status->heldBy.text.empty() &&
           !unit->unit->isMissing();
}

Posture postureOf(const UnitFrame& unit) {
    const Status& status = *unit.status;
    if (status.outcome == Outcome::Killed || status.outcome == Outcome::Stopped) {
        return Posture::Fallen;
    }
    if (isMoving(unit)) {
        return std::array{Posture::Walking, Posture::Running, Posture::Crawling}.at(
            static_cast<std::size_t>(status.gait));
    }
    const Stance stance = status.fight.stance;
    if (status.outcome == Outcome::Caught || stance == Stance::Clearing || stance == Stance::Tending) {
        return Posture::Kneeling;
    }
    return status.gait == Gait::Crawl ? Posture::Lying : Posture::Standing;
}

} // namespace

Figure figureOf(const Unit& unit, const UnitFrame* state, const Scenario& scenario) {
    Figure figure{.id = unit.id,
                  .place = unit.position,
                  .heading = unit.facing,
                  .platform = unit.platform,
                  .height = unit.height,
                  .side = scenario.affiliationOf(unit.side),
                  .armed = unit.armed()};
    if (state != nullptr) {
        figure.place = state->pose.position;
        figure.level = state->pose.level;
        figure.heading = smoothHeading(*state, {scenario.tick});
        figure.posture = postureOf(*state);
        figure.travelled = state->pose.travelled;
    }
    return figure;
}

std::vector<Figure> figuresOf(const OverlayContent& content) {
    std::vector<Figure> figures;
    for (const Unit& unit : content.scenario->units) {
        const bool shown = content.latest == content.scenario ? !unit.handling.hidden : content.shows(unit);
        const UnitFrame* state = content.current(unit);
        if (shown && content.reveals(unit) && !wasLedAway(state)) {
            figures.push_back(figureOf(unit, state, *content.scenario));
        }
    }
    for (const Outsider& outsider : content.frame->outsiders) {
        if (content.reveals(outsider)) {
            Figure& figure = figures.emplace_back(figureOf(outsider.asUnit(), nullptr, *content.scenario));
            figure.place = outsider.position;
            figure.heading = bearingOf(outsider.report.facing);
            figure.posture = outsider.active() ? Posture::Standing : Posture::Fallen;
        }
    }
    return figures;
}

} // namespace defilade::ui
