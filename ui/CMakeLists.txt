add_room(paint PUBLIC core_io Qt6::Gui)
target_precompile_headers(ui_paint PRIVATE <QPainter> <QPainterPath> <filesystem> <set> <stop_token>)
