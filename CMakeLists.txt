cmake_minimum_required(VERSION 3.25)
project(Defilade VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "scenario editor and visualiser for people moving under threat")

option(DEFILADE_TESTS "Build the tests" ON)
option(DEFILADE_EDITOR "Build what needs Qt: everything but the core and its tests" ON)
option(DEFILADE_FUZZ "Link the fuzz targets with libFuzzer, which needs Clang" OFF)
option(DEFILADE_SANITIZED "Give tests the time that sanitizers need, and leave out the benchmarks" OFF)
option(DEFILADE_LINT "Only list the units for clang-tidy" OFF)
option(CMAKE_UNITY_BUILD "Compile several files at a time, which more than halves a first build" ON)

include(cmake/Toolchain.cmake)

add_subdirectory(core)
if(DEFILADE_EDITOR)
    include(cmake/Qt.cmake)
    add_subdirectory(ui)
    add_subdirectory(app)
endif()
add_subdirectory(packaging)
if(DEFILADE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
