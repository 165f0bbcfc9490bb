find_package(GTest REQUIRED)
include(GoogleTest)

# Tests are about results, and compile in half the time with less optimisation.
add_compile_options(-O1)

add_room(support PUBLIC core_io)
target_compile_definitions(tests_support PRIVATE DEFILADE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Makes one GoogleTest program of all the files under `folder`. The other arguments say what it links.
function(add_test_program folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_executable(${folder}_tests ${sources})
    set_target_properties(${folder}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${folder}_tests PRIVATE tests_support GTest::gmock ${ARGN})
    target_precompile_headers(${folder}_tests PRIVATE <gmock/gmock.h> <filesystem> <map> <stop_token>)
    gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES PROPERTIES TIMEOUT 300)
endfunction()

add_test_program(core GTest::gtest_main)
