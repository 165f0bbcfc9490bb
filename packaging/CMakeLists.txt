# What is installed where, and the Debian package of it. The package leaves out the Development component.
include(CMakePackageConfigHelpers)

get_directory_property(rooms DIRECTORY ${PROJECT_SOURCE_DIR}/core BUILDSYSTEM_TARGETS)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Defilade)
install(TARGETS ${rooms} EXPORT Defilade ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/defilade COMPONENT Development)
install(EXPORT Defilade NAMESPACE Defilade:: FILE DefiladeTargets.cmake DESTINATION ${config_folder}
        COMPONENT Development)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/core DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/defilade COMPONENT Development
        FILES_MATCHING PATTERN *.h)
write_basic_package_version_file(DefiladeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES DefiladeConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/DefiladeConfigVersion.cmake
        DESTINATION ${config_folder} COMPONENT Development)
if(NOT DEFILADE_EDITOR)
    return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME Runtime)
set(share ${CMAKE_INSTALL_DATADIR})
set(id org.defilade.Defilade)
install(TARGETS defilade defilade-cli)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples/python DESTINATION ${share}/defilade/examples
        PATTERN __pycache__ EXCLUDE)

# The data keep the layout of the checkout, so that the manual's links hold in both.
foreach(folder docs maps resources/rules)
    install(DIRECTORY ${PROJECT_SOURCE_DIR}/${folder}/ DESTINATION ${share}/defilade/${folder}
            PATTERN *.py EXCLUDE PATTERN __pycache__ EXCLUDE PATTERN *.aux.xml EXCLUDE)
    cmake_path(SET link NORMALIZE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${way_to_data}/${folder})
    cmake_path(GET link PARENT_PATH parent)
    file(MAKE_DIRECTORY ${parent})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${link} SYMBOLIC)
endforeach()

install(FILES ${id}.desktop DESTINATION ${share}/applications)
install(FILES ${id}.metainfo.xml DESTINATION ${share}/metainfo)
install(FILES file-types.xml DESTINATION ${share}/mime/packages RENAME ${id}.xml)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/logo.svg DESTINATION ${share}/icons/hicolor/scalable/apps
        RENAME ${id}.svg)
install(FILES copyright DESTINATION ${share}/doc/defilade)

# Installs what a command prints, as `name` in `folder`. A name that ends in .gz is compressed.
function(install_printed name folder)
    set(file ${CMAKE_CURRENT_BINARY_DIR}/printed/${name})
    if(name MATCHES "[.]gz$")
        set(filter | gzip -9n)
    endif()
    add_custom_command(OUTPUT ${file} COMMAND ${ARGN} ${filter} > ${file} DEPENDS defilade-cli defilade.1
                       ${CMAKE_CURRENT_BINARY_DIR}/changelog COMMENT "Writing ${name}")
    add_custom_target(printed_${name} ALL DEPENDS ${file})
    add_dependencies(installable printed_${name})
    install(FILES ${file} DESTINATION ${folder})
endfunction()

set(DEFILADE_MAINTAINER "Defilade developers <defilade@example.org>" CACHE STRING "Who answers for the package")
execute_process(COMMAND git log -1 --format=%cD WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE date
                OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT date)
    string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
endif()
configure_file(changelog.in changelog @ONLY)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/printed)
add_custom_target(installable DEPENDS defilade $<TARGET_NAME_IF_EXISTS:python_module>)
install_printed(changelog.gz ${share}/doc/defilade cat changelog)
install_printed(defilade.1.gz ${CMAKE_INSTALL_MANDIR}/man1 cat ${CMAKE_CURRENT_SOURCE_DIR}/defilade.1)
install_printed(defilade-cli.1.gz ${CMAKE_INSTALL_MANDIR}/man1 $<TARGET_FILE:defilade-cli> reference man)
install_printed(defilade-cli.bash ${share}/bash-completion/completions $<TARGET_FILE:defilade-cli> reference bash)
install_printed(_defilade-cli ${share}/zsh/vendor-completions $<TARGET_FILE:defilade-cli> reference zsh)

# Linked libraries are found by dpkg-shlibdeps. What is loaded later is the [run] group of tools/packages.txt.
file(READ ${PROJECT_SOURCE_DIR}/tools/packages.txt packages)
string(REGEX MATCH "\n\\[run\\]\n([^[]*)" packages "${packages}")
string(STRIP "${CMAKE_MATCH_1}" packages)
string(REGEX REPLACE "[ \n]+" ", " CPACK_DEBIAN_PACKAGE_DEPENDS "${packages}")
string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", python3 (>= 3.11), python3 (<< 3.12)")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "qt6-wayland, xdg-utils")
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME defilade)
set(CPACK_PACKAGE_CONTACT ${DEFILADE_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION "Paint or import terrain, place opponents and danger areas, and tune what a
unit cares about. Then step the simulation while heat maps show what its
planner considered, what it fears, and why its route changed.

A second program runs scenarios and studies, and exports them, with no display.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/package)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};Defilade;Runtime;/")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
