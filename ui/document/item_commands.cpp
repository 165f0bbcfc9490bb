#include "ui/document/item_commands.h"

#include "core/io/scenario_json.h"
#include "ui/document/items.h"

#include <QClipboard>
#include <QGuiApplication>

namespace defilade::ui {
namespace {

/// Just far enough for two symbols to be told apart.
Point asideIn(const Workspace& workspace) {
    const double step = std::max(1.0, std::round(24 * workspace.metresPerPixel()));
    return {step, -step};
}

void addAsStep(Document& document, const QString& label, Scenario items, Point shift) {
    Scenario next = *document.scenario();
    const Selection added = addItems(next, std::move(items), shift);
    document.edit(label, std::move(next), Gesture::None, added);
}

} // namespace

void selectAll(Document& document) {
    std::vector<Selection> items = itemsOf(*document.scenario());
    std::erase_if(items, [&](const Selection& item) { return !withinReach(*document.scenario(), item); });
    document.select(Selection::of(items));
}

void copySelection(Workspace& workspace) {
    QGuiApplication::clipboard()->setText(QString::fromStdString(
        formatClipping(clippingOf(workspace.shownScenario(), workspace.document().selection()))));
}

void paste(Workspace& workspace) {
    const std::string text = QGuiApplication::clipboard()->text().toStdString();
    const Loaded<Scenario> items = parseClipping(text);
    const std::optional<Box> extent = items.value ? extentOf(*items.value) : std::nullopt;
    if (items.value && !items.value->commands.empty() &&
        itemsOf(*items.value).size() == items.value->commands.size()) {
        addAsStep(workspace.document(), "Paste", *items.value, {});
        return;
    }
    if (!items.value || !extent) {
        const bool ours = text.find("defilade-clipping") != std::string::npos && !items.problems.empty();
        Q_EMIT workspace.notice(
            ours ? QString::fromStdString("That cannot be pasted. " + items.problems.front().text())
                 : "There is nothing to paste. Select something on the map, and copy it first.");
        return;
    }
    const Grid& grid = workspace.document().scenario()->terrain.grid;
    const Point centre = extent->centre();
    const Point place = workspace.pointed().value_or(grid.contains(centre) ? centre + asideIn(workspace)
                                                                           : grid.bounds().centre());

    addAsStep(workspace.document(), "Paste", *items.value, toDecimetres(place - centre));
}

void duplicateSelection(Workspace& workspace) {
    Document& document = workspace.document();
    const Scenario& scenario = *document.scenario();
    addAsStep(document, "Duplicate", clippingOf(scenario, document.selection()), asideIn(workspace));
}

void toggleHandling(Document& document, const std::vector<Selection>& items, bool Handling::* flag) {
    Scenario next = *document.scenario();
    const bool set =
        !std::ranges::all_of(items, [&](const Selection& item) { return handlingOf(next, item).*flag; });
    for (const Selection& item : items) {
        withItem(next, item, [&](auto& found) { found.handling.*flag = set; });
    }
    const std::array labels =
        flag == &Handling::hidden ? std::array{"Show", "Hide"} : std::array{"Unlock", "Lock"};
    document.edit(labels.at(set ? 1 : 0), std::move(next));
}

} // namespace defilade::ui
