find_package(Qt6 6.4 REQUIRED COMPONENTS Gui Widgets Svg Quick Quick3D QuickWidgets Test)
add_compile_definitions(QT_NO_KEYWORDS QT_DISABLE_DEPRECATED_BEFORE=0x060400)

# Like add_room, for a folder that has QObjects in it. Such folders share one precompiled header.
function(add_qt_room name)
    add_room(${name} ${ARGN})
    set_target_properties(ui_${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(ui_${name} PUBLIC Qt6::Widgets)
    if(name STREQUAL "document")
        target_precompile_headers(ui_document PRIVATE <QAction> <QApplication> <QBoxLayout> <QLabel> <QMouseEvent>
                                  <QPainter> <QPainterPath> <QWidget> <filesystem> <set> <stop_token>)
    else()
        target_precompile_headers(ui_${name} REUSE_FROM ui_document)
    endif()
endfunction()
