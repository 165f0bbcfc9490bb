#include "tests/support/folders.h"

#include <QGuiApplication>

#include <gtest/gtest.h>

int main(int argc, char** argv) {
    ::testing::InitGoogleTest(&argc, argv);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const defilade::testing::ScratchFolder home;
    qputenv("XDG_DATA_HOME", (home / "data").c_str());
    const QGuiApplication application(argc, argv);
    return RUN_ALL_TESTS();
}
