#pragma once

#include <QGuiApplication>
#include <QLoggingCategory>

namespace defilade::cli {

/// Does `draw` with the Qt application that text needs, but no display.
template <class Draw>
auto withoutDisplay(Draw draw) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_QPA_PLATFORMTHEME", "");
    QLoggingCategory::setFilterRules("*.warning=false");
    int count = 1;
    std::string name = "defilade-cli";
    char* words = name.data();
    const QGuiApplication application(count, &words);
    return draw();
}

} // namespace defilade::cli
