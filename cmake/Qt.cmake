find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Network Widgets Charts Svg OpenGL Quick Quick3D Test)
add_compile_definitions(QT_NO_KEYWORDS QT_DISABLE_DEPRECATED_BEFORE=0x060400)

# clang-tidy has no use for generated code.
function(use_moc target)
    if(NOT DEFILADE_LINT)
        set_target_properties(${target} PROPERTIES AUTOMOC ON)
    endif()
endfunction()

# Like add_room, for a folder that has QObjects in it. Such folders share one precompiled header.
function(add_qt_room name)
    add_room(${name} ${ARGN})
    use_moc(ui_${name})
    target_link_libraries(ui_${name} PUBLIC Qt6::Widgets)
    if(name STREQUAL "document")
        target_precompile_headers(ui_document PRIVATE <QAction> <QApplication> <QBoxLayout> <QLabel> <QMouseEvent>
                                  <QPainter> <QPainterPath> <QWidget> <filesystem> <set> <stop_token>)
    else()
        target_precompile_headers(ui_${name} REUSE_FROM ui_document)
    endif()
endfunction()
