#include "tests/window/driver.h"

#include "ui/panels/fold.h"

#include <QDialog>
#include <QLineEdit>
#include <QListView>
#include <QScrollArea>
#include <QSettings>
#include <QTabWidget>
#include <QToolButton>

namespace defilade::testing {

Driver::Driver() {
    // Most tests look at the search.
    if (!QSettings().contains("layers/f-cost/visible")) {
        workspace().showLayer("f-cost", true);
    }
    window.resize(1600, 1000);
    window.show();
    if (!QTest::qWaitForWindowExposed(&window, 60'000)) {
        throw std::runtime_error("The window did not appear.");
    }
    settle();
}

QWidget& Driver::widget(const QString& name) const {
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    for (QWidget* found : tab().findChildren<QWidget*>(name)) {
        for (QWidget* holder = found; holder != nullptr; holder = holder->parentWidget()) {
            if (holder->inherits("QDockWidget") && !holder->isHidden()) {
                ui::reveal(*found);
                QCoreApplication::processEvents();
            }
        }
        for (QWidget* holder = found; holder != nullptr; holder = holder->parentWidget()) {
            if (auto* scroll = qobject_cast<QScrollArea*>(holder)) {
                scroll->ensureWidgetVisible(found);
            }
        }
        if (found->isVisible()) {
            return *found;
        }
    }
    throw std::runtime_error("Nothing called " + name.toStdString() + " is on show.");
}

void Driver::settle() {
    // Drawing is what asks for a new picture of the land, so draw, and wait for what that starts.
    for (int calm = 0; calm < 2; calm = window.busy() ? 0 : calm + 1) {
        QCoreApplication::processEvents(window.busy() ? QEventLoop::WaitForMoreEvents
                                                      : QEventLoop::AllEvents);
        if (!window.busy()) {
            window.repaint();
        }
    }
}

void Driver::press(const QString& id) {
    for (QToolButton* button : window.findChildren<QToolButton*>()) {
        if (button->defaultAction() != nullptr && button->defaultAction()->objectName() == id &&
            button->isVisible()) {
            QTest::mouseClick(button, Qt::LeftButton);
            settle();
            return;
        }
    }
    throw std::runtime_error("There is no button for " + id.toStdString());
}

void Driver::command(const QString& id) {
    tab().findChild<QAction*>(id)->trigger();
    settle();
}

void Driver::withDialogs(const std::function<void()>& act,
                         std::vector<std::function<void(QWidget&)>> answers) {
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (dialog != nullptr && !dialog->inherits("QProgressDialog")) {
            if (answers.empty()) {
                qFatal("A dialog that was not expected has opened: %s", qPrintable(dialog->windowTitle()));
            }
            const std::function<void(QWidget&)> answer = answers.front();
            answers.erase(answers.begin());
            answer(*dialog);
        }
    });
    watch.start(0);
    act();
    watch.stop();
    settle();
    if (!answers.empty()) {
        throw std::runtime_error("A dialog that was expected did not open.");
    }
}

std::function<void(QWidget&)> Driver::choosing(const Path& file) {
    return [file](QWidget& dialog) {
        // A selected file would be taken instead of the typed one.
        dialog.findChild<QListView*>("listView")->clearSelection();
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(file.c_str());
        qobject_cast<QDialog*>(&dialog)->accept();
    };
}

void Driver::pressAndChoose(const QString& id, const Path& file) {
    withDialogs([&] { press(id); }, {choosing(file)});
}

void Driver::drag(QWidget& on, const std::vector<QPoint>& pixels, Qt::MouseButton button, bool release) {
    // Through the window, so that whatever is on top there is what gets the mouse.
    QWindow* handle = window.windowHandle();
    QTest::mousePress(handle, button, {}, on.mapTo(&window, pixels.front()));
    for (const QPoint pixel : pixels) {
        QTest::mouseMove(handle, on.mapTo(&window, pixel));
    }
    if (release) {
        QTest::mouseRelease(handle, button, {}, on.mapTo(&window, pixels.back()));
    }
    settle();
}

void Driver::dragOn(ui::Surface& surface, const Polyline& places) {
    std::vector<QPoint> pixels(places.size());
    std::ranges::transform(places, pixels.begin(), [&](Point place) { return pixelOf(surface, place); });
    drag(surface, pixels);
}

void Driver::type(const QString& name, const QString& text) {
    QWidget& box = widget(name);
    box.setFocus();
    QTest::keyClick(&box, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&box, text);
    QTest::keyClick(&box, Qt::Key_Return);
    settle();
}

QPoint Driver::pixelOf(const ui::Surface& surface, Point place) {
    return surface.projection().project(place).value().toPoint();
}

QColor Driver::colourAt(const ui::Surface& surface, Point place) {
    return window.grab().toImage().pixelColor(surface.mapTo(&window, pixelOf(surface, place)) *
                                              window.devicePixelRatioF());
}

bool near(const QColor& a, const QColor& b) {
    return std::abs(a.red() - b.red()) + std::abs(a.green() - b.green()) + std::abs(a.blue() - b.blue()) <=
           12;
}

bool isBlue(const QColor& colour) {
    return colour.blue() > colour.red() + 30 && colour.blue() > colour.green();
}

void clickButton(Driver& driver, const char* name) {
    QTest::mouseClick(&driver.widget(name), Qt::LeftButton);
    driver.settle();
}

void turnToPage(Driver& driver, int page) {
    shownAs<QTabWidget>(driver, "why-pages").setCurrentIndex(page);
    driver.settle();
}

void toggle(Driver& driver, const QString& name) {
    driver.drag(driver.widget(name), {{8, driver.widget(name).height() / 2}});
}

QString textOf(const Driver& driver, const QString& name) {
    return driver.widget(name).property("text").toString();
}

std::function<void(QWidget&)> answering(QMessageBox::StandardButton button, QString* said) {
    return [=](QWidget& dialog) {
        auto& box = dynamic_cast<QMessageBox&>(dialog);
        if (said != nullptr) {
            *said = box.text();
        }
        QTest::mouseClick(box.button(button), Qt::LeftButton);
    };
}

std::function<void(QWidget&)> taking(int choice) {
    return [=](QWidget& dialog) {
        QTest::mouseClick(dynamic_cast<QMessageBox&>(dialog).buttons().at(choice), Qt::LeftButton);
    };
}

void openScenario(Driver& driver, const Scenario& scenario, const Path& file) {
    saveScenario(scenario, file);
    driver.tab().files().open(file.c_str());
    driver.settle();
}

} // namespace defilade::testing
