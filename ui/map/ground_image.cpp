#include "ui/map/ground_image.h"

namespace defilade::ui {

void GroundImage::request(const GroundContent& content, const Viewport& view, PixelRatio ratio) {
    if (view.size().isEmpty() || requested_ == std::tie(content, view, ratio)) {
        return;
    }
    requested_ = {content, view, ratio};
    worker_.submit([this, painter = painter_, content, view, ratio](const std::stop_token& /*stop*/) {
        return [this, view, image = painter->paint(content, view, ratio)] {
            image_ = image;
            extent_ = view.visible();
            Q_EMIT ready();
        };
    });
}

void GroundImage::clear() {
    worker_.cancel();
    requested_.reset();
    image_ = {};
}

} // namespace defilade::ui
