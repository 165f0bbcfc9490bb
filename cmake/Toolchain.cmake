# How everything is compiled, and the function that makes a folder into a library.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

# The programs find their samples and manual by this way from their own folder, installed or not.
include(GNUInstallDirs)
file(RELATIVE_PATH way_to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/defilade)

# Fused multiply-adds round differently, so with them a run's hash would depend on the processor.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-semantic-interposition)
# GCC packs the two halves of a point into a vector through memory, and then has to wait for it.
add_compile_options(-fno-tree-slp-vectorize)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers)
# Later versions of GCC warn falsely of functions that return a reference, and of lists in aggregates.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    add_compile_options(-Wno-dangling-reference -Wno-dangling-pointer)
endif()
include_directories(${PROJECT_SOURCE_DIR})

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold MOLD_LINKS)
if(MOLD_LINKS)
    add_link_options(-fuse-ld=mold)
endif()

# Sets `result` to the C++ files of a folder.
function(list_sources result folder)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    set(${result} ${files} PARENT_SCOPE)
endfunction()

# Makes the folder `name` a static library called <parent folder>_<name>. The other arguments say what it links.
function(add_room name)
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME parent)
    list_sources(sources ${name})
    add_library(${parent}_${name} STATIC ${sources})
    target_link_libraries(${parent}_${name} ${ARGN})
endfunction()
