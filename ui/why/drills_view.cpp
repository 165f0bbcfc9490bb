#include "ui/why/drills_view.h"

#include "core/base/text.h"
#include "core/mind/drills/drills_mind.h"
#include "ui/paint/battle.h"
#include "ui/paint/colours.h"
#include "ui/paint/words.h"
#include "ui/why/state_diagram.h"
#include "ui/why/tree_rows.h"

#include <QTreeWidget>

namespace defilade::ui {
namespace {

StateDiagram::Machine machineOf(const Soldiering& soldiering) {
    const auto state = [](Stance stance, QPointF place) {
        return StateDiagram::State{capitalised(wordsFor(stance).toStdString()), place};
    };
    StateDiagram::Machine machine{
        {state(Stance::Patrol, {0, 0}), state(Stance::Engage, {0.5, 0.5}), state(Stance::Pinned, {0.5, 1})},
        {{2, 1, "recovers"}}};
    const auto add = [&](Stance stance, QPointF place) {
        machine.states.push_back(state(stance, place));
        return machine.states.size() - 1;
    };
    if (soldiering.bounds()) {
        const std::size_t cover = add(Stance::TakingCover, {0.5, 0});
        const std::size_t bound = add(Stance::Bound, {1, 0.5});
        machine.arrows.insert(machine.arrows.end(),
                              {{0, cover, "contact"},
                               {cover, 1, "there"},
                               {1, 0, "all quiet"},
                               {1, bound, soldiering.waitsForCover() ? "its turn" : "time up"},
                               {bound, 1, "there"}});
        if (soldiering.morale.counts) {
            const std::size_t back = add(Stance::HangingBack, {1, 0});
            machine.arrows.insert(machine.arrows.end(),
                                  {{bound, back, "too risky"}, {back, bound, "pressure"}});
        }
    } else {
        machine.arrows.insert(machine.arrows.end(), {{0, 1, "sees one"}, {1, 0, "sees none"}});
    }
    if (soldiering.seeksShelter()) {
        const std::size_t shelter = add(Stance::Sheltering, {0, 1});
        machine.arrows.insert(machine.arrows.end(), {{1, shelter, "near shots"}, {shelter, 2, "drops"}});
    } else {
        machine.arrows.push_back({1, 2, "near shots"});
    }
    return machine;
}

QString waitOf(const World& world, const Agent& agent) {
    const DrillsMind& drills = *agent.mind.as<DrillsMind>();
    if (const double left = drills.firesUntil() - world.seconds(); left > 0) {
        return QString(drills.stalled() ? "Found none; tries in %1 s" : "In %1 s or more")
            .arg(std::ceil(left));
    }
    return agent.unit.soldiering.waitsForCover() ? "When last, and covered" : "Now";
}

std::vector<TreeRow> factRows(const World& world, const Agent& agent) {
    const Group& team = world.groupOf(agent);
    const Soldiering& soldiering = agent.unit.soldiering;
    const std::optional<int> rounds = agent.weapon.roundsLeft(agent.unit);
    std::vector<TreeRow> rows;
    const auto add = [&](const QString& name, const QString& value) {
        rows.push_back({{name, value}, value});
    };
    add("Fired",
        QString::number(agent.weapon.shotsFired) + (rounds ? QString(", with %1 left").arg(*rounds) : ""));
    if (!agent.inPlay()) {
        add("Outcome", capitalised(nameOf(agent.outcome())));
        return rows;
    }
    add("Firing at", agent.decision.fireAt.text.empty() || !agent.canFire()
                         ? "Nobody"
                         : QString::fromStdString(agent.decision.fireAt.text));
    add("Suppression",
        QString("%1 of %2").arg(agent.body.suppression.level, 0, 'f', 1).arg(world.scenario()->combat.most));
    add("Team", QString("%1, led by %2")
                    .arg(QString::number(team.members.size()), QString::fromStdString(team.leader.text)));
    const char* idle = agent.unit.goal ? "The flag, " : "Its post, ";
    add("Target", (team.contact ? "Sightings, " : idle) +
                      QString::fromStdString(formatDistance(distance(agent.body.position, team.target))) +
                      " away");
    if (const Stance state = agent.mind.as<DrillsMind>()->state();
        soldiering.bounds() && (state == Stance::Engage || state == Stance::HangingBack)) {
        add("Next bound", waitOf(world, agent));
    }
    if (const std::optional<double> nerve =
            agent.mind.as<DrillsMind>()->nerve(soldiering.morale, team.losses.size())) {
        add("Nerve", QString("%1, of which pressure %2")
                         .arg(*nerve, 0, 'f', 2)
                         .arg(agent.mind.as<DrillsMind>()->pressure(), 0, 'f', 2));
    }
    return rows;
}

std::vector<TreeRow> positionRows(const Survey& survey) {
    constexpr std::array eases{"Strict", "Sight not needed", "Any nearer and safe", "Into the open"};
    std::vector<TreeRow> rows{
        {{"Filters", survey.chosen ? eases.at(static_cast<std::size_t>(survey.ease)) : "None would do"}}};
    std::vector<Candidate> candidates = survey.candidates;
    std::ranges::stable_sort(candidates, {}, [&](const Candidate& one) {
        return std::tuple{-static_cast<int>(one.fate), one.cost, distance(survey.from, one.place)};
    });
    for (const Candidate& candidate : candidates) {
        const QString fate = capitalised(wordsFor(candidate.fate).toStdString());
        rows.push_back({{QString("%1 at %2°")
                             .arg(formatDistance(distance(survey.from, candidate.place)).c_str())
                             .arg(qRound(bearingOf(candidate.place - survey.from)) % 360),
                         candidate.passed() ? fate + ": costs " + formatCompact(candidate.cost) : fate},
                        "From where it then stood. Costs are in metres of easy going.",
                        candidate.fate == Candidate::Fate::Chosen});
    }
    return rows;
}

} // namespace

DrillsView::DrillsView()
    : diagram_(new StateDiagram()),
      facts_(makeTree("drill-facts", {"Now", ""})),
      positions_(makeTree("positions", {"Firing position", "What became of it"})) {
    addWidget(diagram_);
    addWidget(facts_);
    addWidget(positions_);
    setSizes({1700, 1000, 1100});
}

void DrillsView::display(const World& world, const Agent& agent) {
    diagram_->display(
        machineOf(agent.unit.soldiering),
        agent.inPlay() ? capitalised(wordsFor(agent.mind.as<DrillsMind>()->state()).toStdString()) : "");
    fillTree(facts_->invisibleRootItem(), factRows(world, agent), 0);
    fillTree(positions_->invisibleRootItem(),
             agent.positions.survey ? positionRows(*agent.positions.survey)
                                    : std::vector<TreeRow>{{{"None weighed yet"}}},
             0);
}

} // namespace defilade::ui
