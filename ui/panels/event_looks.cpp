#include "ui/panels/event_looks.h"

#include "ui/paint/colours.h"

#include <QPainter>

namespace defilade::ui {

QIcon dotOf(const QColor& colour) {
    QPixmap picture(30, 30);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(picture.rect());
    QIcon dot(picture);
    dot.addPixmap(picture, QIcon::Selected);
    return dot;
}

QString titleOf(EventKind kind) {
    constexpr std::array titles{"Sees an opponent",
                                "Is seen",
                                "Finds a danger area",
                                "Enters a danger area",
                                "Is held up",
                                "Is a casualty",
                                "Replans",
                                "Has no route",
                                "Has a route again",
                                "Reaches a waypoint",
                                "Arrives",
                                "An edit",
                                "Is late",
                                "Hears something",
                                "Changes what it does",
                                "Is caught or rescued",
                                "Gives up",
                                "A rule writes",
                                "Its rules fail",
                                "Chooses a stand-off",
                                "Comes too close to danger",
                                "Is tired out",
                                "Is suppressed",
                                "Recovers from suppression",
                                "Is killed",
                                "Takes command",
                                "Runs out of rounds",
                                "Wins for blue",
                                "Wins for red",
                                "Fights to a draw",
                                "A command begins",
                                "A command is done",
                                "A command fails",
                                "Takes over a role",
                                "Breaches a barrier",
                                "Mounts or dismounts",
                                "A plan succeeds",
                                "A plan fails",
                                "Joins from another simulator",
                                "Leaves the exercise",
                                "The time is up",
                                "An edit undoes the verdict",
                                "Is told something",
                                "Is being arrested or rescued",
                                "Gets away",
                                "Scatters",
                                "Rallies",
                                "Sets off a danger area",
                                "Clears a danger area",
                                "Risks heat injury",
                                "Opens fire",
                                "Is led away"};
    static_assert(titles.size() == static_cast<std::size_t>(lastEventKind) + 1);
    return titles.at(static_cast<std::size_t>(kind));
}

std::vector<std::pair<EventKind, QString>> eventKey() {
    return {{EventKind::Sighted, "Sees, hears or finds something"},
            {EventKind::Replanned, "Replans, or begins a command"},
            {EventKind::Decided, "Decides, tires or changes role"},
            {EventKind::Arrived, "Arrives, recovers or succeeds"},
            {EventKind::Suppressed, "Fires, is suppressed, or breaches"},
            {EventKind::Killed, "Is seen, held up or harmed, or fails"},
            {EventKind::Edited, "An edit, or a remark"}};
}

QColor colourOf(EventKind kind) {
    switch (kind) {
    case EventKind::Replanned:
    case EventKind::RouteFound:
    case EventKind::CommandBegun:
        return colours::replan;
    case EventKind::Sighted:
    case EventKind::HazardFound:
    case EventKind::Heard:
    case EventKind::Told:
        return {74, 140, 255};
    case EventKind::Waypoint:
    case EventKind::Arrived:
    case EventKind::Recovered:
    case EventKind::Freed:
    case EventKind::Cleared:
    case EventKind::Rallied:
    case EventKind::CommandDone:
    case EventKind::PlanSucceeded:
        return {40, 168, 96};
    case EventKind::Decided:
    case EventKind::Judged:
    case EventKind::Tired:
    case EventKind::TookCommand:
    case EventKind::RoleTaken:
    case EventKind::Mounted:
    case EventKind::LedAway:
    case EventKind::Scattered:
        return {160, 100, 220};
    case EventKind::OpenedFire:
    case EventKind::Suppressed:
    case EventKind::Breached:
        return colours::tiredness;
    case EventKind::BlueWon:
        return lineOf(Affiliation::Friend);
    case EventKind::Drawn:
    case EventKind::TimeUp:
    case EventKind::Reopened:
    case EventKind::Joined:
    case EventKind::Left:
    case EventKind::RuleRemark:
    case EventKind::Edited:
        return {140, 146, 158};
    default:
        return {228, 56, 64};
    }
}

} // namespace defilade::ui
