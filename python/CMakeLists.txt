# The module is laid out under python/ in the build folder, just as it is installed.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/defilade)
list_sources(sources binding)
Python_add_library(python_module MODULE WITH_SOABI ${sources})
set_target_properties(python_module PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
                      CXX_VISIBILITY_PRESET hidden)
target_link_libraries(python_module PRIVATE core pybind11::headers)
target_link_options(python_module PRIVATE LINKER:--exclude-libs,ALL)
target_compile_definitions(python_module PRIVATE DEFILADE_VERSION="${PROJECT_VERSION}")

file(GLOB files CONFIGURE_DEPENDS defilade/*.py defilade/*.pyi defilade/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(file ${files})
    cmake_path(GET file FILENAME name)
    file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()

install(TARGETS python_module DESTINATION lib/python3/dist-packages/defilade COMPONENT Runtime)
install(FILES ${files} DESTINATION lib/python3/dist-packages/defilade COMPONENT Runtime)
