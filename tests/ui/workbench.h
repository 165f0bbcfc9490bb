#pragma once

#include "tests/support/maps.h"
#include "ui/tools/toolbox.h"

#include <QCoreApplication>

#include <gmock/gmock.h>

namespace defilade::testing {

/// The editor without its window, open on crossing(), with a mouse that works in metres.
class Workbench : public ::testing::Test {
protected:
    Workbench() {
        QObject::connect(&workspace, &ui::Workspace::notice,
                         [this](const QString& text) { notice = text.toStdString(); });
        open(crossing());
    }

    void open(Scenario opened) {
        workspace.openScenario(std::move(opened));
        settle();
    }

    /// Until the workers have nothing left to do.
    void settle() const {
        while (workspace.busy()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
    }

    ui::Pointer at(Point place) const { return {place, view.toScreen(place), &view, shiftHeld}; }

    void click(Point place) const { drag({place}); }

    void drag(const Polyline& places, bool release = true) const {
        toolbox.tool().press(at(places.front()));
        for (const Point place : places) {
            toolbox.tool().move(at(place));
        }
        if (release) {
            toolbox.tool().release(at(places.back()));
        }
    }

    /// Checks that `act` is one step, which undoes and redoes exactly, and leaves it done.
    void expectOneStep(const char* tool, const std::function<void()>& act) {
        const Scenario before = scenario();
        const int steps = document.history().index();
        toolbox.choose(tool);
        act();
        const Scenario after = scenario();
        EXPECT_NE(after, before) << tool;
        EXPECT_EQ(document.history().index(), steps + 1) << tool;
        document.history().undo();
        EXPECT_EQ(scenario(), before) << tool;
        document.history().redo();
        EXPECT_EQ(scenario(), after) << tool;
    }

    /// Clicks each point, and finishes.
    void outline(const Polyline& points) const {
        std::ranges::for_each(points, [&](Point point) { click(point); });
        toolbox.tool().finish();
    }

    const Scenario& scenario() const { return *document.scenario(); }

    ui::Workspace workspace;
    ui::Document& document = workspace.document();
    ui::Player& player = workspace.player();
    ui::Toolbox toolbox{workspace};
    ui::Viewport view{{500, 500}, 1, {1000, 1000}};
    std::string notice;
    bool shiftHeld = false;
};

} // namespace defilade::testing
