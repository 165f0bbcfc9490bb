#include "ui/document/orders.h"

#include "core/plans/check_plans.h"
#include "ui/document/plan_edits.h"

namespace defilade::ui {

Side playedSide(Workspace& workspace) {
    const Unit* unit = workspace.shownScenario().find(workspace.document().selection().unit());
    return workspace.fog().value_or(unit != nullptr ? unit->side : Side::Blue);
}

void giveOrder(Workspace& workspace, Command order) {
    Document& document = workspace.document();
    Scenario next = *document.scenario();
    std::vector<Selection> units = document.selection().items();
    std::erase_if(units, [&](const Selection& item) {
        const Unit* unit = next.find(item.unit());
        return unit == nullptr || unit->side != playedSide(workspace);
    });
    if (units.empty()) {
        Q_EMIT workspace.notice("Select the units that the order is for.");
        return;
    }
    // One who has taken over a group stands for it.
    for (Selection& item : units) {
        const UnitId group = next.groupOf(item.unit());
        const UnitFrame* first = workspace.player().frame().find(group);
        const UnitFrame* own = workspace.player().frame().find(item.unit());
        if (first != nullptr && own != nullptr && outOfAction(first->status->outcome) &&
            own->status->leader.text.empty()) {
            item = Selection::of(group);
        }
    }
    order.id.text = freshName(order.kind, namesOf(next.commands));
    order.plan = ordersPlan;
    order.team = groupOf(next, Selection::of(units));
    order.when = Cue::ByHand;
    order.after = workspace.player().frame().seconds;
    // One who goes back to give another order does not want the old one to overrule it later.
    const std::size_t replaced = std::erase_if(next.commands, [&](const Command& other) {
        return other.byHand() && other.after > order.after && other.team == order.team;
    });
    const std::string path = "commands." + order.id.text + '.';
    next.commands.push_back(std::move(order));
    const Problems problems = checkPlans(next);
    if (const auto fault =
            std::ranges::find_if(problems, [&](const Problem& one) { return one.where.starts_with(path); });
        fault != problems.end()) {
        Q_EMIT workspace.notice(QString::fromStdString(fault->message));
    } else if (document.edit("Give Order", std::move(next)) && replaced > 0) {
        Q_EMIT workspace.notice(
            "This replaces the orders that they were given later in the run. Undo brings those back.");
    }
}

void forgetOrders(Document& document) {
    Scenario next = *document.scenario();
    std::erase_if(next.commands, [](const Command& command) { return command.byHand(); });
    document.edit("Forget Orders", std::move(next));
}

} // namespace defilade::ui
