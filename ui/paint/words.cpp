#include "ui/paint/words.h"

#include <QStringList>

namespace defilade::ui {

QString wordsFor(Stance stance) {
    constexpr std::array words{"",
                               "patrolling",
                               "taking cover",
                               "engaging",
                               "bounding",
                               "hanging back",
                               "suppressed",
                               "pinned",
                               "advancing",
                               "attacking",
                               "avoiding",
                               "resting",
                               "standing by",
                               "moving",
                               "guarding",
                               "breaching",
                               "climbing",
                               "aboard",
                               "searching",
                               "cordon",
                               "clearing",
                               "halted, warning",
                               "drawing back",
                               "seeing to casualties"};
    static_assert(words.size() == static_cast<std::size_t>(lastStance) + 1);
    return words.at(static_cast<std::size_t>(stance));
}

QString activityOf(const Status& status, const Unit& unit) {
    const Platform platform = unit.platform;
    constexpr std::array outcomes{"",       "arrived", "no route",     "casualty",
                                  "caught", "gave up", "rules failed", "killed"};
    constexpr std::array diversions{"",        "waiting", "making for cover", "lying low", "giving chase",
                                    "resting", "fleeing"};
    constexpr std::array<std::array<const char*, 3>, 2> gaits{
        {{"", "running", "crawling"}, {"", "at speed", "creeping"}}};
    if (unit.isMissing() && (status.outcome == Outcome::Caught || !status.heldBy.text.empty())) {
        return "rescued";
    }
    if (!status.heldBy.text.empty()) {
        return status.outcome == Outcome::Caught ? "under guard" : "being arrested";
    }
    if (status.outcome != Outcome::Active) {
        return outcomes.at(static_cast<std::size_t>(status.outcome));
    }
    if (status.held || status.waiting) {
        return status.held ? "held up" : "waiting";
    }
    if (status.fight.stance == Stance::Moving || status.fight.stance == Stance::StandingBy) {
        return gaits.at(platform == Platform::Foot ? 0 : 1).at(static_cast<std::size_t>(status.gait));
    }
    if (status.fight.stance != Stance::None && status.diversion != Diversion::Resting) {
        return wordsFor(status.fight.stance);
    }
    if (status.diversion == Diversion::Staying && status.gait == Gait::Crawl && platform == Platform::Foot) {
        return "lying down";
    }
    return status.diversion != Diversion::None
               ? diversions.at(static_cast<std::size_t>(status.diversion))
               : gaits.at(platform == Platform::Foot ? 0 : 1).at(static_cast<std::size_t>(status.gait));
}

QString timingOf(const ClockTime& start, double wait, std::optional<double> deadline) {
    QStringList parts;
    if (deadline) {
        parts << QString::fromStdString("by " + formatMoment(start, *deadline));
    }
    if (wait > 0) {
        parts << QString::fromStdString("wait " + formatSpan(wait));
    }
    return parts.join(" · ");
}

} // namespace defilade::ui
