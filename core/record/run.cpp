#include "core/record/run.h"

namespace defilade {
namespace {

/// The place of a record that went with the last part, and so need not be looked for.
constexpr std::size_t takenAway = std::numeric_limits<std::size_t>::max();

double toThousandths(double value) {
    return static_cast<double>(nearestWhole(value * Pose::steps)) / Pose::steps;
}
Point toThousandths(Point point) {
    return {toThousandths(point.x), toThousandths(point.y)};
}

Diversion diversionOf(const Agent& agent) {
    const bool going = agent.navigation.sideTrip == SideTrip::UnderWay;
    switch (agent.decision.action) {
    case Decision::Action::Hide:
        return going ? Diversion::MakingForCover : Diversion::InCover;
    case Decision::Action::Flee:
        return Diversion::Fleeing;
    case Decision::Action::Rest:
        return Diversion::Resting;
    case Decision::Action::GoTo:
        if (agent.navigation.sideTrip == SideTrip::Impossible) {
            return Diversion::Staying;
        }
        return agent.decision.gait == Gait::Run && agent.decision.reason.kind != Cause::GoesToHelp
                   ? Diversion::Chasing
                   : Diversion::None;
    default:
        return agent.decision.action == Decision::Action::Stay ? Diversion::Staying : Diversion::None;
    }
}

FightNote fightNoteOf(const Agent& agent, const World& world) {
    if (!agent.inPlay()) {
        return {};
    }
    const Group& group = world.groupOf(agent);
    const MindReport mind = agent.report();
    FightNote note{
        agent.decision.stance,
        static_cast<int>(std::lround(100 * agent.body.suppression.share(world.scenario()->combat))),
        agent.weapon.carried ? agent.weapon.roundsLeft(agent.unit) : std::nullopt,
        group.leader == agent.unit.id && group.members.size() > 1};
    if (group.contact && mind.aimsAtTarget) {
        note.target = toThousandths(group.target);
    }
    for (const double activation : mind.activations) {
        note.activations.push_back(static_cast<int>(std::lround(100 * activation)));
    }
    return note;
}

Status statusOf(const Agent& agent, const World& world) {
    Status status{world.now(), agent.outcome(), world.now() < agent.exposure.heldUntil,
                  agent.navigation.replans};
    status.waiting = agent.waiting(world.now());
    status.gait = agent.body.gait;
    status.tiredness = static_cast<int>(std::lround(100 * agent.body.tiredness.level));
    if (const HeatStrain& strain = agent.body.tiredness.strain; agent.unit.tires()) {
        status.temperature = static_cast<int>(std::lround(10 * strain.rectal));
        status.water = static_cast<int>(std::lround(10 * strain.litres));
    }
    status.judgements = agent.beliefs.judgements();
    status.diversion = diversionOf(agent);
    status.fight = fightNoteOf(agent, world);
    status.aboard = agent.body.aboard;
    status.heldBy = agent.captive() ? UnitId{agent.custody.value().other} : agent.guard;
    if (const std::optional<std::size_t>& leader = agent.following.leader) {
        status.leader = world.agents()[*leader].unit.id;
        if (world.agents()[*leader].decision.action == Decision::Action::Rest && agent.body.speed == 0 &&
            agent.followsAnother()) {
            status.diversion = Diversion::Resting;
        }
    }
    for (const Contact& contact : agent.beliefs.contacts()) {
        ContactNote& note = status.contacts.emplace_back(ContactNote{contact.last.id});
        if (contact.inSight) {
            continue;
        }
        // One that is being heard is noted where it is feared, which changes only now and then.
        const bool lost = world.seconds() - contact.seenAt >
                              std::max(agent.unit.lookInterval, world.tickLength().seconds) ||
                          !(contact.last.heard || contact.last.relayed);
        const double speed = length(contact.last.velocity);
        note.toldBy = contact.last.toldBy;
        note.briefed = contact.last.briefed;
        note.error = std::round(contact.last.error);
        note.lastSeen =
            lost || contact.last.relayed ? contact.last.viewpoint.position : contact.feared.position;
        note.heading = lost && speed > 0 ? contact.last.velocity * (1 / speed) : Point();
        note.lostAt = lost ? std::optional(world.tickLength().ticksIn(contact.seenAt)) : std::nullopt;
    }
    for (const Hazard& hazard : world.scenario()->hazards) {
        if (agent.beliefs.knows(hazard, agent.unit.side)) {
            status.hazards.push_back(hazard.id);
        }
    }
    return status;
}

/// True if `entry` says anything that `latest` does not, apart from the time.
template <class Entry>
bool isNews(const std::optional<Entry>& latest, Entry entry) {
    entry.tick = latest ? latest->tick : Tick();
    return latest != entry;
}

} // namespace

Run::Run(ScenarioPtr scenario, const std::stop_token& stop) : world_(std::move(scenario), stop) {
    for (const Agent& agent : world_.agents()) {
        noted_.push_back({agent.unit.id});
    }
    noteOrder();
    note();
}

void Run::step(const ScenarioPtr& revised, const std::stop_token& stop) {
    if (!revised) {
        world_.step(nullptr, stop);
        note();
        return;
    }
    // So that a unit that is moved by hand jumps within one tick.
    mark();
    const ScenarioPtr before = world_.authored();
    world_.step(revised, stop);

    std::vector<Noted> earlier = std::exchange(noted_, {});
    for (const Unit& unit : revised->units) {
        const Unit* former = formerly(unit, *before, *revised);
        // No name can hold a line break.
        const UnitId fresh{unit.id.text + '\n' + std::to_string(world_.now().count)};
        noted_.push_back(former != nullptr ? earlier[former - before->units.data()] : Noted{fresh});
    }
    noteOrder();
    note();
}

void Run::hear(std::span<const Report> reports) {
    world_.hear(reports);
    for (const Report& report : reports) {
        recording_.reports.emplace_back(report).tick = world_.now() + Tick{1};
    }
}

UnitRecord& Run::recordOf(Noted& noted) {
    UnitRecord& record = noted.place == takenAway ? recording_.units.emplace_back(UnitRecord{noted.record})
                                                  : recording_.recordOf(noted.record, noted.place);
    noted.place = &record - recording_.units.data();
    return record;
}

void Run::noteOrder() {
    Order& order = recording_.orders.emplace_back(Order{world_.now(), world_.authored()});
    std::ranges::transform(noted_, std::back_inserter(order.records), &Noted::record);
}

void Run::note() {
    // Nobody shoots in quiet time.
    const bool onlyMoves = summary_ && world_.now() < world_.state().quiet.until;
    for (std::size_t i = 0; i < noted_.size() && !onlyMoves; ++i) {
        if (!summary_) {
            noteRoute(world_.agents()[i], noted_[i]);
        }
        for (const Shot& shot : world_.agents()[i].weapon.shots) {
            recordOf(noted_[i]).shots.push_back(
                {shot.tick, toThousandths(shot.from), toThousandths(shot.to), shot.result});
        }
    }
    recording_.events.insert(recording_.events.end(), world_.events().begin(), world_.events().end());
    if (!world_.events().empty() || world_.now() == Tick()) {
        notePlans();
    }
    if (!world_.events().empty() || world_.state().lively || world_.tickLength().due(world_.now(), 1)) {
        if (summary_) {
            markPoses();
        } else {
            mark();
        }
    }
}

// No command or plan changes without an event.
void Run::notePlans() {
    const auto noteOne = [&](const PlanId& plan, const CommandId& command, Progress progress) {
        if (Progress& noted = progress_[{plan, command}]; noted != progress) {
            noted = progress;
            recording_.milestones.push_back({world_.now(), plan, command, progress});
        }
    };
    // In a loop, one may have begun again in the tick that it failed.
    for (const Milestone& failure : world_.plans().failuresForward()) {
        if (failure.tick == world_.now()) {
            noteOne(failure.plan, failure.command, failure.progress);
        }
    }
    const std::vector<Command>& commands = world_.scenario()->commands;
    for (std::size_t i = 0; i < commands.size(); ++i) {
        noteOne(commands[i].plan, commands[i].id, world_.plans().runs()[i].progress);
    }
    for (const auto& [plan, progress] : world_.plans().plans()) {
        noteOne(plan, {}, progress);
    }
    const std::span fresh = std::span(world_.openings()).subspan(openingsNoted_);
    openingsNoted_ = world_.openings().size();
    recording_.openings.insert(recording_.openings.end(), fresh.begin(), fresh.end());
}

void Run::noteRoute(const Agent& agent, Noted& noted) {
    const bool sideTrip = agent.guide() == &agent.navigation.side;
    // One of a party only treads its leader's way, a few steps at a time.
    const bool treads = agent.inFormation() && agent.decision.action == Decision::Action::KeepStation;
    const std::shared_ptr<const Route>& route =
        (sideTrip && !treads ? agent.navigation.side : agent.navigation.main).route();
    const bool replanned =
        agent.navigation.main.search() != noted.search || (agent.kind->tactical && route != noted.route);
    if (replanned || (agent.kind->tactical && !noted.pose)) {
        const Point from = noted.position && !world_.state().edited ? *noted.position : agent.body.position;
        recordOf(noted).beliefs.push_back(
            BeliefNote::of(agent, world_.groupOf(agent), *world_.scenario(), world_.now(), from));
        noted.search = agent.navigation.main.search();
    }
    if (route != noted.route || !noted.pose) {
        // Routes are planned before units move, so this one begins where the tick before ended.
        recordOf(noted).routes.push_back(
            {world_.now(), route ? route->points : Polyline(), route ? route->factors : Factors(),
             noted.travelled, agent.navigation.replans != noted.replans, sideTrip, agent.decision.weights});
        if (route && !sideTrip && agent.navigation.profile && !agent.beliefs.contacts().empty()) {
            recordOf(noted).routes.back().chanceSeen =
                toThousandths(agent.chanceSeenOn(*world_.scenario(), *agent.navigation.profile));
        }
        noted.route = route;
        noted.replans = agent.navigation.replans;
    }
    noted.travelled = agent.body.travelled;
    noted.position = agent.body.position;
}

void Run::markPoses() {
    for (std::size_t i = 0; i < noted_.size(); ++i) {
        markPose(world_.agents()[i], noted_[i]);
    }
    lastPoses_ = world_.now();
}

void Run::mark() {
    if (lastMark_ == world_.now()) {
        return;
    }
    markPoses();
    for (std::size_t i = 0; i < noted_.size(); ++i) {
        markStatus(world_.agents()[i], noted_[i]);
    }
    lastMark_ = world_.now();
    recording_.marks.push_back({lastMark_, world_.hash()});
}

void Run::markPose(const Agent& agent, Noted& noted) {
    const Pose pose{world_.now(), toThousandths(agent.body.place()), toThousandths(agent.body.facing),
                    toThousandths(agent.body.travelled), agent.body.level};
    if (isNews(noted.pose, pose)) {
        std::vector<Pose>& poses = recordOf(noted).poses;
        if (noted.pose && noted.pose->tick != lastPoses_) {
            // It stood still until the mark before, and has not been creeping here ever since its last pose.
            poses.emplace_back(*noted.pose).tick = lastPoses_;
        }
        const std::size_t count = poses.size();
        if (summary_ && count >= 2 && poses[count - 2].travelled < poses.back().travelled &&
            poses.back().travelled < pose.travelled) {
            poses.pop_back();
        }
        poses.push_back(pose);
        noted.pose = pose;
    }
}

void Run::markStatus(const Agent& agent, Noted& noted) {
    if (Status status = statusOf(agent, world_); isNews(noted.status, status)) {
        recordOf(noted).statuses.push_back(status);
        noted.status = std::move(status);
    }
}

Recording Run::take() {
    mark();
    std::ranges::for_each(noted_, [](Noted& noted) { noted.place = takenAway; });
    return std::exchange(recording_, {});
}

Recording runThrough(ScenarioPtr scenario, std::optional<double> seconds, const std::stop_token& stop) {
    Run run(std::move(scenario), stop);
    const World& world = run.world();
    while (!world.reached(seconds)) {
        throwIfCancelled(stop);
        run.step(nullptr, stop);
    }
    return run.take();
}

} // namespace defilade
