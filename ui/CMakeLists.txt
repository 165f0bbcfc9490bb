add_room(paint PUBLIC core_io Qt6::Gui)
target_precompile_headers(ui_paint PRIVATE <QPainter> <QPainterPath> <filesystem> <set> <stop_token>)

add_room(link PUBLIC core_io Qt6::Network)

add_qt_room(document PUBLIC ui_paint)
add_qt_room(tools PUBLIC ui_document)
add_qt_room(map PUBLIC ui_tools)
add_qt_room(scene PUBLIC ui_map PRIVATE Qt6::Quick Qt6::Quick3D Qt6::QuickWidgets)
add_qt_room(panels PUBLIC ui_tools PRIVATE Qt6::Svg)
add_qt_room(import PUBLIC ui_panels)
add_qt_room(why PUBLIC ui_panels)
add_qt_room(plan PUBLIC ui_panels)
add_qt_room(study PUBLIC ui_panels)
add_qt_room(review PUBLIC ui_panels)
add_qt_room(window PUBLIC ui_scene ui_import ui_why ui_plan ui_study ui_review ui_link)
set_source_files_properties(window/file_commands.cpp PROPERTIES
                            COMPILE_DEFINITIONS DEFILADE_SAMPLES="${PROJECT_SOURCE_DIR}/maps")

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
qt_add_resources(ui_window resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
