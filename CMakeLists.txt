cmake_minimum_required(VERSION 3.25)
project(Defilade VERSION 0.1.0 LANGUAGES CXX)

option(DEFILADE_TESTS "Build the tests" ON)
option(DEFILADE_EDITOR "Build what needs Qt: everything but the core and its tests" ON)
option(DEFILADE_FUZZ "Link the fuzz targets with libFuzzer, which needs Clang" OFF)

include(cmake/Toolchain.cmake)

add_subdirectory(core)
if(DEFILADE_EDITOR)
    include(cmake/Qt.cmake)
    add_subdirectory(ui)
    add_subdirectory(app)
endif()
if(DEFILADE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
