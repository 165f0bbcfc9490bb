#pragma once

#include "tests/support/folders.h"
#include "ui/shell/main_window.h"

#include <QMessageBox>
#include <QTabWidget>
#include <QTest>

namespace defilade::testing {

/// Works the real window as an analyst would: with the mouse, the keys and the dialogs.
class Driver {
public:
    Driver();

    ui::MainWindow window;

    QTabWidget& tabs() const { return *window.findChild<QTabWidget*>("tabs"); }
    ui::EditorTab& tab() const { return window.tab(); }
    ui::Workspace& workspace() const { return tab().workspace(); }
    const Scenario& scenario() const { return *workspace().document().scenario(); }
    const Frame& frame() const { return workspace().player().frame(); }
    ui::Surface& map() const { return *tab().views().surfaces()[0]; }
    ui::Surface& scene() const { return *tab().views().surfaces()[1]; }

    /// It opens the fold and turns to the panel that it is in, if need be. Throws if that does not show one.
    QWidget& widget(const QString& name) const;

    /// Until everything on show has been worked out and drawn.
    void settle();

    /// Clicks the button of the command with this id.
    void press(const QString& id);

    /// Takes it from the menus.
    void command(const QString& id);

    /// Does `act`, which opens dialogs, and gives each to the next of `answers` as it appears.
    void withDialogs(const std::function<void()>& act, std::vector<std::function<void(QWidget&)>> answers);

    /// Presses the button, and answers its file dialog.
    void pressAndChoose(const QString& id, const Path& file);

    void drag(QWidget& on, const std::vector<QPoint>& pixels, Qt::MouseButton button = Qt::LeftButton,
              bool release = true);
    void dragOn(ui::Surface& surface, const Polyline& places);
    void type(const QString& name, const QString& text);

    static QPoint pixelOf(const ui::Surface& surface, Point place);

    /// As the screen shows it.
    QColor colourAt(const ui::Surface& surface, Point place);

    static std::function<void(QWidget&)> choosing(const Path& file);
};

template <class Widget>
Widget& shownAs(const Driver& driver, const char* name) {
    return dynamic_cast<Widget&>(driver.widget(name));
}

void clickButton(Driver& driver, const char* name);

/// Of the Why? panel.
void turnToPage(Driver& driver, int page);

bool near(const QColor& a, const QColor& b);
bool isBlue(const QColor& colour);
void toggle(Driver& driver, const QString& name);
QString textOf(const Driver& driver, const QString& name);

/// Notes what a message box says, and presses one of its buttons.
std::function<void(QWidget&)> answering(QMessageBox::StandardButton button, QString* said = nullptr);
std::function<void(QWidget&)> taking(int choice);

/// Saves it as `file`, and opens that.
void openScenario(Driver& driver, const Scenario& scenario, const Path& file);

} // namespace defilade::testing
