// The parameters of commands and tasks. Nearly all are left out of a file until they are changed.
#include "core/scenario/describe.h"

namespace defilade {
namespace {

using namespace describe;

Description engagement(std::string help) {
    return choice("engagement", "Engagement", {"hold", "return-fire", "free", "armed-only"}, std::move(help));
}

} // namespace

template <>
const Parameters<Command>& parametersOf() {
    const auto own = [](Description description, auto member) {
        return parameter(std::move(description), member);
    };
    static const Parameters<Command> parameters{
        parameter(required(plain("id", "Name", "No other command may have the same one.")), &Command::id),
        parameter(plain("plan", "Plan", "The name of the plan that it is a part of."), &Command::plan),
        parameter(required(plain("kind", "Command", "What is to be done, such as move or wait.")),
                  &Command::kind),
        own(plain("team", "Team", "Who is to do it: teams, elements or single units, by name."),
            &Command::team),
        own(plain("success", "On success", "The commands that its green arrows lead to."), &Command::success),
        own(plain("failure", "On failure",
                  "Those that its red arrows lead to. With none, a failure follows the green ones."),
            &Command::failure),
        own(plain("points", "Places", "Where it is to be done."), &Command::points),
        own(plain("to_alarm", "At the alarm",
                  "In place of its own places, it goes as near as it can to what last set off its plan."),
            &Command::toAlarm),
        own(plain("barrier", "Barrier", "The wall, fence, gate or door to breach."), &Command::barrier),
        own(plain("subject", "Unit",
                  "The opponent to engage, the vehicle to mount, or the danger area to cordon or clear."),
            &Command::subject),
        own(plain("signal", "Signal", "The name of the signal to send, or to wait for."), &Command::signal),
        own(orElse("No end", span("duration", "Lasts", "It succeeds after this long.")), &Command::duration),
        own(choice("formation", "Formation", {"file", "wedge", "line", "group"},
                   "One behind another, in a V, abreast, or as its leader's group goes. Any closes up at a "
                   "gap."),
            &Command::formation),
        own(orElse("As usual", number("spacing", "Spacing", "m", 0.5, 1000,
                                      "Between neighbours. It is usually the group's own; or 4 m on foot, "
                                      "and 30 m between vehicles on the move.")),
            &Command::spacing),
        own(choice("gait", "Gait", gaitNames(), "Nobody fires at a run."), &Command::gait),
        own(engagement("The rules that the team keeps from then on."), &Command::engagement),
        own(choice("outcome", "Outcome", {"success", "failure"}, "How the plan has turned out."),
            &Command::outcome),
        own(choice("ends", "Ends the", {"plan", "run"}, "Its own plan, or every plan and the run."),
            &Command::ends),
        own(orElse("No limit",
                   span("timeout", "Time-out",
                        "It fails after this long. Until then, a team with no route waits for one.")),
            &Command::timeout),
        own(plain("wait_for_all", "Wait for all",
                  "It starts when every command with an arrow to it has taken that arrow, not when the first "
                  "has."),
            &Command::waitsForAll),
        own(choice(
                "when", "Starts",
                {"in-turn", "start", "alarm", "contact", "noise", "casualty", "signal", "by-hand"},
                "In turn: by an arrow, or with the run if it has none. It can also start with the run in any "
                "case; or each time that its side sees an opponent (contact), hears a breach or a blast "
                "(noise), sees or hears anything hostile or is fired on (alarm), loses someone, or gets a "
                "signal."),
            &Command::when),
        own(orElse("Its whole side",
                   plain("watchers", "Noticed by", "Whose alarm, contact, noise or casualty starts it.")),
            &Command::watchers),
        own(plain("cue", "On the signal", "The name of the signal that starts it."), &Command::cue),
        own(span("after", "Starts after", "The time from whatever starts it until it begins."),
            &Command::after),
        own(plain("node", "Node", "Where the plan graph draws it. It has no effect on a run."),
            &Command::node),
        hidden<Command>(),
        locked<Command>(),
    };
    return parameters;
}

template <>
const Parameters<Tuning>& parametersOf() {
    static const Parameters<Tuning> parameters{
        parameter(number("priority", "Priority", "", 0, 1000,
                         "Its activation is this times its trigger. 0 turns it off."),
                  &Tuning::priority),
        parameter(
            plain("trigger", "Trigger", "Names from the blackboard, joined by and, or, not and brackets."),
            &Tuning::trigger),
        parameter(span("latch", "Latch", "Once it runs, a fall in its trigger is ignored for this long."),
                  &Tuning::latch),
        parameter(choice("ends", "Ends the task", {"as-usual", "yes", "no"},
                         "The task succeeds or fails when this behaviour does."),
                  &Tuning::ends),
    };
    return parameters;
}

Parameters<Unit> memberParameters() {
    const auto own = [](Description description, auto member) {
        return parameter(std::move(description), &Unit::soldiering, member);
    };
    return {
        own(plain("element", "Element",
                  "A part of its team that a plan can command by name, such as support."),
            &Soldiering::element),
        own(engagement("It never fires; fires only after an opponent's shot has landed in range; fires at "
                       "will; or does so only at the armed. A plan can change this."),
            &Soldiering::engagement),
        own(number("magazine", "Magazine", "", 1, 1e6, "On a task, it reloads after this many shots."),
            &Soldiering::magazine),
        own(number(
                "sidearm", "Sidearm rounds", "", 0, 1e6,
                "On a task, it draws its sidearm at close range, rather than reload or when out of rounds."),
            &Soldiering::sidearmRounds),
        parameter(number("seats", "Seats", "", 0, 1000, "How many can ride in it, if it is a vehicle."),
                  &Unit::seats),
    };
}

Parameters<Scenario> taskParameters() {
    const auto own = [](Description description, auto member) {
        description.key = "combat.tasks." + description.key;
        return parameter(std::move(description), &Scenario::combat, member);
    };
    return {
        own(span("reload", "Reloading takes", "For a unit on a task."), &Combat::reload),
        own(number("sidearm_range", "Sidearm range", "m", 1, 2000, "In place of the weapon's range."),
            &Combat::sidearmRange),
        own(span("provocation", "Returns fire for",
                 "After the last shot at it, under the rule to return fire."),
            &Combat::provocation),
        own(span("mounting", "Mounting takes", "And so does dismounting."), &Combat::mounting),
        own(number("breach_width", "Breach width", "m", 0.1, 1000,
                   "Of the gap in a wall or a fence. It is never less than 2.2 cells."),
            &Combat::breachWidth),
        own(number("mechanical_noise", "Tools heard within", "m", 0, longestRange,
                   "When a mechanical breach begins, and when it ends."),
            &Combat::mechanicalNoise),
        own(number("explosive_noise", "Blast heard within", "m", 0, longestRange,
                   "When an explosive breach ends."),
            &Combat::explosiveNoise),
    };
}

} // namespace defilade
