find_package(GDAL REQUIRED)
find_package(GTest REQUIRED)
include(GoogleTest)

# Tests are about results, and compile in half the time with less optimisation.
add_compile_options(-O1)

if(DEFILADE_SANITIZED)
    set(patience 3000)
else()
    set(patience 400)
endif()

set(foreign_races TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/races.txt)

add_room(support PUBLIC core GTest::gtest)
target_compile_definitions(tests_support PRIVATE DEFILADE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Makes one GoogleTest program of all the files under `folder`. The other arguments say what it links.
function(add_test_program folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_executable(${folder}_tests ${sources})
    set_target_properties(${folder}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${folder}_tests PRIVATE tests_support GTest::gmock ${ARGN})
    target_precompile_headers(${folder}_tests PRIVATE <gmock/gmock.h> <filesystem> <map> <stop_token>)
    gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                         PROPERTIES TIMEOUT ${patience} ENVIRONMENT ${foreign_races})
endfunction()

# They are always compiled, so that they cannot rot.
file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*_fuzzer.cpp)
foreach(source ${fuzzers})
    cmake_path(GET source STEM fuzzer)
    if(DEFILADE_FUZZ)
        add_executable(${fuzzer} ${source})
        target_link_libraries(${fuzzer} PRIVATE tests_support -fsanitize=fuzzer)
    else()
        add_library(${fuzzer} OBJECT ${source})
        target_link_libraries(${fuzzer} PRIVATE tests_support)
    endif()
endforeach()
add_library(embed_example OBJECT ${PROJECT_SOURCE_DIR}/examples/embed/main.cpp)
target_link_libraries(embed_example PRIVATE Defilade::core)

add_test_program(core GTest::gtest_main GDAL::GDAL nlohmann_json::nlohmann_json)
if(NOT DEFILADE_EDITOR)
    return()
endif()

add_test_program(cli GTest::gtest_main Qt6::Gui ui_link nlohmann_json::nlohmann_json)
add_test_program(ui ui_scene ui_review)
# A program of its own, as it adds to the registries.
add_test_program(extension ui_picture)

list_sources(sources window)
add_executable(window_tests ${sources})
# The exports give names to the stack that a crash prints.
set_target_properties(window_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} ENABLE_EXPORTS ON)
use_moc(window_tests)
target_link_libraries(window_tests PRIVATE tests_support ui_shell Qt6::Test)
set(on_screen xvfb-run --auto-servernum "--server-args=-screen 0 1600x1000x24")
add_test(NAME Window COMMAND ${on_screen} $<TARGET_FILE:window_tests>)
add_test(NAME RandomUse COMMAND ${on_screen} $<TARGET_FILE:window_tests> --random-use)
add_test(NAME HardPlaces COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/system/hard_places ${CMAKE_CURRENT_BINARY_DIR})
# Mesa and D-Bus never free some of their own memory.
set_tests_properties(Window RandomUse HardPlaces PROPERTIES TIMEOUT ${patience} COST 100 ENVIRONMENT
                     "ASAN_OPTIONS=detect_leaks=0;${foreign_races};QTEST_FUNCTION_TIMEOUT=${patience}000")

foreach(program cli_tests window_tests)
    add_dependencies(${program} defilade-cli)
    target_compile_definitions(${program} PRIVATE DEFILADE_CLI="$<TARGET_FILE:defilade-cli>"
                               DEFILADE_PYTHON="${Python_EXECUTABLE}")
endforeach()

add_library(whole_fork OBJECT whole_fork.cpp)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    foreach(program defilade defilade-cli cli_tests ui_tests window_tests)
        target_link_libraries(${program} PRIVATE whole_fork)
    endforeach()
endif()

add_test(NAME Slurm COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/system/job_array $<TARGET_FILE:defilade-cli> ${PROJECT_SOURCE_DIR}/maps/culvert/heat.study.json)
set_tests_properties(Slurm PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 200)

if(DEFILADE_PYTHON)
    find_package(Python REQUIRED COMPONENTS Interpreter)
    file(GLOB python_tests CONFIGURE_DEPENDS python/test_*.py)
    foreach(file ${python_tests})
        cmake_path(GET file STEM name)
        add_test(NAME Python.${name} COMMAND Python::Interpreter -B -m pytest -q -p no:cacheprovider ${file})
        set_tests_properties(Python.${name} PROPERTIES TIMEOUT ${patience} COST 20 ENVIRONMENT
                             "PYTHONPATH=${PROJECT_BINARY_DIR}/python;DEFILADE_BUILD=${PROJECT_BINARY_DIR}")
    endforeach()
endif()

if(NOT DEFILADE_SANITIZED)
    add_test(NAME Install COMMAND ${on_screen} ${CMAKE_CURRENT_SOURCE_DIR}/system/install ${PROJECT_BINARY_DIR})
    set_tests_properties(Install PROPERTIES TIMEOUT ${patience} COST 50)
    add_subdirectory(bench)
endif()
