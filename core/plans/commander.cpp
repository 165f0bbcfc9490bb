// What starts a command that no arrow does: the clock, or the virtual commander.
#include "core/plans/command_kind.h"
#include "core/plans/word.h"
#include "core/unit/links.h"

namespace defilade {
namespace {

/// Something that was noticed.
struct Alarm {
    double at = 0;
    Point place;
    const Sighting* sighting = nullptr; ///< If it was an opponent.
    const Agent* watcher = nullptr;
    double delay = 0; ///< Until a command's team hears of it.

    /// The later counts for more. The rest settles a tie, so that the order of the watchers does not.
    auto rank() const { return std::tie(at, place.y, place.x, watcher->unit.id); }
};

std::optional<Alarm> latestNoticedBy(const Agent& watcher, Cue cue) {
    std::optional<Alarm> latest;
    const auto note = [&](double at, Point place, const Sighting* sighting = nullptr) {
        if (const Alarm alarm{at, place, sighting, &watcher}; !latest || alarm.rank() > latest->rank()) {
            latest = alarm;
        }
    };
    if (watcher.ending) {
        if (cue == Cue::Casualty) {
            note(watcher.endedAt, watcher.body.position);
        }
        return latest;
    }
    for (const Contact& contact : watcher.beliefs.contacts()) {
        if ((cue == Cue::Contact || cue == Cue::Alarm) && !contact.last.finished && !contact.last.briefed) {
            note(cue == Cue::Alarm ? contact.seenAt : contact.inSightAt, contact.place(), &contact.last);
        }
    }
    if (const auto& noise = watcher.beliefs.lastNoise(); noise && (cue == Cue::Noise || cue == Cue::Alarm)) {
        note(noise->at, noise->place);
    }
    // Where a shot lands says less than where it came from, so it counts as a little older.
    if (cue == Cue::Alarm && !watcher.beliefs.impacts().empty()) {
        note(watcher.beliefs.impacts().back().at - 1, watcher.beliefs.impacts().back().place);
    }
    return latest;
}

/// The latest of those that are fresh, and that would reach its team soonest. A cue that keeps being renewed
/// so counts once.
std::optional<Alarm> alarmFor(const Command& command, const PlanRunner::Scene& scene) {
    const std::optional<Side> side = scene.scenario.sideOf(command.plan);
    const double freshFor = std::max(scene.scenario.combat.spotMemory, 2 * scene.scenario.tick);
    std::optional<Alarm> best;
    for (const Agent& agent : scene.agents) {
        const bool watches =
            command.watchers.empty() ? agent.unit.side == side : agent.unit.answersTo(command.watchers);
        std::optional<Alarm> alarm = watches ? latestNoticedBy(agent, command.when) : std::nullopt;
        if (!alarm || scene.now - alarm->at > freshFor) {
            continue;
        }
        if (const std::optional<double> delay = timeToTell(scene, std::array{&agent}, command)) {
            alarm->delay = *delay;
            if (!best || *delay < best->delay || (*delay == best->delay && alarm->rank() > best->rank())) {
                best = alarm;
            }
        }
    }
    return best;
}

Point placeAsReported(const Alarm& alarm, const PlanRunner::Scene& scene) {
    if (alarm.sighting == nullptr || alarm.sighting->relayed || alarm.delay == 0) {
        return alarm.place;
    }
    Sighting report = *alarm.sighting;
    report.toldBy = alarm.watcher->unit.id;
    blurForRadio(scene.scenario, scene.seed, report);
    return report.viewpoint.position;
}

/// True while the team is still at what its arrows led to, unless that would never end.
bool sequelIsRunning(const Command& first, const Scenario& scenario, const std::vector<CommandRun>& runs) {
    std::vector<const Command*> reached{&first};
    for (std::size_t done = 0; done < reached.size(); ++done) {
        for (std::size_t i = 0; i < runs.size(); ++i) {
            const Command& next = scenario.commands[i];
            if (!reached[done]->leadsTo(next.id) || std::ranges::count(reached, &next) > 0) {
                continue;
            }
            const CommandKind* kind = findCommandKind(next.kind);
            if (runs[i].progress == Progress::Running && kind != nullptr && !kind->endless(next)) {
                return true;
            }
            reached.push_back(&next);
        }
    }
    return false;
}

} // namespace

bool startsUnasked(const Command& command, const Scenario& scenario) {
    return command.when == Cue::Start || command.byHand() ||
           (command.when == Cue::InTurn && std::ranges::none_of(scenario.commands, [&](const Command& other) {
                return other.leadsTo(command.id);
            }));
}

void PlanRunner::watchCues(const Scene& scene) {
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        const Command& command = scene.scenario.commands[i];
        CommandRun& run = runs_[i];
        if (planSignals_.terminated.contains(command.plan) || (planSignals_.halted && !command.byHand())) {
            continue;
        }
        if (briefed_ && run.serial == 0 && startsUnasked(command, scene.scenario)) {
            run.progress = Progress::Waiting;
            run.dueAt = command.after;
            run.rank = command.byHand() ? CommandRun::Rank::ByHand : CommandRun::Rank::Planned;
        }
        if (!command.conditional()) {
            continue;
        }
        const bool signalled = command.when == Cue::Signal;
        const std::optional<Alarm> alarm = signalled ? std::nullopt : alarmFor(command, scene);
        const int level = signalled ? planSignals_.sent[command.cue] : static_cast<int>(alarm.has_value());
        const bool risen = level > run.cued;
        run.cued = level;
        if (risen && run.progress != Progress::Running && !run.dueAt &&
            (signalled || !sequelIsRunning(command, scene.scenario, runs_))) {
            run.progress = Progress::Waiting;
            run.dueAt = scene.now + (alarm ? alarm->delay : 0) + command.after;
            run.tellers.clear();
            run.rank = CommandRun::Rank::Commander;
            if (alarm) {
                planSignals_.alarms[command.plan] = placeAsReported(*alarm, scene);
                run.tellers = {alarm->watcher->unit.id};
            }
            static const std::map<Cue, Cause::Kind> causes{{Cue::Alarm, Cause::OnAlarm},
                                                           {Cue::Contact, Cause::OnContact},
                                                           {Cue::Noise, Cause::OnNoise},
                                                           {Cue::Casualty, Cause::OnCasualty},
                                                           {Cue::Signal, Cause::OnSignal}};
            report(scene, EventKind::CommandBegun, i, causes.at(command.when));
        }
    }
}

} // namespace defilade
