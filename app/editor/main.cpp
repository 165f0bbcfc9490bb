#include "core/base/parallel.h"
#include "core/files/installation.h"
#include "ui/shell/main_window.h"

#include <QApplication>

#include <cstdio>

int main(int argc, char** argv) {
    defilade::useBundledData();
    defilade::keepFreedMemory();
    const std::string_view first = argc > 1 ? argv[1] : "";
    if (first == "--help" || first == "-h" || first == "--version") {
        std::puts(first == "--version" ? DEFILADE_VERSION
                                       : "Usage: defilade [FILE]\nOpens the editor, on a scenario, a study "
                                         "or a replay if one is named.");
        return 0;
    }
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        std::fputs("error: The editor needs a display. Without one, use defilade-cli.\n", stderr);
        return 1;
    }

    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Defilade");
    QApplication::setApplicationName("Defilade");
    QApplication::setApplicationVersion(DEFILADE_VERSION);
    QApplication::setDesktopFileName("org.defilade.Defilade");
    const QStringList files = QApplication::arguments().mid(1);
    if (files.size() > 1 || files.value(0).startsWith('-')) {
        std::fputs("Usage: defilade [FILE]\n", stderr);
        return 2;
    }

    defilade::ui::MainWindow window;
    window.show();
    QTimer::singleShot(0, &window, [&] {
        if (!window.tab().files().offerRecovery() && !files.isEmpty()) {
            window.tab().files().openOrImport(files);
        }
    });
    return QApplication::exec();
}
